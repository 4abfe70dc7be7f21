// Isolation's networks with FEATURES_SQUARES.
//
// The policy network has a row for the pieces' displacement, and one for each square's distances and the
// shape of its neighbours. The value network is twice as wide, and adds a second row for each square's steps.
// The cost network is twice as wide again, and adds rows for the count of open squares and each side's moves.
// Row 0 is that of a closed square, which no position lists, so training leaves it at zero.
#pragma once

#include "core/proof.h"
#include "games/isolation/features/square_features.h"
#include "nnue/accumulator.h"

enum {
    DISPLACEMENT_ROWS = DISTANCE_PAIRS * PATTERN_CLASSES,
    STEP_ROWS = DISPLACEMENT_ROWS + 64,
    OPEN_COUNT_ROWS = STEP_ROWS + 256,
    MOBILITY_ROWS = OPEN_COUNT_ROWS + 64,
    MOBILITIES = 32,
    COUNT_INPUTS = 3,
    SQUARE_PHASES = 13,
    POLICY_HIDDEN = 32,
};

ALWAYS_INLINE NetworkShape square_network_shape(NetworkKind kind) {
    if (kind == NETWORK_POLICY)
        return (NetworkShape){0, 128 + 1, STEP_ROWS, .hidden = POLICY_HIDDEN, POLICY_HEADS, FEATURES_SQUARES};
    if (kind == NETWORK_COST)
        return (NetworkShape){0,
                              2 * 128 + 1 + COUNT_INPUTS,
                              MOBILITY_ROWS + 2 * MOBILITIES,
                              .hidden = 128,
                              COST_HEADS,
                              FEATURES_SQUARES};
    return (NetworkShape){0, 2 * 128 + 1, OPEN_COUNT_ROWS, .hidden = 64, SQUARE_PHASES, FEATURES_SQUARES};
}

ALWAYS_INLINE int square_phase(Bitboard open) {
    return min_int(popcount(open) / 4, SQUARE_PHASES - 1);
}

ALWAYS_INLINE Bitboard described_squares(const State *state) {
    return state->open | piece_square(state->own) | piece_square(state->opponent);
}

ALWAYS_INLINE size_t distance_row(const Rules *rules, const SquareFeatures *features, size_t offset) {
    return (size_t)features->distances.bytes[offset] * PATTERN_CLASSES +
           rules->patterns.pattern_class[features->neighbours.bytes[offset]];
}

ALWAYS_INLINE size_t step_row(const SquareFeatures *features, size_t offset) {
    return (size_t)STEP_ROWS + features->steps.bytes[offset];
}

ALWAYS_INLINE size_t displacement_row(const SquareFeatures *features, int lane) {
    return (size_t)DISPLACEMENT_ROWS + features->displacements[lane];
}

ALWAYS_INLINE void count_rows(const Rules *rules, const State *state, int rows[COUNT_INPUTS]) {
    rows[0] = OPEN_COUNT_ROWS + min_int(popcount(state->open), MOBILITY_ROWS - OPEN_COUNT_ROWS - 1);
    rows[1] = MOBILITY_ROWS + min_int(popcount(twisted_targets(rules, state)), MOBILITIES - 1);
    rows[2] = MOBILITY_ROWS + MOBILITIES +
              min_int(popcount(piece_targets(rules, state->opponent, state->open)), MOBILITIES - 1);
}

ALWAYS_INLINE void square_network_inputs(const Rules *rules, const State *state, NetworkKind kind,
                                         NetworkInputs *inputs) {
    SquareFeatures features;
    describe_position(rules, state, kind != NETWORK_POLICY, &features);
    int *row = inputs->rows;
    *row++ = (int)displacement_row(&features, 0);
    for (Bitboard squares = described_squares(state); squares;) {
        size_t offset = byte_offset((unsigned)pop_lsb(&squares), 0);
        *row++ = (int)distance_row(rules, &features, offset);
        if (kind != NETWORK_POLICY) *row++ = (int)step_row(&features, offset);
    }
    inputs->count = (int)(row - inputs->rows);
    inputs->head = square_phase(state->open);
}

// The rows that the value and the cost network share, for a `state` that `features` describe in `lane`, with
// their steps. So it is in the next two functions.
ALWAYS_INLINE Accumulator accumulate_squares(const Rules *rules, NetworkKind kind, const State *state,
                                             const SquareFeatures *features, int lane) {
    const Network *network = &rules->networks[kind];
    NetworkShape shape = square_network_shape(kind);
    Accumulator accumulator = {0};
    accumulator_add_row(network, shape, displacement_row(features, lane), &accumulator);
    for (Bitboard squares = described_squares(state); squares;) {
        size_t offset = byte_offset((unsigned)pop_lsb(&squares), lane);
        accumulator_add_row(network, shape, distance_row(rules, features, offset), &accumulator);
        accumulator_add_row(network, shape, step_row(features, offset), &accumulator);
    }
    return accumulator;
}

ALWAYS_INLINE int square_value(const Rules *rules, const State *state, const SquareFeatures *features,
                               int lane) {
    Accumulator accumulator = accumulate_squares(rules, NETWORK_VALUE, state, features, lane);
    return network_output(&rules->networks[NETWORK_VALUE], square_network_shape(NETWORK_VALUE), &accumulator,
                          square_phase(state->open));
}

// For users' cost networks that read these features. The built-in ones read FEATURES_GRAPH.
NEVER_INLINE ProofCosts square_costs(const Rules *rules, const State *state) {
    SquareFeatures features;
    describe_position(rules, state, true, &features);
    const Network *network = &rules->networks[NETWORK_COST];
    NetworkShape shape = square_network_shape(NETWORK_COST);
    int rows[COUNT_INPUTS];
    count_rows(rules, state, rows);
    Accumulator accumulator = accumulate_squares(rules, NETWORK_COST, state, &features, 0);
    for (int i = 0; i < COUNT_INPUTS; i++) accumulator_add_row(network, shape, (size_t)rows[i], &accumulator);
    return (ProofCosts){network_output(network, shape, &accumulator, COST_LOG_ODDS),
                        network_output(network, shape, &accumulator, COST_LOG_PROOF),
                        network_output(network, shape, &accumulator, COST_LOG_DISPROOF)};
}

// The priors of every lane. `squares` holds the described squares of them all, and is not empty. The
// accumulators are one flat array, which the compiler keeps in registers.
ALWAYS_INLINE void square_priors(const Rules *rules, Bitboard squares, const SquareFeatures *features,
                                 bool with_cost, Prior priors[BATCH]) {
    enum { PARTS = POLICY_HIDDEN / VEC16_LANES };
    const Network *network = &rules->networks[NETWORK_POLICY];
    const int16_t *rows = network->rows;
    Vec16 sums[BATCH * PARTS];
#pragma GCC unroll 16
    for (int i = 0; i < BATCH * PARTS; i++)
        sums[i] = vec16_load(rows + displacement_row(features, i / PARTS) * POLICY_HIDDEN +
                             i % PARTS * VEC16_LANES);
    do {
        size_t offset = byte_offset((unsigned)pop_lsb(&squares), 0);
#pragma GCC unroll 16
        for (int i = 0; i < BATCH * PARTS; i++) {
            size_t row =
                distance_row(rules, features, offset + byte_offset(0, i / PARTS) - byte_offset(0, 0));
            sums[i] = vec16_add(sums[i], vec16_load(rows + row * POLICY_HIDDEN + i % PARTS * VEC16_LANES));
        }
    } while (squares);
    NetworkShape shape = square_network_shape(NETWORK_POLICY);
#pragma GCC unroll 8
    for (int lane = 0; lane < BATCH; lane++) {
        Accumulator accumulator;
#pragma GCC unroll 4
        for (int part = 0; part < PARTS; part++) accumulator.lanes[part] = sums[lane * PARTS + part];
        priors[lane] = (Prior){network_output(network, shape, &accumulator, POLICY_LOG_ODDS),
                               with_cost ? network_output(network, shape, &accumulator, POLICY_LOG_COST) : 0};
    }
}
