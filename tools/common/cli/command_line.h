// Flags of the form `--name value` or `--name=value`. isolde-match has cutechess's syntax instead.
#pragma once

#include "base/text.h"
#include "common/cli/shard.h"

enum { FLAG_TEXT_SIZE = 1024 };

// A flag's name without its dashes, and the one place where its value goes.
typedef struct {
    const char *name;
    int64_t *number, least, most;
    const char **text; // Points into the arguments.
    char *copy;        // Of FLAG_TEXT_SIZE.
    Shard *shard;
    bool *is_on; // For a flag that takes no value.
} Flag;

typedef struct {
    const Flag *flags;
    int count;
    const char *allowed; // The names that may be used, with spaces between them.
} FlagSet;

// NULL where there is no such flag, or it is not allowed.
const Flag *flag_find(FlagSet set, Word name);

// For a flag that takes a value.
bool flag_set(const Flag *flag, const char *value, Error *error);

// `arguments` ends in NULL. Those that are not flags are gathered at its front, and counted in `operands`.
// Where that is NULL, they are refused.
bool command_line_read(FlagSet set, char **arguments, int *operands, Error *error);
