// The forward pass, backpropagation and quantisation of a network, and its optimiser: Adam, with decoupled
// weight decay and without bias correction.
//
// D. P. Kingma and J. Ba, "Adam: A Method for Stochastic Optimization", ICLR 2015, arXiv:1412.6980.
#include "train/model.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "train/floats.h"

// Keeps the sum of a position's rows well inside 16 bits, and a head's weights inside theirs.
static const float weight_clip = (float)MAX_HEAD_WEIGHT / WEIGHT_ONE;

static int heads_offset(const Model *model) {
    return network_learned_rows(model->shape) * model->shape.hidden;
}
static int biases_offset(const Model *model) {
    return model->weight_count - model->shape.heads;
}

static float *zeroed_floats(int count) {
    size_t size = ((size_t)count / FLOAT_LANES + 1) * sizeof(Floats);
    return memset(memory_or_exit(aligned_alloc(sizeof(Floats), size)), 0, size);
}

FeatureSet model_best_features(const Variant *variant, NetworkKind kind) {
    return variant->ops->network_shape(kind, FEATURES_SQUARES).input_count ? FEATURES_SQUARES
                                                                           : FEATURES_COUNTS;
}

// Most rows of square features are rare, so they start at zero. Only the displacement rows, of which each
// position has one as its first input, start at random.
static void start_square_rows(Model *model, Random *random) {
    enum { DISPLACEMENTS = 64 };
    const Variant *variant = model->variant;
    Position start = position_start(variant);
    NetworkInputs inputs;
    variant->ops->network_inputs(variant->rules, &start, model->kind, FEATURES_SQUARES, 0, &inputs);
    int hidden = model->shape.hidden, first = inputs.rows[0] / DISPLACEMENTS * DISPLACEMENTS;
    memset(model->weights, 0, (size_t)heads_offset(model) * sizeof *model->weights);
    for (int i = first * hidden; i < (first + DISPLACEMENTS) * hidden; i++)
        model->weights[i] = (float)(0.25 + 0.1 * random_unit(random));
}

Model model_create(const Variant *variant, NetworkKind kind, FeatureSet features, Random *random) {
    NetworkShape shape = variant->ops->network_shape(kind, features);
    int count = network_weight_count(shape);
    assert(shape.input_count > 0 && shape.hidden % (2 * PARTIAL_SUMS) == 0);
    Model model = {.variant = variant, .kind = kind, .shape = shape, .weight_count = count};
    model.weights = zeroed_floats(count), model.gradient = zeroed_floats(count);
    model.momentum = zeroed_floats(count), model.variance = zeroed_floats(count);
    int heads = heads_offset(&model), byte_weights = 8 * shape.byte_inputs * shape.hidden;
    for (int i = 0; i < heads; i++)
        model.weights[i] = (float)(0.04 * random_unit(random) - (i < byte_weights ? 0.02 : 0.005));
    if (features == FEATURES_SQUARES) start_square_rows(&model, random);
    // A value network's heads start alike, so that a phase with little data borrows from the others.
    for (int i = 0; i < shape.heads * shape.hidden; i++)
        model.weights[heads + i] = kind == NETWORK_VALUE && i >= shape.hidden
                                       ? model.weights[heads + i - shape.hidden]
                                       : (float)(random_unit(random) - 0.5);
    return model;
}

void model_free(Model *model) {
    free(model->weights);
    free(model->gradient);
    free(model->momentum);
    free(model->variance);
}

// A byte input stands for a learned row for each of its bits.
static void list_rows(NetworkShape shape, const NetworkInputs *listed, Activation *activation) {
    const int *inputs = listed->rows;
    int count = 0;
    for (int first = 0; first < shape.byte_inputs; first += 8) {
        uint64_t bits = 0;
        for (int i = first; i < min_int(first + 8, shape.byte_inputs); i++)
            bits |= (uint64_t)(inputs[i] & 255) << 8 * (i - first);
        for (; bits; bits &= bits - 1)
            activation->rows[count++] = (uint16_t)(8 * first + __builtin_ctzll(bits));
    }
    for (int i = shape.byte_inputs; i < listed->count; i++)
        activation->rows[count++] = (uint16_t)(inputs[i] - (256 - 8) * shape.byte_inputs);
    activation->row_count = count;
}

void model_forward(const Model *model, const Position *position, int symmetry, Activation *activation) {
    const Variant *variant = model->variant;
    NetworkInputs inputs;
    variant->ops->network_inputs(variant->rules, position, model->kind, model->shape.features, symmetry,
                                 &inputs);
    activation->head = inputs.head;
    list_rows(model->shape, &inputs, activation);
    size_t hidden = (size_t)model->shape.hidden;
    for (size_t part = 0; part < hidden; part += 2 * (size_t)FLOAT_LANES) {
        Floats low = {0}, high = {0};
        for (int i = 0; i < activation->row_count; i++) {
            const Floats *row = (const Floats *)(model->weights + activation->rows[i] * hidden + part);
            low += row[0], high += row[1];
        }
        Floats *sums = (Floats *)(activation->hidden + part);
        sums[0] = low, sums[1] = high;
    }
    for (size_t part = 0; part < hidden; part += FLOAT_LANES)
        for (size_t i = part; i < part + FLOAT_LANES; i++) {
            float sum = activation->hidden[i] > 0 ? activation->hidden[i] : 0;
            activation->hidden[i] = sum < 1 ? sum : 1;
        }
}

float model_output(const Model *model, const Activation *activation, int head) {
    const float *weights = model->weights + heads_offset(model) + (ptrdiff_t)head * model->shape.hidden;
    const float *hidden = activation->hidden;
    float sums[PARTIAL_SUMS] = {0};
    for (int first = 0; first < model->shape.hidden; first += PARTIAL_SUMS)
        for (int i = 0; i < PARTIAL_SUMS; i++)
            sums[i] += hidden[first + i] * hidden[first + i] * weights[first + i];
    float output = model->weights[biases_offset(model) + head];
    for (int i = 0; i < PARTIAL_SUMS; i++) output += sums[i];
    return output;
}

void model_backward(Model *model, const Activation *activation, int first_head, const float *slopes,
                    int count) {
    size_t parts = (size_t)model->shape.hidden / FLOAT_LANES;
    const Floats *hidden = (const Floats *)activation->hidden;
    Floats back[MAX_HIDDEN / FLOAT_LANES] = {{0}};
    for (int i = 0; i < count; i++) {
        int offset = heads_offset(model) + (first_head + i) * model->shape.hidden;
        model->gradient[biases_offset(model) + first_head + i] += slopes[i];
        for (size_t part = 0; part < parts; part++) {
            ((Floats *)(model->gradient + offset))[part] += slopes[i] * hidden[part] * hidden[part];
            Floats slope = 2 * slopes[i] * hidden[part] * ((const Floats *)(model->weights + offset))[part];
            back[part] += (Floats)((Masks)slope & (hidden[part] < 1));
        }
    }
    for (size_t part = 0; part < parts; part += 2) {
        Floats low = back[part], high = back[part + 1];
        for (int i = 0, rows = activation->row_count; i < rows; i++) {
            Floats *row = (Floats *)model->gradient + activation->rows[i] * parts + part;
            row[0] += low, row[1] += high;
        }
    }
}

void model_step(Model *model, float rate) {
    float *restrict weights = model->weights, *restrict gradient = model->gradient;
    float *restrict momentum = model->momentum, *restrict variance = model->variance;
    const float beta1 = 0.9F, rest1 = 0.1F, beta2 = 0.995F, rest2 = 0.005F; // Each rest is 1 - beta.
    const float epsilon = 1e-2F, decay = 0.1F;
    // The small additions keep the numbers of unused rows from decaying into slow subnormals.
    for (int i = 0, count = (model->weight_count / FLOAT_LANES + 1) * FLOAT_LANES; i < count; i++) {
        momentum[i] = beta1 * momentum[i] + rest1 * gradient[i] + 1e-20F;
        variance[i] = beta2 * variance[i] + rest2 * gradient[i] * gradient[i] + 1e-12F;
        float weight =
            weights[i] - rate * (momentum[i] / (sqrtf(variance[i]) + epsilon) + decay * weights[i]);
        weight = weight > -weight_clip ? weight : -weight_clip;
        weights[i] = weight < weight_clip ? weight : weight_clip;
        gradient[i] = 0;
    }
}

static float quantisation_scale(const Model *model, int index) {
    return index < heads_offset(model) ? HIDDEN_ONE : index < biases_offset(model) ? WEIGHT_ONE : OUTPUT_ONE;
}

void model_quantise(const Model *model, int16_t *weights) {
    for (int i = 0; i < model->weight_count; i++)
        weights[i] = (int16_t)lrintf(model->weights[i] * quantisation_scale(model, i));
}

void model_dequantise(Model *model, const int16_t *weights) {
    for (int i = 0; i < model->weight_count; i++)
        model->weights[i] = (float)weights[i] / quantisation_scale(model, i);
}
