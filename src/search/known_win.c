#include "search/known_win.h"

#include <limits.h>
#include <math.h>

#include "search/proven_line.h"
#include "search/root_moves.h"
#include "search/root_search.h"
#include "solver/dfpn.h"

// The log cost that the networks expect of the last listed position on the book's line from a lost one.
static int cost_past_book(const Worker *worker, const Position *lost) {
    const Search *search = worker->search;
    Move defence = book_defence(worker, lost);
    if (defence == MOVE_NONE) return worker->solver.ops->costs(&worker->solver, lost).log_disproof;
    Position won = position_after(search->variant, lost, defence);
    MoveList moves;
    position_moves(search->variant, &won, &moves);
    int least = INT_MAX;
    for (int i = 0; i < moves.count; i++) {
        Position next = position_after(search->variant, &won, moves.moves[i]);
        if (book_has_loss(search->book, &next)) least = min_int(least, cost_past_book(worker, &next));
    }
    return least;
}

// In half squares, and squared, for the only piece on the board.
static int distance_from_centre(const Variant *variant, const Position *position) {
    const Diagram diagram = position_diagram(variant, position);
    int square = 0;
    while (diagram.cells[square] == CELL_EMPTY) square++;
    int files = 2 * (square % diagram.width) + 1 - diagram.width,
        ranks = 2 * (square / diagram.width) + 1 - diagram.height;
    return files * files + ranks * ranks;
}

static Position position_after_root_move(const Worker *worker, int index) {
    const Search *search = worker->search;
    return position_after(search->variant, &search->root, worker->root[index].line.moves[0]);
}

void known_win_choose_book_move(Worker *worker) {
    if (root_count_proven(worker, OUTCOME_WIN) < 2) return;
    const Variant *variant = worker->search->variant;
    bool is_empty_board = book_section(variant, &worker->search->root) == BOOK_EMPTY_BOARD;
    int best = 0;
    for (int i = 0, least = INT_MAX; i < worker->root_count; i++) {
        if (worker->root[i].proven != OUTCOME_WIN) continue;
        worker->root[i].is_side_line = true;
        if (worker->root[i].is_mirror) continue;
        Position next = position_after_root_move(worker, i);
        int cost = is_empty_board ? distance_from_centre(variant, &next) : cost_past_book(worker, &next);
        if (cost < least) least = cost, best = i;
    }
    worker->root[best].is_side_line = false;
    root_put_first(worker, worker->root[best].line.moves[0]);
}

// A clock keeps the time that a move does not use, so it is no reason to prove ahead.
static bool has_spare_budget(const Search *search) {
    const Limits *limits = search->limits;
    return (limits->movetime_ms != NO_LIMIT || limits->nodes != NO_LIMIT) && !search->budget.saves_time &&
           !limits->solve && !limits_bound_depth(limits);
}

void known_win_prove_ahead(Worker *worker) {
    const Search *search = worker->search;
    if (!worker->is_solved_by_book || worker->root[0].proven != OUTCOME_WIN || !has_spare_budget(search))
        return;
    Position lost = position_after_root_move(worker, 0);
    MoveList replies, unanswered = {0};
    position_moves(search->variant, &lost, &replies);
    for (int i = 0; i < replies.count; i++) {
        Position next = position_after(search->variant, &lost, replies.moves[i]);
        if (book_move(search->book, &next) == MOVE_NONE)
            unanswered.moves[unanswered.count++] = replies.moves[i];
    }
    if (unanswered.count == 0) return;
    Verdict verdicts[MAX_MOVES];
    worker->solver.book = NULL; // It would refute each reply at once, and leave no proof.
    dfpn_solve_moves(&worker->solver, &lost, &unanswered, OUTCOME_WIN, INFINITY, verdicts);
    worker->solver.book = search->book;
}

void known_win_guess(Worker *worker) {
    const Search *search = worker->search;
    if (!search->is_won || root_lines_wanted(worker) > 1 || root_is_solved(worker)) return;
    MoveList open = {0};
    for (int i = 0; i < worker->root_count; i++)
        if (worker->root[i].proven == OUTCOME_UNKNOWN)
            open.moves[open.count++] = worker->root[i].line.moves[0];
    root_put_first(worker, dfpn_likeliest_win(&worker->solver, &search->root, &open));
    root_publish(worker, 0);
}
