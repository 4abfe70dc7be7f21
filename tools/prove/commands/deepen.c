// `deepen`: solves each leaf that the winner can reach as the engine would in play, and makes a job of any
// that needs more than --leaf nodes.
#include <inttypes.h>
#include <stdio.h>

#include "base/clock.h"
#include "common/cli/program.h"
#include "core/book_file.h"
#include "prove/commands/commands.h"
#include "prove/progress.h"
#include "prove/schedule/job.h"
#include "prove/task/strategy.h"
#include "prove/task/task.h"

typedef struct {
    Task *task;
    const Variant *variant;
    Flags flags;   // The task's, with the new size of a leaf.
    Oracle player; // Stands for the engine in a game.
    JobWorker worker;
    ProofBuilder old, added; // The lost positions that the task had, and those of this run's jobs.
    KeyMap visited, leaves;  // By book_key: the lost positions of this pass, and the leaves of all.
    const Book *book;        // Where set, the pass follows this in place of the task, and solves nothing.
    int64_t tried, deepened, shown_us;
    bool is_rejected;
    Error *error;
} Deepener;

static bool is_listed(const Deepener *deepener, const Position *position) {
    if (deepener->book) return book_has_loss(deepener->book, position);
    return proof_builder_has(&deepener->old, position) || proof_builder_has(&deepener->added, position);
}

// A lost leaf does too, so that its job reports it.
static bool needs_job(Deepener *deepener, const Position *leaf) {
    if (deepener->book) return false;
    deepener->tried++;
    if (progress_is_due(&deepener->shown_us))
        program_warn("at leaf %" PRId64 "; deepened %" PRId64, deepener->tried, deepener->deepened);
    engine_clear(deepener->player.engine);
    return oracle_solve(&deepener->player, leaf, deepener->flags.leaf).outcome != OUTCOME_WIN;
}

static bool run_job(Deepener *deepener, const Path *leaf) {
    Error *error = deepener->error;
    Fact fact;
    JobStatus status = job_solve(&deepener->worker,
                                 &(Step){.path = *leaf, .nodes = NO_LIMIT, .may_split = true}, &fact, error);
    deepener->is_rejected = status == JOB_REJECTED || (status == JOB_DONE && fact.kind == FACT_LOSS);
    if (status != JOB_DONE) return false;
    if (fact.kind != FACT_WIN) {
        char fen[FEN_SIZE];
        short_fen(deepener->variant, &leaf->end, fen);
        return fail(error, "the leaf %s is %s", fen,
                    fact.kind == FACT_LOSS ? "lost" : "too large for one job; give a larger --leaf");
    }
    deepener->deepened++;
    return task_record(deepener->task, &fact, error) && ledger_sync(&deepener->task->ledger, error) &&
           strategy_decode(&deepener->added, &leaf->end, OUTCOME_WIN, fact.strategy, error);
}

static bool visit_lost(Deepener *deepener, const Path *path);

// The engine may play any move to a listed position, so this follows them all.
static bool visit_won(Deepener *deepener, const Path *path, Shard shard) {
    const Variant *variant = deepener->variant;
    MoveList moves;
    moves_distinct(variant, &path->end, &moves, NULL);
    bool is_leaf = moves.count > 0;
    for (int i = 0; i < moves.count; i++) {
        Path next = *path;
        path_push(&next, variant, moves.moves[i]);
        if (!is_listed(deepener, &next.end)) continue;
        is_leaf = false;
        if (!visit_lost(deepener, &next)) return false;
    }
    uint64_t key = book_key(variant, &path->end);
    bool is_due = is_leaf && shard_holds(shard, (int64_t)(key >> 1)) && key_map_add(&deepener->leaves, key);
    return !is_due || !needs_job(deepener, &path->end) || run_job(deepener, path);
}

static bool visit_lost(Deepener *deepener, const Path *path) {
    if (!key_map_add(&deepener->visited, book_key(deepener->variant, &path->end))) return true;
    // No other shard knows of the leaves that this run has added.
    Shard shard = proof_builder_has(&deepener->old, &path->end) ? deepener->flags.shard : SHARD_WHOLE;
    MoveList moves;
    moves_distinct(deepener->variant, &path->end, &moves, NULL);
    for (int i = 0; i < moves.count; i++) {
        Path next = *path;
        path_push(&next, deepener->variant, moves.moves[i]);
        if (!visit_won(deepener, &next, shard)) return false;
    }
    return true;
}

static bool visit_targets(Deepener *deepener) {
    const DagList *targets = &deepener->task->goal.targets;
    key_map_free(&deepener->visited);
    bool is_done = true;
    for (size_t i = 0; is_done && i < targets->count; i++) {
        Path path = dag_path_to(&deepener->task->dag, targets->nodes[i]);
        is_done = targets->nodes[i]->result == OUTCOME_WIN ? visit_won(deepener, &path, deepener->flags.shard)
                                                           : visit_lost(deepener, &path);
    }
    return is_done;
}

static void skip_built_in_leaves(Deepener *deepener) {
    Book book = book_built_in(deepener->variant, &deepener->task->oracle.root);
    if (book_count(&book) == 0) return;
    deepener->book = &book;
    visit_targets(deepener);
    deepener->book = NULL;
}

// A job may list positions below any that a pass has left behind, so the passes go on until one adds nothing.
static bool deepen_all(Deepener *deepener) {
    for (int64_t before = -1; before != deepener->deepened;) {
        before = deepener->deepened;
        if (!visit_targets(deepener)) return false;
    }
    printf("tried %" PRId64 " leaves, and deepened %" PRId64 "\n", deepener->tried, deepener->deepened);
    return true;
}

static Status deepen_task(Task *task, const Flags *flags, Error *error) {
    Deepener deepener = {task, task->oracle.variant, task->flags, .shown_us = clock_us(), .error = error};
    deepener.flags.leaf = flags->leaf;
    Flags in_play = task->flags;
    in_play.hash = DEFAULT_HASH_MB;
    if (!oracle_open(&deepener.player, &in_play, error)) return STATUS_FAILED;
    bool is_done = job_worker_open(&deepener.worker, &deepener.flags, error);
    if (is_done) {
        deepener.old = proof_builder_open(deepener.variant, &task->oracle.root, OUTCOME_LOSS);
        deepener.added = proof_builder_open(deepener.variant, &task->oracle.root, OUTCOME_LOSS);
        if (flags->only_new) skip_built_in_leaves(&deepener);
        is_done = task_merge_all(task, &deepener.old, error) && deepen_all(&deepener);
        proof_builder_close(&deepener.old);
        proof_builder_close(&deepener.added);
        key_map_free(&deepener.visited);
        key_map_free(&deepener.leaves);
        job_worker_close(&deepener.worker);
    }
    oracle_close(&deepener.player);
    return is_done ? STATUS_DONE : deepener.is_rejected ? STATUS_REJECTED : STATUS_FAILED;
}

Status command_deepen(const Flags *flags, Error *error) {
    Task task;
    if (!task_open(&task, flags->paths[0], flags, error)) return STATUS_FAILED;
    Status status = task_require_done(&task, error) ? deepen_task(&task, flags, error) : STATUS_FAILED;
    task_close(&task);
    return status;
}
