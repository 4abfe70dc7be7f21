// Online training of a cost network. Its labels come from the network itself, and go stale too soon to be
// worth storing, so descents and steps of the optimiser take turns, with a replay buffer between them.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "common/files.h"
#include "train/label_cost.h"
#include "train/model_file.h"

enum { BATCH_SIZE = 1024, PREFETCH_AHEAD = 8, WARM_UP_STEPS = 100, BUFFER_SIZE = 1 << 20, CHECKPOINTS = 10 };
enum { GAMES_PER_STEP = 32, STEPS_PER_INSTALL = 8 };

static const float peak_learning_rate = 0.002F;

// The cost network's outputs are in units of this many doublings.
static const float doublings = (float)OUTPUT_ONE / COST_DOUBLING;

typedef struct {
    Engine *engine;
    Model model;
    Random random;
    CostExample *buffer;                                    // A ring of the latest BUFFER_SIZE,
    int64_t labelled;                                       // of this many.
    double squared_errors[COST_HEADS], weights[COST_HEADS]; // Since the last checkpoint.
} Learner;

// Cross-entropy for the chance, and squared error for each cost, weighted by how likely its result is.
static void learn_example(Learner *learner, const CostExample *example) {
    const float cost_weight = 0.5F;
    Model *model = &learner->model;
    Activation activation;
    model_forward(model, &example->position, 0, &activation);
    CostLabel label = example->label;
    float errors[COST_HEADS] = {
        [COST_LOG_ODDS] = 1 / (1 + expf(-model_output(model, &activation, COST_LOG_ODDS))) - label.chance,
        [COST_LOG_PROOF] = doublings * model_output(model, &activation, COST_LOG_PROOF) - label.proof,
        [COST_LOG_DISPROOF] =
            doublings * model_output(model, &activation, COST_LOG_DISPROOF) - label.disproof};
    float weights[COST_HEADS] = {[COST_LOG_ODDS] = 2,
                                 [COST_LOG_PROOF] = cost_weight * sqrtf(label.chance),
                                 [COST_LOG_DISPROOF] = cost_weight * sqrtf(1 - label.chance)};
    float slopes[COST_HEADS];
    for (int head = 0; head < COST_HEADS; head++) {
        slopes[head] = weights[head] * errors[head];
        learner->squared_errors[head] += slopes[head] * errors[head];
        learner->weights[head] += weights[head];
    }
    model_backward(model, &activation, 0, slopes, COST_HEADS);
}

// Draws from the latest third of the examples, as far as the buffer has them.
static void learn_batch(Learner *learner) {
    int window = (int)(learner->labelled / 3 < BUFFER_SIZE ? learner->labelled / 3 + 1 : BUFFER_SIZE);
    const CostExample *batch[BATCH_SIZE + PREFETCH_AHEAD] = {0};
    for (int i = 0; i < BATCH_SIZE; i++)
        batch[i] =
            &learner->buffer[(learner->labelled - 1 - random_below(&learner->random, window)) % BUFFER_SIZE];
    for (int i = 0; i < BATCH_SIZE; i++) {
        __builtin_prefetch(batch[i + PREFETCH_AHEAD]);
        __builtin_prefetch(batch[i + PREFETCH_AHEAD] ? &batch[i + PREFETCH_AHEAD]->label : NULL);
        learn_example(learner, batch[i]);
    }
}

static void play_games(Learner *learner, int64_t solve_nodes) {
    CostExample examples[MAX_GAME_PLIES];
    for (int game = 0; game < GAMES_PER_STEP; game++) {
        int count = label_for_cost(learner->engine, &learner->random, solve_nodes, examples);
        for (int i = 0; i < count; i++) learner->buffer[learner->labelled++ % BUFFER_SIZE] = examples[i];
    }
}

static bool install(Learner *learner, Error *error) {
    const Model *model = &learner->model;
    int16_t *weights = memory_or_exit(malloc((size_t)model->weight_count * sizeof *weights));
    model_quantise(model, weights);
    bool is_built =
        network_build(&engine_variant(learner->engine)->networks[NETWORK_COST], model->shape, weights, error);
    free(weights);
    return is_built;
}

static double take_error(Learner *learner, int head) {
    double error = sqrt(learner->squared_errors[head] / fmax(learner->weights[head], 1e-9));
    learner->squared_errors[head] = learner->weights[head] = 0;
    return error;
}

static bool train(Learner *learner, const TrainJob *job, Error *error) {
    int64_t steps = (job->games + GAMES_PER_STEP - 1) / GAMES_PER_STEP;
    for (int64_t step = 0; step < steps; step++) {
        if (step % STEPS_PER_INSTALL == 0 && !install(learner, error)) return false;
        play_games(learner, job->nodes);
        if (learner->labelled) learn_batch(learner);
        model_step(&learner->model, peak_learning_rate * fminf((float)(step + 1) / WARM_UP_STEPS,
                                                               1 - (float)step / (float)steps));
        if ((step + 1) * CHECKPOINTS / steps == step * CHECKPOINTS / steps) continue;
        printf("%" PRId64 "%%: error in the chance %.3f, in the costs %.3f and %.3f doublings\n",
               (step + 1) * 100 / steps, take_error(learner, COST_LOG_ODDS),
               take_error(learner, COST_LOG_PROOF), take_error(learner, COST_LOG_DISPROOF));
        if (!model_save(&learner->model, job->out, error)) return false;
    }
    return true;
}

bool fit_costs(Engine *engine, const TrainJob *job, Error *error) {
    Learner learner = {engine, .random = {mix64((uint64_t)job->seed)}};
    learner.model = model_create(engine_variant(engine), NETWORK_COST, FEATURES_SQUARES, &learner.random);
    learner.buffer = memory_or_exit(malloc(BUFFER_SIZE * sizeof *learner.buffer));
    // The solves are small, and a table that stays in the processor's cache is the faster for them.
    bool is_done =
        files_may_replace(job->out, NETWORK_MAGIC, error) &&
        (!job->network || model_load(&learner.model, job->network, &learner.random, NULL, error)) &&
        engine_set_hash(engine, 1, error) && train(&learner, job, error);
    free(learner.buffer);
    model_free(&learner.model);
    return is_done;
}
