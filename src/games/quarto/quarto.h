// Quarto: place the piece that you were handed, then hand one over.
#pragma once

#define HANDS_OVER 1

#include "games/quarto/endgame.h"
#include "games/quarto/evaluation.h"
#include "games/quarto/notation.h"
#include "games/quarto/symmetry.h"
#include "games/shared_wdl.h"

static const GameInfo game_info = {
    .name = "quarto",
    .summary = "Place the piece that you were handed, then hand one over. " QUARTO_LINES,
    .letter = 'P',
    .wdl = QUARTO_WDL,
};
