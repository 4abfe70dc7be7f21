// Online training of a cost network. Its labels come from the network itself, and go stale too soon to be
// worth storing, so descents and steps of the optimiser take turns, with a replay buffer between them.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "train/graph_model.h"
#include "train/label_cost.h"
#include "train/model_file.h"

enum {
    BATCH_SIZE = 96,
    WARM_UP_STEPS = 200,
    BUFFER_SIZE = 1 << 18,
    CHECKPOINTS = 10,
    STEPS_PER_INSTALL = 32
};

// How often an example is learned from, on average.
enum { REPLAYS = 3 };

static const float peak_learning_rate = 0.002F;

// The cost network's outputs are in units of this many doublings.
static const float doublings = (float)OUTPUT_ONE / COST_DOUBLING;

typedef struct {
    Engine *engine;
    GraphModel *model;
    Random random;
    CostExample *buffer;                                    // A ring of the latest BUFFER_SIZE,
    int64_t labelled;                                       // of this many.
    double squared_errors[COST_HEADS], weights[COST_HEADS]; // Since the last checkpoint.
} Learner;

// Cross-entropy for the chance, and Huber's loss for each cost, weighted by how likely its result is.
static void find_slopes(Learner *learner, const float *outputs, CostLabel label, float *slopes) {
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

static void learn_example(Learner *learner, const CostExample *example) {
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

// Draws from the latest fifth of the examples, as far as the buffer has them.
static void learn_batch(Learner *learner) {
    int window = (int)(learner->labelled / 5 < BUFFER_SIZE ? learner->labelled / 5 + 1 : BUFFER_SIZE);
    for (int i = 0; i < BATCH_SIZE; i++)
        learn_example(
            learner,
            &learner->buffer[(learner->labelled - 1 - random_below(&learner->random, window)) % BUFFER_SIZE]);
}

static void play_game(Learner *learner, int64_t solve_nodes) {
    CostExample examples[MAX_GAME_PLIES];
    int count = label_for_cost(learner->engine, &learner->random, solve_nodes, examples);
    for (int i = 0; i < count; i++) learner->buffer[learner->labelled++ % BUFFER_SIZE] = examples[i];
}

static bool install(Learner *learner, Error *error) {
    int16_t weights[GRAPH_WEIGHTS];
    graph_model_quantise(learner->model, weights);
    return network_build(&engine_variant(learner->engine)->networks[NETWORK_COST], graph_network_shape(),
                         weights, error);
}

static bool save(const Learner *learner, const TrainJob *job, Error *error) {
    int16_t weights[GRAPH_WEIGHTS];
    graph_model_quantise(learner->model, weights);
    return write_network(&(NetworkFile){NETWORK_COST, .shape = graph_network_shape(), .weights = weights},
                         engine_variant(learner->engine), job, error);
}

static bool load(Learner *learner, const char *path, Error *error) {
    NetworkFile file;
    if (!read_start_network(&file, path, engine_variant(learner->engine), NETWORK_COST, error)) return false;
    bool is_graph = file.shape.features == FEATURES_GRAPH;
    if (is_graph) graph_model_dequantise(learner->model, file.weights);
    free(file.weights);
    return is_graph ||
           fail(error, "%s is a cost network of one layer, which still plays but is no longer trained", path);
}

static double take_error(Learner *learner, int head) {
    double error = sqrt(learner->squared_errors[head] / fmax(learner->weights[head], 1e-9));
    learner->squared_errors[head] = learner->weights[head] = 0;
    return error;
}

static bool train(Learner *learner, const TrainJob *job, Error *error) {
    int64_t step = 0;
    if (!install(learner, error)) return false;
    for (int64_t game = 0; game < job->games; game++) {
        play_game(learner, job->nodes);
        while (step * BATCH_SIZE < REPLAYS * learner->labelled) {
            learn_batch(learner);
            float rise = (float)++step / WARM_UP_STEPS, fall = 1 - (float)game / (float)job->games;
            graph_model_step(learner->model, peak_learning_rate * fminf(rise, fall));
            if (step % STEPS_PER_INSTALL == 0 && !install(learner, error)) return false;
        }
        if ((game + 1) * CHECKPOINTS / job->games == game * CHECKPOINTS / job->games) continue;
        printf("%" PRId64 "%%: error in the chance %.3f, in the costs %.3f and %.3f doublings\n",
               (game + 1) * 100 / job->games, take_error(learner, COST_LOG_ODDS),
               take_error(learner, COST_LOG_PROOF), take_error(learner, COST_LOG_DISPROOF));
        if (!save(learner, job, error)) return false;
    }
    return true;
}

bool fit_costs(Engine *engine, const TrainJob *job, Error *error) {
    Learner learner = {engine, .random = {mix64((uint64_t)job->seed)}};
    learner.model = graph_model_create(&learner.random);
    learner.buffer = memory_or_exit(malloc(BUFFER_SIZE * sizeof *learner.buffer));
    // The solves are small, and a table that stays in the processor's cache is the faster for them.
    bool is_done = may_write_network(job, engine_variant(engine), error) &&
                   (!job->network || load(&learner, job->network, error)) &&
                   engine_set_hash(engine, 1, error) && train(&learner, job, error);
    free(learner.buffer);
    free(learner.model);
    return is_done;
}
