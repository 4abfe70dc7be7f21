// Isolation, for the traits that the including header has set.
#pragma once

// Its capabilities, as games/contract.h explains them.
#define IS_SYMMETRIC CLAIMS(SHORTCUT_SYMMETRY)
#define NEVER_DRAWN 1
#define FITTED_EVALUATION 1
#define PROVIDES_MOVE_COUNT 1
#define PROVIDES_CANONICAL_KEY 1
#define PROVIDES_SCORE_MOVES 1
#define PROVIDES_ORDERING_SCORE 1
#define PROVIDES_MOBILITY 1
#define PROVIDES_ORIGIN TWIST_REMEMBERS_ORIGIN
#define PROVIDES_CLOSED_CELLS TWIST_CLOSED_SQUARES
#define PROVIDES_PARTITION_SEARCH (CLAIMS(SHORTCUT_SEPARATION) && !TWIST_CHANGES_MOVES)
#define PROVIDES_STATIC_OUTCOME (CLAIMS(SHORTCUT_SEPARATION) && TWIST_CHANGES_MOVES)
#define PROVIDES_PROOF_KEY 1
#define PROVIDES_PRIOR 1
#define PROVIDES_MOVE_PRIORS 1
#define PROVIDES_PROOF_COSTS 1
#define PROVIDES_NETWORKS 1

#include "games/isolation/evaluation.h"
#include "games/isolation/mobility.h"
#include "games/isolation/notation.h"
#include "games/isolation/policy.h"
#include "games/isolation/proof_key.h"
#include "games/shared_wdl.h"

#if PROVIDES_STATIC_OUTCOME
#include "games/isolation/endgame/twisted_race.h"
#elif PROVIDES_PARTITION_SEARCH
#include "games/isolation/endgame/static_solution.h"
#define LOWER_LEVEL_HEADER "games/isolation/solver/partition_search.h"
#endif

// How a summary of the rules ends.
#define STUCK_LOSES                                                                                          \
    "The square that it leaves is blocked for good, and a side that cannot move loses. A piece that is not " \
    "on the board yet is placed on any empty square."
