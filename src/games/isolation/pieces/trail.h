#pragma once

#define PIECE_STEPS (STEP_ORTHOGONAL | STEP_DIAGONAL)
#define PIECE_SLIDES 1
#define TWIST_CLOSED_SQUARES 1
#define TWIST_REMEMBERS_ORIGIN 1
#define SHORTCUTS (SHORTCUT_SYMMETRY | SHORTCUT_SEPARATION)

#include "games/isolation/isolation.h"

static inline Bitboard twist_closed_squares(const Rules *rules, const State *state) {
    return state->origin == UNPLACED ? 0 : slides_between(&rules->slides, state->origin, state->opponent);
}

static inline bool twist_origin_matters(const Rules *rules, const State *state) {
    return twist_closed_squares(rules, state) != 0;
}

static const GameInfo game_info = {
    .name = "trail",
    .summary = "Each side's one piece moves like a chess queen. The squares that it crosses are closed to "
               "the opponent for one turn. " STUCK_LOSES,
    .letter = 'Q',
    .takes_any_size = true,
    .wdl = QUEEN_WDL,
    .falls_back_on = "queen",
};
