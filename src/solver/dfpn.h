// The solver's upper level, for every game. dfpn.c describes the algorithm.
//
// Each call returns VERDICT_UNKNOWN after about `budget` nodes, or once the solver's node counter has
// stopped. A later call goes on from there, as far as the tables have kept it.
#pragma once

#include "solver/solver.h"

// A node is a likely loss where its proof number is this many times its disproof number. There, each other
// thread below a child raises that child's price by the share VIRTUAL_LOSS.
enum { LIKELY_LOSS_RATIO = 2, VIRTUAL_LOSS = 16 };

// Whether one of `moves` reaches `goal` for the side to move. `verdicts` gets what is known of each move, in
// the same sense. With no budget, it looks at the nodes after the moves and no further.
Verdict dfpn_solve_moves(Solver *solver, const Position *position, const MoveList *moves, Outcome goal,
                         double budget, Verdict *verdicts);

// The same on all the moves of any position, and with the lower level alone where that is enough.
Solution dfpn_solve(Solver *solver, const Position *position, Outcome goal, double budget);

// What the tables and a static solution say of a position.
typedef struct {
    Solution solution;
    double work; // The nodes that df-pn has spent on it, where the shared table still has them.
} TableResult;

TableResult dfpn_probe(Solver *solver, const Position *position, Outcome goal);

// What dfpn_probe knows and, where that leaves the verdict open, the proof numbers that a search would start
// from. They are backed up from the children, since the table has no entry for the root of a search.
DfpnEntry dfpn_numbers(Solver *solver, const Position *position, Outcome goal);

// The one of `moves` that is nearest to a proven win, beside how near it is to a refutation.
Move dfpn_likeliest_win(Solver *solver, const Position *position, const MoveList *moves);

// What df-pn would put below a position that has no static solution.
typedef struct Expansion {
    DfpnEntry parent; // Backed up from the children. Where it is proven, the last move wins, and that is all.
    int count;
    Move moves[MAX_MOVES];
    Node children[MAX_MOVES];
} Expansion;

void dfpn_expand(Solver *solver, const Position *position, Outcome goal, Expansion *expansion);

// The nodes that the networks expect a proof of an unfinished position to take.
double dfpn_expected_work(const Solver *solver, const Position *position);
