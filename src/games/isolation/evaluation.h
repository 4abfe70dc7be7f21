// Isolation's static evaluation, and its ordering scores. Where there is no value network, the hand-crafted
// evaluation weighs mobility, Voronoi territory and tempo, by the weights of traits.h.
//
// For Voronoi territory, see a1k0n, "Google AI Challenge post-mortem" (2010), on the game Tron.
#pragma once

#include "core/score.h"
#include "games/isolation/features/feature_sets.h"

// Each for the side to move, then for its opponent.
typedef struct {
    int mobility[2];  // Legal moves.
    int territory[2]; // Squares reached first; ties go to the side to move.
} EvalTerms;

static inline EvalTerms eval_terms(const Rules *rules, const State *state) {
    Bitboard own = twisted_targets(rules, state);
    Bitboard opponent = piece_targets(rules, state->opponent, state->open);
    EvalTerms terms = {.mobility = {popcount(own), popcount(opponent)}};
    opponent &= ~own;
#pragma GCC unroll 8
    for (int step = 0; step < TERRITORY_STEPS; step++) {
        own |= board_neighbours(&rules->board, own) & state->open & ~opponent;
        opponent |= board_neighbours(&rules->board, opponent) & state->open & ~own;
    }
    terms.territory[0] = popcount(own);
    terms.territory[1] = popcount(opponent);
    return terms;
}

ALWAYS_INLINE int evaluate_by_hand(const Rules *rules, const State *state) {
    EvalTerms terms = eval_terms(rules, state);
    return TEMPO_WEIGHT + MOBILITY_WEIGHT * (terms.mobility[0] - terms.mobility[1]) +
           TERRITORY_WEIGHT * (terms.territory[0] - terms.territory[1]);
}

ALWAYS_INLINE int evaluate_by_network(const Rules *rules, const State *state, FeatureSet features) {
    NetworkShape shape = game_network_shape(NETWORK_VALUE, features);
    int head;
    Accumulator accumulator = accumulate_position(rules, state, NETWORK_VALUE, shape, &head);
    return network_output(&rules->networks[NETWORK_VALUE], shape, &accumulator, head);
}

static inline int state_evaluate(const Rules *rules, const State *state) {
    const Network *network = &rules->networks[NETWORK_VALUE];
    return !network->rows             ? evaluate_by_hand(rules, state)
           : runs_in_batches(network) ? evaluate_by_network(rules, state, BATCHED_FEATURES)
                                      : evaluate_by_network(rules, state, FEATURES_COUNTS);
}

// The score of a move for the side that makes it, where the position after it has this estimate.
ALWAYS_INLINE int score_of_move(const Rules *rules, const State *next, int estimate) {
    Outcome outcome = state_outcome(rules, next);
    return outcome == OUTCOME_UNKNOWN ? -score_of_estimate(estimate) : -score_of_end(outcome, 0);
}

NEVER_INLINE int score_moves_in_batches(const Rules *rules, const State *state, const Move *moves, int count,
                                        int enough, int *scores) {
    BatchFeatures features;
    for (int i = 0; i < count; i++) {
        if (i % BATCH == 0) batch_describe(rules, state, moves + i, min_int(BATCH, count - i), &features);
        State next = state_after(rules, state, moves[i]);
        scores[i] = score_of_move(rules, &next, batch_value(rules, &next, &features, i % BATCH));
        if (scores[i] >= enough) return i + 1;
    }
    return count;
}

NEVER_INLINE int state_score_moves(const Rules *rules, const State *state, const Move *moves, int count,
                                   int enough, int *scores) {
    const Network *network = &rules->networks[NETWORK_VALUE];
    if (runs_in_batches(network)) return score_moves_in_batches(rules, state, moves, count, enough, scores);
    for (int i = 0; i < count; i++) {
        State next = state_after(rules, state, moves[i]);
        scores[i] = score_of_move(
            rules, &next, network->rows ? state_evaluate(rules, &next) : evaluate_by_hand(rules, &next));
        if (scores[i] >= enough) return i + 1;
    }
    return count;
}

// A network has no terms of its own, so it shows as what it adds to the hand-crafted ones.
static inline void state_trace(const Rules *rules, const State *state, EvalTrace *trace) {
    EvalTerms terms = eval_terms(rules, state);
    trace_add(trace, "mobility", terms.mobility[0], terms.mobility[1], MOBILITY_WEIGHT);
    trace_add(trace, "territory", terms.territory[0], terms.territory[1], TERRITORY_WEIGHT);
    trace_add(trace, "turn", 1, 0, TEMPO_WEIGHT);
    if (rules->networks[NETWORK_VALUE].rows)
        trace_add(trace, "network", state_evaluate(rules, state) - evaluate_by_hand(rules, state), 0, 1);
}

ALWAYS_INLINE int state_ordering_score(const Rules *rules, const State *state, Move move) {
    Bitboard open = open_after(rules, state->open, state->own, move);
    enum { PER_OWN_MOVE = 32, PER_OPPONENT_MOVE = 64 };
    return PER_OWN_MOVE * popcount(piece_targets(rules, move, open)) -
           PER_OPPONENT_MOVE * popcount(piece_targets(rules, state->opponent, open));
}
