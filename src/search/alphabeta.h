// Alpha-beta below the root: a fail-soft negamax principal variation search (PVS), with a transposition
// table, mate distance pruning, late move reductions (LMR), a killer move at frontier nodes, a quiescence
// search, and a triangular PV table. engine/instance.c compiles it for each game.
//
// Chess Programming Wiki: "Principal Variation Search", "Mate Distance Pruning", "Late Move Reductions",
// "Killer Heuristic", "Quiescence Search" and "Triangular PV-Table".
#pragma once

#include "search/move_ordering.h"

// The least depth at which the table is used. Nearer the leaves, a probe costs more than it saves.
enum { TT_DEPTH = GAME_REDUCES ? 2 : 3 };

// The same for the book, whose keys take longer to compute.
enum { BOOK_DEPTH = 3 };

// A bound does not replace an entry of the same position that is deeper by more than this.
enum { TT_REPLACE_MARGIN = 2 };

// A reduction, in LMR_PLY parts of a ply: for any move, for each unit of lateness, and for each point that
// the move's static score lies below the best move's and below alpha.
enum { LMR_PLY = 1024, LMR_BASE = 300, LMR_LATE = 50, LMR_BELOW_BEST = 12, LMR_BELOW_ALPHA = 22 };

enum { QUIESCENCE_PLIES = 6 };

// The PV at `ply` becomes `move`, followed by the PV of the ply below.
ALWAYS_INLINE void update_pv(Worker *worker, int ply, Move move) {
    assert(ply + 1 < MAX_PLY);
    Pv *line = &worker->pv_table[ply];
    const Pv *rest = line + 1;
    line->moves[0] = move;
    memcpy(line->moves + 1, rest->moves, (size_t)rest->length * sizeof(Move));
    line->length = rest->length + 1;
}

ALWAYS_INLINE int score_leaf(const Rules *rules, const State *state, int ply) {
    Outcome outcome = state_outcome(rules, state);
    if (UNLIKELY(outcome != OUTCOME_UNKNOWN)) return score_of_end(outcome, ply);
    return score_of_estimate(state_evaluate(rules, state));
}

// Makes a mate score from state_score_moves count from the root, for a move made at `ply`.
ALWAYS_INLINE int score_from_root(int score, int ply) {
    return UNLIKELY(score_is_mate(score)) ? score_of_end(score > 0 ? OUTCOME_WIN : OUTCOME_LOSS, ply + 1)
                                          : score;
}

// A forward-pruned move may save the game, so a loss under forward pruning becomes a very low estimate.
ALWAYS_INLINE int unprove_loss(const Worker *worker, int score) {
    return prunes_forward(worker) && score <= -SCORE_PROVEN ? score + SCORE_MATE - SCORE_ESTIMATE_MAX : score;
}

// At the horizon and past it, the side to move stands pat or captures.
static int quiescence(Worker *worker, const State *state, int depth, int ply, int alpha, int beta) {
    assert(depth <= 0 && alpha < beta);
    const Rules *rules = worker->rules;
    int best = score_leaf(rules, state, ply);
    if (best >= beta || depth == -QUIESCENCE_PLIES || ply == MAX_PLY - 1 ||
        state_outcome(rules, state) != OUTCOME_UNKNOWN)
        return best;
    Move moves[STATE_MAX_MOVES];
    ScoredMove order[STATE_MAX_MOVES];
    int count = state_captures(rules, state, moves);
    for (int i = 0; i < count; i++)
        order[i] = scored_move(moves[i], state_ordering_score(rules, state, moves[i]));
    for (; count > 0 && best < beta; count--) {
        Move move = (Move)pick_best(order, count);
        State next = state_after(rules, state, move);
        worker->counter.nodes++;
        worker->pv_table[ply + 1].length = 0;
        alpha = max_int(alpha, best);
        int score = -quiescence(worker, &next, depth - 1, ply + 1, -beta, -alpha);
        best = max_int(best, score);
        if (score > alpha && score < beta) update_pv(worker, ply, move);
    }
    return best;
}

// A frontier node, one ply above the leaves. Ordering a move would cost as much as evaluating it, so the
// killer move goes first and the rest follow as generated, evaluated in batches.
ALWAYS_INLINE int search_frontier(Worker *worker, const State *state, int ply, int beta) {
    const Rules *rules = worker->rules;
    Move moves[STATE_MAX_MOVES];
    int count = generate_moves(worker, state, 1, moves);
    if (UNLIKELY(count == 0)) return score_of_end(state_outcome(rules, state), ply);
    int killer = 0;
    for (int i = 1; i < count; i++) killer = moves[i] == worker->killers[ply] ? i : killer;
    Move first = moves[killer];
    moves[killer] = moves[0];
    moves[0] = first;

    int scores[STATE_MAX_MOVES], tried = state_score_moves(rules, state, moves, count, beta, scores);
    ScoredMove best = scored_move(0, -SCORE_INFINITE);
    for (int i = 0; i < tried; i++) best = max_int(best, scored_move(moves[i], scores[i]));
    worker->counter.nodes += (uint64_t)tried;
    worker->killers[ply] = worker->pv_table[ply].moves[0] = (Move)best;
    worker->pv_table[ply].length = 1;
    return unprove_loss(worker, score_from_root(score_of(best), ply));
}

static int search_interior(Worker *worker, const State *state, int depth, int ply, int alpha, int beta);

// The caller counts the node.
ALWAYS_INLINE int search(Worker *worker, const State *state, int depth, int ply, int alpha, int beta) {
    worker->pv_table[ply].length = 0;
    if (GAME_HAS_CAPTURES && depth == 0) return quiescence(worker, state, 0, ply, alpha, beta);
    return depth == 1 && !GAME_HAS_CAPTURES ? search_frontier(worker, state, ply, beta)
                                            : search_interior(worker, state, depth, ply, alpha, beta);
}

// Twice the binary logarithm, rounded down.
ALWAYS_INLINE int twice_log2(int number) {
    return 31 - __builtin_clz((unsigned)(number * number));
}

// The plies to take off the search of a move that comes after `index` others.
ALWAYS_INLINE int late_move_reduction(int index, int depth, int static_score, int best_score, int alpha) {
    if (static_score == TT_MOVE_SCORE) return 0;
    return (LMR_BASE + LMR_LATE * twice_log2(index + 1) * twice_log2(depth) +
            LMR_BELOW_BEST * (best_score - static_score) +
            LMR_BELOW_ALPHA * max_int(min_int(alpha, SCORE_ESTIMATE_MAX) - static_score, 0)) /
           LMR_PLY;
}

// Whether an entry answers a null-window search. A proven score holds at any depth.
ALWAYS_INLINE bool is_tt_cutoff(TtEntry entry, int depth, int beta) {
    if (entry.score >= beta)
        return entry.bound & BOUND_LOWER && (entry.depth >= depth || entry.score >= SCORE_PROVEN);
    return entry.bound & BOUND_UPPER && (entry.depth >= depth || entry.score <= -SCORE_PROVEN);
}

NEVER_INLINE bool is_book_loss(const Worker *worker, const State *state) {
    Position position = position_of(state);
    return book_has_loss(worker->book, &position);
}

static int search_interior(Worker *worker, const State *state, int depth, int ply, int alpha, int beta) {
    assert(depth >= 1 && ply >= 1 && ply + depth <= MAX_DEPTH && alpha < beta);
    const Rules *rules = worker->rules;
    bool is_pv_node = beta - alpha > 1;
    if (counter_should_stop(&worker->counter)) return 0;

    // Mate distance pruning: nothing here can beat a shorter win that is already known.
    if (alpha >= SCORE_MATE - ply) return alpha;
    if (beta <= -SCORE_MATE + ply) return beta;

    // Transposition table probe. A PV node takes no cutoff, so that its line is whole.
    uint64_t key = 0;
    TtEntry entry = {.move = MOVE_NONE};
    if (depth >= TT_DEPTH) {
        key = state_canonical_key(rules, state);
        // A full-width search must not trust what a selective one stored, so it has keys of its own.
        if (GAME_IS_SELECTIVE && worker->full_width) key = ~key;
        if (tt_probe(worker->table, key, ply, &entry) && !is_pv_node && is_tt_cutoff(entry, depth, beta))
            return entry.score;
    }

    if (UNLIKELY(worker->book) && depth >= BOOK_DEPTH && is_book_loss(worker, state)) return -SCORE_PROVEN;

    MovePicker picker;
    picker_init(&picker, worker, state, depth, entry.move);
    if (picker.count == 0) return score_of_end(state_outcome(rules, state), ply);
    TtEntry best = {.move = entry.move, .score = -SCORE_INFINITE, .depth = depth, .bound = BOUND_UPPER};
    Move tried[STATE_MAX_MOVES];
    for (int i = 0; i < picker.count; i++) {
        ScoredMove picked = pick_best(picker.order, picker.count - i);
        Move move = tried[i] = picker.moves[(Move)picked];
        State next = state_after(rules, state, move);
        if (depth > TT_DEPTH) table_prefetch(worker->table, state_key(&next));
        if (reduces(worker))
            worker->ordering_nodes--; // The picker counted this child, which is now searched after all.
        else
            worker->counter.nodes++;

        // Late move reductions. A move that is reduced to the horizon keeps its static score. That never
        // makes a false proof: a shallow score is an estimate, or true.
        int reduction = reduces(worker) && (i > 0 || !is_pv_node)
                            ? late_move_reduction(i, depth, score_of(picked), picker.best_score, alpha)
                            : 0;
        int score = SCORE_INFINITE;
        if (reduction > 0)
            score = reduction < depth - 1
                        ? -search(worker, &next, depth - 1 - reduction, ply + 1, -alpha - 1, -alpha)
                        : score_from_root(picker.static_scores[(Move)picked], ply);

        // Principal variation search: a null window for all but the first move, and a re-search where that
        // fails high. A frontier node ignores alpha, so it has nothing to gain from one.
        if (score > alpha) {
            bool has_null_window = i > 0 && depth > 2;
            score = -search(worker, &next, depth - 1, ply + 1, has_null_window ? -alpha - 1 : -beta, -alpha);
            if (UNLIKELY(has_null_window && score > alpha && score < beta))
                score = -search_interior(worker, &next, depth - 1, ply + 1, -beta, -alpha);
        }
        if (worker->counter.stopped) return 0;
        score = unprove_loss(worker, score);
        best.score = max_int(best.score, score);
        if (score <= alpha) continue;
        best.move = move;

        // Beta cutoff.
        if (score >= beta) {
            best.bound = BOUND_LOWER;
            history_update(worker, state, tried, i + 1, depth);
            break;
        }
        best.bound = BOUND_EXACT;
        alpha = score;
        update_pv(worker, ply, move);
    }

    // Transposition table store.
    if (depth >= TT_DEPTH && (depth + TT_REPLACE_MARGIN >= entry.depth || best.bound == BOUND_EXACT))
        worker->table_additions += tt_store(worker->table, worker->age, key, ply, best);
    return best.score;
}

// The entry from root_search. Its contract is in search/instance.h.
static int search_below_root(Worker *worker, const Position *position, int depth, int alpha, int beta) {
    State state = state_of(position);
    worker->counter.nodes++;
    if (depth > 0 || GAME_HAS_CAPTURES) return search(worker, &state, depth, 1, alpha, beta);
    worker->pv_table[1].length = 0;
    return score_leaf(worker->rules, &state, 1);
}
