// Isolation's evaluation, by a network or else by hand, and its move order.
#pragma once

#include "core/score.h"
#include "games/isolation/inputs.h"

#define FITTED_EVALUATION

// Skid's and the king's are from `isolde-train tune`. For the others, these weights beat its fit in matches.
static const struct {
    int mobility, territory, turn;
} hand_weights[] = {
    [QUEEN] = {8, 6, -3}, [SKID] = {32, 16, -25}, [KNIGHT] = {20, 20, 0}, [KING] = {23, 12, -35}};

// How many steps beyond the first move a side's territory may extend.
enum { TERRITORY_STEPS = MOVER == KING ? 6 : MOVER == KNIGHT ? 2 : 3 };

// Each for the side to move, then for its opponent.
typedef struct {
    int mobility[2];  // Legal moves.
    int territory[2]; // Squares reached first; ties go to the side to move.
} Measures;

ALWAYS_INLINE Measures measure(const Rules *rules, const State *state) {
    Set own = piece_targets(rules, state->own, state->open);
    Set opponent = piece_targets(rules, state->opponent, state->open);
    Measures measures = {.mobility = {set_count(own), set_count(opponent)}};
    opponent &= ~own;
#pragma GCC unroll 8
    for (int step = 0; step < TERRITORY_STEPS; step++) {
        own |= board_spread(&rules->board, own) & state->open & ~opponent;
        opponent |= board_spread(&rules->board, opponent) & state->open & ~own;
    }
    measures.territory[0] = set_count(own);
    measures.territory[1] = set_count(opponent);
    return measures;
}

ALWAYS_INLINE int evaluate_by_hand(const Rules *rules, const State *state) {
    Measures measures = measure(rules, state);
    return hand_weights[MOVER].turn +
           hand_weights[MOVER].mobility * (measures.mobility[0] - measures.mobility[1]) +
           hand_weights[MOVER].territory * (measures.territory[0] - measures.territory[1]);
}

static inline int state_evaluate(const Rules *rules, const State *state) {
    const Network *network = &rules->networks[NETWORK_VALUE];
    if (!network->rows) return evaluate_by_hand(rules, state);
    int inputs[MAX_INPUTS], phase = state_network_inputs(rules, state, NETWORK_VALUE, inputs);
    NetworkShape shape = game_network_shape(NETWORK_VALUE);
    Hidden hidden = {0};
    for (int i = 0; i < shape.input_count; i++) network_add_row(network, shape, (size_t)inputs[i], &hidden);
    return network_output(network, shape, &hidden, phase);
}

// The part of the sum that is the same after every move.
ALWAYS_INLINE Hidden sum_before_move(const Rules *rules, const State *state) {
    NetworkShape shape = game_network_shape(NETWORK_VALUE);
    const Network *network = &rules->networks[NETWORK_VALUE];
    Hidden hidden = {0};
    add_shared_squares(rules, state, shape, &hidden);
    network_add_row(network, shape, (size_t)OWN_ROWS + (size_t)state->opponent, &hidden);
    return hidden;
}

// `next` is where a move leads from `state`, and `lane` its place in `counts`.
ALWAYS_INLINE int evaluate_move(const Rules *rules, const State *state, const State *next, Hidden hidden,
                                const Counts *counts, int lane) {
    NetworkShape shape = game_network_shape(NETWORK_VALUE);
    const Network *network = &rules->networks[NETWORK_VALUE];
    add_move_squares(rules, state, (Move)next->opponent, counts, lane, shape, &hidden);
    network_add_row(network, shape, (size_t)OPPONENT_ROWS + (size_t)next->opponent, &hidden);
    add_counts(network, shape, counts, lane, &hidden);
    return network_output(network, shape, &hidden, phase_of(next->open));
}

#define HAS_SCORE_MOVES
NEVER_INLINE int state_score_moves(const Rules *rules, const State *state, const Move *moves, int count,
                                   int enough, int *scores) {
    bool has_network = rules->networks[NETWORK_VALUE].rows;
    Hidden shared = has_network ? sum_before_move(rules, state) : (Hidden){0};
    Counts counts;
    for (int i = 0; i < count; i++) {
        if (has_network && i % BATCH == 0)
            count_moves(rules, state, moves + i, min_int(BATCH, count - i), &counts);
        State next = state_after(rules, state, moves[i]);
        Outcome outcome = state_outcome(rules, &next);
        int estimate = has_network ? evaluate_move(rules, state, &next, shared, &counts, i % BATCH)
                                   : evaluate_by_hand(rules, &next);
        scores[i] = outcome == OUTCOME_UNKNOWN ? -score_of_estimate(estimate) : -score_of_end(outcome, 0);
        if (scores[i] >= enough) return i + 1;
    }
    return count;
}

// A network has no terms of its own, so it shows as what it adds to the hand-written ones.
static inline void state_explain(const Rules *rules, const State *state, Explanation *explanation) {
    Measures measures = measure(rules, state);
    explanation_add(explanation, "mobility", measures.mobility[0], measures.mobility[1],
                    hand_weights[MOVER].mobility);
    explanation_add(explanation, "territory", measures.territory[0], measures.territory[1],
                    hand_weights[MOVER].territory);
    explanation_add(explanation, "turn", 1, 0, hand_weights[MOVER].turn);
    if (rules->networks[NETWORK_VALUE].rows)
        explanation_add(explanation, "network", state_evaluate(rules, state) - evaluate_by_hand(rules, state),
                        0, 1);
}

#define HAS_MOVE_RANK
ALWAYS_INLINE int state_move_rank(const Rules *rules, const State *state, Move move) {
    Set open = open_after(rules, state->open, state->own, move);
    return 32 * (set_count(piece_targets(rules, move, open)) -
                 2 * set_count(piece_targets(rules, state->opponent, open)));
}
