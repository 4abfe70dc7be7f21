// /api/game: positions and legal moves. Names, moves and FENs hold nothing that JSON needs escaped.
#include <ctype.h>
#include <string.h>

#include "board/api.h"
#include "board/overlays.h"
#include "common/escape.h"
#include "pgn/pgn.h"
#include "textbook/heuristic.h"

static bool is_alias(int heuristic) {
    for (int earlier = 0; earlier < heuristic; earlier++)
        if (heuristic_named(earlier) == heuristic_named(heuristic)) return true;
    return false;
}

static void add_variant(Text *json, const Variant *variant) {
    text_format(json, "{\"name\":\"%s\",\"family\":\"%s\",\"width\":%d,\"height\":%d,\"letter\":\"%c\"",
                variant->name, variant->family, variant->width, variant->height, variant->letter);
    text_format(json, ",\"pieces\":%d,\"hasOrigin\":%s", pieces_a_side(variant),
                variant->ops->has_origin ? "true" : "false");
    text_format(json, ",\"start\":\"%s\",\"rules\":", variant->start_fen);
    escape_json(json, variant->summary);
    text_add(json, ",\"heuristics\":[");
    Error ignored;
    for (int i = 0; heuristic_name(i); i++)
        if (!is_alias(i) && heuristic_check(heuristic_named(i), variant, &ignored))
            text_format(json, "%s\"%s\"", i ? "," : "", heuristic_name(i));
    text_add(json, "]}");
}

// A move's steps are the squares and the pieces that its text names, which a player picks in that order.
static void add_move(Text *json, const Game *game, Move move) {
    char text[MOVE_TEXT_SIZE];
    move_format(game->variant, &game->current, move, NOTATION_PLAIN, text);
    text_format(json, "{\"text\":\"%s\",\"steps\":[", text);
    for (const char *step = text; *step; step++) {
        if (!isalpha((unsigned char)*step)) continue;
        text_format(json, "%s\"%.*s\"", step > text ? "," : "", 1 + (int)strspn(step + 1, "0123456789"),
                    step);
    }
    text_add(json, "]}");
}

// `next` is the move that was played from here, or MOVE_NONE.
static void add_position(Text *json, const Game *game, Move next) {
    char fen[FEN_SIZE];
    game_fen(game, fen);
    Diagram diagram = position_diagram(game->variant, &game->current);
    text_format(json, "{\"fen\":\"%s\",\"cells\":\"%.*s\",\"pocket\":\"%s\",\"side\":%d,\"result\":\"%s\"",
                fen, diagram.width * diagram.height, diagram.cells, diagram.pocket, diagram.side,
                pgn_result_text(pgn_result_by_rules(game)));
    text_add(json, ",\"number\":\"");
    pgn_add_move_number(json, game, game->ply_count);
    text_add(json, "\"");
    if (diagram.origin != NO_CELL) {
        char origin[MOVE_TEXT_SIZE];
        square_write(origin, diagram.origin % diagram.width, diagram.origin / diagram.width);
        text_format(json, ",\"origin\":\"%s\"", origin);
    }
    if (next != MOVE_NONE) {
        text_add(json, ",\"next\":");
        add_move(json, game, next);
    }
    text_add(json, "}");
}

static void add_positions(Text *json, const Game *game) {
    Game replay = *game;
    Error ignored;
    game_undo(&replay, replay.ply_count, &ignored);
    for (int ply = 0; ply < game->ply_count; ply++) {
        add_position(json, &replay, game->moves[ply]);
        text_add(json, ",");
        game_push(&replay, game->moves[ply]);
    }
    add_position(json, &replay, MOVE_NONE);
}

static void add_legal_moves(Text *json, const Game *game) {
    MoveList legal;
    position_moves(game->variant, &game->current, &legal);
    for (int i = 0; i < legal.count; i++) {
        if (i) text_add(json, ",");
        add_move(json, game, legal.moves[i]);
    }
}

bool api_game(Call *call, Error *error) {
    Game game;
    if (!call_game(call, &game, error)) return false;
    int ply = game.ply_count;
    if (!call_number(call, "ply", 0, game.ply_count, &ply, error)) return false;
    Text *json = &call->reply;
    text_add(json, "{\"variant\":");
    add_variant(json, game.variant);
    text_add(json, ",\"positions\":[");
    add_positions(json, &game);
    game_undo(&game, game.ply_count - ply, error);
    text_format(json, "],\"ply\":%d,\"legal\":[", ply);
    add_legal_moves(json, &game);
    char map[MAX_SQUARES + 1];
    text_format(json, "],\"territory\":\"%s\"", territory_map(game.variant, &game.current, map) ? map : "");
    text_format(json, ",\"closed\":\"%s\"", closed_map(game.variant, &game.current, map) ? map : "");
    text_format(json, ",\"winningLine\":\"%s\"}\n",
                winning_line_map(game.variant, &game.current, map) ? map : "");
    return true;
}
