// What Isolation's networks see. Changing any of it makes a new format version of the network file, and
// the engine must still read the old one.
//
// The guide sees only counts and how the pieces stand to each other, so one serves every board. The value
// network sees the same counts, and squares as well.
#pragma once

#include "games/isolation/rules.h"

// Each has Counts and the constants below, count_position, count_moves, and the three functions on squares.
#if MOVER == KNIGHT
#include "games/isolation/knight_counts.h"
#else
#include "games/isolation/step_counts.h"
#endif

// A value network's rows: the squares by bytes, the counts, and the square of each piece.
enum {
    ALL_COUNT_ROWS = COUNTS * COUNT_ROWS + EXTRA_COUNT_ROWS,
    OWN_ROWS = 256 * SQUARE_BYTES + ALL_COUNT_ROWS,
    OPPONENT_ROWS = OWN_ROWS + PLACES,
    PHASES = 16,
};

#define HAS_NETWORKS
ALWAYS_INLINE NetworkShape game_network_shape(NetworkKind kind) {
    if (kind == NETWORK_GUIDE)
        return (NetworkShape){0, COUNTS, ALL_COUNT_ROWS, .hidden = 32, .heads = GUIDE_HEADS};
    return (NetworkShape){SQUARE_BYTES, SQUARE_BYTES + COUNTS + 2, OPPONENT_ROWS + PLACES,
                          .hidden = VALUE_HIDDEN, .heads = PHASES};
}

ALWAYS_INLINE int phase_of(Set open) {
    return min_int(set_count(open) * PHASES / SET_BITS, PHASES - 1);
}

ALWAYS_INLINE int first_count_row(NetworkShape shape, int index) {
    return 256 * shape.byte_inputs + index * COUNT_ROWS;
}

ALWAYS_INLINE void add_counts(const Network *network, NetworkShape shape, const Counts *counts, int lane,
                              Hidden *hidden) {
#pragma GCC unroll 32
    for (int i = 0; i < COUNTS; i++)
        network_add_values(network->rows + first_count_row(shape, i) * shape.hidden +
                               counts->values[i][lane] * (size_t)(shape.hidden / HIDDEN_STEP),
                           shape, hidden);
}

ALWAYS_INLINE int state_network_inputs(const Rules *rules, const State *state, NetworkKind kind,
                                       int *inputs) {
    NetworkShape shape = game_network_shape(kind);
    Counts counts;
    count_position(rules, state, &counts);
    for (int byte = 0; byte < shape.byte_inputs; byte++)
        *inputs++ = (int)byte_row(byte, square_byte(rules, state, &counts, byte));
    for (int i = 0; i < COUNTS; i++)
        *inputs++ = first_count_row(shape, i) + (int)counts.values[i][0] / HIDDEN_STEP;
    if (kind == NETWORK_GUIDE) return 0;
    inputs[0] = OWN_ROWS + state->own;
    inputs[1] = OPPONENT_ROWS + state->opponent;
    return phase_of(state->open);
}

static inline State state_image(const Rules *rules, const State *state, int choice) {
    int symmetry = choice % rules->board.symmetry_count;
    const uint8_t *image = rules->board.image[symmetry];
    State result = {.open = board_image_of(&rules->board, symmetry, state->open),
                    .own = image[state->own],
                    .opponent = image[state->opponent],
                    .side = state->side};
    result.key = key_of_image(rules, &result, 0);
    return result;
}
