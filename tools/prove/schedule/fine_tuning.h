// Online fine-tuning: before a large job, a worker trains its cost network on the likely proof of that job's
// position, and keeps what it learns for its later jobs. No result depends on it.
//
// Wu et al., "Game Solving with Online Fine-Tuning" (arXiv:2311.07178).
#pragma once

#include "prove/oracle.h"
#include "train/cost_learner.h"

// Takes about a tenth of the time of `nodes`, or of the position's expected cost if that is less. It does
// nothing for a small job, or in a game with no cost network. `learner` starts as {0}, belongs to this
// oracle, and needs cost_learner_close.
void fine_tune(CostLearner *learner, Oracle *oracle, const Position *position, int64_t nodes);
