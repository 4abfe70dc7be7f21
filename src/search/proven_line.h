// The principal variation of a move whose result is proven.
#pragma once

#include "search/search.h"

// Alpha-beta's line for a move that the book or the solver has proven is only a guess, and may throw the win
// away. This makes every later move of the winner a proven one, and follows the book as far as it goes.
// Requires a move that is proven to win or to lose.
void follow_proof(Worker *worker, const RootMove *move, Line *line);

// Of the loser's moves that the book has an answer to, the one that looks best; or MOVE_NONE.
Move book_defence(const Worker *worker, const Position *position);
