// Trains a cost network for a whole game, with a learning rate that decays linearly to zero.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "train/cost_learner.h"
#include "train/model_file.h"

enum { BUFFER_SIZE = 1 << 18, RECENT = 5, CHECKPOINTS = 10 };

static const float peak_learning_rate = 0.002F;

static bool save(const CostLearner *learner, const TrainJob *job, Error *error) {
    int16_t weights[GRAPH_WEIGHTS];
    graph_model_quantise(learner->model, weights);
    return write_network(&(NetworkFile){NETWORK_COST, .shape = graph_network_shape(), .weights = weights},
                         engine_variant(learner->engine), job, error);
}

static bool load(CostLearner *learner, const char *path, Error *error) {
    NetworkFile file;
    if (!read_start_network(&file, path, engine_variant(learner->engine), NETWORK_COST, error)) return false;
    bool is_graph = file.shape.features == FEATURES_GRAPH;
    if (is_graph) graph_model_dequantise(learner->model, file.weights);
    free(file.weights);
    return is_graph ||
           fail(error, "%s is a cost network of one layer, which still plays but is no longer trained", path);
}

static bool train(CostLearner *learner, const TrainJob *job, Error *error) {
    if (!cost_learner_install(learner, error)) return false;
    for (int64_t game = 0; game < job->games; game++) {
        float rate = peak_learning_rate * (1 - (float)game / (float)job->games);
        if (!cost_learner_play(learner, NULL, rate, RECENT, error)) return false;
        if ((game + 1) * CHECKPOINTS / job->games == game * CHECKPOINTS / job->games) continue;
        printf("%" PRId64 "%%: error in the chance %.3f, in the costs %.3f and %.3f doublings\n",
               (game + 1) * 100 / job->games, cost_learner_take_error(learner, COST_LOG_ODDS),
               cost_learner_take_error(learner, COST_LOG_PROOF),
               cost_learner_take_error(learner, COST_LOG_DISPROOF));
        if (!save(learner, job, error)) return false;
    }
    return true;
}

bool fit_costs(Engine *engine, const TrainJob *job, Error *error) {
    CostLearner learner = cost_learner_open(engine, (uint64_t)job->seed, job->nodes, BUFFER_SIZE);
    // The solves are small, and a table that stays in the processor's cache is the faster for them.
    bool is_done = may_write_network(job, engine_variant(engine), error) &&
                   (!job->network || load(&learner, job->network, error)) &&
                   engine_set_hash(engine, 1, error) && train(&learner, job, error);
    cost_learner_close(&learner);
    return is_done;
}
