// Keeping a win that the book knows of, where the solver will have too little time to prove it again.
#pragma once

#include "search/search.h"

// Where the book has several winning moves, this puts first the one that leaves the solver least to do. The
// others lead into side lines, whose leaves may be far larger. That is an estimate from one line for each
// move, which can err. So on the empty board it takes the most central win, under which a book must be
// deepened.
void known_win_choose_book_move(Worker *worker);

// Spends what a book move leaves of `movetime` or `nodes` on the replies that the book has no answer to. The
// next search finds the proofs in the tables.
void known_win_prove_ahead(Worker *worker);

// Ends a search of a won root that found no winning move, by putting the solver's likeliest first. That wins
// about 19 times in 20, and alpha-beta's best 3 times in 4.
void known_win_guess(Worker *worker);
