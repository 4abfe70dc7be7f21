// The knight game as Udacity's later referee judges it. That singles out a1, which breaks symmetry. A move to
// a1 is legal only while another is, so it depends on squares that it does not touch, which breaks zones.
#pragma once

#define PIECE_STEPS STEP_KNIGHT
#define TWIST_UDACITY_ENDING 1
#define SHORTCUTS (SHORTCUT_SEPARATION | SHORTCUT_DEAD_END_BOUND | SHORTCUT_COLOUR_BOUND)
#define MOBILITY_WEIGHT 20
#define TERRITORY_WEIGHT 20
#define TEMPO_WEIGHT 0
#define TERRITORY_STEPS 2

#include "games/isolation/isolation.h"

static const GameInfo game_info = {
    .name = "udacity",
    .summary = "Each side's one piece jumps like a chess knight, and blocks the square that it leaves. The "
               "game ends once either side has no move but to a1; the side to move has won unless it is "
               "stuck itself.",
    .letter = 'N',
    .wdl = KNIGHT_WDL,
    .networks_of = "knight",
};
