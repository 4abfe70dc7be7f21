// Isolation's networks with FEATURES_COUNTS: those of the knights, and every file of format version 1. Each
// count, such as a side's mobility, is a one-hot feature with a row for each value.
//
// The policy network sees only counts and how the pieces stand to each other, so one serves every board. The
// value network sees the same counts, and squares as well.
#pragma once

#include "core/proof.h"
#include "games/isolation/rules.h"
#include "nnue/accumulator.h"

// Both define COUNTS, COUNT_ROWS, EXTRA_COUNT_ROWS, SQUARE_BYTES and VALUE_HIDDEN; and count_position, which
// extracts the counts and the bytes of the value network's bitboard.
#if PIECE_JUMPS
#include "games/isolation/features/knight_counts.h"
#else
#include "games/isolation/features/line_counts.h"
#endif

// A value network's rows: the squares by bytes, the counts, and the square of each piece.
enum {
    ALL_COUNT_ROWS = COUNTS * COUNT_ROWS + EXTRA_COUNT_ROWS,
    OWN_ROWS = 256 * SQUARE_BYTES + ALL_COUNT_ROWS,
    OPPONENT_ROWS = OWN_ROWS + PLACES,
    COUNT_PHASES = 16,
};

ALWAYS_INLINE NetworkShape count_network_shape(NetworkKind kind) {
    if (kind == NETWORK_POLICY)
        return (NetworkShape){0, COUNTS, ALL_COUNT_ROWS, .hidden = 32, .heads = POLICY_HEADS};
    return (NetworkShape){SQUARE_BYTES, SQUARE_BYTES + COUNTS + 2, OPPONENT_ROWS + PLACES,
                          .hidden = VALUE_HIDDEN, .heads = COUNT_PHASES};
}

ALWAYS_INLINE int count_phase(Bitboard open) {
    return min_int(popcount(open) * COUNT_PHASES / BITBOARD_BITS, COUNT_PHASES - 1);
}

ALWAYS_INLINE int first_count_row(NetworkShape shape, int index) {
    return 256 * shape.byte_inputs + index * COUNT_ROWS;
}

ALWAYS_INLINE size_t byte_row(int byte, uint8_t squares) {
    return (size_t)256 * (size_t)byte + squares;
}

ALWAYS_INLINE void count_network_inputs(const Rules *rules, const State *state, NetworkKind kind,
                                        NetworkInputs *inputs) {
    NetworkShape shape = count_network_shape(kind);
    int counts[COUNTS], *row = inputs->rows;
    uint8_t bytes[SQUARE_BYTES];
    count_position(rules, state, counts, bytes);
    for (int byte = 0; byte < shape.byte_inputs; byte++) *row++ = (int)byte_row(byte, bytes[byte]);
    for (int i = 0; i < COUNTS; i++) *row++ = first_count_row(shape, i) + counts[i];
    inputs->count = shape.input_count;
    inputs->head = count_phase(state->open);
    if (kind == NETWORK_POLICY) return;
    row[0] = OWN_ROWS + state->own;
    row[1] = OPPONENT_ROWS + state->opponent;
}

#if PIECE_JUMPS
ALWAYS_INLINE void add_counts(const Network *network, NetworkShape shape, const Counts *counts, int lane,
                              Accumulator *accumulator) {
#pragma GCC unroll 32
    for (int i = 0; i < COUNTS; i++)
        accumulator_add(network->rows + first_count_row(shape, i) * shape.hidden +
                            counts->values[i][lane] * (size_t)(shape.hidden / HIDDEN_STEP),
                        shape, accumulator);
}

// `lane` is the position's place in `counts`.
ALWAYS_INLINE int count_value(const Rules *rules, const State *state, const Counts *counts, int lane) {
    NetworkShape shape = count_network_shape(NETWORK_VALUE);
    const Network *network = &rules->networks[NETWORK_VALUE];
    Accumulator accumulator = {0};
#pragma GCC unroll 32
    for (int byte = 0; byte < SQUARE_BYTES; byte++)
        accumulator_add_row(network, shape, byte_row(byte, territory_byte(counts, lane, byte)), &accumulator);
    accumulator_add_row(network, shape, (size_t)OWN_ROWS + (size_t)state->own, &accumulator);
    accumulator_add_row(network, shape, (size_t)OPPONENT_ROWS + (size_t)state->opponent, &accumulator);
    add_counts(network, shape, counts, lane, &accumulator);
    return network_output(network, shape, &accumulator, count_phase(state->open));
}

ALWAYS_INLINE Prior count_prior(const Network *policy, const Counts *counts, int lane, bool with_cost) {
    NetworkShape shape = count_network_shape(NETWORK_POLICY);
    Accumulator accumulator = {0};
    add_counts(policy, shape, counts, lane, &accumulator);
    return (Prior){network_output(policy, shape, &accumulator, POLICY_LOG_ODDS),
                   with_cost ? network_output(policy, shape, &accumulator, POLICY_LOG_COST) : 0};
}
#endif
