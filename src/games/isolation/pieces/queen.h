#pragma once

#define PIECE_STEPS (STEP_ORTHOGONAL | STEP_DIAGONAL)
#define PIECE_SLIDES 1
#define SHORTCUTS (SHORTCUT_SYMMETRY | SHORTCUT_SEPARATION | SHORTCUT_RELEVANCE_ZONES | SHORTCUT_MUST_PLAY)

#include "games/isolation/isolation.h"

static const GameInfo game_info = {
    .name = "queen",
    .summary = "Each side's one piece moves like a chess queen, never across a blocked square or the other "
               "piece. " STUCK_LOSES,
    .letter = 'Q',
    .takes_any_size = true,
    .wdl = QUEEN_WDL,
};
