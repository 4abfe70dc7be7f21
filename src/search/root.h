// The root's moves, each with its line.
#pragma once

#include "search/search.h"

// Gives `worker` each move that is to be searched, with no score yet. Where one line is wanted, a move whose
// position mirrors an earlier one's is left out.
void root_prepare(Worker *worker);

// How many lines the caller wants to see.
int root_lines_wanted(const Worker *worker);

// Spends about `budget` nodes on proving the best moves, and returns whether it learned the result of any.
// The solver chooses among the first `moves_at_a_time` that are open.
bool root_prove(Worker *worker, int moves_at_a_time, double budget);

// Whether the result of every line that is wanted is proven, and no other move can do better.
bool root_is_solved(const Worker *worker);
