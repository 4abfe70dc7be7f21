#pragma once

#define PIECE_STEPS (STEP_ORTHOGONAL | STEP_DIAGONAL)
#define PIECE_SLIDES 1
#define TWIST_CLOSED_SQUARES 1
#define SHORTCUTS (SHORTCUT_SYMMETRY | SHORTCUT_SEPARATION)

#include "games/isolation/isolation.h"

static inline Bitboard twist_closed_squares(const Rules *rules, const State *state) {
    return state->opponent == UNPLACED ? 0 : rules->board.neighbours[state->opponent];
}

static const GameInfo game_info = {
    .name = "forcefield",
    .summary = "Each side's one piece moves like a chess queen. The eight squares around it are closed to "
               "the opponent, for placing too. " STUCK_LOSES,
    .letter = 'Q',
    .takes_any_size = true,
    .wdl = QUEEN_WDL,
    .falls_back_on = "queen",
};
