// Bonzee, a game of captures by approach and by withdrawal.
#pragma once

// Its capabilities, as games/contract.h explains them.
#define PROVIDES_ORDERING_SCORE 1
#define PROVIDES_CAPTURES 1
#define PROVIDES_PROOF_KEY 1

#include "games/bonzee/captures.h"
#include "games/bonzee/evaluation.h"
#include "games/bonzee/notation.h"

static const GameInfo game_info = {
    .name = "bonzee",
    .summary = "A piece steps to an empty neighbour, and diagonally only from the darker squares, such as "
               "the corners. "
               "It captures the enemy line directly ahead, or else the one directly behind. Ten moves in a "
               "row without "
               "a capture, five by each side, draw. A side with no piece or no move loses.",
    .letter = 'P',
    .wdl = {.scale = 104, .draw_margin = 313},
};
