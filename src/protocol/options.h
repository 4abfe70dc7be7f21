// The table of options, and `setoption`.
#pragma once

#include "protocol/session.h"

// Adds an `option` line for each.
void options_describe(Output *output);

bool run_setoption(Session *session, const char *arguments, Error *error);
