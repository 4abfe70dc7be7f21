#include "common/pgn/writer.h"

#include <stdlib.h>
#include <string.h>

#include "common/escape.h"

// Of the FIXED_TAGS that every game has, those from RESULT_TAG on come from the game itself.
enum { LINE_WIDTH = 79, RESULT_TAG = 6, ROSTER_SIZE = 7, FIXED_TAGS = 10 };

typedef struct {
    const char *name, *value;
} TagPair;

static int compare_names(const void *first, const void *second) {
    return strcmp(((const TagPair *)first)->name, ((const TagPair *)second)->name);
}

// The standard puts the Seven Tag Roster first, in this order, with these values where nothing is known.
// The others follow in ASCII order.
static void add_tags(Text *text, const PgnRecord *record) {
    const Game *game = &record->game;
    char fen[FEN_SIZE];
    pgn_start_fen(game, fen);
    TagPair pairs[FIXED_TAGS + PGN_MAX_TAGS] = {{"Event", "?"},
                                                {"Site", "?"},
                                                {"Date", "????.??.??"},
                                                {"Round", "?"},
                                                {"White", "?"},
                                                {"Black", "?"},
                                                {"Result", pgn_result_text(record->result)},
                                                {"Variant", game->variant->name},
                                                {"SetUp", "1"},
                                                {"FEN", fen}};
    int count = FIXED_TAGS;
    bool is_listed[PGN_MAX_TAGS + 1] = {false};
    for (int i = 0; i < FIXED_TAGS; i++) {
        int index = pgn_find_tag(record, pairs[i].name);
        if (i < RESULT_TAG && index < record->tag_count) pairs[i].value = record->tags[index].value;
        is_listed[index] = true;
    }
    for (int i = 0; i < record->tag_count; i++)
        if (!is_listed[i]) pairs[count++] = (TagPair){record->tags[i].name, record->tags[i].value};
    qsort(pairs + ROSTER_SIZE, (size_t)(count - ROSTER_SIZE), sizeof *pairs, compare_names);
    for (int i = 0; i < count; i++) {
        text_format(text, "[%s ", pairs[i].name);
        escape_json(text, pairs[i].value); // Without control characters, PGN quotes as JSON does.
        text_add(text, "]\n");
    }
}

PgnWriter pgn_begin(Text *text, const PgnRecord *record) {
    add_tags(text, record);
    text_add(text, "\n");
    return (PgnWriter){text, .line_start = text->length, .last_space = text->length, .needs_number = true};
}

static void add_space(PgnWriter *writer, bool may_break) {
    if (writer->needs_space && may_break) writer->last_space = writer->text->length;
    if (writer->needs_space) text_add(writer->text, " ");
    writer->needs_space = true;
}

static void wrap(PgnWriter *writer) {
    if (writer->text->length - writer->line_start <= LINE_WIDTH || writer->last_space <= writer->line_start)
        return;
    writer->text->data[writer->last_space] = '\n';
    writer->line_start = writer->last_space + 1;
}

void pgn_add_move(PgnWriter *writer, const Game *game, Move move) {
    add_space(writer, true);
    if (writer->needs_number || !position_side(game->variant, &game->current)) {
        pgn_add_move_number(writer->text, game, game->ply_count);
        text_add(writer->text, " ");
    }
    char name[MOVE_TEXT_SIZE];
    move_format(game->variant, &game->current, move, NOTATION_PLAIN, name);
    text_add(writer->text, name);
    writer->needs_number = false;
    wrap(writer);
}

static void add_comment(Text *text, const char *comment) {
    size_t start = text->length + 1;
    text_format(text, "{%s}", comment);
    for (char *next = text->data + start; next[1]; next++) {
        if (*next == '}') *next = ')';
        if ((unsigned char)*next < ' ') *next = ' '; // A line of it might pass for the next game's tag.
    }
}

void pgn_add_token(PgnWriter *writer, PgnToken kind, const char *text) {
    bool is_suffix = kind == PGN_CLOSE || (kind == PGN_MARK && text[0] != '$' && !writer->needs_number);
    if (!is_suffix) add_space(writer, kind == PGN_OPEN);
    if (kind == PGN_COMMENT)
        add_comment(writer->text, text);
    else
        text_add(writer->text, kind == PGN_OPEN ? "(" : kind == PGN_CLOSE ? ")" : text);
    writer->needs_space = kind != PGN_OPEN;
    writer->needs_number |= kind != PGN_MARK;
    wrap(writer);
}

void pgn_end(PgnWriter *writer, PgnResult result) {
    add_space(writer, true);
    text_add(writer->text, pgn_result_text(result));
    wrap(writer);
    text_add(writer->text, "\n\n");
}

void pgn_write(Text *text, const PgnRecord *record) {
    PgnWriter writer = pgn_begin(text, record);
    Game game = record->game;
    game_undo(&game, game.ply_count, &(Error){""});
    Text note = {0};
    for (int ply = 0; ply < record->game.ply_count; ply++) {
        pgn_add_move(&writer, &game, record->game.moves[ply]);
        game_push(&game, record->game.moves[ply]);
        text_clear(&note);
        pgn_add_note(&note, &record->notes[ply]);
        if (note.length) pgn_add_token(&writer, PGN_COMMENT, note.data);
    }
    text_free(&note);
    pgn_end(&writer, record->result);
}
