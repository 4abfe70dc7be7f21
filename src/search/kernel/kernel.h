// What the per-game sources of this folder export; search/kernel.h has their contracts.
#pragma once

#include "games/contract/contract.h"
#include "search/kernel.h"

uint64_t GAME_SYMBOL(perft)(Worker *worker, const Position *position, int depth);
int GAME_SYMBOL(alphabeta)(Worker *worker, const Position *position, int depth, int alpha, int beta);
Guess GAME_SYMBOL(guess)(const void *rules, const Position *position);
Appraisal GAME_SYMBOL(appraise)(Worker *worker, const Position *position, Outcome goal);
Verdict GAME_SYMBOL(prove)(Worker *worker, const Position *position, Outcome goal, Guess guess,
                           uint64_t budget);

extern const Kernel GAME_SYMBOL(kernel);
