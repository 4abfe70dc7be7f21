#include "search/iterative_deepening.h"

#include <math.h>

#include "search/instance.h"
#include "search/known_win.h"
#include "search/root_moves.h"
#include "search/root_search.h"
#include "search/root_solver.h"

// With every line proven, alpha-beta looks this long for the distances, unless a clock is running.
enum { NODES_FOR_DISTANCES = 200000 };

// A game with forward pruning (Isola) is searched without it to this depth, and this near its end.
enum { FULL_WIDTH_DEPTH = 2, FULL_WIDTH_PLIES_LEFT = 12 };

// Under `go solve`, a report comes each time the nodes have doubled, within these intervals.
enum { LEAST_NODES_PER_REPORT = 1 << 20, MOST_NODES_PER_REPORT = 1 << 26 };

static int plies_left(const Search *search) {
    return position_plies_left(search->variant, &search->root);
}

// Whether the search to `depth` tries every move, and so rules out what it does not find.
static bool is_full_width(const Search *search, int depth) {
    return !search->variant->instance->is_selective || depth <= FULL_WIDTH_DEPTH ||
           search->limits->mate != NO_LIMIT || plies_left(search) <= FULL_WIDTH_PLIES_LEFT;
}

static int last_depth(const Search *search) {
    return limits_last_depth(search->limits, is_full_width(search, MAX_DEPTH)
                                                 ? min_int(plies_left(search), MAX_DEPTH)
                                                 : MAX_DEPTH);
}

static void report(Worker *worker, int exact_plies) {
    root_publish(worker, exact_plies);
    if (worker->index == 0) search_send_report(worker->search);
}

// Returns false where the search was stopped. Part of a depth then counts for a single line: the old best
// move was searched first, and any move that replaced it has beaten it. Several lines from two depths would
// not compare.
static bool complete_depth(Worker *worker, int depth) {
    worker->full_width = is_full_width(worker->search, depth);
    int finished = root_search(worker, depth);
    if (!worker->counter.stopped) {
        report(worker, worker->full_width ? depth : 0);
    } else if (finished > 0 && root_lines_wanted(worker) == 1) {
        root_sort_by_proofs(worker);
        root_publish(worker, 0);
    }
    return !worker->counter.stopped;
}

static void solve_for(Worker *worker, double budget) {
    if (!root_prove(worker, budget)) return;
    root_sort_by_proofs(worker);
    root_publish(worker, 0);
}

static void solve_with_reports(Worker *worker, double budget) {
    double end = (double)worker->counter.nodes + budget;
    while (!root_is_solved(worker) && !worker->counter.stopped) {
        double nodes = (double)worker->counter.nodes;
        double interval = fmin(fmax(LEAST_NODES_PER_REPORT, nodes), MOST_NODES_PER_REPORT);
        solve_for(worker, fmin(interval, end - nodes));
        bool is_spent = (double)worker->counter.nodes >= end;
        if (root_is_solved(worker) || !is_spent) report(worker, 0);
        if (is_spent) return;
    }
}

static bool has_exact_lines(const Search *search) {
    for (int i = 0; i < search->line_count; i++)
        if (search->lines[i].score != 0 && !score_is_mate(search->lines[i].score)) return false;
    return true;
}

// Turns proven results into mate scores. The solver gives no distances, and a selective search only bounds on
// them, so a full-width search starts again from depth 1. Its lines stand only if it finds every distance.
static void find_distances(Worker *worker, int last) {
    Search *search = worker->search;
    uint64_t end =
        worker->counter.nodes + (search_is_timed(search) ? NODES_BEFORE_SOLVING : NODES_FOR_DISTANCES);
    int reported_depth = search->lines[0].depth;
    worker->full_width = true;
    for (int depth = 1; depth <= last && !has_exact_lines(search) && worker->counter.nodes < end; depth++) {
        root_search(worker, depth);
        if (worker->counter.stopped) return;
        if (!root_has_distances(worker, depth)) continue;
        root_publish(worker, depth);
        for (int i = 0; i < search->line_count; i++) search->lines[i].depth = max_int(depth, reported_depth);
        return;
    }
}

// Whether more search could change nothing. A lost game still gets its time, to find the longest defence. An
// analysis still gets its depths where the result came from the book, or before the depth that was asked for.
static bool is_finished(const Worker *worker) {
    const Search *search = worker->search;
    if (!root_is_solved(worker) || worker->root[0].line.depth == 0) return false;
    const RootMove *best = &worker->root[0];
    if (search->limits->solve || score_is_mate(best->line.score) || best->proven == OUTCOME_DRAW) return true;
    if (search_is_timed(search)) return best->proven != OUTCOME_LOSS;
    return !worker->is_solved_by_book && !limits_bound_depth(search->limits);
}

// Whether to start no further depth. Only the first thread asks, and the others stop when it does.
static bool is_out_of_time(Worker *worker) {
    Search *search = worker->search;
    if (!search_is_timed(search) || search->limits->solve) return false;
    bool is_forced = worker->root_count == 1 && search->budget.saves_time;
    return (search_charged_us(search) >= search->budget.soft_us || is_forced) && !search->pondering;
}

void iterative_deepening(Worker *worker) {
    root_prepare(worker);
    known_win_choose_book_move(worker);
    const Limits *limits = worker->search->limits;
    bool is_main = worker->index == 0;
    int last = last_depth(worker->search);
    for (int depth = 1; depth <= last && !is_finished(worker); depth++) {
        uint64_t start = worker->counter.nodes;
        if (!complete_depth(worker, depth == 1 ? 1 : min_int(depth + worker->index % 2, last))) return;
        if (worker_poll(worker) || (is_main && is_out_of_time(worker))) return;
        double budget = root_solver_budget(worker, worker->counter.nodes - start, depth == last);
        if (depth == 1) known_win_prove_ahead(worker);
        if (budget > 0 && limits->solve)
            solve_with_reports(worker, budget);
        else if (budget > 0)
            solve_for(worker, budget);
        if (worker->counter.stopped) return;
    }
    bool has_far_end = worker->is_solved_by_book && !score_is_mate(worker->root[0].line.score);
    if (is_main && !limits->solve && root_is_solved(worker) && !has_far_end) find_distances(worker, last);
}

static void run_worker(void *context, int index) {
    Search *search = context;
    iterative_deepening(&search->workers[index]);
    if (index == 0) {
        search_finish(search);
        known_win_guess(search->workers);
    }
    worker_poll(&search->workers[index]);
}

void lazy_smp(Search *search, ThreadPool *pool) {
    thread_pool_run(pool, run_worker, search);
}
