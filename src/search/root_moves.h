// The root's moves, each with its line.
#pragma once

#include "search/search.h"

// Gives `worker` each move that is to be searched, with no score yet but with what the book says; there must
// be one. Where one line is wanted, a move whose position is symmetric to an earlier one's is left out.
void root_prepare(Worker *worker);

// How many lines the caller wants to see.
int root_lines_wanted(const Worker *worker);

// How many moves are proven to have this result for the side that makes them, or are not proven.
int root_count_proven(const Worker *worker, Outcome outcome);

// Whether the result of every line that is wanted is proven, and no other move can do better.
bool root_is_solved(const Worker *worker);
