// Alpha-beta at the root: aspiration windows, MultiPV, and the lines that callers see.
//
// Chess Programming Wiki: "Aspiration Windows".
#pragma once

#include "search/search.h"

// Searches every root move to `depth`, and returns how many it finished. Afterwards the lines that are wanted
// lead, in order and with exact scores. The others keep the scores of earlier depths.
int root_search(Worker *worker, int depth);

// Restores the order after the solver has proven some moves.
void root_sort_by_proofs(Worker *worker);

// Requires one of the root's moves.
void root_put_first(Worker *worker, Move move);

// Copies worker 0's leading lines to the search, each with the score that it may claim. Distances up to
// `exact_plies` are known to be the shortest that can be forced.
void root_publish(Worker *worker, int exact_plies);

// Whether every leading line that is won or lost would be published with its distance.
bool root_has_distances(const Worker *worker, int exact_plies);
