// Runs a network. It stands apart from network.h because the vector headers are slow to compile.
#pragma once

#include <stddef.h>

#include "base/lanes.h"
#include "core/network.h"

typedef struct {
    Lanes lanes[MAX_HIDDEN / LANE_COUNT];
} Hidden;

// In all of these, `shape` should be a constant, so that the loops unroll.
ALWAYS_INLINE void network_add_values(const int16_t *values, NetworkShape shape, Hidden *hidden) {
#pragma GCC unroll 16
    for (int part = 0; part < shape.hidden / LANE_COUNT; part++)
        hidden->lanes[part] = lanes_add(hidden->lanes[part], lanes_load(values + part * LANE_COUNT));
}

ALWAYS_INLINE void network_add_row(const Network *network, NetworkShape shape, size_t row, Hidden *hidden) {
    network_add_values(network->rows + row * (size_t)shape.hidden, shape, hidden);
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
