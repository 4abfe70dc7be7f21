#include "search/deepening.h"

#include <string.h>

#include "search/kernel.h"
#include "search/root.h"

enum { ASPIRATION_DEPTH = 5, ASPIRATION_MARGIN = 40 };

static int search_move(Worker *worker, Move move, int depth, int alpha, int beta) {
    const Search *search = worker->search;
    Position next = position_after(search->variant, &search->root, move);
    return -search->variant->kernel->alphabeta(worker, &next, depth - 1, -beta, -alpha);
}

// The exact score of a move, searched first in a narrow window around what is expected of it.
static int search_exactly(Worker *worker, const Line *line, int depth) {
    bool has_guess = depth >= ASPIRATION_DEPTH && !score_is_decisive(line->score);
    int margin = has_guess ? ASPIRATION_MARGIN : 2 * SCORE_INFINITE;
    int alpha = max_int(line->score - margin, -SCORE_INFINITE),
        beta = min_int(line->score + margin, SCORE_INFINITE);
    for (;;) {
        int score = search_move(worker, line->moves[0], depth, alpha, beta);
        if (worker->stopped || (score > alpha && score < beta)) return score;
        margin = score_is_decisive(score) ? 2 * SCORE_INFINITE : 3 * margin;
        if (score <= alpha)
            alpha = max_int(score - margin, -SCORE_INFINITE);
        else
            beta = min_int(score + margin, SCORE_INFINITE);
    }
}

// The exact score of a move where that is above `floor`, and otherwise an upper bound.
static int search_above(Worker *worker, Move move, int depth, int floor) {
    int score = search_move(worker, move, depth, floor, floor + 1);
    if (worker->stopped || score <= floor) return score;
    return search_move(worker, move, depth, floor, SCORE_INFINITE);
}

// Turns a score into what it may claim. A distance counts only once every shorter one is ruled out, so that
// it falls as the game goes on; a draw only once the search has reached the end of every line.
static int claimable_score(const Search *search, int score, int depth) {
    if (score_is_mate(score) && score_mate_plies(score) > depth)
        return score > 0 ? SCORE_PROVEN : -SCORE_PROVEN;
    const Variant *variant = search->variant;
    return score == 0 && depth < variant->ops->plies_left(variant->rules, &search->root) ? 1 : score;
}

static void record_line(const Worker *worker, Line *line, int score, int depth) {
    const Variation *rest = &worker->variations[1];
    line->score = score;
    line->depth = depth;
    line->length = 1 + rest->length;
    line->selective_depth = max_int(depth, line->length);
    memcpy(line->moves + 1, rest->moves, (size_t)rest->length * sizeof(Move));
}

// Searches every root move, and returns how many it finished. Afterwards the lines that are wanted lead, in
// order and with exact scores.
static int search_depth(Worker *worker, int depth) {
    int wanted = root_lines_wanted(worker);
    for (int i = 0; i < worker->line_count; i++) {
        Line *line = &worker->lines[i];
        int floor = i < wanted ? -SCORE_INFINITE : worker->lines[wanted - 1].score;
        int score = i < wanted ? search_exactly(worker, line, depth)
                               : search_above(worker, line->moves[0], depth, floor);
        if (worker->stopped) return i;
        if (score <= floor) continue;
        record_line(worker, line, score, depth);
        // Lines that dropped out keep their old scores, so pass them before comparing.
        Line entrant = *line;
        int place = min_int(i, wanted - 1);
        memmove(&worker->lines[place + 1], &worker->lines[place], (size_t)(i - place) * sizeof *line);
        worker->lines[place] = entrant;
        root_promote(worker->lines, place);
    }
    return worker->line_count;
}

static void publish_lines(Worker *worker) {
    Search *search = worker->search;
    search->line_count = root_lines_wanted(worker);
    for (int i = 0; i < search->line_count; i++) {
        search->lines[i] = worker->lines[i];
        search->lines[i].score = claimable_score(search, worker->lines[i].score, worker->lines[i].depth);
    }
}

static int last_depth(const Search *search) {
    const Limits *limits = search->limits;
    int64_t depth =
        min_int(search->variant->ops->plies_left(search->variant->rules, &search->root), MAX_DEPTH);
    if (limits->depth != NO_LIMIT && limits->depth < depth) depth = limits->depth;
    // Twice the moves, and not one ply fewer: a game may end as the loser moves.
    if (limits->mate != NO_LIMIT && limits->mate < depth)
        depth = min_int((int)depth, limits->mate < 0 ? 0 : 2 * (int)limits->mate);
    return depth < 1 ? 1 : (int)depth;
}

static bool is_worth_deepening(Worker *worker) {
    Search *search = worker->search;
    bool all_certain = true;
    for (int i = 0; i < search->line_count; i++) all_certain &= score_is_mate(search->lines[i].score);
    if (all_certain) return false;
    if (search->plan.soft_us == NO_DEADLINE) return true;
    bool is_forced = worker->line_count == 1 && search->plan.saves_time;
    return (search_charged_us(search) < search->plan.soft_us && !is_forced) || search->pondering;
}

static void lead(Worker *worker) {
    for (int depth = 1, last = last_depth(worker->search); depth <= last; depth++) {
        int finished = search_depth(worker, depth);
        // Part of a depth counts for a single line: the old best move was searched first, and any move that
        // replaced it has beaten it. Several lines from two depths would not compare.
        if (!worker->stopped || (finished > 0 && root_lines_wanted(worker) == 1)) publish_lines(worker);
        if (worker->stopped) return;
        search_announce(worker->search);
        if (!is_worth_deepening(worker) || worker_poll(worker)) return;
    }
}

// Helpers only fill the table. Half of them run a depth ahead, so that the threads drift apart.
static void help(Worker *worker) {
    for (int depth = 1 + worker->index % 2, last = last_depth(worker->search); depth <= last; depth++)
        if (search_depth(worker, depth) < worker->line_count || worker_poll(worker)) return;
}

void deepening_run(Worker *worker) {
    if (worker->index == 0)
        lead(worker);
    else
        help(worker);
}
