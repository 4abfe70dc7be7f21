// Isola's evaluation: the room that each piece has.
#pragma once

#include "games/isola/rules.h"

// The squares within one, two and three steps weigh this much each.
enum { ONE_STEP_WEIGHT = 12, TWO_STEPS_WEIGHT = 8, THREE_STEPS_WEIGHT = 3 };

typedef struct {
    int within[3];
} Territory;

ALWAYS_INLINE Territory territory_of(const Rules *rules, Set open, int square) {
    Set one = rules->around[square] & open, two = spread(rules, one) & open;
    return (Territory){{set_count(one), set_count(two), set_count(spread(rules, two) & open)}};
}

static inline int state_evaluate(const Rules *rules, const State *state) {
    Territory own = territory_of(rules, state->open, state->own),
              opponent = territory_of(rules, state->open, state->opponent);
    return ONE_STEP_WEIGHT * (own.within[0] - opponent.within[0]) +
           TWO_STEPS_WEIGHT * (own.within[1] - opponent.within[1]) +
           THREE_STEPS_WEIGHT * (own.within[2] - opponent.within[2]);
}

static inline void state_explain(const Rules *rules, const State *state, Explanation *explanation) {
    Territory own = territory_of(rules, state->open, state->own),
              opponent = territory_of(rules, state->open, state->opponent);
    explanation_add(explanation, "one step", own.within[0], opponent.within[0], ONE_STEP_WEIGHT);
    explanation_add(explanation, "two steps", own.within[1], opponent.within[1], TWO_STEPS_WEIGHT);
    explanation_add(explanation, "three steps", own.within[2], opponent.within[2], THREE_STEPS_WEIGHT);
}
