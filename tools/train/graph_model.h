// A graph network in floating point, as it is trained. Its rows lie in the order of nnue/graph_network.h, but
// a matrix has a plain row for each input.
#pragma once

#include <stdalign.h>

#include "base/random.h"
#include "nnue/graph_network.h"
#include "train/floats.h"

enum { GRAPH_WEIGHTS = GRAPH_ROWS * GRAPH_WIDTH, ROW_PARTS = GRAPH_WIDTH / FLOAT_LANES };

typedef struct __attribute__((may_alias)) {
    Floats parts[ROW_PARTS];
} FloatRow;

// Too large for the stack.
typedef struct {
    FloatRow weights[GRAPH_ROWS], gradient[GRAPH_ROWS], momentum[GRAPH_ROWS], variance[GRAPH_ROWS];
    FloatRow transposed[GRAPH_LAYERS][2][GRAPH_WIDTH]; // Each half of the local matrix, for backpropagation.
    int64_t steps;

    // What the last forward pass left, by layer: the nodes before it, and its other inputs.
    FloatRow nodes[GRAPH_LAYERS + 1][NODE_NONE + 1], neighbour_sums[GRAPH_LAYERS][NODE_NONE];
    FloatRow global_inputs[GRAPH_LAYERS][3];
} GraphModel;

// With small random weights. Free it with free().
GraphModel *graph_model_create(Random *random);

void graph_model_forward(GraphModel *model, const Graph *graph, float outputs[][COST_HEADS]);

// Adds to the gradient, given the loss's derivative for each output of the last forward pass.
void graph_model_backward(GraphModel *model, const Graph *graph, float slopes[][COST_HEADS]);

// One step of the optimiser, which also zeroes the gradient.
void graph_model_step(GraphModel *model, float rate);

// To and from the GRAPH_WEIGHTS numbers of a network's file.
void graph_model_quantise(const GraphModel *model, int16_t *weights);
void graph_model_dequantise(GraphModel *model, const int16_t *weights);
