// Isolation with two rooks a side, and with two queens.
#pragma once

#include <string.h>

// Its capabilities, as games/contract.h explains them.
#define IS_SYMMETRIC 1
#define NEVER_DRAWN 1
#define FITTED_EVALUATION 1
#define PROVIDES_MOVE_COUNT 1
#define PROVIDES_CANONICAL_KEY 1
#define PROVIDES_MOBILITY 1
#define PROVIDES_STATIC_OUTCOME 1
#define PROVIDES_PROOF_KEY 1

#include "games/shared_wdl.h"
#include "games/twopieces/endgame.h"
#include "games/twopieces/evaluation.h"
#include "games/twopieces/notation.h"

#define SUMMARY(piece)                                                                                       \
    "Each side first places two " piece "s on empty squares, one a turn. A turn then moves either one like " \
    "a chess " piece ", never across a blocked square or a piece. The square that it leaves is blocked for " \
    "good, and a side that cannot move either has lost."

static const PieceType queens = {
    STEP_ORTHOGONAL | STEP_DIAGONAL,
    {.mobility = -15, .weaker_mobility = 8, .move_territory = 31, .step_territory = 6, .tempo = 4}};
static const GameInfo twoqueens_info = {
    .name = "twoqueens",
    .summary = SUMMARY("queen"),
    .letter = 'Q',
    .takes_any_size = true,
    .start = START_TWO_TO_PLACE,
};

static const PieceType rooks = {
    STEP_ORTHOGONAL,
    {.mobility = -6, .weaker_mobility = 12, .move_territory = 15, .step_territory = 15, .tempo = 7}};
static const GameInfo game_info = {
    .name = "tworooks",
    .summary = SUMMARY("rook"),
    .letter = 'R',
    .takes_any_size = true,
    .start = START_TWO_TO_PLACE,
    .wdl = QUEEN_WDL,
    .sibling = &twoqueens_info,
};

static inline void rules_init(Rules *rules, const Variant *variant) {
    rules_init_for(rules, variant, strcmp(variant->family, game_info.name) == 0 ? &rooks : &queens);
}
