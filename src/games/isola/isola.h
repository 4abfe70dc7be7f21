// Isola as the board game has it, and as contests play it. Only the squares that may be blocked differ.
#pragma once

#include <string.h>

// Its capabilities, as games/contract.h explains them.
#define NEVER_DRAWN 1
#define PROVIDES_MOVE_COUNT 1
#define PROVIDES_GUESS_MOVE 1
#define PROVIDES_DOMINANCE_PRUNING 1
#define PROVIDES_FORWARD_PRUNING 1
#define PROVIDES_MOBILITY 1
#define PROVIDES_STATIC_OUTCOME 1
#define PROVIDES_PROOF_KEY 1
#define PROVIDES_PRIOR 1

#include "games/isola/evaluation.h"
#include "games/isola/notation.h"
#include "games/isola/pruning.h"

static const GameInfo isolafree_info = {
    .name = "isolafree",
    .summary = "Isola, not the queen game: step like a king, then block any empty square. A side that cannot "
               "move loses.",
    .letter = 'P',
    .takes_any_size = true,
    .prefix = "isola",
    .start = START_SIDE_EDGES,
    .most_squares = MOST_SQUARES,
};

static const GameInfo game_info = {
    .name = "isola",
    .summary = "Isola, not the queen game: step like a king, then block any empty square but the two start "
               "squares. A side that cannot move loses.",
    .letter = 'P',
    .wdl = {.scale = 86},
    .sibling = &isolafree_info,
};

static inline void rules_init(Rules *rules, const Variant *variant) {
    rules_init_for(rules, variant, strcmp(variant->family, isolafree_info.name) == 0);
}
