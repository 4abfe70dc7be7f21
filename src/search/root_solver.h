// How the solver shares the nodes of a search with alpha-beta, and what its proofs say of the root's moves.
#pragma once

#include "search/search.h"

// Until alpha-beta has had this many nodes, the solver waits: a short win is better than any win.
enum { NODES_BEFORE_SOLVING = 4000 };

// The nodes that the solver may have, after an iteration that took alpha-beta `iteration_nodes`. It is 0
// until a proof is expected to fit in the limits, and may be infinite.
double root_solver_budget(Worker *worker, uint64_t iteration_nodes, bool is_last);

// Spends about `budget` nodes on proving the best moves, and returns whether it learned the result of any.
bool root_prove(Worker *worker, double budget);
