#include "search/root_solver.h"

#include <math.h>

#include "search/root_moves.h"
#include "solver/dfpn.h"

// A guess at one thread's speed in the solver.
enum { NODES_PER_US = 10 };

// The solver's nodes for each of alpha-beta's where the root is known to be won.
enum { REPROVING_SHARE = 16 };

// The same under `go solve`. Proof numbers can miss a short forced win that alpha-beta sees at once, so
// alpha-beta never stops. Its chances fade with depth, so the share grows with the square of an iteration's
// nodes, and has doubled at SHARE_GROWTH_NODES.
enum { SOLVING_SHARE = 8, SHARE_GROWTH_NODES = 100000 };

// A search with no limit is expected to last this many times as long as it already has.
enum { UNLIMITED_GROWTH = 16 };

// The solver joins in once a proof is expected to cost less than `limit_share` of the nodes that the limits
// allow, and then has `node_share` nodes for each of alpha-beta's. More of either proves more, but plays
// worse.
typedef struct {
    int moves_at_a_time;
    double limit_share, node_share;
} SolverShare;

// In play, only a proof about the best move can change the choice, so the solver takes one move at a time.
// It takes them all where the cheapest proof is wanted, and where a draw needs a verdict on each.
static SolverShare solver_share(const Search *search) {
    static const SolverShare all_moves = {MAX_MOVES, .limit_share = 0.3, .node_share = 0.7},
                             best_move = {1, .limit_share = 1, .node_share = 3};
    return search->limits->solve || search->is_won || search->variant->ops->has_draws ? all_moves : best_move;
}

// Under a limit of depth, the solver does no more than find the move of a known win.
static bool has_work(const Worker *worker) {
    const Search *search = worker->search;
    if (root_is_solved(worker)) return false;
    return !limits_bound_depth(search->limits) || search->limits->solve ||
           (search->is_won && root_count_proven(worker, OUTCOME_WIN) == 0);
}

double root_solver_budget(Worker *worker, uint64_t iteration_nodes, bool is_last) {
    const Search *search = worker->search;
    const Limits *limits = search->limits;
    if (!has_work(worker)) return 0;
    bool must_prove = limits->solve ? !limits_bound_depth(limits) : search->is_won;
    if (limits->solves_at_once || (is_last && must_prove)) return INFINITY;
    if (search->is_won) return REPROVING_SHARE * (double)iteration_nodes + NODES_BEFORE_SOLVING;
    if (worker->counter.nodes < NODES_BEFORE_SOLVING) return 0;
    double growth = (double)iteration_nodes / SHARE_GROWTH_NODES;
    if (limits->solve) return SOLVING_SHARE * (double)iteration_nodes * (1 + growth * growth);
    double allowed = search_is_timed(search)
                         ? NODES_PER_US * (double)search->budget.hard_us * search->worker_count
                     : limits->nodes != NO_LIMIT ? (double)limits->nodes
                                                 : UNLIMITED_GROWTH * (double)worker->counter.nodes;
    SolverShare share = solver_share(search);
    return dfpn_expected_work(&worker->solver, &search->root) < allowed * share.limit_share
               ? (double)iteration_nodes * share.node_share
               : 0;
}

// Solves one goal for the first `most` moves that are not yet proven. Wins come first; once no move left can
// win, a draw is the best that there is to find.
static Verdict prove_best_of_rest(Worker *worker, int most, double budget) {
    MoveList moves = {0};
    RootMove *asked[MAX_MOVES];
    bool asks_all = root_count_proven(worker, OUTCOME_UNKNOWN) <= most;
    for (int i = 0; i < worker->root_count && moves.count < most; i++) {
        if (worker->root[i].proven != OUTCOME_UNKNOWN) continue;
        asked[moves.count] = &worker->root[i];
        moves.moves[moves.count++] = worker->root[i].line.moves[0];
    }
    Outcome goal = worker->cannot_win ? OUTCOME_DRAW : OUTCOME_WIN;
    bool failure_loses = worker->cannot_win || !worker->search->variant->ops->has_draws;
    Verdict verdicts[MAX_MOVES],
        verdict = dfpn_solve_moves(&worker->solver, &worker->search->root, &moves, goal, budget, verdicts);
    for (int i = 0; i < moves.count; i++) {
        if (verdicts[i] == VERDICT_PROVEN) asked[i]->proven = goal;
        if (verdicts[i] == VERDICT_DISPROVEN && failure_loses) asked[i]->proven = OUTCOME_LOSS;
        asked[i]->cannot_win |= verdict == VERDICT_DISPROVEN;
    }
    worker->cannot_win |= verdict == VERDICT_DISPROVEN && asks_all;
    return verdict;
}

static void prove_until(Worker *worker, int moves_at_a_time, double end) {
    while (has_work(worker) && prove_best_of_rest(worker, moves_at_a_time,
                                                  end - (double)worker->counter.nodes) != VERDICT_UNKNOWN)
        continue;
}

// Without a cost network, proof numbers can overlook a cheap win that alpha-beta points to. So early in
// `go solve`, this share of the solver's nodes goes to the best move alone, as they all do in play.
static double best_move_share(const Worker *worker) {
    enum { EARLY_NODES = 2000000 };
    const Search *search = worker->search;
    bool is_due =
        search->limits->solve && !worker->solver.has_cost_network && !search->variant->ops->has_draws;
    return is_due && worker->counter.nodes < EARLY_NODES && !search->limits->solves_at_once ? 0.25 : 0;
}

bool root_prove(Worker *worker, double budget) {
    int open = root_count_proven(worker, OUTCOME_UNKNOWN);
    double start = (double)worker->counter.nodes, share = best_move_share(worker);
    if (share > 0) prove_until(worker, 1, start + share * budget);
    prove_until(worker, solver_share(worker->search).moves_at_a_time, start + budget);
    return root_count_proven(worker, OUTCOME_UNKNOWN) < open;
}
