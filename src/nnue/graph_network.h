// A graph network, which df-pn asks about all of a position's moves in one pass.
//
// The nodes are the open squares and the two pieces, and an edge is a single step. A node starts as the sum
// of a few learned rows. Each residual layer then mixes it with the sum of its neighbours, and with the whole
// board. Nothing depends on the board's size or orientation, or on how the piece moves.
//
// Gilmer, Schoenholz, Riley, Vinyals and Dahl, "Neural Message Passing for Quantum Chemistry"
// (arXiv:1704.01212). For the pooling, Wu, "Accelerating Self-Play Learning in Go" (arXiv:1902.10565).
#pragma once

#include "nnue/network.h"

// The first two nodes are the pieces, on the board or not. The arrays have room to round the count up.
enum { NODE_OWN, NODE_OPPONENT, FIRST_SQUARE_NODE, NODE_NONE = 132, NODE_INPUTS = 4, NODE_EDGES = 8 };

typedef struct {
    int count;
    int output_count; // The first nodes, which get outputs: the pieces, and the destinations of the moves.
    uint16_t rows[NODE_NONE][NODE_INPUTS]; // Below GRAPH_INPUT_ROWS.
    uint8_t neighbours[NODE_NONE][NODE_EDGES];
    uint8_t node_of[NODE_NONE]; // By square.
} Graph;

// A node has GRAPH_WIDTH values from 0 to just under GRAPH_TOP. A layer adds three things to them: a bias, a
// matrix times the local inputs, and another times the global inputs.
//
//   local    the node; the sum of its neighbours, over 2 to the power of NEIGHBOUR_SHIFT
//   global   both pieces' nodes; the sum of all nodes, over 2 to the power of POOL_SHIFT
//
// The last layer serves only the nodes with outputs, and each output is a linear function of its values.
enum { GRAPH_WIDTH = 32, GRAPH_TOP = 8, GRAPH_LAYERS = 5, NEIGHBOUR_SHIFT = 2, POOL_SHIFT = 4 };

// The weights are all rows of a Network: the input rows; each layer's two matrices and its bias; a row for
// each of COST_HEADS; and one that starts with their biases.
enum {
    GRAPH_INPUT_ROWS = 896,
    LOCAL_INPUTS = 2 * GRAPH_WIDTH,
    GLOBAL_INPUTS = 3 * GRAPH_WIDTH,
    LAYER_BIAS_ROW = LOCAL_INPUTS + GLOBAL_INPUTS,
    LAYER_ROWS = LAYER_BIAS_ROW + 1,
    GRAPH_HEAD_ROW = GRAPH_INPUT_ROWS + GRAPH_LAYERS * LAYER_ROWS,
    GRAPH_ROWS = GRAPH_HEAD_ROW + COST_HEADS + 1,
};

// 1.0 in a matrix or a head is 2 to this power. In the other rows it is HIDDEN_ONE.
enum { MATRIX_SHIFT = 10 };

ALWAYS_INLINE NetworkShape graph_network_shape(void) {
    return (NetworkShape){0, NODE_INPUTS, GRAPH_ROWS, .hidden = GRAPH_WIDTH, .features = FEATURES_GRAPH};
}

// Where a matrix keeps a weight. Two inputs stand side by side, since one instruction multiplies and adds a
// pair. A row of the even outputs is followed by one of the odd.
ALWAYS_INLINE int graph_matrix_index(int input, int output) {
    return (input / 2 * 2 + output % 2) * GRAPH_WIDTH + output / 2 * 2 + input % 2;
}

// Writes the outputs of the graph's first nodes, in which OUTPUT_ONE is 1.0. Every build gives the same.
void graph_network_run(const Network *network, const Graph *graph, int outputs[][COST_HEADS]);
