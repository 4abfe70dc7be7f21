// Isolation's evaluation, by a network or else by hand, and its move order.
#pragma once

#include "games/isolation/inputs.h"

enum { MOBILITY_WEIGHT = 20, TERRITORY_WEIGHT = MOVER == SKID ? 10 : 20 };

// How many steps beyond the first move a side's territory may extend.
enum { TERRITORY_STEPS = MOVER == KING ? 6 : MOVER == KNIGHT ? 2 : 3 };

// Each for the side to move, then for its opponent.
typedef struct {
    int mobility[2];  // Legal moves.
    int territory[2]; // Squares reached first; ties go to the side to move.
} Measures;

ALWAYS_INLINE Measures measure(const Rules *rules, const State *state) {
    Set own = piece_targets(rules, state->own, state->open);
    Set opponent = piece_targets(rules, state->opponent, state->open);
    Measures measures = {.mobility = {set_count(own), set_count(opponent)}};
    Territory land = {own, opponent & ~own};
#pragma GCC unroll 8
    for (int step = 0; step < TERRITORY_STEPS; step++)
        land = territory_widen(&rules->board, land, state->open);
    measures.territory[0] = set_count(land.own);
    measures.territory[1] = set_count(land.opponent);
    return measures;
}

ALWAYS_INLINE int evaluate_by_hand(const Rules *rules, const State *state) {
    Measures measures = measure(rules, state);
    return MOBILITY_WEIGHT * (measures.mobility[0] - measures.mobility[1]) +
           TERRITORY_WEIGHT * (measures.territory[0] - measures.territory[1]);
}

ALWAYS_INLINE int state_evaluate(const Rules *rules, const State *state) {
    const Network *network = &rules->networks[NETWORK_VALUE];
    if (!network->rows) return evaluate_by_hand(rules, state);
    int inputs[MAX_INPUTS], phase = state_network_inputs(rules, state, NETWORK_VALUE, inputs);
    NetworkShape shape = game_network_shape(NETWORK_VALUE);
    Hidden hidden;
    network_sum(network, shape, inputs, &hidden);
    return network_output(network, shape, &hidden, phase);
}

// A network has no terms of its own, so it shows as what it adds to the hand-written ones.
static inline void state_explain(const Rules *rules, const State *state, Explanation *explanation) {
    Measures measures = measure(rules, state);
    explanation_add(explanation, "mobility", measures.mobility[0], measures.mobility[1], MOBILITY_WEIGHT);
    explanation_add(explanation, "territory", measures.territory[0], measures.territory[1], TERRITORY_WEIGHT);
    if (rules->networks[NETWORK_VALUE].rows)
        explanation_add(explanation, "network", state_evaluate(rules, state) - evaluate_by_hand(rules, state),
                        0, 1);
}

#define HAS_MOVE_RANK
ALWAYS_INLINE int state_move_rank(const Rules *rules, const State *state, Move move) {
    Set open = open_after(rules, state->open, state->own, move);
    return 32 * (set_count(piece_targets(rules, move, open)) -
                 2 * set_count(piece_targets(rules, state->opponent, open)));
}
