// The root's moves, each with its line.
#pragma once

#include "search/search.h"

// Gives `worker` a line for each move that is to be searched, with no score yet. Where one line is wanted,
// a move whose position mirrors an earlier one's is left out.
void root_prepare(Worker *worker);

// How many lines the caller wants to see.
int root_lines_wanted(const Worker *worker);

// Moves the line at `index` up past every line with a lower score.
void root_promote(Line *lines, int index);
