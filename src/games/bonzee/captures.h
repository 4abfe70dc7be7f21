// Bonzee's captures, found for all pieces at once.
#pragma once

#include "games/bonzee/rules.h"

// The captures in which one of `pieces` moves by `step`.
ALWAYS_INLINE int write_captures(const State *state, Bitboard pieces, int step, Move *moves) {
    Bitboard victims = shifted(state->opponent, -2 * step) | shifted(state->opponent, step);
    int count = 0;
    for (Bitboard captors = pieces & shifted(empty_squares(state), -step) & victims; captors;) {
        int from = pop_lsb(&captors);
        moves[count++] = move_of(from, from + step);
    }
    return count;
}

static inline int state_captures(UNUSED const Rules *rules, const State *state, Move *moves) {
    int count = 0;
    for (int sign = -1; sign <= 1; sign += 2) {
        count += write_captures(state, state->own, sign, moves + count);
        count += write_captures(state, state->own, sign * STRIDE, moves + count);
        count += write_captures(state, state->own & CROSSINGS, sign * (STRIDE - 1), moves + count);
        count += write_captures(state, state->own & CROSSINGS, sign * (STRIDE + 1), moves + count);
    }
    return count;
}

// The largest capture first. The search's own history orders the rest.
static inline int state_ordering_score(UNUSED const Rules *rules, const State *state, Move move) {
    return 512 * popcount(captured_by(state, move));
}
