// The solver's look ahead: which of a position's moves to try first, and how much work to expect.
#pragma once

#include "core/proof.h"
#include "games/isolation/evaluation.h"

ALWAYS_INLINE Guess guide_guess(const Network *guide, const Counts *counts, int lane, bool with_size) {
    NetworkShape shape = game_network_shape(NETWORK_GUIDE);
    Hidden hidden = {0};
    add_counts(guide, shape, counts, lane, &hidden);
    return (Guess){network_output(guide, shape, &hidden, GUIDE_HOPE),
                   with_size ? network_output(guide, shape, &hidden, GUIDE_SIZE) : 0};
}

#define HAS_GUESS
NEVER_INLINE Guess state_guess(const Rules *rules, const State *state) {
    if (!rules->networks[NETWORK_GUIDE].rows) // As while the first guide is being trained.
        return (Guess){evaluate_by_hand(rules, state), SIZE_DOUBLING * set_count(state->open) / 3};
    Counts counts;
    count_position(rules, state, NETWORK_GUIDE, &counts);
    return guide_guess(&rules->networks[NETWORK_GUIDE], &counts, 0, true);
}

#define HAS_GUESS_MOVES
ALWAYS_INLINE void state_guess_moves(const Rules *rules, const State *state, const Move *moves, int count,
                                     bool with_sizes, Guess *guesses) {
    const Network *guide = &rules->networks[NETWORK_GUIDE];
    for (int i = 0; UNLIKELY(!guide->rows) && i < count; i++) {
        State next = state_after(rules, state, moves[i]);
        guesses[i] = state_guess(rules, &next);
    }
    for (int first = 0; guide->rows && first < count; first += BATCH) {
        int lanes = min_int(BATCH, count - first);
        Counts counts;
        count_moves(rules, state, moves + first, lanes, NETWORK_GUIDE, &counts);
        for (int lane = 0; lane < lanes; lane++)
            guesses[first + lane] = guide_guess(guide, &counts, lane, with_sizes);
    }
}
