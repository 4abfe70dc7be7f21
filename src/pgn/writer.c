#include "pgn/writer.h"

#include <stdlib.h>
#include <string.h>

#include "base/compiler.h"
#include "base/utf8.h"
#include "pgn/spelling.h"

// Of the FIXED_TAGS that every game has, those from RESULT_TAG on come from the game itself.
enum { LINE_WIDTH = 79, RESULT_TAG = 6, ROSTER_SIZE = 7, FIXED_TAGS = 10 };

typedef struct {
    const char *name, *value;
} TagPair;

typedef struct {
    Text *text;
    size_t line_start;
    size_t last_space; // Before the last move, where the line breaks if that move and its notes overrun it.
    bool needs_space, needs_number;
} PgnWriter;

// Adds a tag's value, or else a comment, as one line of UTF-8 that cannot end the tag or the comment. A
// second line might pass for the next game's tag.
static void add_enclosed(Text *text, const char *string, bool is_value) {
    for (Word rest = word_of(string); rest.length;) {
        Word character = {rest.start, utf8_character_length(rest)};
        size_t length = character.length ? character.length : 1;
        const unsigned char *bytes = (const unsigned char *)rest.start;
        if (!character.length)
            character = word_of("?");
        else if (bytes[0] < ' ' || bytes[0] == 0x7F || (bytes[0] == 0xC2 && bytes[1] < 0xA0))
            character = word_of(" ");
        else if (!is_value && bytes[0] == '}')
            character = word_of(")");
        else if (is_value && (bytes[0] == '"' || bytes[0] == '\\'))
            text_add(text, "\\");
        text_add_word(text, character);
        rest = (Word){rest.start + length, rest.length - length};
    }
}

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
        text_format(text, "[%s \"", pairs[i].name);
        add_enclosed(text, pairs[i].value, true);
        text_add(text, "\"]\n");
    }
}

static PgnWriter begin_game(Text *text, const PgnRecord *record) {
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

static void add_move(PgnWriter *writer, const Game *game, Move move) {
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

static void add_token(PgnWriter *writer, PgnToken kind, const char *text) {
    bool is_suffix = kind == PGN_CLOSE || (kind == PGN_MARK && text[0] != '$' && !writer->needs_number);
    if (!is_suffix) add_space(writer, kind == PGN_OPEN);
    if (kind == PGN_COMMENT) {
        text_add(writer->text, "{");
        add_enclosed(writer->text, text, false);
        text_add(writer->text, "}");
    } else {
        text_add(writer->text, kind == PGN_OPEN ? "(" : kind == PGN_CLOSE ? ")" : text);
    }
    writer->needs_space = kind != PGN_OPEN;
    writer->needs_number |= kind != PGN_MARK;
    wrap(writer);
}

static void end_game(PgnWriter *writer, PgnResult result) {
    add_space(writer, true);
    text_add(writer->text, pgn_result_text(result));
    wrap(writer);
    text_add(writer->text, "\n\n");
}

void pgn_write(Text *text, const PgnRecord *record) {
    PgnWriter writer = begin_game(text, record);
    Game game = record->game;
    game_undo(&game, game.ply_count, &(Error){""});
    Text note = {0};
    for (int ply = 0; ply < record->game.ply_count; ply++) {
        add_move(&writer, &game, record->game.moves[ply]);
        game_push(&game, record->game.moves[ply]);
        text_clear(&note);
        pgn_add_note(&note, &record->notes[ply]);
        if (note.length) add_token(&writer, PGN_COMMENT, note.data);
    }
    text_free(&note);
    end_game(&writer, record->result);
}

// Writes the tokens of one line, up to the bracket that closes it. `game` follows the line's moves.
static bool add_line(PgnWriter *writer, Game *game, Word *tokens, int nesting, Error *error) {
    if (nesting > PGN_MAX_NESTING) return fail(error, "variations lie more than %d deep", PGN_MAX_NESTING);
    while (tokens->length) {
        Word token = word_of(tokens->start);
        *tokens = (Word){token.start + token.length + 1, tokens->length - token.length - 1};
        PgnToken kind = (PgnToken)token.start[0];
        const char *text = token.start + 1;
        if (kind == PGN_MOVE) {
            Move move;
            if (!move_parse(game->variant, &game->current, text, &move, error)) return false;
            add_move(writer, game, move);
            game_push(game, move);
        } else if (kind == PGN_OPEN) {
            Game variation = *game;
            game_undo(&variation, min_int(game->ply_count, 1), error);
            add_token(writer, kind, text);
            if (!add_line(writer, &variation, tokens, nesting + 1, error)) return false;
        } else if (kind == PGN_CLOSE && nesting) {
            add_token(writer, kind, text);
            return true;
        } else if (kind == PGN_COMMENT || (kind == PGN_MARK && pgn_is_mark(word_of(text)))) {
            add_token(writer, kind, text);
        } else {
            return fail(error, "bad token %s", word_quote(token).text);
        }
    }
    return !nesting || fail(error, "the tokens leave a variation open");
}

bool pgn_write_tokens(Text *text, const PgnRecord *record, Word tokens, Error *error) {
    PgnWriter writer = begin_game(text, record);
    Game game = record->game;
    game_undo(&game, game.ply_count, error);
    if (!add_line(&writer, &game, &tokens, 0, error)) return false;
    end_game(&writer, record->result);
    return (game.ply_count == record->game.ply_count &&
            !memcmp(game.moves, record->game.moves, (size_t)game.ply_count * sizeof(Move))) ||
           fail(error, "the tokens do not spell the game's moves");
}
