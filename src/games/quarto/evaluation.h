// Quarto's evaluation.
#pragma once

#include "games/quarto/rules.h"

enum { WINNING_PIECE_WEIGHT = 5000 };

static inline bool can_win_now(const Rules *rules, const State *state) {
    Values threats = 0;
    for (int line = 0; line < LINES; line++)
        if (set_count(line_squares[line] & state->empty) == 1) threats |= state->shared[line];
    return rules->pieces_with[threats] & (HANDS_OVER ? set_of(state->held) : state->spare);
}

static inline int state_evaluate(const Rules *rules, const State *state) {
    return WINNING_PIECE_WEIGHT * can_win_now(rules, state);
}

static inline void state_explain(const Rules *rules, const State *state, Explanation *explanation) {
    explanation_add(explanation, "winning piece", can_win_now(rules, state), 0, WINNING_PIECE_WEIGHT);
}
