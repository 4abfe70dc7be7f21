// The values of flags, and the KEY=VALUE settings of an engine.
#pragma once

#include "match/plan.h"

// What follows "key=", or NULL where the argument has another key.
const char *argument_value(const char *argument, const char *key);

bool argument_integer(const char *text, int64_t least, int64_t most, int64_t *value, Error *error);
bool argument_number(Word word, double least, double most, double *value, Error *error);

// Whether `text` is the second of two words; it must be one of them.
bool argument_choice(const char *text, const char *first, const char *second, bool *is_second, Error *error);

Entrant entrant_default(void);

// A later setting overrides an earlier one.
bool entrant_set(Entrant *entrant, const char *argument, Error *error);

// Checks that the settings are complete, and builds the command.
bool entrant_finish(Entrant *entrant, Error *error);
