// Isolation's hand-written evaluation and move order.
#pragma once

#include "games/isolation/rules.h"

enum { MOBILITY_WEIGHT = 20, TERRITORY_WEIGHT = MOVER == SKID ? 10 : 20 };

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
    for (int step = 0; step < TERRITORY_STEPS; step++) {
        Set own_next = board_spread(&rules->board, own) & state->open & ~opponent;
        opponent |= board_spread(&rules->board, opponent) & state->open & ~(own | own_next);
        own |= own_next;
    }
    measures.territory[0] = set_count(own);
    measures.territory[1] = set_count(opponent);
    return measures;
}

ALWAYS_INLINE int state_evaluate(const Rules *rules, const State *state) {
    Measures measures = measure(rules, state);
    return MOBILITY_WEIGHT * (measures.mobility[0] - measures.mobility[1]) +
           TERRITORY_WEIGHT * (measures.territory[0] - measures.territory[1]);
}

static inline void state_explain(const Rules *rules, const State *state, Explanation *explanation) {
    Measures measures = measure(rules, state);
    explanation_add(explanation, "mobility", measures.mobility[0], measures.mobility[1], MOBILITY_WEIGHT);
    explanation_add(explanation, "territory", measures.territory[0], measures.territory[1], TERRITORY_WEIGHT);
}

#define HAS_MOVE_RANK
ALWAYS_INLINE int state_move_rank(const Rules *rules, const State *state, Move move) {
    Set open = open_after(rules, state->open, state->own, move);
    return 32 * (set_count(piece_targets(rules, move, open)) -
                 2 * set_count(piece_targets(rules, state->opponent, open)));
}
