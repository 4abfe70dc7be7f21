// The solver's priors, from the policy and cost networks: which move to try first, and how much work to
// expect.
#pragma once

#include "core/proof.h"
#include "games/isolation/evaluation.h"

// The networks learn on boards of up to 7x7, and underrate a larger position's cost. This gives it a floor.
ALWAYS_INLINE Prior with_least_cost(Prior prior, Bitboard open) {
    enum { MOST_TRAINED_SQUARES = 48, SQUARES_PER_DOUBLING = 4 };
    if (HAS_SQUARE_FEATURES && popcount(open) > MOST_TRAINED_SQUARES)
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
    return !reads_counts(policy)
               ? with_least_cost(prior_by_network(rules, state, FEATURES_SQUARES), state->open)
               : prior_by_network(rules, state, FEATURES_COUNTS);
}

// In both of these, the value network shares the policy network's features where it reads the same set.
ALWAYS_INLINE void move_priors_by_counts(const Rules *rules, const State *state, const Move *moves, int count,
                                         Prior *priors, int *estimates) {
    const Network *policy = &rules->networks[NETWORK_POLICY], *value = &rules->networks[NETWORK_VALUE];
    bool shares = estimates && reads_counts(value);
    Accumulator shared = shares ? shared_accumulator(rules, state) : (Accumulator){0};
    Counts counts;
    for (int i = 0; i < count; i++) {
        int lane = i % BATCH;
        if (HAS_COUNT_FEATURES && lane == 0)
            count_moves(rules, state, moves + i, min_int(BATCH, count - i), &counts);
        State next = state_after(rules, state, moves[i]);
        priors[i] = UNLIKELY(!reads_counts(policy)) ? state_prior(rules, &next)
                                                    : count_prior(policy, &counts, lane, estimates);
        if (estimates)
            estimates[i] = shares ? evaluate_move(rules, state, &next, shared, &counts, lane)
                                  : state_evaluate(rules, &next);
    }
}

#if HAS_SQUARE_FEATURES
ALWAYS_INLINE void move_priors_by_squares(const Rules *rules, const State *state, const Move *moves,
                                          int count, Prior *priors, int *estimates) {
    bool shares = estimates && reads_squares(&rules->networks[NETWORK_VALUE]);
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

// Inlined into a deep search, its loops are taken for cold and left rolled, with the accumulators in memory.
NEVER_INLINE void order_moves_by_squares(const Rules *rules, const State *state, const Move *moves, int count,
                                         Prior *priors) {
    move_priors_by_squares(rules, state, moves, count, priors, NULL);
}
#endif

ALWAYS_INLINE void state_move_priors(const Rules *rules, const State *state, const Move *moves, int count,
                                     Prior *priors, int *estimates) {
#if HAS_SQUARE_FEATURES
    if (reads_squares(&rules->networks[NETWORK_POLICY])) {
        if (estimates)
            move_priors_by_squares(rules, state, moves, count, priors, estimates);
        else
            order_moves_by_squares(rules, state, moves, count, priors);
        return;
    }
#endif
    move_priors_by_counts(rules, state, moves, count, priors, estimates);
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
#if HAS_SQUARE_FEATURES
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
