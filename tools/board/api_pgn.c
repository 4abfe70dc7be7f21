// PGN to and from the page's records.
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/compiler.h"
#include "base/memory.h"
#include "board/api.h"
#include "board/form.h"
#include "common/escape.h"
#include "engine/registry.h"
#include "pgn/pgn.h"
#include "pgn/spelling.h"
#include "pgn/writer.h"

enum { MAX_GAMES = 10 * 1000 };

static void add_record(Text *json, const PgnRecord *record, const Text *tokens) {
    const Game *game = &record->game;
    Game replay = *game;
    Error ignored;
    game_undo(&replay, replay.ply_count, &ignored);
    char fen[FEN_SIZE];
    game_fen(&replay, fen);
    text_format(json, "{\"record\":{\"variant\":\"%s\",\"fen\":\"%s\",\"result\":\"%s\",\"moves\":[",
                game->variant->name, fen, pgn_result_text(record->result));
    for (int ply = 0; ply < game->ply_count; ply++) {
        char move[MOVE_TEXT_SIZE];
        move_format(game->variant, &replay.current, game->moves[ply], NOTATION_PLAIN, move);
        text_format(json, "%s{\"text\":\"%s\",\"note\":\"", ply ? "," : "", move);
        pgn_add_note(json, &record->notes[ply]);
        text_add(json, "\"}");
        game_push(&replay, game->moves[ply]);
    }
    text_add(json, "],\"tags\":");
    text_add(json, "{");
    for (int i = 0; i < record->tag_count; i++) {
        text_format(json, "%s\"%s\":", i ? "," : "", record->tags[i].name);
        escape_json(json, record->tags[i].value);
    }
    text_add(json, "}");
    text_add(json, ",\"tokens\":[");
    for (size_t at = 0; at < tokens->length; at += strlen(tokens->data + at) + 1) {
        if (at) text_add(json, ",");
        escape_json(json, tokens->data + at);
    }
    text_add(json, "]}}\n");
}

bool api_open(Call *call, UNUSED Error *error) {
    PgnReader reader = pgn_open_text(call->body, DEFAULT_VARIANT);
    reader.keeps_tokens = true;
    PgnRecord record;
    Error fault;
    for (PgnStatus status; (status = pgn_read(&reader, &record, &fault)) != PGN_END;) {
        bool is_too_many = reader.game_number > MAX_GAMES;
        if (is_too_many) fail(&fault, "only the first %d games were read", MAX_GAMES);
        if (status == PGN_READ && !is_too_many) {
            add_record(&call->reply, &record, &reader.tokens);
        } else {
            text_add(&call->reply, "{\"fault\":");
            escape_json(&call->reply, fault.message);
            text_add(&call->reply, "}\n");
        }
        if (is_too_many) break;
    }
    pgn_close(&reader);
    return true;
}

// Each `tag` field is a name, a space and a value.
static bool read_tags(Call *call, PgnRecord *record, Error *error) {
    for (Word form = call->body; form_next(&form, "tag", &call->field);) {
        const char *text = text_string(&call->field);
        int length = 0;
        while (isalnum((unsigned char)text[length]) || text[length] == '_') length++;
        if (!length || length >= PGN_NAME_SIZE || text[length] != ' ')
            return fail(error, "bad tag %s", word_quote(word_of(text)).text);
        char name[PGN_NAME_SIZE];
        snprintf(name, sizeof name, "%.*s", length, text);
        if (!pgn_set_tag(record, name, "%s", text + length + 1))
            return fail(error, "there are more than %d tags", PGN_MAX_TAGS);
    }
    return true;
}

// A game may have ended off the board, as on time.
static PgnResult read_result(Call *call, const Game *game) {
    PgnResult ruled = pgn_result_by_rules(game);
    const char *given = call_text(call, "result");
    for (int result = 0; ruled == PGN_UNFINISHED && result < PGN_UNFINISHED; result++)
        if (!strcmp(given, pgn_result_text((PgnResult)result))) return (PgnResult)result;
    return ruled;
}

static bool write_tokens(Call *call, Text *pgn, const PgnRecord *record, Error *error) {
    Text tokens = {0};
    for (Word form = call->body; form_next(&form, "token", &call->field);)
        text_add_word(&tokens, (Word){text_string(&call->field), strlen(text_string(&call->field)) + 1});
    bool is_good = pgn_write_tokens(pgn, record, (Word){tokens.data, tokens.length}, error);
    text_free(&tokens);
    return is_good;
}

static void write_notes(Call *call, Text *pgn, PgnRecord *record) {
    Word form = call->body;
    int first_side = position_side(record->game.variant, &record->game.start);
    for (int ply = 0; ply < record->game.ply_count && form_next(&form, "note", &call->field); ply++)
        pgn_read_note(text_string(&call->field), (first_side + ply) % 2, &record->notes[ply]);
    pgn_write(pgn, record);
}

bool api_save(Call *call, Error *error) {
    PgnRecord record = {0};
    if (!call_game(call, &record.game, error) || !read_tags(call, &record, error)) return false;
    record.result = read_result(call, &record.game);
    Text pgn = {0};
    if (!*call_text(call, "token")) {
        write_notes(call, &pgn, &record);
    } else if (!write_tokens(call, &pgn, &record, error)) {
        text_free(&pgn);
        return false;
    }
    // escape_json turns a line end into a space, so the lines go one by one.
    text_add(&call->reply, "{\"lines\":[");
    for (char *line = pgn.data, *end; (end = strchr(line, '\n')); line = end + 1) {
        *end = '\0';
        if (line > pgn.data) text_add(&call->reply, ",");
        escape_json(&call->reply, line);
    }
    text_add(&call->reply, "]}\n");
    text_free(&pgn);
    return true;
}
