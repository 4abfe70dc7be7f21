#pragma once

#define PIECE_STEPS (STEP_ORTHOGONAL | STEP_DIAGONAL)
#define SHORTCUTS                                                                                            \
    (SHORTCUT_SYMMETRY | SHORTCUT_SEPARATION | SHORTCUT_RELEVANCE_ZONES | SHORTCUT_MUST_PLAY |               \
     SHORTCUT_DEAD_END_BOUND | SHORTCUT_MIRRORING)
#define MOBILITY_WEIGHT 23
#define TERRITORY_WEIGHT 12
#define TEMPO_WEIGHT (-35)
#define TERRITORY_STEPS 6

#include "games/isolation/isolation.h"

static const GameInfo game_info = {
    .name = "king",
    .summary = "Each side's one piece steps like a chess king. " STUCK_LOSES,
    .letter = 'K',
    .takes_any_size = true,
    .wdl = {.scale = 31},
};
