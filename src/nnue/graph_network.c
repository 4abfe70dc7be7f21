#include "nnue/graph_network.h"

#include <stddef.h>
#include <string.h>

#include "base/simd_pairs.h"

enum { PARTS = GRAPH_WIDTH / SHORTS_LANES, MOST_VALUE = GRAPH_TOP * HIDDEN_ONE - 1 };

// The nodes that share each load of a matrix's weights: as many as the registers hold sums for.
enum { BLOCK = PARTS == 1 ? 4 : PARTS == 2 ? 2 : 1 };

typedef struct __attribute__((may_alias)) {
    Shorts parts[PARTS];
} Row;

// A loop that is unrolled, so that the vectors which it indexes stay in registers.
// NOLINTNEXTLINE(bugprone-macro-parentheses): `index` is declared here.
#define UNROLLED(index, count) _Pragma("GCC unroll 8") for (int index = 0; (index) < (count); (index)++)

// Multiplies `count` vectors, each of `width` values, by a matrix. Both numbers must be constants.
ALWAYS_INLINE void multiply(const Row *matrix, const Row *vectors, int width, int count, Row *products) {
    Ints sums[BLOCK][2][PARTS];
    UNROLLED (node, count)
        UNROLLED (odd, 2)
            UNROLLED (part, PARTS) sums[node][odd][part] = (Ints){0} + (1 << (MATRIX_SHIFT - 1));
#pragma GCC unroll 4
    for (int input = 0; input < width; input += 2) {
        UNROLLED (node, count) {
            uint32_t pair;
            memcpy(&pair, (const int16_t *)vectors + (ptrdiff_t)node * width + input, sizeof pair);
            UNROLLED (odd, 2)
                UNROLLED (part, PARTS)
                    sums[node][odd][part] = add_pair_products(
                        sums[node][odd][part], (Shorts)((Ints){0} + pair), matrix[input + odd].parts[part]);
        }
    }
    UNROLLED (node, count)
        UNROLLED (part, PARTS)
            products[node].parts[part] =
                interleave(sums[node][0][part] >> MATRIX_SHIFT, sums[node][1][part] >> MATRIX_SHIFT);
}

// What the whole board adds to every node.
static Row global_term(const Row *layer, const Row *nodes, int count) {
    Row inputs[3] = {nodes[NODE_OWN], nodes[NODE_OPPONENT]}, term;
    for (int node = 0; node < count; node++)
        UNROLLED (part, PARTS)
            inputs[2].parts[part] += (nodes[node].parts[part] + (1 << (POOL_SHIFT - 1))) >> POOL_SHIFT;
    multiply(layer + LOCAL_INPUTS, inputs, GLOBAL_INPUTS, 1, &term);
    UNROLLED (part, PARTS) term.parts[part] += layer[LAYER_BIAS_ROW].parts[part];
    return term;
}

// Updates the first `count` nodes.
static void run_layer(const Row *layer, const Graph *graph, int count, Row *nodes) {
    Row inputs[NODE_NONE + BLOCK][2], global = global_term(layer, nodes, graph->count);
    for (int node = 0; node < count; node++) {
        Row sum = {0};
        UNROLLED (edge, NODE_EDGES)
            UNROLLED (part, PARTS) sum.parts[part] += nodes[graph->neighbours[node][edge]].parts[part];
        inputs[node][0] = nodes[node];
        UNROLLED (part, PARTS) inputs[node][1].parts[part] = sum.parts[part] >> NEIGHBOUR_SHIFT;
    }
    memset(inputs[count], 0, (BLOCK - 1) * sizeof *inputs);
    for (int first = 0; first < count; first += BLOCK) {
        Row products[BLOCK];
        multiply(layer, inputs[first], LOCAL_INPUTS, BLOCK, products);
        UNROLLED (node, BLOCK)
            UNROLLED (part, PARTS)
                nodes[first + node].parts[part] = shorts_clip(
                    inputs[first + node][0].parts[part] + products[node].parts[part] + global.parts[part],
                    MOST_VALUE);
    }
}

static int run_head(const Row *heads, int head, const Row *node) {
    Ints sums = {0};
    UNROLLED (part, PARTS) sums = add_pair_products(sums, node->parts[part], heads[head].parts[part]);
    int bias = ((const int16_t *)&heads[COST_HEADS])[head];
    return (ints_sum(sums) / (1 << MATRIX_SHIFT) + bias) / (HIDDEN_ONE / OUTPUT_ONE);
}

void graph_network_run(const Network *network, const Graph *graph, int outputs[][COST_HEADS]) {
    const Row *rows = (const Row *)network->rows;
    Row nodes[NODE_NONE + 1];
    nodes[NODE_NONE] = (Row){0};
    for (int node = 0; node < graph->count; node++) {
        Row sum = {0};
        UNROLLED (input, NODE_INPUTS)
            UNROLLED (part, PARTS) sum.parts[part] += rows[graph->rows[node][input]].parts[part];
        UNROLLED (part, PARTS) nodes[node].parts[part] = shorts_clip(sum.parts[part], MOST_VALUE);
    }
    for (ptrdiff_t layer = 0; layer < GRAPH_LAYERS; layer++)
        run_layer(rows + GRAPH_INPUT_ROWS + layer * LAYER_ROWS, graph,
                  layer == GRAPH_LAYERS - 1 ? graph->output_count : graph->count, nodes);
    for (int node = 0; node < graph->output_count; node++)
        UNROLLED (head, COST_HEADS) outputs[node][head] = run_head(rows + GRAPH_HEAD_ROW, head, &nodes[node]);
}
