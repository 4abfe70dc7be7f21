// The lower level for a game without relevance zones: a depth-first AND/OR search with a hash table.
#pragma once

#include "games/solver_ordering.h"

// A slot holds the primary key, with the verdict in place of its lowest bit. The secondary key picks the
// slot, so a probe meets a false hit with odds of 1 in 2^63.
typedef uint64_t __attribute__((may_alias)) LocalSlot;

// A tag says whether its block of slots has been zeroed since the table was cleared.
enum { SLOTS_PER_TAG = LOCAL_TABLE_SIZE / LOCAL_TAGS / sizeof(LocalSlot) };

ALWAYS_INLINE size_t local_index(ProofKey key) {
    return (size_t)((uint64_t)key.secondary * SLOTS_PER_TAG * LOCAL_TAGS >> 32);
}

ALWAYS_INLINE Verdict local_probe(const Solver *solver, ProofKey key) {
    size_t index = local_index(key);
    uint64_t slot = ((const LocalSlot *)solver->local_table)[index];
    if ((slot ^ key.primary) > 1 || !solver->local_tags[index / SLOTS_PER_TAG]) return VERDICT_UNKNOWN;
    return slot & 1 ? VERDICT_PROVEN : VERDICT_DISPROVEN;
}

ALWAYS_INLINE void local_store(Solver *solver, ProofKey key, Verdict verdict) {
    LocalSlot *slots = (LocalSlot *)solver->local_table;
    size_t index = local_index(key), block = index / SLOTS_PER_TAG;
    if (UNLIKELY(!solver->local_tags[block])) {
        memset(slots + block * SLOTS_PER_TAG, 0, SLOTS_PER_TAG * sizeof *slots);
        solver->local_tags[block] = 1;
    }
    slots[index] = (key.primary & ~UINT64_C(1)) | (verdict == VERDICT_PROVEN);
}

// What is known without a search. It may simplify `state`.
ALWAYS_INLINE Verdict known_verdict(Solver *solver, State *state, Outcome goal) {
    Verdict verdict = state_static_verdict(solver->rules, state, goal, solver->counter, &solver->scratch);
    return verdict != VERDICT_UNKNOWN ? verdict : local_probe(solver, node_key(solver, state, goal));
}

ALWAYS_INLINE Verdict quick_verdict(Solver *solver, State *state, Outcome goal) {
    return known_verdict(solver, state, goal);
}

ALWAYS_INLINE int list_candidates(const Solver *solver, const State *state, Move *moves) {
    return state_candidates(solver->rules, state, moves);
}

// This table keeps no moves.
ALWAYS_INLINE Move known_winning_move(UNUSED const Solver *solver, UNUSED const State *state) {
    return MOVE_NONE;
}

// `last` is the move that led here, and `log_odds` its prior for the side to move.
static Solution search_node(Solver *solver, State *state, Move last, int log_odds, Outcome goal) {
    solver->counter->nodes++;
    __builtin_prefetch((LocalSlot *)solver->local_table + local_index(node_key(solver, state, goal)));
    Solution solution = {known_verdict(solver, state, goal), MOVE_NONE};
    if (solution.verdict != VERDICT_UNKNOWN || must_give_up(solver)) return solution;

    Move moves[STATE_MAX_MOVES];
    MoveOrder order;
    order_moves(solver, state, moves, list_candidates(solver, state, moves), last, log_odds, &order);
    solution.verdict = VERDICT_DISPROVEN;
    for (int place = 0; place < order.count && solution.verdict == VERDICT_DISPROVEN; place++) {
        Move move = next_move(&order, place, &log_odds);
        State next = state_after(solver->rules, state, move);
        Verdict reply = search_node(solver, &next, move, log_odds, goal_of_opponent(goal)).verdict;
        if (reply == VERDICT_UNKNOWN) return (Solution){VERDICT_UNKNOWN, MOVE_NONE};
        if (reply == VERDICT_PROVEN) continue;
        solution = (Solution){VERDICT_PROVEN, move};
        reward_move(solver, &order, place);
    }
    local_store(solver, node_key(solver, state, goal), solution.verdict);
    return solution;
}

ALWAYS_INLINE Solution search_depth_first(Solver *solver, State *state, Outcome goal) {
    return search_node(solver, state, MOVE_NONE, 0, goal);
}
