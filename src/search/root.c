#include "search/root.h"

#include <string.h>

static bool list_has(const MoveList *list, Move move) {
    for (int i = 0; i < list->count; i++)
        if (list->moves[i] == move) return true;
    return false;
}

static bool keys_have(const uint64_t *keys, int count, uint64_t key) {
    for (int i = 0; i < count; i++)
        if (keys[i] == key) return true;
    return false;
}

static void add_line(Worker *worker, Move move) {
    Line *line = &worker->lines[worker->line_count++];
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
    worker->line_count = 0;
    for (int i = 0; i < legal.count; i++) {
        if (chosen->count && !list_has(chosen, legal.moves[i])) continue;
        Position next = position_after(variant, &search->root, legal.moves[i]);
        uint64_t key = variant->ops->folded_key(variant->rules, &next);
        if (search->settings->multi_pv == 1 && keys_have(keys, worker->line_count, key)) continue;
        keys[worker->line_count] = key;
        add_line(worker, legal.moves[i]);
    }
}

int root_lines_wanted(const Worker *worker) {
    return min_int(worker->search->settings->multi_pv, worker->line_count);
}

void root_promote(Line *lines, int index) {
    int place = index;
    while (place > 0 && lines[place - 1].score < lines[index].score) place--;
    if (place == index) return;
    Line line = lines[index];
    memmove(&lines[place + 1], &lines[place], (size_t)(index - place) * sizeof line);
    lines[place] = line;
}
