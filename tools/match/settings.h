// The settings of the command line, as tables: a name, and where its value goes.
#pragma once

#include "base/word.h"

enum { SECOND_US = 1000 * 1000, MAX_SECONDS = 10 * 1000 * 1000 };

// Exactly one of the pointers is set. A table ends with a row that has no name.
typedef struct {
    const char *name;
    int64_t *integer;
    int64_t least, most;
    double *number;
    double low, high;
    int64_t *seconds_us; // Given in seconds, and at least a millisecond.
    const char **text;
    const char **path; // May have "file=" before it.
    bool *is_second;   // Which of the two choices was given.
    const char *choices[2];
    bool *is_on; // Takes no value.
} Setting;

// NULL where the table has no such name.
const Setting *setting_find(const Setting *table, Word name);
bool setting_store(const Setting *setting, const char *value, Error *error);

// Stores an argument of the form name=value.
bool setting_assign(const Setting *table, const char *argument, Error *error);

// What follows "name=", or NULL where the argument has another name.
const char *setting_value(const char *argument, const char *name);

// The argument without any "file=".
const char *setting_path(const char *argument);

bool setting_number(Word word, double low, double high, double *value, Error *error);
bool setting_seconds(Word word, double least, int64_t *microseconds, Error *error);
