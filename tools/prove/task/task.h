// A large solve, opened from its folder: the file `task` and every ledger.
#pragma once

#include "prove/proof/proof_builder.h"
#include "prove/schedule/schedule.h"

// Reads versions 1 and 2 into `flags`, and leaves the flags that the file lacks alone.
bool task_file_read(const char *path, Flags *flags, Error *error);

// It must not move while it is open, and is for one thread at a time.
typedef struct {
    const char *folder;
    Flags flags;
    Oracle oracle; // Gives the graph its rules and priors, and never searches.
    Dag dag;
    Ledger ledger;
    Path focus_path; // From --moves.
    DagNode *focus;  // Where that path ends.
    Goal goal;
    DagList interior; // With --all: the nodes above the targets.
} Task;

// Writes the file `task`, if the flags are usable. The same task may be there already, but no other.
bool task_create(const char *folder, const Flags *flags, Error *error);

// `flags` gives what the file does not, such as --hash. Any proof files of jobs are checked and go into the
// ledger. Nothing needs closing where this fails.
bool task_open(Task *task, const char *folder, const Flags *flags, Error *error);
void task_close(Task *task);

// Applies a new fact and appends it to the ledger. A result must have been checked. With NULL, this appends
// only what the graph has found by itself.
bool task_record(Task *task, const Fact *fact, Error *error);

bool task_is_done(const Task *task);
bool task_require_done(const Task *task, Error *error);

// Joins the jobs' strategies into the proof of a task that is done. It takes no fact that was read after the
// one that finished the task, so that later work on side lines leaves the proof's SHA-256 as it is.
bool task_merge(Task *task, ProofBuilder *builder, Error *error);

// Joins all that is proven so far, with the refutations of failed tries, which the proof does not need.
bool task_merge_all(Task *task, ProofBuilder *builder, Error *error);
