#include "train/cost_learner.h"

#include <math.h>
#include <stdlib.h>

#include "base/text.h"

enum { BATCH_SIZE = 96, WARM_UP_STEPS = 200, STEPS_PER_INSTALL = 32 };

// How often an example is learned from, on average.
enum { REPLAYS = 3 };

// The cost network's outputs are in units of this many doublings.
static const float doublings = (float)OUTPUT_ONE / COST_DOUBLING;

CostLearner cost_learner_open(Engine *engine, uint64_t seed, int64_t solve_nodes, int capacity) {
    CostLearner learner = {engine, .random = {mix64(seed)}, .solve_nodes = solve_nodes, .capacity = capacity};
    learner.model = graph_model_create(&learner.random);
    learner.buffer = memory_or_exit(malloc((size_t)capacity * sizeof *learner.buffer));
    return learner;
}

void cost_learner_close(CostLearner *learner) {
    free(learner->buffer);
    free(learner->model);
}

// Cross-entropy for the chance, and Huber's loss for each cost, weighted by how likely its result is.
static void find_slopes(CostLearner *learner, const float *outputs, CostLabel label, float *slopes) {
    const float cost_weight = 0.5F, most_error = 2;
    float errors[COST_HEADS] = {[COST_LOG_ODDS] = 1 / (1 + expf(-outputs[COST_LOG_ODDS])) - label.chance,
                                [COST_LOG_PROOF] = doublings * outputs[COST_LOG_PROOF] - label.proof,
                                [COST_LOG_DISPROOF] =
                                    doublings * outputs[COST_LOG_DISPROOF] - label.disproof};
    float weights[COST_HEADS] = {[COST_LOG_ODDS] = 5,
                                 [COST_LOG_PROOF] = cost_weight * sqrtf(label.chance),
                                 [COST_LOG_DISPROOF] = cost_weight * sqrtf(1 - label.chance)};
    for (int head = 0; head < COST_HEADS; head++) {
        slopes[head] = weights[head] * fminf(fmaxf(errors[head], -most_error), most_error);
        learner->squared_errors[head] += weights[head] * errors[head] * errors[head];
        learner->weights[head] += weights[head];
    }
}

static void learn_example(CostLearner *learner, const CostExample *example) {
    const Variant *variant = engine_variant(learner->engine);
    Graph graph;
    float outputs[NODE_NONE][COST_HEADS], slopes[NODE_NONE][COST_HEADS] = {{0}};
    variant->ops->graph(variant->rules, &example->position, &graph);
    graph_model_forward(learner->model, &graph, outputs);
    for (int i = 0; i < example->count; i++) {
        int node = example->moves[i] == MOVE_NONE ? NODE_OWN : graph.node_of[example->moves[i]];
        find_slopes(learner, outputs[node], example->labels[i], slopes[node]);
    }
    graph_model_backward(learner->model, &graph, slopes);
}

static void learn_batch(CostLearner *learner, int recent) {
    int64_t count = learner->labelled / recent + 1;
    int window = count < learner->capacity ? (int)count : learner->capacity;
    for (int i = 0; i < BATCH_SIZE; i++) {
        int64_t index = learner->labelled - 1 - random_below(&learner->random, window);
        learn_example(learner, &learner->buffer[index % learner->capacity]);
    }
}

bool cost_learner_install(CostLearner *learner, Error *error) {
    int16_t weights[GRAPH_WEIGHTS];
    graph_model_quantise(learner->model, weights);
    return network_build(&engine_variant(learner->engine)->networks[NETWORK_COST], graph_network_shape(),
                         weights, error);
}

bool cost_learner_play(CostLearner *learner, const Position *start, float rate, int recent, Error *error) {
    CostExample examples[MAX_GAME_PLIES];
    int count = label_for_cost(learner->engine, start, &learner->random, learner->solve_nodes, examples);
    for (int i = 0; i < count; i++) learner->buffer[learner->labelled++ % learner->capacity] = examples[i];
    while (learner->steps * BATCH_SIZE < REPLAYS * learner->labelled) {
        learn_batch(learner, recent);
        learner->steps++;
        graph_model_step(learner->model, rate * fminf((float)(learner->model->steps + 1) / WARM_UP_STEPS, 1));
        if (learner->steps % STEPS_PER_INSTALL == 0 && !cost_learner_install(learner, error)) return false;
    }
    return true;
}

double cost_learner_take_error(CostLearner *learner, int head) {
    double error = sqrt(learner->squared_errors[head] / fmax(learner->weights[head], 1e-9));
    learner->squared_errors[head] = learner->weights[head] = 0;
    return error;
}
