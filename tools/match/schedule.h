// Which games a match has, and in what order. Every pairing plays a round before the next round begins.
#pragma once

#include "match/standings.h"

// The number of games in the plan's shard.
int64_t schedule_size(const Plan *plan);

// The shard's game at `index`, from 0. Its players are indices of entrants.
Fixture schedule_fixture(const Plan *plan, uint64_t match_id, int64_t index);

bool schedule_holds(const Plan *plan, const Fixture *fixture);
