#include "prove/frontier.h"

#include <assert.h>

#include "prove/job.h"

// Enough for short searches.
enum { HASH_MB = 64 };

typedef struct {
    Task *task;
    FrontierMode mode;
    DagList *steps;
    Oracle oracle; // Opened by the first guess.
    bool has_guessed, has_failed;
    Error *error;
} Frontier;

static bool make_guess(Frontier *frontier, const Step *step) {
    Flags flags = frontier->task->flags;
    flags.hash = HASH_MB;
    flags.threads = 1;
    if (!frontier->oracle.engine && !oracle_open(&frontier->oracle, &flags, frontier->error)) return false;
    Fact fact = job_guess(&frontier->oracle, step);
    frontier->has_guessed = true;
    return frontier->mode == FRONTIER_READ_ONLY ? dag_apply(&frontier->task->dag, &fact, frontier->error)
                                                : task_record(frontier->task, &fact, frontier->error);
}

static void visit_step(void *context, const Step *step) {
    Frontier *frontier = context;
    if (step->kind == STEP_SOLVE)
        dag_list_add(frontier->steps, step->node);
    else if (!frontier->has_failed)
        frontier->has_failed = !make_guess(frontier, step);
}

bool frontier_list(Task *task, FrontierMode mode, DagList *steps, Error *error) {
    assert(steps->count == 0);
    for (size_t i = 0; i < task->unchecked_count; i++)
        if (!dag_apply(&task->dag, &task->unchecked[i], error)) return false;
    Frontier frontier = {task, mode, steps, .error = error};
    uint64_t proven_count;
    do {
        proven_count = task->dag.proven_count;
        frontier.has_guessed = false;
        steps->count = 0;
        schedule_list(&task->goal, visit_step, &frontier);
    } while (!frontier.has_failed && (frontier.has_guessed || proven_count != task->dag.proven_count));
    oracle_close(&frontier.oracle);
    if (frontier.has_failed || !dag_check_room(&task->dag, error)) return false;
    return mode == FRONTIER_READ_ONLY ||
           (task_record(task, NULL, error) && ledger_sync(&task->ledger, error));
}
