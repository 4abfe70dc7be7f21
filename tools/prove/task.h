// A large solve, split into jobs. Its folder holds the file `task` and a proof for each finished job, and all
// else follows from those.
//
// The jobs are the positions some plies below the root. Where a side is expected to win, only its likeliest
// move is followed; where it is expected to lose, all are. A job that refutes a guess thus brings up new
// ones.
#pragma once

#include "prove/subject.h"

#define TASK_FLAGS "variant fen expect guess plies all leaf think"

typedef struct TaskNode {
    Position position;
    uint64_t key;
    Move move;      // That led here.
    Outcome result; // For the side to move.
    double weight;  // For a job: a guess at its nodes.
    bool is_expanded;
    int child_count, ordered_count; // The first children are in the order of their promise.
    struct TaskNode *children;
} TaskNode;

typedef struct {
    const char *folder;
    Flags flags;
    Subject subject;
    bool expects_win;
    Move guess;
    TaskNode root;

    // From task_review.
    TaskNode **jobs; // Those that are worth running now, each position once.
    int job_count, job_capacity;
} Task;

// Writes the file `task`. The same task may be there already, but no other.
bool task_create(const char *folder, const Flags *flags, Error *error);

// `flags` gives what the file does not, such as --hash. Nothing needs closing where this fails.
bool task_open(Task *task, const char *folder, const Flags *flags, Error *error);
void task_close(Task *task);

// Works out the root's result and the jobs from what is known. With no job left, the task is done.
void task_review(Task *task);

// Takes the result of a job that has just been finished.
void task_record(Task *task, uint64_t key, Outcome result);

void task_job_path(const Task *task, const TaskNode *job, Text *path);

// Joins the proofs of a task that is done.
bool task_merge(const Task *task, const char *path, int64_t *positions, Error *error);
