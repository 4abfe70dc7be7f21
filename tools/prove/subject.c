#include "prove/subject.h"

#include <string.h>

#include "engine/book.h"

// Those that the checker knows.
static bool is_isolation(const Variant *variant) {
    static const char *const families[] = {"queen", "skid", "knight", "king", "udacity"};
    for (int i = 0; i < COUNT_OF(families); i++)
        if (strcmp(variant->family, families[i]) == 0) return true;
    return false;
}

static bool set_up(Subject *subject, const Flags *flags, Error *error) {
    if (!engine_set_variant(subject->engine, flags->variant, error)) return false;
    Game *game = engine_game(subject->engine);
    subject->variant = game->variant;
    if (!is_isolation(subject->variant))
        return fail(error, "%s is not a game of Isolation; the engine's `go solve` takes it",
                    game->variant->name);
    if (!game_start(game, subject->variant, *flags->fen ? flags->fen : NULL, error)) return false;
    subject->root = game->current;
    return engine_set_hash(subject->engine, (int)flags->hash, error) &&
           engine_set_threads(subject->engine, (int)flags->threads, error);
}

bool subject_open(Subject *subject, const Flags *flags, Error *error) {
    *subject = (Subject){.engine = engine_create(error)};
    if (subject->engine && set_up(subject, flags, error)) return true;
    subject_close(subject);
    return false;
}

void subject_close(Subject *subject) {
    engine_destroy(subject->engine);
    subject->engine = NULL;
}

const Line *subject_search(const Subject *subject, const Position *position, const Limits *limits,
                           const Signals *signals) {
    Game *game = engine_game(subject->engine);
    game->start = game->current = *position;
    return engine_search(subject->engine, limits, signals ? signals : &(Signals){false, false}, (Reporter){0})
        .lines;
}

const Line *subject_advice(const Subject *subject, const Flags *flags, const Position *position,
                           const MoveList *among) {
    Limits limits = limits_none();
    limits.nodes = flags->think;
    limits.search_moves = *among;
    return subject_search(subject, position, &limits, NULL);
}

bool subject_expectation(const Subject *subject, const Flags *flags, bool *wins, Move *guess, Error *error) {
    *guess = MOVE_NONE;
    *wins = strcmp(flags->expect, "loss") != 0;
    if (*wins && *flags->expect && strcmp(flags->expect, "win") != 0)
        return fail(error, "--expect takes win or loss, not %s", word_quote(word_of(flags->expect)).text);
    if (*flags->guess && !*wins)
        return fail(error, "--guess names a winning move, so it cannot go with --expect loss");
    if (*flags->guess) return move_parse(subject->variant, &subject->root, flags->guess, guess, error);
    if (!*flags->expect) *wins = subject_advice(subject, flags, &subject->root, &(MoveList){0})->score > 0;
    return true;
}

void subject_distinct_moves(const Subject *subject, const Position *position, MoveList *moves) {
    MoveList legal;
    uint64_t keys[MAX_MOVES];
    position_moves(subject->variant, position, &legal);
    moves->count = 0;
    for (int i = 0; i < legal.count; i++) {
        Position next = position_after(subject->variant, position, legal.moves[i]);
        keys[moves->count] = book_key(subject->variant, &next);
        int first = 0;
        while (keys[first] != keys[moves->count]) first++;
        if (first == moves->count) moves->moves[moves->count++] = legal.moves[i];
    }
}

void subject_fen(const Subject *subject, const Position *position, char fen[FEN_SIZE]) {
    position_format(subject->variant, position, fen);
    fen[strcspn(fen, " ") + strlen(" w")] = '\0';
}
