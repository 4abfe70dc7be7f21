#pragma once

#define PIECE_STEPS (STEP_ORTHOGONAL | STEP_DIAGONAL)
#define PIECE_SLIDES 1
#define TWIST_EXTRA_BLOCKS 4
// A crater lies off the line of its move, which rules out must-play pruning.
#define SHORTCUTS (SHORTCUT_SYMMETRY | SHORTCUT_SEPARATION | SHORTCUT_RELEVANCE_ZONES)

#include "games/isolation/isolation.h"

static inline Bitboard twist_extra_blocks(const Board *board, int to, UNUSED Bitboard passed) {
    return (board_sideways(board, square_bb(to), 1) | board_vertically(board, square_bb(to), 1)) & board->all;
}

static const GameInfo game_info = {
    .name = "impact",
    .summary = "Each side's one piece moves like a chess queen. A move of two squares or more also blocks "
               "the empty squares above, below, left and right of where it lands. " STUCK_LOSES,
    .letter = 'Q',
    .takes_any_size = true,
    .wdl = QUEEN_WDL,
    .falls_back_on = "queen",
};
