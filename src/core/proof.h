// What the solver and the games share.
//
// A node of the solver is a position and a goal: can the side to move reach that goal, OUTCOME_WIN or at
// least OUTCOME_DRAW?
#pragma once

#include <stdalign.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/compiler.h"
#include "core/move.h"

// A node is proven where its side to move reaches the goal, and disproven where it does not.
typedef enum { VERDICT_UNKNOWN, VERDICT_DISPROVEN, VERDICT_PROVEN } Verdict;

// The side to move reaches `goal` exactly where the other side fails to reach this.
ALWAYS_INLINE Outcome goal_of_opponent(Outcome goal) {
    return goal == OUTCOME_WIN ? OUTCOME_DRAW : OUTCOME_WIN;
}

ALWAYS_INLINE Verdict verdict_of(Outcome outcome, Outcome goal) {
    return outcome == OUTCOME_UNKNOWN ? VERDICT_UNKNOWN
           : outcome >= goal          ? VERDICT_PROVEN
                                      : VERDICT_DISPROVEN;
}

// Two hashes of a position, independent of each other.
typedef struct {
    uint64_t primary;
    uint32_t secondary;
} ProofKey;

// A proof with a log proof cost of COST_DOUBLING * n takes 2^n nodes.
enum { COST_DOUBLING = 32 };

// What a game expects of an unsolved position: the log-odds of a win, and the log of its proof's cost.
typedef struct {
    int log_odds; // For the side to move, on the scale of a score. The solver first tries the move that
                  // leaves the opponent least.
    int log_cost;
} Prior;

// What df-pn's first proof and disproof numbers are made from, on the scales of a Prior.
typedef struct {
    int log_odds;
    int log_proof, log_disproof; // The cost if the side to move wins, and if it does not.
} ProofCosts;

ALWAYS_INLINE int likely_log_cost(ProofCosts costs) {
    return costs.log_odds > 0 ? costs.log_proof : costs.log_disproof;
}

// Counts one thread's nodes, and tells it when to stop.
typedef struct NodeCounter {
    uint64_t nodes;
    uint64_t next_poll; // The count at which to look at the clock and the signals again.
    bool stopped;
    bool (*poll)(struct NodeCounter *counter); // Moves `next_poll` on, and sets and returns `stopped`.
} NodeCounter;

ALWAYS_INLINE bool counter_should_stop(NodeCounter *counter) {
    return UNLIKELY(counter->nodes >= counter->next_poll) && counter->poll(counter);
}

// Memory that one thread lends to its game's endgame solver. It is zeroed whenever the tables are cleared.
typedef struct {
    alignas(CACHE_LINE) unsigned char bytes[256 << 10];
} Scratch;
