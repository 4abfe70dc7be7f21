#include "prove/task/path.h"

#include <assert.h>
#include <string.h>

#include "core/book.h"

void path_push(Path *path, const Variant *variant, Move move) {
    assert(path->length < MAX_SQUARES);
    path->moves[path->length++] = move;
    path->end = position_after(variant, &path->end, move);
}

bool path_parse(Path *path, const Variant *variant, const Position *root, Word text, Error *error) {
    path->length = 0;
    path->end = *root;
    if (word_is(text, "-")) return true;
    for (const char *cursor = text.start, *end = cursor + text.length; cursor < end; cursor++) {
        Word word = {cursor, 0};
        for (; cursor < end && *cursor != ',' && *cursor != ' '; cursor++) word.length++;
        if (!word.length) continue;
        char spelling[MOVE_TEXT_SIZE];
        Move move;
        if (!word_copy(word, spelling, sizeof spelling))
            return fail(error, "%s is not a move", word_quote(word).text);
        if (!move_parse(variant, &path->end, spelling, &move, error)) return false;
        path_push(path, variant, move);
    }
    return true;
}

void path_format(const Path *path, const Variant *variant, const Position *root, Text *text) {
    if (path->length == 0) text_add(text, "-");
    Position position = *root;
    for (int i = 0; i < path->length; i++) {
        char spelling[MOVE_TEXT_SIZE];
        move_format(variant, &position, path->moves[i], NOTATION_SHORT, spelling);
        text_format(text, "%s%s", i ? "," : "", spelling);
        position = position_after(variant, &position, path->moves[i]);
    }
}

void moves_distinct(const Variant *variant, const Position *position, MoveList *moves, uint64_t *keys) {
    MoveList legal;
    uint64_t own_keys[MAX_MOVES];
    if (!keys) keys = own_keys;
    position_moves(variant, position, &legal);
    moves->count = 0;
    for (int i = 0; i < legal.count; i++) {
        Position next = position_after(variant, position, legal.moves[i]);
        keys[moves->count] = book_key(variant, &next);
        int first = 0;
        while (keys[first] != keys[moves->count]) first++;
        if (first == moves->count) moves->moves[moves->count++] = legal.moves[i];
    }
}

void short_fen(const Variant *variant, const Position *position, char fen[FEN_SIZE]) {
    position_format(variant, position, fen);
    fen[strcspn(fen, " ") + strlen(" w")] = '\0';
}
