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
    count_position(rules, state, &counts);
    return guide_guess(&rules->networks[NETWORK_GUIDE], &counts, 0, true);
}

// The value network reads the guide's counts.
#define HAS_GUESS_MOVES
ALWAYS_INLINE void state_guess_moves(const Rules *rules, const State *state, const Move *moves, int count,
                                     Guess *guesses, int *estimates) {
    const Network *guide = &rules->networks[NETWORK_GUIDE];
    bool has_network = estimates && rules->networks[NETWORK_VALUE].rows;
    Hidden shared = has_network ? sum_before_move(rules, state) : (Hidden){0};
    Counts counts;
    for (int i = 0; i < count; i++) {
        int lane = i % BATCH;
        if (lane == 0) count_moves(rules, state, moves + i, min_int(BATCH, count - i), &counts);
        State next = state_after(rules, state, moves[i]);
        guesses[i] =
            UNLIKELY(!guide->rows) ? state_guess(rules, &next) : guide_guess(guide, &counts, lane, estimates);
        if (estimates)
            estimates[i] = has_network ? evaluate_move(rules, state, &next, shared, &counts, lane)
                                       : evaluate_by_hand(rules, &next);
    }
}
