// What the per-game sources of this folder export; search/kernel.h has their contracts.
#pragma once

#include "games/contract/contract.h"
#include "search/kernel.h"

uint64_t GAME_SYMBOL(perft)(Worker *worker, const Position *position, int depth);
int GAME_SYMBOL(alphabeta)(Worker *worker, const Position *position, int depth, int alpha, int beta);
Guess GAME_SYMBOL(guess)(const void *rules, const Position *position);
Appraisal GAME_SYMBOL(appraise)(Worker *worker, const Position *position, Outcome goal);
void GAME_SYMBOL(candidates)(const void *rules, const Position *position, MoveList *list);
int GAME_SYMBOL(appraise_moves)(Worker *worker, const Position *position, Outcome goal, const MoveList *list,
                                Appraisal *appraisals);
Verdict GAME_SYMBOL(prove)(Worker *worker, const Position *position, Outcome goal, uint64_t budget);

extern const Kernel GAME_SYMBOL(kernel);
