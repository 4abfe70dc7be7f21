// Runs the scheduler's steps, and turns each into a fact. A worker never touches the graph, nor its lock.
#pragma once

#include "check/checker.h"
#include "prove/schedule/fine_tuning.h"
#include "prove/schedule/schedule.h"

// For one thread. It must not move while it is open.
typedef struct {
    const Flags *flags;
    Oracle oracle;
    Checker *checker;
    CostLearner learner;
    Text strategy; // Of the last result.
} JobWorker;

// Nothing needs closing where this fails.
bool job_worker_open(JobWorker *worker, const Flags *flags, Error *error);
void job_worker_close(JobWorker *worker);

typedef enum {
    JOB_DONE,
    JOB_STOPPED,
    JOB_REJECTED, // The solver is wrong, and the error says where.
} JobStatus;

// Solves and checks. The fact, valid until the next job, is a result, or else proof numbers or a split.
JobStatus job_solve(JobWorker *worker, const Step *step, Fact *fact, Error *error);

// After a job that was split: the proof numbers that it left for the position after one of its moves. False
// where it spent nothing there.
bool job_child_numbers(const JobWorker *worker, const Path *path, Move move, Fact *fact);

// Checks a result from its strategy alone, as `merge` will read it, and fills in the time that this takes. A
// leaf that is too large for the checker turns the fact into a split.
JobStatus job_check(JobWorker *worker, Fact *fact, Error *error);
