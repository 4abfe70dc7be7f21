// Principal variation search below the root. Scores are fail-soft.
#include "search/kernel/kernel.h"

// Nearer the leaves, a probe of a large table costs more than it saves.
enum { TABLE_DEPTH = 3 };

// A move in the low half and its rank in the high half, so that a plain comparison orders them.
typedef int32_t RankedMove;

ALWAYS_INLINE RankedMove ranked_move(Move move, int rank) {
    return rank * 65536 + move;
}

// Takes the best of the `count` moves out of the list, which then has one fewer.
ALWAYS_INLINE Move take_best(RankedMove *moves, int count) {
    int best = 0;
    RankedMove highest = moves[0];
    for (int i = 1; i < count; i++) {
        best = moves[i] > highest ? i : best;
        highest = moves[i] > highest ? moves[i] : highest;
    }
    moves[best] = moves[count - 1];
    return (Move)highest;
}

ALWAYS_INLINE int16_t *history_of(Worker *worker, const State *state, Move move) {
    return &worker->history[state_side(state)][move % HISTORY_SIZE];
}

// Moves `*history` towards ±HISTORY_MAX, by less the nearer it is.
ALWAYS_INLINE void history_update(int16_t *history, int bonus) {
    *history = (int16_t)(*history + bonus - *history * abs(bonus) / HISTORY_MAX);
}

ALWAYS_INLINE void extend_variation(Worker *worker, int ply, Move move) {
    Variation *line = &worker->variations[ply];
    const Variation *rest = line + 1;
    line->moves[0] = move;
    memcpy(line->moves + 1, rest->moves, (size_t)rest->length * sizeof(Move));
    line->length = rest->length + 1;
}

ALWAYS_INLINE int score_leaf(const Rules *rules, const State *state, int ply) {
    Outcome outcome = state_outcome(rules, state);
    if (UNLIKELY(outcome != OUTCOME_UNKNOWN)) return score_of_end(outcome, ply);
    return score_of_estimate(state_evaluate(rules, state));
}

// One ply above the leaves, ranking a move costs as much as scoring it. Only the killer goes first.
ALWAYS_INLINE int search_frontier(Worker *worker, const State *state, int ply, int beta) {
    const Rules *rules = worker->rules;
    Move moves[STATE_MAX_MOVES];
    int count = state_moves(rules, state, moves);
    if (UNLIKELY(count == 0)) return score_of_end(state_outcome(rules, state), ply);
    int killer = 0;
    for (int i = 1; i < count; i++) killer = moves[i] == worker->killers[ply] ? i : killer;
    Move first = moves[killer];
    moves[killer] = moves[0];
    moves[0] = first;

    RankedMove best = ranked_move(0, -SCORE_INFINITE);
    int tried = 0;
    do {
        State next = state_after(rules, state, moves[tried]);
        best = max_int(best, ranked_move(moves[tried], -score_leaf(rules, &next, ply + 1)));
    } while (++tried < count && best < ranked_move(0, beta));
    worker->meter.nodes += (uint64_t)tried;
    worker->killers[ply] = worker->variations[ply].moves[0] = (Move)best;
    worker->variations[ply].length = 1;
    return (best - (Move)best) / 65536;
}

static int search_interior(Worker *worker, const State *state, int depth, int ply, int alpha, int beta);

ALWAYS_INLINE int search(Worker *worker, const State *state, int depth, int ply, int alpha, int beta) {
    worker->meter.nodes++;
    worker->variations[ply].length = 0;
    return depth == 1 ? search_frontier(worker, state, ply, beta)
                      : search_interior(worker, state, depth, ply, alpha, beta);
}

ALWAYS_INLINE int rank_moves(Worker *worker, const State *state, Move hint, RankedMove *ranked) {
    Move moves[STATE_MAX_MOVES];
    int count = state_moves(worker->rules, state, moves);
    for (int i = 0; i < count; i++) {
        int rank =
            state_move_rank(worker->rules, state, moves[i]) + *history_of(worker, state, moves[i]) / 64;
        ranked[i] = ranked_move(moves[i], moves[i] == hint ? INT16_MAX : rank);
    }
    return count;
}

// A proven score holds at any depth.
ALWAYS_INLINE bool entry_settles(Transposition entry, int depth, int beta) {
    if (entry.score >= beta)
        return entry.bound & BOUND_LOWER && (entry.depth >= depth || entry.score >= SCORE_PROVEN);
    return entry.bound & BOUND_UPPER && (entry.depth >= depth || entry.score <= -SCORE_PROVEN);
}

static int search_interior(Worker *worker, const State *state, int depth, int ply, int alpha, int beta) {
    const Rules *rules = worker->rules;
    if (worker_should_stop(worker)) return 0;

    // 1. Nothing here can beat a shorter win that is already known.
    if (alpha >= SCORE_MATE - ply) return alpha;
    if (beta <= -SCORE_MATE + ply) return beta;

    // 2. The table. A node on the principal variation goes on, so that its line is whole.
    uint64_t key = 0;
    Transposition entry = {.move = MOVE_NONE};
    if (depth >= TABLE_DEPTH) {
        key = state_folded_key(rules, state);
        if (transposition_find(worker->table, key, ply, &entry) && beta - alpha == 1 &&
            entry_settles(entry, depth, beta))
            return entry.score;
    }

    // 3. The moves, best first. All but the first are only asked whether they beat the best so far.
    RankedMove moves[STATE_MAX_MOVES];
    int count = rank_moves(worker, state, entry.move, moves);
    if (count == 0) return score_of_end(state_outcome(rules, state), ply);
    Transposition best = {.move = entry.move, .score = -SCORE_INFINITE, .depth = depth, .bound = BOUND_UPPER};
    Move tried[STATE_MAX_MOVES];
    for (int i = 0; i < count; i++) {
        Move move = tried[i] = take_best(moves, count - i);
        State next = state_after(rules, state, move);
        if (depth > TABLE_DEPTH) table_prefetch(worker->table, state_key(&next));
        bool scouting = i > 0 && depth > 2;
        int score = -search(worker, &next, depth - 1, ply + 1, scouting ? -alpha - 1 : -beta, -alpha);
        if (UNLIKELY(scouting && score > alpha && score < beta))
            score = -search_interior(worker, &next, depth - 1, ply + 1, -beta, -alpha);
        if (worker->meter.stopped) return 0;
        best.score = max_int(best.score, score);
        if (score <= alpha) continue;
        best.move = move;
        if (score >= beta) {
            best.bound = BOUND_LOWER;
            int bonus = min_int(16 * depth * depth, HISTORY_MAX / 4);
            history_update(history_of(worker, state, move), bonus);
            for (int j = 0; j < i; j++) history_update(history_of(worker, state, tried[j]), -bonus);
            break;
        }
        best.bound = BOUND_EXACT;
        alpha = score;
        extend_variation(worker, ply, move);
    }

    if (depth >= TABLE_DEPTH && (depth + 2 >= entry.depth || best.bound == BOUND_EXACT))
        worker->table_additions += transposition_put(worker->table, worker->age, key, ply, best);
    return best.score;
}

int GAME_SYMBOL(alphabeta)(Worker *worker, const Position *position, int depth, int alpha, int beta) {
    State state = state_of(position);
    if (depth > 0) return search(worker, &state, depth, 1, alpha, beta);
    worker->meter.nodes++;
    worker->variations[1].length = 0;
    return score_leaf(worker->rules, &state, 1);
}
