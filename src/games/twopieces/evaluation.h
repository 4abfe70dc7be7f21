// The evaluation with two pieces a side: mobility, two kinds of Voronoi territory, and tempo.
#pragma once

#include "games/twopieces/rules.h"

// How many single steps a territory extends beyond a first move, and beyond a first step.
enum { STEPS_AFTER_MOVE = 3, STEPS_AFTER_STEP = 5 };

// Each for the side to move, then for its opponent.
typedef struct {
    int mobility[2];        // The moves of the pieces that are placed.
    int weaker_mobility[2]; // Those of the piece that has fewer.
    int move_territory[2];  // Squares reached first by a move and then single steps.
    int step_territory[2];  // Squares reached first by single steps alone.
} EvalTerms;

ALWAYS_INLINE Bitboard placed_targets(const Rules *rules, int from, Bitboard open) {
    return UNLIKELY(from == UNPLACED) ? 0 : piece_targets(rules, from, open);
}

// A square that both sides reach at once counts for both, which predicts better than giving it to the mover.
ALWAYS_INLINE void count_territory(const Rules *rules, const Bitboard first[2], Bitboard open, int steps,
                                   int counts[2]) {
    Bitboard own = first[0], opponent = first[1];
#pragma GCC unroll 8
    for (int step = 0; step < steps; step++) {
        Bitboard left = open & ~(own | opponent);
        own |= spread(rules, own) & left;
        opponent |= spread(rules, opponent) & left;
    }
    counts[0] = popcount(own);
    counts[1] = popcount(opponent);
}

static inline EvalTerms eval_terms(const Rules *rules, const State *state) {
    const Pair pairs[2] = {state->own, state->opponent};
    Bitboard open = state->open, moves[2], steps[2];
    EvalTerms terms;
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) {
        Bitboard low = placed_targets(rules, pairs[i].low, open),
                 high = placed_targets(rules, pairs[i].high, open);
        terms.mobility[i] = popcount(low) + popcount(high);
        terms.weaker_mobility[i] = min_int(popcount(low), popcount(high));
        moves[i] = low | high;
        steps[i] = spread(rules, pair_squares(pairs[i])) & open;
    }
    count_territory(rules, moves, open, STEPS_AFTER_MOVE, terms.move_territory);
    count_territory(rules, steps, open, STEPS_AFTER_STEP, terms.step_territory);
    return terms;
}

static inline int state_evaluate(const Rules *rules, const State *state) {
    EvalTerms terms = eval_terms(rules, state);
    const Weights *weights = &rules->weights;
    return weights->tempo + weights->mobility * (terms.mobility[0] - terms.mobility[1]) +
           weights->weaker_mobility * (terms.weaker_mobility[0] - terms.weaker_mobility[1]) +
           weights->move_territory * (terms.move_territory[0] - terms.move_territory[1]) +
           weights->step_territory * (terms.step_territory[0] - terms.step_territory[1]);
}

static inline void state_trace(const Rules *rules, const State *state, EvalTrace *trace) {
    EvalTerms terms = eval_terms(rules, state);
    const Weights *weights = &rules->weights;
    trace_add(trace, "mobility", terms.mobility[0], terms.mobility[1], weights->mobility);
    trace_add(trace, "weaker mobility", terms.weaker_mobility[0], terms.weaker_mobility[1],
              weights->weaker_mobility);
    trace_add(trace, "move territory", terms.move_territory[0], terms.move_territory[1],
              weights->move_territory);
    trace_add(trace, "step territory", terms.step_territory[0], terms.step_territory[1],
              weights->step_territory);
    trace_add(trace, "turn", 1, 0, weights->tempo);
}
