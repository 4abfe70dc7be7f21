// Iterative deepening at the root, for every game.
#pragma once

#include "search/search.h"

// Deepens until a limit is reached or the result is certain, after root_prepare. Worker 0 always completes
// depth 1, reports each depth, and leaves its answer in the search's lines.
void deepening_run(Worker *worker);
