// Extends a finished task below its large leaves, so that the engine can go on from its book in time.
//
// A job ends its strategy by the solver's estimates, with a full table at hand. In play the table is empty,
// and some leaves then cost many times their estimate.
#pragma once

#include "prove/runner.h"

// Solves each leaf that the winner can reach, as a newly started engine would. One that needs more than
// `leaf_nodes` becomes a job, which is checked and recorded, and whose own leaves are tried in turn.
Status deepen_task(Task *task, int64_t leaf_nodes, Error *error);
