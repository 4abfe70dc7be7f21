// The solver's upper level, for every game.
#pragma once

#include "search/search.h"

// Whether one of `moves` reaches `goal` for the side to move, or VERDICT_OPEN after about `budget` nodes or a
// stop. A later call goes on from there, as far as the table has kept it. `verdicts` gets what is known of
// each move, in the same sense.
Verdict prover_run(Worker *worker, const Position *position, const MoveList *moves, Outcome goal,
                   double budget, Verdict *verdicts);

// A guess at the nodes that it would take to solve an unfinished position.
double prover_expected_work(Worker *worker, const Position *position);

// As prover_run, on all the moves of any position, or with `depth_first` by the lower level alone.
// `simplified` gets the position as the game reduces it, where the game does not settle it at once.
Verdict prover_decide(Worker *worker, const Position *position, Outcome goal, double budget, bool depth_first,
                      Position *simplified);
