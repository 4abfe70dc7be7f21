// The order in which a depth-first search tries its moves: by the policy network's prior, corrected by a
// countermove history.
//
// Chess Programming Wiki: "Countermove Heuristic".
#pragma once

#include "games/contract.h"
#include "solver/solver.h"

// Below these log-odds a side is expected to lose with every move, and their order is not worth a network.
enum { HOPELESS_LOG_ODDS = -300 };

// The most that the history adds to the log-odds or takes from them, and the most that they can be.
enum { COUNTERMOVE_WEIGHT = 100, MAX_LOG_ODDS = 16000 };

typedef struct {
    int count;
    bool is_ordered;
    Move last;                   // The move that they answer.
    int scored[STATE_MAX_MOVES]; // A move in the low half, and the opponent's log-odds after it in the high.
} MoveOrder;

ALWAYS_INLINE int8_t *countermove(Solver *solver, Move last, Move reply) {
    return &solver->countermoves[last % COUNTERMOVES][reply % COUNTERMOVES];
}

// `log_odds` is the prior of the side to move.
ALWAYS_INLINE void order_moves(Solver *solver, const State *state, const Move *moves, int count, Move last,
                               int log_odds, MoveOrder *order) {
    order->count = count;
    order->last = last;
    order->is_ordered = count > 1 && log_odds >= HOPELESS_LOG_ODDS;
    if (!order->is_ordered) {
        for (int i = 0; i < count; i++) order->scored[i] = -log_odds * 65536 + moves[i];
        return;
    }
    Prior priors[STATE_MAX_MOVES];
    state_move_priors(solver->rules, state, moves, count, priors, NULL);
    for (int i = 0; i < count; i++) {
        int left = priors[i].log_odds - *countermove(solver, last, moves[i]);
        order->scored[i] = clamp_int(left, -MAX_LOG_ODDS, MAX_LOG_ODDS) * 65536 + moves[i];
    }
}

// The move to try in `place`, which counts up from 0; `*log_odds` gets the opponent's prior after it.
ALWAYS_INLINE Move next_move(MoveOrder *order, int place, int *log_odds) {
    int *scored = order->scored, least = scored[place];
    if (order->is_ordered) {
        int found = place;
        for (int i = place + 1; i < order->count; i++) {
            found = scored[i] < least ? i : found;
            least = min_int(least, scored[i]);
        }
        scored[found] = scored[place];
        scored[place] = least;
    }
    *log_odds = (least - (Move)least) / 65536;
    return (Move)least;
}

// The move in `place` has won after the earlier ones failed. Each entry goes a quarter of the way to its
// limit.
ALWAYS_INLINE void reward_move(Solver *solver, const MoveOrder *order, int place) {
    for (int i = 0; place > 0 && order->is_ordered && i <= place; i++) {
        int8_t *history = countermove(solver, order->last, (Move)order->scored[i]);
        *history =
            (int8_t)(*history + ((i == place ? COUNTERMOVE_WEIGHT : -COUNTERMOVE_WEIGHT) - *history) / 4);
    }
}

ALWAYS_INLINE bool must_give_up(const Solver *solver) {
    return UNLIKELY(solver->counter->nodes >= solver->give_up_at || solver->counter->stopped);
}

ALWAYS_INLINE ProofKey node_key(const Solver *solver, const State *state, Outcome goal) {
    ProofKey key = state_proof_key(solver->rules, state);
    key.primary ^= solver->salt;
    if (GAME_HAS_DRAWS && goal == OUTCOME_DRAW) key.primary = ~key.primary;
    return key;
}
