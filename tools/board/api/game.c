// Positions and legal moves. Names, titles, moves and FENs hold nothing that JSON needs escaped.
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "board/api/call.h"
#include "board/api/form.h"
#include "common/escape.h"

static void add_games(Text *json) {
    const isolde_game *game;
    for (int i = 0; (game = isolde_game_at(i)); i++)
        text_format(json, "%s{\"name\":\"%s\",\"title\":\"%s\",\"usualSide\":%d}", i ? "," : "", game->name,
                    game->title, game->usual_side);
}

// This takes the position to the variant's start.
static void add_variant(Text *json, isolde_position *position) {
    const isolde_variant *variant = isolde_position_describe(position);
    text_format(json, "{\"name\":\"%s\",\"title\":\"%s\",\"game\":\"%s\",\"family\":\"%s\"", variant->name,
                variant->title, variant->game->name, variant->family);
    text_format(json, ",\"width\":%d,\"height\":%d,\"letter\":\"%c\",\"pieces\":%d,\"hasOrigin\":%s",
                variant->width, variant->height, variant->letter, variant->pieces,
                variant->has_origin ? "true" : "false");
    isolde_diagram start;
    isolde_position_set_fen(position, NULL, NULL);
    isolde_position_diagram(position, &start, NULL);
    text_format(json, ",\"start\":\"%s\",\"rules\":", start.cells);
    escape_json(json, isolde_position_rules(position));
    text_add(json, ",\"heuristics\":[");
    for (int i = 0; variant->heuristics[i]; i++)
        text_format(json, "%s\"%s\"", i ? "," : "", variant->heuristics[i]);
    text_add(json, "]}");
}

// A move's steps are the squares and the pieces that its text names, which a player picks in that order.
static void add_move(Text *json, Word move) {
    text_format(json, "{\"text\":\"%.*s\",\"steps\":[", (int)move.length, move.start);
    for (const char *step = move.start; step < move.start + move.length; step++) {
        if (!isalpha((unsigned char)*step)) continue;
        text_format(json, "%s\"%.*s\"", step > move.start ? "," : "", 1 + (int)strspn(step + 1, "0123456789"),
                    step);
    }
    text_add(json, "]}");
}

// `next` is the move that was played from here, or "".
static void add_position(Text *json, const isolde_position *position, const char *next) {
    static const char *const endings[] = {[ISOLDE_NOT_ENDED] = "",
                                          [ISOLDE_ENDED_NO_MOVE] = "noMove",
                                          [ISOLDE_ENDED_NO_PIECE] = "noPiece",
                                          [ISOLDE_ENDED_SHOVED_OFF] = "shovedOff",
                                          [ISOLDE_ENDED_NO_START] = "noStart",
                                          [ISOLDE_ENDED_LINE] = "line",
                                          [ISOLDE_ENDED_BOARD_FULL] = "boardFull",
                                          [ISOLDE_ENDED_NO_CAPTURE] = "noCapture"};
    char fen[BOARD_WORD_SIZE];
    isolde_diagram diagram;
    isolde_position_fen(position, fen, sizeof fen);
    isolde_position_diagram(position, &diagram, NULL);
    text_format(
        json,
        "{\"fen\":\"%s\",\"cells\":\"%s\",\"pocket\":\"%s\",\"side\":%d,\"origin\":%d,\"quietPlies\":%d", fen,
        diagram.cells, diagram.pocket, diagram.side, diagram.origin, diagram.quiet_plies);
    text_format(json, ",\"result\":\"%s\",\"ending\":\"%s\",\"number\":\"%d%s\"",
                result_text(isolde_position_result(position)), endings[isolde_position_ending(position)],
                diagram.move_number, diagram.side ? "..." : ".");
    if (*next) {
        text_add(json, ",\"next\":");
        add_move(json, word_of(next));
    }
    text_add(json, "}");
}

// What the page needs only of the position that it shows.
static void add_details(Text *json, const isolde_position *position) {
    static const char *const maps[] = {[ISOLDE_MAP_CLOSED] = "closed",
                                       [ISOLDE_MAP_TERRITORY] = "territory",
                                       [ISOLDE_MAP_WINNING_LINE] = "winningLine"};
    char text[BOARD_MOVES_SIZE];
    isolde_position_legal_moves(position, ISOLDE_NOTATION_PLAIN, text, sizeof text);
    text_format(json, "\"ply\":%d,\"legal\":[", isolde_position_plies(position));
    for (const char *cursor = text; *cursor;) {
        if (cursor > text) text_add(json, ",");
        add_move(json, word_next(&cursor));
    }
    text_add(json, "]");
    for (int map = 0; map < COUNT_OF(maps); map++) {
        isolde_position_map(position, map, text, sizeof text);
        text_format(json, ",\"%s\":\"%s\"", maps[map], text);
    }
}

// A position that was set up by clicks comes as the fields `cells`, `pocket`, `side` and `origin`.
static bool read_diagram(Call *call) {
    isolde_diagram diagram = {.origin = -1, .move_number = 1};
    snprintf(diagram.cells, sizeof diagram.cells, "%s", call_text(call, "cells"));
    if (!diagram.cells[0]) return true;
    snprintf(diagram.pocket, sizeof diagram.pocket, "%s", call_text(call, "pocket"));
    return call_number(call, "side", 0, 1, &diagram.side) &&
           call_number(call, "origin", -1, ISOLDE_MAX_SQUARES, &diagram.origin) &&
           call_check(call, isolde_position_set_diagram(call->position, &diagram, &call->cause));
}

bool api_game(Call *call) {
    if (!call_read_game(call) || !read_diagram(call)) return false;
    int plies = isolde_position_plies(call->position), shown = plies;
    isolde_position *replay;
    if (!call_number(call, "ply", 0, plies, &shown) ||
        !call_check(call, isolde_position_copy(call->position, &replay, &call->cause)))
        return false;
    while (isolde_position_undo(replay, NULL) == ISOLDE_OK) continue;
    Text *json = &call->reply;
    text_add(json, "{\"positions\":[");
    for (int ply = 0; ply <= plies; ply++) {
        char next[BOARD_WORD_SIZE];
        isolde_position_move(call->position, ply, ISOLDE_NOTATION_PLAIN, next, sizeof next);
        add_position(json, replay, next);
        text_add(json, ply < plies ? "," : "],");
        isolde_position_push(replay, next, NULL);
    }
    while (isolde_position_plies(replay) > shown) isolde_position_undo(replay, NULL);
    add_details(json, replay);
    text_add(json, ",\"variant\":");
    add_variant(json, replay);
    text_add(json, ",\"games\":[");
    add_games(json);
    text_add(json, "]}\n");
    isolde_position_destroy(replay);
    return true;
}

bool api_cells(Call *call) {
    if (!call_read_game(call)) return false;
    const char *separator = "";
    text_add(&call->reply, "{\"cells\":[");
    for (Word form = call->body; form_next(&form, "fen", &call->field); separator = ",") {
        isolde_diagram diagram;
        if (!call_check(call,
                        isolde_position_set_fen(call->position, text_string(&call->field), &call->cause)))
            return false;
        isolde_position_diagram(call->position, &diagram, NULL);
        text_format(&call->reply, "%s\"%s\"", separator, diagram.cells);
    }
    text_add(&call->reply, "]}\n");
    return true;
}
