#include "search/textbook.h"

#include <string.h>

#include "base/random.h"
#include "search/heuristic.h"

Textbook textbook_open(const Variant *variant, const Settings *settings, Algorithm algorithm,
                       const Position *root, Table *table, int age) {
    return (Textbook){.variant = variant,
                      .settings = settings,
                      .root_side = position_side(variant, root),
                      .prunes = algorithm != ALGORITHM_MINIMAX,
                      .has_table = algorithm == ALGORITHM_ALPHABETA_TABLE,
                      .table = table,
                      .age = age};
}

int textbook_score(int value) {
    if (abs(value) >= VALUE_WIN) return value > 0 ? SCORE_PROVEN : -SCORE_PROVEN;
    return clamp_int(value, 1 - SCORE_PROVEN, SCORE_PROVEN - 1);
}

static int value_of_score(int score) {
    return score_is_decisive(score) ? score / SCORE_PROVEN * VALUE_WIN : score;
}

// A game's key may not say who is to move, but a value for the root player depends on it. The salt also keeps
// these entries from the main search, whose scores are for the side to move, and from every other search.
static uint64_t table_key(const Textbook *textbook, const Position *position, bool maximises) {
    return textbook->variant->ops->key(position) ^ mix64((uint64_t)textbook->age + 1 + maximises);
}

// A deeper entry would be a better guess, but no longer the value that minimax gives.
static bool recall(const Textbook *textbook, uint64_t key, int depth, Window window, int *value) {
    Transposition entry;
    if (!transposition_find(textbook->table, key, 0, &entry) || entry.depth != depth) return false;
    *value = value_of_score(entry.score);
    return entry.bound == BOUND_EXACT ||
           (entry.bound == BOUND_LOWER ? *value >= window.beta : *value <= window.alpha);
}

static void remember(Textbook *textbook, uint64_t key, int depth, Window window, int value) {
    int score = textbook_score(value);
    if (textbook->stopped || value_of_score(score) != value) return;
    Bound bound = value <= window.alpha ? BOUND_UPPER : value >= window.beta ? BOUND_LOWER : BOUND_EXACT;
    Transposition entry = {.move = MOVE_NONE, .score = score, .depth = depth, .bound = bound};
    textbook->additions += transposition_put(textbook->table, textbook->age, key, 0, entry);
    table_make_room(textbook->table, &textbook->additions);
}

static void show_cuts(const Textbook *textbook, const Position *position, const Move *moves, int count,
                      Window window) {
    for (int i = 0; i < count; i++) {
        Position next = position_after(textbook->variant, position, moves[i]);
        textbook->watcher->cut(textbook->context, moves[i], &next, window);
    }
}

static int best_of_children(Textbook *textbook, const Position *position, bool maximises, int depth,
                            Window window, BestPlay *play) {
    MoveList list;
    position_moves(textbook->variant, position, &list);
    int best = maximises ? -VALUE_INFINITE : VALUE_INFINITE, tried = 0;
    while (tried < list.count && window.alpha < window.beta && !textbook->stopped) {
        Move move = list.moves[tried++];
        Position next = position_after(textbook->variant, position, move);
        BestPlay rest;
        int value = textbook_value(textbook, move, &next, depth - 1, window, &rest);
        if (maximises ? value <= best : value >= best) continue;
        best = value;
        play->length = 1 + rest.length;
        play->moves[0] = move;
        if (rest.length) memcpy(play->moves + 1, rest.moves, (size_t)rest.length * sizeof(Move));
        if (textbook->prunes && maximises) window.alpha = max_int(window.alpha, best);
        if (textbook->prunes && !maximises) window.beta = min_int(window.beta, best);
    }
    if (textbook->watcher) show_cuts(textbook, position, list.moves + tried, list.count - tried, window);
    return best;
}

static Source find_value(Textbook *textbook, const Position *position, int depth, Window window,
                         BestPlay *play, int *value) {
    const Variant *variant = textbook->variant;
    Outcome outcome = position_outcome(variant, position);
    if (outcome == OUTCOME_UNKNOWN && depth == 0) {
        *value = heuristic_value(textbook->settings, variant, position, textbook->root_side);
        return SOURCE_HEURISTIC;
    }
    bool maximises = position_side(variant, position) == textbook->root_side;
    if (outcome != OUTCOME_UNKNOWN) {
        *value = outcome * (maximises ? VALUE_WIN : -VALUE_WIN);
        return SOURCE_END;
    }
    uint64_t key = textbook->has_table ? table_key(textbook, position, maximises) : 0;
    if (textbook->has_table && recall(textbook, key, depth, window, value)) return SOURCE_TABLE;
    textbook->stopped = textbook->must_stop(textbook);
    *value = best_of_children(textbook, position, maximises, depth, window, play);
    if (textbook->has_table) remember(textbook, key, depth, window, *value);
    return SOURCE_CHILDREN;
}

int textbook_value(Textbook *textbook, Move move, const Position *position, int depth, Window window,
                   BestPlay *play) {
    textbook->nodes++;
    play->length = 0;
    if (textbook->watcher) textbook->watcher->enter(textbook->context, move, position, window);
    int value;
    Source source = find_value(textbook, position, depth, window, play, &value);
    if (textbook->watcher) textbook->watcher->leave(textbook->context, value, source);
    return value;
}
