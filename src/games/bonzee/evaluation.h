// Bonzee's evaluation: pieces, and where they stand.
#pragma once

#include "games/bonzee/rules.h"

enum { PIECE_WEIGHT = 100, CROSSING_WEIGHT = 6, REACH_WEIGHT = 2 };

ALWAYS_INLINE int reach_of(const State *state, Set pieces) {
    return set_count(neighbours_of(pieces) & empty_squares(state));
}

static inline int state_evaluate(UNUSED const Rules *rules, const State *state) {
    return PIECE_WEIGHT * (set_count(state->own) - set_count(state->opponent)) +
           CROSSING_WEIGHT * (set_count(state->own & CROSSINGS) - set_count(state->opponent & CROSSINGS)) +
           REACH_WEIGHT * (reach_of(state, state->own) - reach_of(state, state->opponent));
}

static inline void state_explain(UNUSED const Rules *rules, const State *state, Explanation *explanation) {
    explanation_add(explanation, "pieces", set_count(state->own), set_count(state->opponent), PIECE_WEIGHT);
    explanation_add(explanation, "on diagonals", set_count(state->own & CROSSINGS),
                    set_count(state->opponent & CROSSINGS), CROSSING_WEIGHT);
    explanation_add(explanation, "reach", reach_of(state, state->own), reach_of(state, state->opponent),
                    REACH_WEIGHT);
}
