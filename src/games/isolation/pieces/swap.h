#pragma once

#define PIECE_STEPS (STEP_ORTHOGONAL | STEP_DIAGONAL)
#define PIECE_SLIDES 1
#define TWIST_CONTACT 1
#define TWIST_REMEMBERS_ORIGIN 1
#define SHORTCUTS (SHORTCUT_SYMMETRY | SHORTCUT_SEPARATION)

#include "games/isolation/isolation.h"

// Only after a swap does a piece stand where the last move came from.
static inline bool twist_origin_matters(UNUSED const Rules *rules, const State *state) {
    return state->origin == state->own;
}

static inline bool twist_allows_contact(UNUSED const Rules *rules, const State *state) {
    return state->origin == UNPLACED;
}

// The next player stands where this one stood.
static inline State twist_after_contact(UNUSED const Rules *rules, const State *state) {
    return *state;
}

static const GameInfo game_info = {
    .name = "swap",
    .summary =
        "Each side's one piece moves like a chess queen. Where the opponent is the first thing on one of its "
        "lines, the two may change places, which blocks nothing, but not twice running. " STUCK_LOSES,
    .letter = 'Q',
    .takes_any_size = true,
    .wdl = QUEEN_WDL,
    .falls_back_on = "queen",
};
