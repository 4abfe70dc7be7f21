// The forward pass, backpropagation and quantisation of a graph network, and its optimiser, Adam.
#include "train/graph_model.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum { BLOCK = 4 }; // The rows of a product that are computed together.

static const float neighbour_share = 1.0F / (1 << NEIGHBOUR_SHIFT), pool_share = 1.0F / (1 << POOL_SHIFT);

static const float *floats(const FloatRow *rows) {
    return (const float *)rows;
}

static void add_scaled(FloatRow *sum, const FloatRow *row, float factor) {
    for (int part = 0; part < ROW_PARTS; part++) sum->parts[part] += factor * row->parts[part];
}

static float dot(const FloatRow *a, const FloatRow *b) {
    typedef float Quarter __attribute__((vector_size(PARTIAL_SUMS / 4 * sizeof(float))));
    enum { HALF = ROW_PARTS / 2 };
    Floats products[HALF];
    for (int part = 0; part < HALF; part++)
        products[part] = a->parts[part] * b->parts[part] + a->parts[HALF + part] * b->parts[HALF + part];
    Quarter quarters[4];
    _Static_assert(sizeof quarters == sizeof products, "a row has two values for each partial sum");
    memcpy(quarters, products, sizeof quarters);
    Quarter sum = (quarters[0] + quarters[1]) + (quarters[2] + quarters[3]);
    return (sum[0] + sum[1]) + (sum[2] + sum[3]);
}

static void clip(FloatRow *row) {
    for (int part = 0; part < ROW_PARTS; part++) {
        Floats values = row->parts[part];
        Masks is_over = values > GRAPH_TOP;
        row->parts[part] = (Floats)(((Masks)values & (values > 0) & ~is_over) |
                                    ((Masks)((Floats){0} + GRAPH_TOP) & is_over));
    }
}

// Zeroes the slope of each value that was clipped.
static void unclip(FloatRow *slopes, const FloatRow *row) {
    for (int part = 0; part < ROW_PARTS; part++)
        slopes->parts[part] =
            (Floats)((Masks)slopes->parts[part] & (row->parts[part] > 0) & (row->parts[part] < GRAPH_TOP));
}

// Adds the product of a matrix and `depth` rows to `count` sums, rounded up to whole blocks. The matrix has
// its entry for a sum and a row at factors[sum * sum_stride + row * row_stride]. Two parts of each sum in a
// block fit in the registers at once.
ALWAYS_INLINE void add_product(FloatRow *sums, int count, const float *factors, ptrdiff_t sum_stride,
                               ptrdiff_t row_stride, const FloatRow *rows, int depth) {
    for (int first = 0; first < count; first += BLOCK) {
        for (int part = 0; part < ROW_PARTS; part += 2) {
            Floats low[BLOCK], high[BLOCK];
#pragma GCC unroll 4
            for (int i = 0; i < BLOCK; i++)
                low[i] = sums[first + i].parts[part], high[i] = sums[first + i].parts[part + 1];
            for (int row = 0; row < depth; row++) {
#pragma GCC unroll 4
                for (int i = 0; i < BLOCK; i++) {
                    float factor = factors[(first + i) * sum_stride + row * row_stride];
                    low[i] += factor * rows[row].parts[part], high[i] += factor * rows[row].parts[part + 1];
                }
            }
#pragma GCC unroll 4
            for (int i = 0; i < BLOCK; i++)
                sums[first + i].parts[part] = low[i], sums[first + i].parts[part + 1] = high[i];
        }
    }
}

static ptrdiff_t first_row(int layer) {
    return GRAPH_INPUT_ROWS + (ptrdiff_t)layer * LAYER_ROWS;
}

static int nodes_in_layer(const Graph *graph, int layer) {
    return layer == GRAPH_LAYERS - 1 ? graph->output_count : graph->count;
}

static void sum_neighbours(FloatRow *sum, const FloatRow *nodes, const uint8_t *neighbours) {
    FloatRow total = {0};
    for (int edge = 0; edge < NODE_EDGES; edge++)
        add_scaled(&total, &nodes[neighbours[edge]], neighbour_share);
    *sum = total;
}

static void forward_layer(GraphModel *model, const Graph *graph, int layer) {
    const FloatRow *weights = model->weights + first_row(layer), *nodes = model->nodes[layer];
    FloatRow *next = model->nodes[layer + 1], *sums = model->neighbour_sums[layer];
    FloatRow *global = model->global_inputs[layer], pool = {0}, terms[3] = {weights[LAYER_BIAS_ROW]};
    for (int node = 0; node < graph->count; node++) add_scaled(&pool, &nodes[node], pool_share);
    global[0] = nodes[NODE_OWN], global[1] = nodes[NODE_OPPONENT], global[2] = pool;
    for (int input = 0; input < GLOBAL_INPUTS; input += 3)
        for (int i = 0; i < 3; i++)
            add_scaled(&terms[i], &weights[LOCAL_INPUTS + input + i], floats(global)[input + i]);
    add_scaled(terms, &terms[1], 1), add_scaled(terms, &terms[2], 1);
    int count = nodes_in_layer(graph, layer);
    for (int node = 0; node < count; node++) {
        sum_neighbours(&sums[node], nodes, graph->neighbours[node]);
        next[node] = nodes[node];
        add_scaled(&next[node], terms, 1);
    }
    memset(next + count, 0, (BLOCK - 1) * sizeof *next);
    add_product(next, count, floats(nodes), GRAPH_WIDTH, 1, weights, GRAPH_WIDTH);
    add_product(next, count, floats(sums), GRAPH_WIDTH, 1, weights + GRAPH_WIDTH, GRAPH_WIDTH);
    for (int node = 0; node < count + BLOCK - 1; node++) clip(&next[node]);
    next[NODE_NONE] = (FloatRow){0};
}

void graph_model_forward(GraphModel *model, const Graph *graph, float outputs[][COST_HEADS]) {
    for (int node = 0; node < graph->count; node++) {
        FloatRow sum = {0};
        for (int input = 0; input < NODE_INPUTS; input++)
            add_scaled(&sum, &model->weights[graph->rows[node][input]], 1);
        clip(&sum);
        model->nodes[0][node] = sum;
    }
    for (int layer = 0; layer < GRAPH_LAYERS; layer++) forward_layer(model, graph, layer);
    const FloatRow *heads = model->weights + GRAPH_HEAD_ROW;
    for (int node = 0; node < graph->output_count; node++)
        for (int head = 0; head < COST_HEADS; head++)
            outputs[node][head] =
                dot(&model->nodes[GRAPH_LAYERS][node], &heads[head]) + floats(heads + COST_HEADS)[head];
}

// `slopes` comes for the nodes after the layer, and leaves for those before it.
static void backward_layer(GraphModel *model, const Graph *graph, int layer, FloatRow *slopes) {
    const FloatRow *weights = model->weights + first_row(layer);
    FloatRow *gradient = model->gradient + first_row(layer), total = {0}, own[NODE_NONE + 1],
             spread[NODE_NONE + 1];
    int count = nodes_in_layer(graph, layer);
    for (int node = 0; node < count; node++) {
        unclip(&slopes[node], &model->nodes[layer + 1][node]);
        add_scaled(&total, &slopes[node], 1);
    }
    add_product(gradient, GRAPH_WIDTH, floats(model->nodes[layer]), 1, GRAPH_WIDTH, slopes, count);
    add_product(gradient + GRAPH_WIDTH, GRAPH_WIDTH, floats(model->neighbour_sums[layer]), 1, GRAPH_WIDTH,
                slopes, count);
    add_scaled(&gradient[LAYER_BIAS_ROW], &total, 1);
    FloatRow global[3];
    for (int input = 0; input < GLOBAL_INPUTS; input++) {
        add_scaled(&gradient[LOCAL_INPUTS + input], &total, floats(model->global_inputs[layer])[input]);
        ((float *)global)[input] = dot(&weights[LOCAL_INPUTS + input], &total);
    }
    size_t size = (size_t)(graph->count + BLOCK - 1) * sizeof *own;
    memset(own, 0, size), memset(spread, 0, size);
    add_product(own, count, floats(slopes), GRAPH_WIDTH, 1, model->transposed[layer][0], GRAPH_WIDTH);
    add_product(spread, count, floats(slopes), GRAPH_WIDTH, 1, model->transposed[layer][1], GRAPH_WIDTH);
    spread[NODE_NONE] = (FloatRow){0};
    for (int node = 0; node < graph->count; node++) {
        FloatRow sum; // Every edge runs both ways.
        sum_neighbours(&sum, spread, graph->neighbours[node]);
        add_scaled(&sum, &own[node], 1);
        add_scaled(&sum, &global[2], pool_share);
        if (node < FIRST_SQUARE_NODE) add_scaled(&sum, &global[node], 1);
        add_scaled(&slopes[node], &sum, 1);
    }
}

void graph_model_backward(GraphModel *model, const Graph *graph, float slopes[][COST_HEADS]) {
    FloatRow back[NODE_NONE + 1], *heads = model->gradient + GRAPH_HEAD_ROW;
    memset(back, 0, (size_t)(graph->count + BLOCK - 1) * sizeof *back);
    for (int node = 0; node < graph->output_count; node++) {
        for (int head = 0; head < COST_HEADS; head++) {
            add_scaled(&heads[head], &model->nodes[GRAPH_LAYERS][node], slopes[node][head]);
            ((float *)&heads[COST_HEADS])[head] += slopes[node][head];
            add_scaled(&back[node], &model->weights[GRAPH_HEAD_ROW + head], slopes[node][head]);
        }
    }
    for (int layer = GRAPH_LAYERS - 1; layer >= 0; layer--) backward_layer(model, graph, layer, back);
    for (int node = 0; node < graph->count; node++) {
        unclip(&back[node], &model->nodes[0][node]);
        for (int input = 0; input < NODE_INPUTS; input++)
            add_scaled(&model->gradient[graph->rows[node][input]], &back[node], 1);
    }
}

static void transpose_matrices(GraphModel *model) {
    for (int layer = 0; layer < GRAPH_LAYERS; layer++)
        for (int input = 0; input < LOCAL_INPUTS; input++)
            for (int output = 0; output < GRAPH_WIDTH; output++)
                ((float *)&model->transposed[layer][input / GRAPH_WIDTH][output])[input % GRAPH_WIDTH] =
                    floats(model->weights + first_row(layer) + input)[output];
}

// Whether a row is multiplied by a node's values, and not added to them.
static bool is_factor(int row) {
    if (row >= GRAPH_HEAD_ROW) return row < GRAPH_HEAD_ROW + COST_HEADS;
    return row >= GRAPH_INPUT_ROWS && (row - GRAPH_INPUT_ROWS) % LAYER_ROWS != LAYER_BIAS_ROW;
}

GraphModel *graph_model_create(Random *random) {
    GraphModel *model =
        memset(memory_or_exit(aligned_alloc(alignof(GraphModel), sizeof *model)), 0, sizeof *model);
    for (int i = 0; i < GRAPH_WEIGHTS; i++) {
        double unit = random_unit(random) - 0.5;
        ((float *)model->weights)[i] = (float)(is_factor(i / GRAPH_WIDTH) ? 0.08 * unit : 0.05 + 0.2 * unit);
    }
    transpose_matrices(model);
    return model;
}

// A step in a matrix moves a value by the sum of many inputs, so the other rows take larger ones.
void graph_model_step(GraphModel *model, float rate) {
    const float beta1 = 0.9F, beta2 = 0.995F, epsilon = 1e-3F, decay = 0.02F, added_rate = 6, most = 8;
    model->steps++;
    rate *= sqrtf(1 - powf(beta2, (float)model->steps));
    for (int row = 0; row < GRAPH_ROWS; row++) {
        float *restrict weights = (float *)&model->weights[row], *restrict gradient =
                                                                     (float *)&model->gradient[row];
        float *restrict momentum = (float *)&model->momentum[row], *restrict variance =
                                                                       (float *)&model->variance[row];
        float step = is_factor(row) ? rate : added_rate * rate;
        // The small additions keep the numbers of unused rows from decaying into slow subnormals.
        for (int i = 0; i < GRAPH_WIDTH; i++) {
            momentum[i] = beta1 * momentum[i] + (1 - beta1) * gradient[i] + 1e-20F;
            variance[i] = beta2 * variance[i] + (1 - beta2) * gradient[i] * gradient[i] + 1e-12F;
            float weight =
                weights[i] - step * momentum[i] / (sqrtf(variance[i]) + epsilon) - rate * decay * weights[i];
            weight = weight > -most ? weight : -most;
            weights[i] = weight < most ? weight : most;
            gradient[i] = 0;
        }
    }
    transpose_matrices(model);
}

static int stored_index(int row, int column) {
    if (!is_factor(row) || row >= GRAPH_HEAD_ROW) return row * GRAPH_WIDTH + column;
    int input = (row - GRAPH_INPUT_ROWS) % LAYER_ROWS;
    return (row - input) * GRAPH_WIDTH + graph_matrix_index(input, column);
}

static float scale_of(int row) {
    return is_factor(row) ? 1 << MATRIX_SHIFT : HIDDEN_ONE;
}

void graph_model_quantise(const GraphModel *model, int16_t *weights) {
    for (int row = 0; row < GRAPH_ROWS; row++)
        for (int i = 0; i < GRAPH_WIDTH; i++)
            weights[stored_index(row, i)] = (int16_t)lrintf(floats(model->weights + row)[i] * scale_of(row));
}

void graph_model_dequantise(GraphModel *model, const int16_t *weights) {
    for (int row = 0; row < GRAPH_ROWS; row++)
        for (int i = 0; i < GRAPH_WIDTH; i++)
            ((float *)&model->weights[row])[i] = (float)weights[stored_index(row, i)] / scale_of(row);
    transpose_matrices(model);
}
