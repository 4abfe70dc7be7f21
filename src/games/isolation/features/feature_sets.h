// Chooses among the feature sets of Isolation's networks, and refreshes an accumulator from one position.
//
// Each piece type has one set that the searches run in batches: counts for knights, and squares for the rest.
// A network of another set is evaluated one position at a time.
#pragma once

#include "games/isolation/features/count_network.h"
#include "games/isolation/features/graph_features.h"

#if !PIECE_JUMPS
#include "games/isolation/features/square_network.h"
#endif

ALWAYS_INLINE NetworkShape game_network_shape(NetworkKind kind, FeatureSet features) {
    if (features == FEATURES_GRAPH) return kind == NETWORK_COST ? graph_network_shape() : (NetworkShape){0};
#if !PIECE_JUMPS
    if (features == FEATURES_SQUARES) return square_network_shape(kind);
#endif
    bool exists = features == FEATURES_COUNTS && kind != NETWORK_COST;
    return exists ? count_network_shape(kind) : (NetworkShape){0};
}

static inline State state_under_symmetry(const Rules *rules, const State *state, int choice) {
    int symmetry = choice % rules->board.symmetry_count;
    const uint8_t *image = rules->board.image[symmetry];
    State result = {.open = board_transform(&rules->board, symmetry, state->open),
                    .own = image[state->own],
                    .opponent = image[state->opponent],
                    .side = state->side};
    result.key = key_under_symmetry(rules, &result, 0);
    return result;
}

NEVER_INLINE void state_network_inputs(const Rules *rules, const State *state, NetworkKind kind,
                                       UNUSED FeatureSet features, int image, NetworkInputs *inputs) {
#if !PIECE_JUMPS
    if (features == FEATURES_SQUARES) { // These are alike in every symmetry.
        square_network_inputs(rules, state, kind, inputs);
        return;
    }
#endif
    State seen = image ? state_under_symmetry(rules, state, image) : *state;
    count_network_inputs(rules, &seen, kind, inputs);
}

// The accumulator of one position. The searches use the faster ways to take a node's moves in batches.
ALWAYS_INLINE Accumulator accumulate_position(const Rules *rules, const State *state, NetworkKind kind,
                                              NetworkShape shape, int *head) {
    NetworkInputs inputs;
    state_network_inputs(rules, state, kind, shape.features, 0, &inputs);
    Accumulator accumulator = {0};
    for (int i = 0; i < inputs.count; i++)
        accumulator_add_row(&rules->networks[kind], shape, (size_t)inputs.rows[i], &accumulator);
    *head = inputs.head;
    return accumulator;
}

#define BATCHED_FEATURES (PIECE_JUMPS ? FEATURES_COUNTS : FEATURES_SQUARES)

ALWAYS_INLINE bool runs_in_batches(const Network *network) {
    return network->rows && network->features == BATCHED_FEATURES;
}

// batch_describe gives the first `lanes` lanes the positions after as many `moves`. batch_value then runs the
// value network on one of them.
#if PIECE_JUMPS
typedef Counts BatchFeatures;
#define batch_describe count_moves
#define batch_value count_value
#else
typedef SquareFeatures BatchFeatures;
#define batch_describe(rules, state, moves, lanes, features)                                                 \
    describe_moves(rules, state, moves, lanes, true, features)
#define batch_value square_value
#endif
