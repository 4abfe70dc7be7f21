#include "protocol/position.h"

#include <string.h>

bool read_move(const Game *game, Word word, Move *move, Error *error) {
    char text[2 * MOVE_TEXT_SIZE];
    if (!word_copy(word, text, sizeof text)) return fail(error, "%s is not a move", word_quote(word).text);
    return move_parse(game->variant, &game->current, text, move, error);
}

static bool play_moves(Game *game, const char *moves, Error *error) {
    for (Word word; (word = word_next(&moves)).length;) {
        Move move = MOVE_NONE;
        if (!read_move(game, word, &move, error)) return false;
        game_push(game, move);
    }
    return true;
}

// `origin` is `startpos`, or `fen` and a FEN.
static bool start_game(Game *game, Word origin, Error *error) {
    char words[2 * FEN_SIZE];
    bool fits = word_copy(origin, words, sizeof words);
    const char *rest = words;
    Word kind = word_next(&rest);
    if (word_is(kind, "startpos"))
        return expect_no_more(rest, error) && game_start(game, game->variant, NULL, error);
    if (!word_is(kind, "fen")) return fail(error, "expected startpos or fen, not %s", word_quote(kind).text);
    if (!*rest) return fail(error, "a FEN must follow 'fen'");
    if (!fits) return fail(error, "the FEN is too long: %s", word_quote(word_of(rest + 1)).text);
    return game_start(game, game->variant, rest + 1, error);
}

// Clients send the whole game again for every move. Where `arguments` only adds moves to the command that
// set the current game, these are the added moves; otherwise NULL.
static const char *added_moves(const Session *session, const char *arguments) {
    const Text *known = &session->position_words;
    if (!known->length || strncmp(arguments, known->data, known->length) != 0) return NULL;
    const char *rest = arguments + known->length;
    return *rest == ' ' || !*rest ? rest : NULL;
}

bool run_position(Session *session, const char *arguments, Error *error) {
    Game game = *engine_game(session->engine);
    bool has_moves = true;
    const char *moves = added_moves(session, arguments);
    if (!moves) {
        moves = arguments;
        if (!start_game(&game, word_until(&moves, "moves", &has_moves), error)) return false;
    }
    if (!play_moves(&game, moves, error)) return false;

    *engine_game(session->engine) = game;
    session->position_lost = false;
    text_clear(&session->position_words);
    if (has_moves) text_add(&session->position_words, arguments);
    return true;
}

void lose_position(Session *session) {
    session->position_lost = true;
}

bool run_move(Session *session, const char *arguments, Error *error) {
    Game *game = session_game(session, error);
    if (!game) return false;
    Game next = *game;
    if (!play_moves(&next, arguments, error)) return false;
    if (next.ply_count == game->ply_count) return fail(error, "a move must follow");
    *game = next;
    text_clear(&session->position_words);
    return true;
}

bool run_undo(Session *session, const char *arguments, Error *error) {
    Game *game = session_game(session, error);
    if (!game) return false;
    Word count = word_next(&arguments);
    int64_t plies = 1;
    if (count.length && (!word_to_int(count, &plies) || plies < 0 || plies > MAX_GAME_PLIES))
        return fail(error, "expected a number from 0 to %d, not %s", game->ply_count, word_quote(count).text);
    if (!expect_no_more(arguments, error) || !game_undo(game, (int)plies, error)) return false;
    text_clear(&session->position_words);
    return true;
}
