#include "search/root_search.h"

#include <string.h>

#include "search/instance.h"
#include "search/proven_line.h"
#include "search/root_moves.h"

// The first depth with an aspiration window, its first margin, and the factor on that after each failure.
enum { ASPIRATION_DEPTH = 5, ASPIRATION_MARGIN = 40, ASPIRATION_GROWTH = 3 };

static int search_move(Worker *worker, Move move, int depth, int alpha, int beta) {
    const Search *search = worker->search;
    Position next = position_after(search->variant, &search->root, move);
    return -search->variant->instance->alphabeta(worker, &next, depth - 1, -beta, -alpha);
}

// The exact score of a move, searched first in an aspiration window around its last score.
static int search_exactly(Worker *worker, const Line *line, int depth) {
    bool has_guess = depth >= ASPIRATION_DEPTH && !score_is_decisive(line->score);
    int margin = has_guess ? ASPIRATION_MARGIN : 2 * SCORE_INFINITE;
    int alpha = max_int(line->score - margin, -SCORE_INFINITE),
        beta = min_int(line->score + margin, SCORE_INFINITE);
    for (;;) {
        int score = search_move(worker, line->moves[0], depth, alpha, beta);
        if (worker->counter.stopped || (score > alpha && score < beta)) return score;
        margin = score_is_decisive(score) ? 2 * SCORE_INFINITE : ASPIRATION_GROWTH * margin;
        if (score <= alpha)
            alpha = max_int(score - margin, -SCORE_INFINITE);
        else
            beta = min_int(score + margin, SCORE_INFINITE);
    }
}

// The exact score of a move where that is above `floor`, and otherwise an upper bound.
static int search_above(Worker *worker, Move move, int depth, int floor) {
    int score = search_move(worker, move, depth, floor, floor + 1);
    if (worker->counter.stopped || score <= floor) return score;
    return search_move(worker, move, depth, floor, SCORE_INFINITE);
}

static void record_line(const Worker *worker, Line *line, int score, int depth) {
    const Pv *rest = &worker->pv_table[1];
    line->score = score;
    line->depth = depth;
    line->length = 1 + rest->length;
    line->selective_depth = max_int(depth, line->length);
    memcpy(line->moves + 1, rest->moves, (size_t)rest->length * sizeof(Move));
}

// What is known of a move comes before its score: proven wins, then draws and open moves, then open
// moves that draw at best, then proven losses.
static int tier_of(const RootMove *move) {
    return move->proven == OUTCOME_UNKNOWN ? -move->cannot_win : 2 * move->proven;
}

static int score_of(const RootMove *move) {
    if (move->is_side_line && !score_is_mate(move->line.score)) return -SCORE_INFINITE;
    return move->proven == OUTCOME_DRAW ? 0 : move->line.score;
}

static bool is_better(const RootMove *a, const RootMove *b) {
    return tier_of(a) != tier_of(b) ? tier_of(a) > tier_of(b) : score_of(a) > score_of(b);
}

static void move_up(RootMove *moves, int index, int place) {
    if (place == index) return;
    RootMove move = moves[index];
    memmove(&moves[place + 1], &moves[place], (size_t)(index - place) * sizeof move);
    moves[place] = move;
}

// Moves the move at `index` to `place` at least, and on past every worse one.
static void promote(RootMove *moves, int index, int place) {
    while (place > 0 && is_better(&moves[index], &moves[place - 1])) place--;
    move_up(moves, index, place);
}

// Late move reductions for a very wide root: whether the move fails low at a reduced depth.
static bool fails_reduced(Worker *worker, int place, int depth, int floor) {
    enum { UNREDUCED_MOVES = 24, REDUCTION = 2 };
    return !worker->full_width && place >= UNREDUCED_MOVES && depth > REDUCTION + 1 &&
           search_move(worker, worker->root[place].line.moves[0], depth - REDUCTION, floor, floor + 1) <=
               floor &&
           !worker->counter.stopped;
}

int root_search(Worker *worker, int depth) {
    assert(depth >= 1 && depth <= MAX_DEPTH);
    int wanted = depth == 1 ? worker->root_count : root_lines_wanted(worker);
    const Variant *variant = worker->search->variant;
    bool is_exhaustive = worker->full_width && depth >= position_plies_left(variant, &worker->search->root);
    const RootMove *last = &worker->root[wanted - 1];
    for (int i = 0; i < worker->root_count; i++) {
        RootMove *move = &worker->root[i];
        // A move of a lower tier can still turn out to be a shorter win.
        if (i >= wanted && tier_of(move) < tier_of(last) &&
            (move->proven != OUTCOME_UNKNOWN || last->line.score < SCORE_PROVEN))
            continue;
        // A move whose result is known is searched for its distance, or as a defence. The book would hide
        // both.
        worker->book = move->proven == OUTCOME_UNKNOWN && !worker->full_width ? worker->search->book : NULL;
        bool is_sure = i < wanted || tier_of(move) > tier_of(last) || move->proven == OUTCOME_DRAW;
        if (!is_sure && fails_reduced(worker, i, depth, score_of(last))) continue;
        int score = is_sure ? search_exactly(worker, &move->line, depth)
                            : search_above(worker, move->line.moves[0], depth, score_of(last));
        if (worker->counter.stopped) return i;
        if (!is_sure && score <= score_of(last)) continue;
        record_line(worker, &move->line, score, depth);
        if (score_is_decisive(score)) move->proven = score > 0 ? OUTCOME_WIN : OUTCOME_LOSS;
        if (score == 0 && is_exhaustive) move->proven = OUTCOME_DRAW;
        if (i < wanted || is_better(move, last)) promote(worker->root, i, min_int(i, wanted - 1));
    }
    worker->cannot_win |= is_exhaustive && worker->root[wanted - 1].proven != OUTCOME_WIN;
    return worker->root_count;
}

void root_sort_by_proofs(Worker *worker) {
    for (int i = 1; i < worker->root_count; i++) {
        int place = i;
        while (place > 0 && tier_of(&worker->root[place - 1]) < tier_of(&worker->root[i])) place--;
        move_up(worker->root, i, place);
    }
}

void root_put_first(Worker *worker, Move move) {
    int index = 0;
    while (worker->root[index].line.moves[0] != move) index++;
    move_up(worker->root, index, 0);
}

// A mate score is reported only where its distance is exact, so that it falls as the game goes on. A move
// that draws at best stays below a proven draw.
static int reported_score(const RootMove *move, int exact_plies) {
    const Line *line = &move->line;
    if (score_is_mate(line->score) && score_mate_plies(line->score) <= min_int(exact_plies, line->depth))
        return line->score;
    if (move->proven != OUTCOME_UNKNOWN) return move->proven * SCORE_PROVEN;
    return score_of_estimate(move->cannot_win ? min_int(line->score, -1) : line->score);
}

void root_publish(Worker *worker, int exact_plies) {
    if (worker->index != 0) return;
    Search *search = worker->search;
    search->line_count = root_lines_wanted(worker);
    for (int i = 0; i < search->line_count; i++) {
        Line line = worker->root[i].line;
        line.score = reported_score(&worker->root[i], exact_plies);
        if (abs(line.score) == SCORE_PROVEN) follow_proof(worker, &worker->root[i], &line);
        int place = i;
        for (; place > 0 && search->lines[place - 1].score < line.score; place--)
            search->lines[place] = search->lines[place - 1];
        search->lines[place] = line;
    }
    // A move that draws does not make the position a draw while another may win.
    if (search->lines[0].score == 0 && !worker->cannot_win && !root_is_solved(worker))
        search->lines[0].score = 1;
}

bool root_has_distances(const Worker *worker, int exact_plies) {
    for (int i = 0; i < root_lines_wanted(worker); i++)
        if (abs(reported_score(&worker->root[i], exact_plies)) == SCORE_PROVEN) return false;
    return true;
}
