#include "search/proven_line.h"

#include <limits.h>

#include "solver/dfpn.h"

// Looking a move up is no part of the search, so it counts no nodes.
static Move winning_move(Worker *worker, const Position *position) {
    const Book *book = worker->search->book;
    Move move = book ? book_move(book, position) : MOVE_NONE;
    if (move != MOVE_NONE) return move;
    uint64_t nodes = worker->counter.nodes;
    Solution known = dfpn_probe(&worker->solver, position, OUTCOME_WIN).solution;
    worker->counter.nodes = nodes;
    return known.verdict == VERDICT_PROVEN ? known.move : MOVE_NONE;
}

Move book_defence(const Worker *worker, const Position *position) {
    const Search *search = worker->search;
    MoveList moves;
    position_moves(search->variant, position, &moves);
    Move best = MOVE_NONE;
    for (int i = 0, least = INT_MAX; search->book && i < moves.count; i++) {
        Position next = position_after(search->variant, position, moves.moves[i]);
        int log_odds = worker->solver.ops->prior(worker->rules, &next).log_odds;
        if (log_odds < least && book_move(search->book, &next) != MOVE_NONE)
            least = log_odds, best = moves.moves[i];
    }
    return best;
}

void follow_proof(Worker *worker, const RootMove *move, Line *line) {
    const Variant *variant = worker->search->variant;
    int guessed = line->length, proven = score_is_decisive(move->line.score) ? guessed : 1;
    Position position = worker->search->root;
    for (line->length = 0; position_outcome(variant, &position) == OUTCOME_UNKNOWN; line->length++) {
        int ply = line->length;
        bool is_winners = (ply % 2 == 0) == (move->proven == OUTCOME_WIN);
        Move next = ply < (is_winners ? proven : guessed) ? line->moves[ply]
                    : is_winners                          ? winning_move(worker, &position)
                                                          : book_defence(worker, &position);
        if (next == MOVE_NONE || ply == MAX_PLY) break;
        if (ply < guessed && next != line->moves[ply]) guessed = ply;
        line->moves[ply] = next;
        position = position_after(variant, &position, next);
    }
    line->selective_depth = max_int(line->selective_depth, line->length);
}
