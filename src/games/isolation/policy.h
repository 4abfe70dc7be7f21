// The solver's priors, from the policy and cost networks: which move to try first, and how much work to
// expect.
#pragma once

#include "core/proof.h"
#include "games/isolation/evaluation.h"

// The networks learn on boards of up to 7x7, and underrate a larger position's cost. This gives it a floor.
ALWAYS_INLINE Prior with_least_cost(Prior prior, Bitboard open) {
    enum { MOST_TRAINED_SQUARES = 48, SQUARES_PER_DOUBLING = 4 };
    if (!PIECE_JUMPS && popcount(open) > MOST_TRAINED_SQUARES)
        prior.log_cost = max_int(prior.log_cost, COST_DOUBLING * popcount(open) / SQUARES_PER_DOUBLING);
    return prior;
}

ALWAYS_INLINE Prior prior_by_network(const Rules *rules, const State *state, FeatureSet features) {
    const Network *policy = &rules->networks[NETWORK_POLICY];
    NetworkShape shape = game_network_shape(NETWORK_POLICY, features);
    int head;
    Accumulator accumulator = accumulate_position(rules, state, NETWORK_POLICY, shape, &head);
    return (Prior){network_output(policy, shape, &accumulator, POLICY_LOG_ODDS),
                   network_output(policy, shape, &accumulator, POLICY_LOG_COST)};
}

NEVER_INLINE Prior state_prior(const Rules *rules, const State *state) {
    const Network *policy = &rules->networks[NETWORK_POLICY];
    enum { UNTRAINED_SQUARES_PER_DOUBLING = 3 };
    if (!policy->rows)
        return (Prior){evaluate_by_hand(rules, state),
                       COST_DOUBLING * popcount(state->open) / UNTRAINED_SQUARES_PER_DOUBLING};
    return runs_in_batches(policy)
               ? with_least_cost(prior_by_network(rules, state, BATCHED_FEATURES), state->open)
               : prior_by_network(rules, state, FEATURES_COUNTS);
}

// The value network shares the policy network's features where it reads the same set.
#if PIECE_JUMPS
ALWAYS_INLINE void priors_in_batches(const Rules *rules, const State *state, const Move *moves, int count,
                                     Prior *priors, int *estimates) {
    bool shares = estimates && runs_in_batches(&rules->networks[NETWORK_VALUE]);
    Counts counts;
    for (int i = 0; i < count; i++) {
        int lane = i % BATCH;
        if (lane == 0) count_moves(rules, state, moves + i, min_int(BATCH, count - i), &counts);
        priors[i] = count_prior(&rules->networks[NETWORK_POLICY], &counts, lane, estimates);
        if (!estimates) continue;
        State next = state_after(rules, state, moves[i]);
        estimates[i] = shares ? count_value(rules, &next, &counts, lane) : state_evaluate(rules, &next);
    }
}
#else
ALWAYS_INLINE void priors_in_batches(const Rules *rules, const State *state, const Move *moves, int count,
                                     Prior *priors, int *estimates) {
    bool shares = estimates && runs_in_batches(&rules->networks[NETWORK_VALUE]);
    for (int first = 0; first < count; first += BATCH) {
        int lanes = min_int(BATCH, count - first);
        SquareFeatures features;
        Prior batch[BATCH];
        describe_moves(rules, state, moves + first, lanes, shares, &features);
        square_priors(rules,
                      state->open | piece_square(state->opponent) |
                          (TWIST_CONTACT ? piece_square(state->own) : 0),
                      &features, estimates, batch);
        for (int lane = 0; lane < BATCH; lane++) {
            int last = min_int(lane, lanes - 1); // Later lanes repeat it, and a fixed count spares a branch.
            priors[first + last] = batch[lane];
        }
        for (int lane = 0; estimates && lane < lanes; lane++) {
            State next = state_after(rules, state, moves[first + lane]);
            priors[first + lane] = with_least_cost(priors[first + lane], next.open);
            estimates[first + lane] =
                shares ? square_value(rules, &next, &features, lane) : state_evaluate(rules, &next);
        }
    }
}
#endif

// Inlined into a deep search, its loops are taken for cold and left rolled, with the accumulators in memory.
NEVER_INLINE void odds_in_batches(const Rules *rules, const State *state, const Move *moves, int count,
                                  Prior *priors) {
    priors_in_batches(rules, state, moves, count, priors, NULL);
}

ALWAYS_INLINE void state_move_priors(const Rules *rules, const State *state, const Move *moves, int count,
                                     Prior *priors, int *estimates) {
    if (UNLIKELY(!runs_in_batches(&rules->networks[NETWORK_POLICY]))) {
        for (int i = 0; i < count; i++) {
            State next = state_after(rules, state, moves[i]);
            priors[i] = state_prior(rules, &next);
            if (estimates) estimates[i] = state_evaluate(rules, &next);
        }
    } else if (estimates) {
        priors_in_batches(rules, state, moves, count, priors, estimates);
    } else {
        odds_in_batches(rules, state, moves, count, priors);
    }
}

ALWAYS_INLINE ProofCosts costs_of_outputs(const int outputs[COST_HEADS]) {
    return (ProofCosts){outputs[COST_LOG_ODDS], outputs[COST_LOG_PROOF], outputs[COST_LOG_DISPROOF]};
}

NEVER_INLINE void state_graph(const Rules *rules, const State *state, Graph *graph) {
    Move moves[STATE_MAX_MOVES];
    Prior priors[STATE_MAX_MOVES];
    state_move_priors(rules, state, moves, state_moves(rules, state, moves), priors, NULL);
    describe_graph(rules, state, priors, graph);
}

NEVER_INLINE ProofCosts state_costs(const Rules *rules, const State *state, const Move *moves, int count,
                                    ProofCosts *costs) {
    const Network *network = &rules->networks[NETWORK_COST];
#if !PIECE_JUMPS
    if (UNLIKELY(network->features == FEATURES_SQUARES)) {
        for (int i = 0; i < count; i++) {
            State next = state_after(rules, state, moves[i]);
            costs[i] = square_costs(rules, &next);
        }
        return square_costs(rules, state);
    }
#endif
    Graph graph;
    int outputs[NODE_NONE][COST_HEADS];
    state_graph(rules, state, &graph);
    graph_network_run(network, &graph, outputs);
    for (int i = 0; i < count; i++) costs[i] = costs_of_outputs(outputs[graph.node_of[moves[i]]]);
    return costs_of_outputs(outputs[NODE_OWN]);
}
