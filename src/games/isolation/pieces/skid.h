#pragma once

#define PIECE_STEPS (STEP_ORTHOGONAL | STEP_DIAGONAL)
#define PIECE_SLIDES 1
#define TWIST_EXTRA_BLOCKS 2
// A skid blocks the square that it passes on its way into a dead end, so it cannot come back out.
#define SHORTCUTS                                                                                            \
    (SHORTCUT_SYMMETRY | SHORTCUT_SEPARATION | SHORTCUT_RELEVANCE_ZONES | SHORTCUT_MUST_PLAY |               \
     SHORTCUT_DEAD_END_BOUND)
#define MOBILITY_WEIGHT 32
#define TERRITORY_WEIGHT 16
#define TEMPO_WEIGHT (-25)

#include "games/isolation/isolation.h"

static inline Bitboard twist_extra_blocks(UNUSED const Board *board, UNUSED int to, Bitboard passed) {
    return square_bb(lsb(passed)) | square_bb(msb(passed));
}

static const GameInfo game_info = {
    .name = "skid",
    .summary = "Each side's one piece moves like a chess queen, and a move of two squares or more blocks the "
               "first and the last square that it crosses. " STUCK_LOSES,
    .letter = 'Q',
    .takes_any_size = true,
    .wdl = {.scale = 67},
};
