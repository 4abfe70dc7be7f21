#include "search/deepening.h"

#include <math.h>
#include <string.h>

#include "search/kernel.h"
#include "search/prover.h"
#include "search/root.h"
#include "search/tune.h"

enum { ASPIRATION_DEPTH = 5, ASPIRATION_MARGIN = 40 };

// Until alpha-beta has had this many nodes, the solver waits: a short win is better than any win.
enum { NODES_BEFORE_SOLVING = 4000 };

// With every line proven and no deadline, alpha-beta may still look this long for the distances.
enum { NODES_FOR_DISTANCES = 200000 };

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
        if (worker->meter.stopped || (score > alpha && score < beta)) return score;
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
    if (worker->meter.stopped || score <= floor) return score;
    return search_move(worker, move, depth, floor, SCORE_INFINITE);
}

static void record_line(const Worker *worker, Line *line, int score, int depth) {
    const Variation *rest = &worker->variations[1];
    line->score = score;
    line->depth = depth;
    line->length = 1 + rest->length;
    line->selective_depth = max_int(depth, line->length);
    memcpy(line->moves + 1, rest->moves, (size_t)rest->length * sizeof(Move));
}

// What is known of a move comes before its score: proven wins, then the rest, then proven losses.
static int tier_of(const RootMove *move) {
    return move->proven == OUTCOME_UNKNOWN ? 0 : move->proven;
}

static int score_of(const RootMove *move) {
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

// Searches every root move, and returns how many it finished. Afterwards the lines that are wanted lead, in
// order and with exact scores. The others keep the scores of earlier depths.
static int search_depth(Worker *worker, int depth) {
    int wanted = depth == 1 ? worker->root_count : root_lines_wanted(worker);
    const Variant *variant = worker->search->variant;
    bool is_exhaustive = depth >= variant->ops->plies_left(variant->rules, &worker->search->root);
    const RootMove *last = &worker->root[wanted - 1];
    for (int i = 0; i < worker->root_count; i++) {
        RootMove *move = &worker->root[i];
        // A move of a lower tier can still turn out to be a shorter win.
        if (i >= wanted && tier_of(move) < tier_of(last) &&
            (move->proven != OUTCOME_UNKNOWN || last->line.score < SCORE_PROVEN))
            continue;
        bool is_sure = i < wanted || tier_of(move) > tier_of(last) || move->proven == OUTCOME_DRAW;
        int score = is_sure ? search_exactly(worker, &move->line, depth)
                            : search_above(worker, move->line.moves[0], depth, score_of(last));
        if (worker->meter.stopped) return i;
        if (!is_sure && score <= score_of(last)) continue;
        record_line(worker, &move->line, score, depth);
        if (score_is_decisive(score)) move->proven = score > 0 ? OUTCOME_WIN : OUTCOME_LOSS;
        if (score == 0 && is_exhaustive) move->proven = OUTCOME_DRAW;
        if (i < wanted || is_better(move, last)) promote(worker->root, i, min_int(i, wanted - 1));
    }
    worker->cannot_win |= is_exhaustive && worker->root[wanted - 1].proven != OUTCOME_WIN;
    return worker->root_count;
}

static void sort_by_tier(Worker *worker) {
    for (int i = 1; i < worker->root_count; i++) {
        int place = i;
        while (place > 0 && tier_of(&worker->root[place - 1]) < tier_of(&worker->root[i])) place--;
        move_up(worker->root, i, place);
    }
}

// Turns a score into what it may claim. A distance counts only once a whole depth has ruled out every other,
// so that it is true of the position and falls as the game goes on.
static int claimable_score(const RootMove *move, bool is_whole_depth) {
    const Line *line = &move->line;
    if (is_whole_depth && score_is_mate(line->score) && score_mate_plies(line->score) <= line->depth)
        return line->score;
    return move->proven == OUTCOME_UNKNOWN ? score_of_estimate(line->score) : move->proven * SCORE_PROVEN;
}

static void publish_lines(Worker *worker, bool is_whole_depth) {
    if (worker->index != 0) return;
    Search *search = worker->search;
    search->line_count = root_lines_wanted(worker);
    for (int i = 0; i < search->line_count; i++) {
        Line line = worker->root[i].line;
        line.score = claimable_score(&worker->root[i], is_whole_depth);
        int place = i;
        for (; place > 0 && search->lines[place - 1].score < line.score; place--)
            search->lines[place] = search->lines[place - 1];
        search->lines[place] = line;
    }
    // A move that draws does not make the position a draw while another may win.
    if (search->lines[0].score == 0 && !worker->cannot_win && !root_is_solved(worker))
        search->lines[0].score = 1;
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

static bool has_depth_limit(const Limits *limits) {
    return limits->depth != NO_LIMIT || limits->mate != NO_LIMIT;
}

static void announce(Worker *worker, bool is_whole_depth) {
    publish_lines(worker, is_whole_depth);
    if (worker->index == 0) search_announce(worker->search);
}

// Part of a depth counts for a single line: the old best move was searched first, and any move that replaced
// it has beaten it. Several lines from two depths would not compare.
static void keep_partial_depth(Worker *worker) {
    if (root_lines_wanted(worker) > 1) return;
    sort_by_tier(worker);
    publish_lines(worker, false);
}

// Returns whether the solver learned the result of any move.
static bool solve_for(Worker *worker, double budget) {
    bool has_learned = root_prove(worker, budget);
    sort_by_tier(worker);
    return has_learned;
}

// The nodes that the solver may have, after a depth that took alpha-beta `depth_nodes`.
static double solver_budget(Worker *worker, uint64_t depth_nodes) {
    const Search *search = worker->search;
    if (worker->meter.nodes < NODES_BEFORE_SOLVING || root_is_solved(worker)) return 0;
    if (search->limits->solve) return 16.0 * (double)depth_nodes;
    if (has_depth_limit(search->limits)) return 0;
    double in_reach = search->plan.hard_us != NO_DEADLINE ? 10.0 * (double)search->plan.hard_us
                      : search->limits->nodes != NO_LIMIT ? (double)search->limits->nodes
                                                          : 16.0 * (double)worker->meter.nodes;
    return prover_expected_work(worker, &search->root) < in_reach * T[14] / 100
               ? (double)depth_nodes * T[15] / 100
               : 0;
}

static void solve_to_the_end(Worker *worker) {
    while (!root_is_solved(worker) && !worker->meter.stopped) {
        solve_for(worker, fmin(fmax(1 << 20, (double)worker->meter.nodes), 1 << 26));
        announce(worker, false);
    }
}

// `solved_at` is the count of nodes at which the root was solved, or 0.
static bool is_worth_deepening(Worker *worker, uint64_t solved_at) {
    Search *search = worker->search;
    if (worker->index != 0) return true;
    bool all_exact = true;
    for (int i = 0; i < search->line_count; i++) all_exact &= score_is_mate(search->lines[i].score);
    if (all_exact) return false;
    bool is_timed = search->plan.soft_us != NO_DEADLINE;
    // A lost game is worth the usual time, to find the defence that is hardest to beat.
    bool is_defending = is_timed && worker->root[0].proven == OUTCOME_LOSS;
    if (solved_at && !is_defending && !has_depth_limit(search->limits) &&
        worker->meter.nodes - solved_at > (is_timed ? NODES_BEFORE_SOLVING : NODES_FOR_DISTANCES))
        return false;
    bool is_forced = worker->root_count == 1 && search->plan.saves_time;
    return !is_timed || (search_charged_us(search) < search->plan.soft_us && !is_forced) || search->pondering;
}

// Helpers only fill the tables. Half of them run a depth ahead, so that the threads drift apart.
void deepening_run(Worker *worker) {
    const Limits *limits = worker->search->limits;
    uint64_t solved_at = 0;
    for (int depth = 1, last = last_depth(worker->search); depth <= last; depth++) {
        uint64_t start = worker->meter.nodes;
        int finished = search_depth(worker, depth == 1 ? 1 : min_int(depth + worker->index % 2, last));
        if (worker->meter.stopped) {
            if (finished > 0) keep_partial_depth(worker);
            return;
        }
        announce(worker, true);
        if (limits->solve && root_is_solved(worker)) return;
        if (!solved_at && root_is_solved(worker)) solved_at = worker->meter.nodes;
        if ((!limits->solve && !is_worth_deepening(worker, solved_at)) || worker_poll(worker)) return;
        if (limits->solve && !has_depth_limit(limits) &&
            (worker->meter.nodes >= NODES_BEFORE_SOLVING || depth == last)) {
            solve_to_the_end(worker);
            return;
        }
        double budget = solver_budget(worker, worker->meter.nodes - start);
        if (budget > 0 && solve_for(worker, budget)) publish_lines(worker, false);
        if (worker->meter.stopped) return;
    }
}
