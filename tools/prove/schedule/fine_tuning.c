#include "prove/schedule/fine_tuning.h"

#include <math.h>

// A descent, with the learning from it, takes as long as some 6,000 nodes. One for every ten times that
// many gives the learning a tenth of the time.
enum { NODES_PER_DESCENT = 60000, LEAST_DESCENTS = 200, BUFFER_SIZE = 1 << 16, RECENT = 2 };

// A quarter of the rate at which the network was first trained.
static const float peak_learning_rate = 0.0005F;

void fine_tune(CostLearner *learner, Oracle *oracle, const Position *position, int64_t nodes) {
    const Network *network = &oracle->variant->networks[NETWORK_COST];
    if (!network->rows || nodes < LEAST_DESCENTS * NODES_PER_DESCENT) return;
    Outcome known;
    double descents =
        fmin((double)nodes, oracle_expected_nodes(oracle, position, &known)) / NODES_PER_DESCENT;
    if (known != OUTCOME_UNKNOWN || descents < LEAST_DESCENTS) return;
    if (!learner->model) {
        *learner = cost_learner_open(oracle->engine, 1, COST_SOLVE_NODES, BUFFER_SIZE);
        graph_model_dequantise(learner->model, network->rows);
    }
    learner->labelled = learner->steps = 0; // The examples of the last job are of another position.
    Error ignored; // A network that cannot be installed leaves the last one in place.
    for (int64_t done = 0; (double)done < descents && !oracle_is_stopped(oracle); done++)
        cost_learner_play(learner, position, peak_learning_rate * (float)(1 - (double)done / descents),
                          RECENT, &ignored);
    cost_learner_install(learner, &ignored);
}
