// The result and the reports: where they may go, and writing them.
#pragma once

#include <stdio.h>

#include "match/report.h"

// Before any game is played: a long match must not end in a report that cannot be written.
bool outputs_check(const Plan *plan, Error *error);

// Each shows its own failures, so that one does not cost the other outputs.
bool outputs_write(const Summary *summary);

// Frees the text. `name` is for the message.
bool outputs_print(Text *text, FILE *stream, const char *name);
