#include "search/root_moves.h"

#include <assert.h>

static bool keys_have(const uint64_t *keys, int count, uint64_t key) {
    for (int i = 0; i < count; i++)
        if (keys[i] == key) return true;
    return false;
}

static void add_line(Worker *worker, Move move, Outcome proven, bool is_mirror) {
    worker->root[worker->root_count].proven = proven;
    worker->root[worker->root_count].is_mirror = is_mirror;
    worker->root[worker->root_count].cannot_win = worker->root[worker->root_count].is_side_line = false;
    Line *line = &worker->root[worker->root_count++].line;
    line->score = -SCORE_INFINITE;
    line->depth = line->selective_depth = 0;
    line->length = 1;
    line->moves[0] = move;
}

void root_prepare(Worker *worker) {
    const Search *search = worker->search;
    const Variant *variant = search->variant;
    MoveList legal;
    position_moves(variant, &search->root, &legal);
    const MoveList *chosen = &search->limits->search_moves;
    uint64_t keys[MAX_MOVES];
    worker->root_count = 0;
    worker->cannot_win = false;
    for (int i = 0; i < legal.count; i++) {
        if (chosen->count && !move_list_has(chosen, legal.moves[i])) continue;
        Position next = position_after(variant, &search->root, legal.moves[i]);
        uint64_t key = variant->ops->canonical_key(variant->rules, &next);
        bool is_mirror = keys_have(keys, worker->root_count, key);
        if (is_mirror && search->settings->multi_pv == 1) continue;
        keys[worker->root_count] = key;
        add_line(worker, legal.moves[i],
                 search->book ? outcome_reversed(book_outcome(search->book, &next)) : OUTCOME_UNKNOWN,
                 is_mirror);
    }
    assert(worker->root_count > 0);
    worker->is_solved_by_book = root_is_solved(worker);
    worker->solver.book = search->book;
}

int root_lines_wanted(const Worker *worker) {
    assert(worker->search->settings->multi_pv >= 1);
    return min_int(worker->search->settings->multi_pv, worker->root_count);
}

int root_count_proven(const Worker *worker, Outcome outcome) {
    int count = 0;
    for (int i = 0; i < worker->root_count; i++) count += worker->root[i].proven == outcome;
    return count;
}

bool root_is_solved(const Worker *worker) {
    return root_count_proven(worker, OUTCOME_WIN) >= root_lines_wanted(worker) ||
           root_count_proven(worker, OUTCOME_UNKNOWN) == 0 ||
           (worker->cannot_win &&
            root_count_proven(worker, OUTCOME_WIN) + root_count_proven(worker, OUTCOME_DRAW) >=
                root_lines_wanted(worker));
}
