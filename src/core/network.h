// A small network of one hidden layer, in integers.
//
// Every input picks one row of hidden values, and the rows are summed. A set of squares takes one input for
// each of its bytes, whose 256 rows are the sums of eight learned ones. A position thus costs a few dozen
// additions and needs no state carried from its parent.
#pragma once

#include "base/error.h"
#include "base/lanes.h"

#include <stddef.h>

typedef enum {
    NETWORK_VALUE, // Scores a position for the search.
    NETWORK_GUIDE, // Tells the solver which move to try first, and how much work to expect.
    NETWORK_KINDS,
} NetworkKind;

enum {
    HIDDEN_ONE = 256, // 1.0 in a row, and the most that a hidden value counts for.
    WEIGHT_ONE = 64,  // 1.0 in a head.
    MAX_HEAD_WEIGHT = 127,
    OUTPUT_ONE = 128, // 1.0 in an output. For a score, that is one unit of log-odds.
    MAX_HIDDEN = 128,
    MAX_HEADS = 32,
    MAX_INPUTS = 96,
};

// A guide's outputs are a Guess. A value network has a head for each phase of the game, and uses one.
enum { GUIDE_HOPE, GUIDE_SIZE, GUIDE_HEADS };

typedef struct {
    int byte_inputs; // These come first, and own the first 256 rows each.
    int input_count; // All of them; 0 where the game has no such network.
    int row_count;
    int hidden; // A multiple of 32.
    int heads;
} NetworkShape;

typedef struct {
    int16_t *rows; // NULL where no network is loaded.
    int16_t *heads;
    int16_t biases[MAX_HEADS]; // In the units of an output.
} Network;

typedef struct {
    Lanes lanes[MAX_HIDDEN / LANE_COUNT];
} Hidden;

// `shape` should be a constant, so that the loops unroll.
ALWAYS_INLINE void network_sum(const Network *network, NetworkShape shape, const int *inputs,
                               Hidden *hidden) {
#pragma GCC unroll 96
    for (int i = 0; i < shape.input_count; i++) {
        const int16_t *row = network->rows + (size_t)(unsigned)inputs[i] * (size_t)shape.hidden;
#pragma GCC unroll 16
        for (int part = 0; part < shape.hidden / LANE_COUNT; part++) {
            Lanes values = lanes_load(row + part * LANE_COUNT);
            hidden->lanes[part] = i ? lanes_add(hidden->lanes[part], values) : values;
        }
    }
}

ALWAYS_INLINE int network_output(const Network *network, NetworkShape shape, const Hidden *hidden, int head) {
    const int16_t *weights = network->heads + head * shape.hidden;
    Sums sums = sums_zero();
#pragma GCC unroll 16
    for (int part = 0; part < shape.hidden / LANE_COUNT; part++)
        sums =
            lanes_square_dot(sums, hidden->lanes[part], lanes_load(weights + part * LANE_COUNT), HIDDEN_ONE);
    return network->biases[head] + sums_total(sums) / (HIDDEN_ONE * HIDDEN_ONE * WEIGHT_ONE / OUTPUT_ONE);
}

// What is learned and stored, in this order: eight rows for each byte input, the other rows, the heads and
// their biases.
int network_learned_rows(NetworkShape shape);
int network_weight_count(NetworkShape shape);

// Builds the tables from the stored weights. Leaves `network` alone on failure, and else frees what it held.
bool network_build(Network *network, NetworkShape shape, const int16_t *weights, Error *error);
void network_free(Network *network);
