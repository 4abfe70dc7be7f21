#pragma once

#define PIECE_STEPS (STEP_ORTHOGONAL | STEP_DIAGONAL)
#define PIECE_SLIDES 1
#define TWIST_EXTRA_BLOCKS 1
#define SHORTCUTS                                                                                            \
    (SHORTCUT_SYMMETRY | SHORTCUT_SEPARATION | SHORTCUT_RELEVANCE_ZONES | SHORTCUT_MUST_PLAY |               \
     SHORTCUT_DEAD_END_BOUND)

#include "games/isolation/isolation.h"

static inline Bitboard twist_extra_blocks(const Board *board, int to, Bitboard passed) {
    return passed & board->neighbours[to];
}

static const GameInfo game_info = {
    .name = "shortskid",
    .summary = "Each side's one piece moves like a chess queen. A move of two squares or more also blocks "
               "the last square that it crosses. " STUCK_LOSES,
    .letter = 'Q',
    .takes_any_size = true,
    .wdl = QUEEN_WDL,
    .falls_back_on = "skid",
};
