#pragma once

#define PIECE_STEPS STEP_KNIGHT
#define SHORTCUTS                                                                                            \
    (SHORTCUT_SYMMETRY | SHORTCUT_SEPARATION | SHORTCUT_RELEVANCE_ZONES | SHORTCUT_DEAD_END_BOUND |          \
     SHORTCUT_COLOUR_BOUND | SHORTCUT_MIRRORING | SHORTCUT_THREAT_SEQUENCES)
#define MOBILITY_WEIGHT 20
#define TERRITORY_WEIGHT 20
#define TEMPO_WEIGHT 0
#define TERRITORY_STEPS 2

#include "games/isolation/isolation.h"

static const GameInfo game_info = {
    .name = "knight",
    .summary = "Each side's one piece jumps like a chess knight. " STUCK_LOSES,
    .letter = 'N',
    .takes_any_size = true,
    .wdl = KNIGHT_WDL,
};
