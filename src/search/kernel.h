// The searches that are compiled once for each game, from search/kernel/.
#pragma once

#include "core/variant.h"
#include "search/worker.h"

// A position as the solver sees it before any search, with the goal of its side to move.
typedef struct {
    Verdict verdict;
    ProofKey key; // The rest counts only where the verdict is open.
    Guess guess;
    int estimate;        // From appraise_moves alone.
    Position simplified; // As state_settle left it, so with a void key.
} Appraisal;

// Once `worker->meter.stopped` is set, what these return means nothing.
typedef struct Kernel {
    const GameOps *ops;
    bool has_draws;
    bool is_selective; // Whether alphabeta skips or shortens some moves, unless `worker->full_width` is set.

    // Counts the leaves `depth` plies below `position`.
    uint64_t (*perft)(Worker *worker, const Position *position, int depth);

    // The score of a position one ply below the root, `depth` plies deep. At or below `alpha` it is an upper
    // bound and at or above `beta` a lower one; between them it is exact, and worker->variations[1] has the
    // line.
    int (*alphabeta)(Worker *worker, const Position *position, int depth, int alpha, int beta);

    Guess (*guess)(const void *rules, const Position *position);
    Appraisal (*appraise)(Worker *worker, const Position *position, Outcome goal);

    // The moves that a proof must consider, in a simplified position whose verdict is open.
    void (*candidates)(const void *rules, const Position *position, MoveList *list);

    // Appraises what each move leaves the opponent, and returns for how many: it stops at one that reaches
    // `goal`.
    int (*appraise_moves)(Worker *worker, const Position *position, Outcome goal, const MoveList *list,
                          Appraisal *appraisals);

    // Solves depth first, or gives up after about `budget` nodes.
    Verdict (*prove)(Worker *worker, const Position *position, Outcome goal, uint64_t budget);
} Kernel;
