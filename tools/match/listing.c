// -list and -replay: stored games as JSON, and as drawings.
#include <inttypes.h>

#include "base/compiler.h"
#include "common/escape.h"
#include "core/diagram.h"
#include "match/pgnin.h"

static void add_json_tags(Text *json, const PgnRecord *record) {
    text_add(json, "{");
    for (int i = 0; i < record->tag_count; i++) {
        if (i) text_add(json, ",");
        escape_json(json, record->tags[i].name);
        text_add(json, ":");
        escape_json(json, record->tags[i].value);
    }
    text_add(json, "}");
}

static bool list_game(void *context, const PgnRecord *record, UNUSED const PgnReader *reader,
                      UNUSED Error *error) {
    Text *text = context;
    const Game *game = &record->game;
    char fen[FEN_SIZE];
    pgn_start_fen(game, fen);
    text_format(text, "{\"variant\":\"%s\",\"fen\":\"%s\",\"result\":\"%s\",\"moves\":[", game->variant->name,
                fen, pgn_result_text(record->result));
    Position position = game->start;
    for (int ply = 0; ply < game->ply_count; ply++) {
        char move[MOVE_TEXT_SIZE];
        move_format(game->variant, &position, game->moves[ply], NOTATION_PLAIN, move);
        text_format(text, "%s\"%s\"", ply ? "," : "", move);
        position = position_after(game->variant, &position, game->moves[ply]);
    }
    text_add(text, "],\"tags\":");
    add_json_tags(text, record);
    text_add(text, "}\n");
    return true;
}

bool pgnin_list(const MatchConfig *config, Text *text, Error *error) {
    return pgnin_read(config, list_game, text, error);
}

static void draw_position(Text *text, const Variant *variant, const Position *position) {
    Diagram diagram = position_diagram(variant, position);
    char drawing[DRAWING_SIZE];
    diagram_draw(&diagram, drawing);
    text_add(text, drawing);
}

static void add_tag_value(Text *text, const char *before, const PgnRecord *record, const char *name) {
    char value[PGN_VALUE_SIZE];
    escape_plain(value, sizeof value, word_of(pgn_tag(record, name)));
    if (value[0]) text_format(text, "%s%s", before, value);
}

static void draw_game(Text *text, const PgnRecord *record) {
    const Game *game = &record->game;
    add_tag_value(text, "", record, "White");
    add_tag_value(text, " vs ", record, "Black");
    text_format(text, " on %s\n\n", game->variant->name);
    Position position = game->start;
    draw_position(text, game->variant, &position);
    for (int ply = 0; ply < game->ply_count; ply++) {
        char move[MOVE_TEXT_SIZE];
        move_format(game->variant, &position, game->moves[ply], NOTATION_PLAIN, move);
        pgn_add_move_number(text, game, ply);
        text_format(text, " %s  ", move);
        pgn_add_note(text, &record->notes[ply]);
        text_add(text, "\n");
        position = position_after(game->variant, &position, game->moves[ply]);
        draw_position(text, game->variant, &position);
    }
    text_add(text, pgn_result_text(record->result));
    add_tag_value(text, ", ", record, "Termination");
    add_tag_value(text, ": ", record, "TerminationDetails");
    text_add(text, "\n");
}

typedef struct {
    int64_t wanted, seen;
    Text *text;
} Replay;

static bool replay_if_wanted(void *context, const PgnRecord *record, UNUSED const PgnReader *reader,
                             UNUSED Error *error) {
    Replay *replay = context;
    if (++replay->seen == replay->wanted) draw_game(replay->text, record);
    return true;
}

bool pgnin_replay(const MatchConfig *config, Text *text, Error *error) {
    Replay replay = {.wanted = config->replayed_game, .text = text};
    return pgnin_read(config, replay_if_wanted, &replay, error) &&
           (replay.seen >= replay.wanted ||
            fail(error, "there is no game %" PRId64 ": the records hold %" PRId64, replay.wanted,
                 replay.seen));
}
