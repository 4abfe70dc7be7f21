// One job: solve a position, and write down the winner's strategy.
#pragma once

#include "prove/subject.h"

// Writes the proof down to positions that the engine should solve within `leaf_nodes`, and returns the result
// for the side to move. OUTCOME_UNKNOWN where it was stopped or failed; the error then says which.
Outcome strategy_prove(const Subject *subject, const Position *position, double leaf_nodes,
                       const Signals *signals, const char *path, Error *error);

// The result that the file at `path` claims for the position or an image of it. OUTCOME_UNKNOWN, with the
// reason, where the file is missing, damaged or about something else.
Outcome strategy_result(const Subject *subject, const Position *position, const char *path, Error *error);
