// Online training of an engine's cost network. Its labels come from the network itself, and go stale too soon
// to be worth storing, so descents and steps of the optimiser take turns, with a replay buffer between them.
#pragma once

#include "train/graph_model.h"
#include "train/label_cost.h"

typedef struct {
    Engine *engine;
    GraphModel *model;
    Random random;
    int64_t solve_nodes; // As for label_for_cost.

    CostExample *buffer; // A ring of the latest `capacity`,
    int capacity;
    int64_t labelled; // of this many,
    int64_t steps;    // which have had this many steps.

    double squared_errors[COST_HEADS], weights[COST_HEADS]; // Since cost_learner_take_error.
} CostLearner;

// Starts from random weights, and leaves the engine's network alone until cost_learner_install.
CostLearner cost_learner_open(Engine *engine, uint64_t seed, int64_t solve_nodes, int capacity);
void cost_learner_close(CostLearner *learner);

// Makes one descent from `start`, or from a random opening where that is NULL. It then learns at `rate` from
// the latest examples: one in `recent` of all that it has labelled.
bool cost_learner_play(CostLearner *learner, const Position *start, float rate, int recent, Error *error);

// Gives the engine the network as it is now. cost_learner_play does that only now and then.
bool cost_learner_install(CostLearner *learner, Error *error);

// The root mean square error of one output, since the last call.
double cost_learner_take_error(CostLearner *learner, int head);
