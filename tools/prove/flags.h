// The flags and the exit status of every command.
#pragma once

#include "common/cli/command_line.h"

#define MAX_NODES INT64_C(1000000000000000)

enum { DEFAULT_JOB_NODES = 500000000 };

// The file `task` holds these flags of `split`, one a line, and never changes.
#define TASK_FLAGS "variant fen expect guess plies all leaf job-nodes"

// The program's exit status. REJECTED is the checker's refusal of a proof or a job.
typedef enum { STATUS_DONE, STATUS_REJECTED, STATUS_FAILED, STATUS_UNFINISHED } Status;

// A text that was not given is empty. So, at 0, are `job_nodes` and `seconds`, whose defaults vary.
typedef struct {
    char variant[FLAG_TEXT_SIZE], fen[FLAG_TEXT_SIZE], expect[FLAG_TEXT_SIZE], guess[FLAG_TEXT_SIZE];
    char out[FLAG_TEXT_SIZE], moves[FLAG_TEXT_SIZE], ledger[FLAG_TEXT_SIZE];
    Shard shard;
    bool all, only_new;
    int64_t plies, leaf, think, job_nodes;
    int64_t hash, threads, concurrency;
    int64_t limit, seconds, samples, seed, budget;
    int path_count;
    char **paths; // The arguments that are not flags.
} Flags;

Flags flags_default(void);

// `allowed` has the names that may be used, with spaces between them. This reorders `arguments`.
bool flags_parse(Flags *flags, const char *allowed, char **arguments, Error *error);
bool flags_set(Flags *flags, const char *allowed, Word name, const char *value, Error *error);

// Whether --out is given, and may be replaced by a file that starts with `beginning`.
bool flags_may_write_out(const Flags *flags, const char *beginning, Error *error);

// Adds "name value" and a newline for each of the flags named that has a value.
void flags_write(const Flags *flags, const char *names, Text *text);
