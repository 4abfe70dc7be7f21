// Chooses among the feature sets of Isolation's networks, and refreshes an accumulator from one position.
#pragma once

#include "games/isolation/features/count_network.h"
#include "games/isolation/features/graph_features.h"

#define HAS_SQUARE_FEATURES (!PIECE_JUMPS)
#if HAS_SQUARE_FEATURES
#include "games/isolation/features/square_network.h"
#endif

ALWAYS_INLINE NetworkShape game_network_shape(NetworkKind kind, FeatureSet features) {
    if (features == FEATURES_GRAPH) return kind == NETWORK_COST ? graph_network_shape() : (NetworkShape){0};
#if HAS_SQUARE_FEATURES
    if (features == FEATURES_SQUARES) return square_network_shape(kind);
#endif
    bool exists = HAS_COUNT_FEATURES && features == FEATURES_COUNTS && kind != NETWORK_COST;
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
#if HAS_SQUARE_FEATURES
    if (!HAS_COUNT_FEATURES || features == FEATURES_SQUARES) { // These are alike in every symmetry.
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

ALWAYS_INLINE bool reads_counts(const Network *network) {
    return HAS_COUNT_FEATURES && network->rows && network->features == FEATURES_COUNTS;
}

ALWAYS_INLINE bool reads_squares(const Network *network) {
    return HAS_SQUARE_FEATURES && network->features == FEATURES_SQUARES;
}
