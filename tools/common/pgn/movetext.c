#include "common/pgn/movetext.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"
#include "common/pgn/scanner.h"
#include "common/pgn/spelling.h"

// A move may have spaces around its dash or after its comma: "c3 - b2", "d1c1, a1". Where it ends, or NULL.
static const char *scan_spaced_move(const Game *game, Word word, Move *move) {
    const char *end = word.start + word.length, *next = end + strspn(end, " ");
    size_t dash = strspn(next, "-x>");
    if (end[-1] != ',' && !(dash && next[dash] == ' ')) return NULL;
    Word last = scanner_word_at(next + dash + strspn(next + dash, " "));
    Text joined = {0};
    text_add_word(&joined, word);
    text_add_word(&joined, last);
    Word bare = pgn_bare_move(word_of(joined.data));
    bool is_move = pgn_bare_move(word).length && isalpha((unsigned char)*last.start) &&
                   pgn_parse_move(game, bare, move, &(Error){""});
    text_free(&joined);
    return is_move ? last.start + last.length : NULL;
}

// "1. -- e6": dashes for the move that White did not make, where Black begins.
static bool is_placeholder(const Game *game, Word word) {
    return !game->ply_count && position_side(game->variant, &game->current) && word_is(word, "--");
}

static void keep_mark(PgnReader *reader, Word word) {
    const char *end = word.start + word.length, *start = end;
    while (start > word.start && strchr("!?", start[-1])) start--;
    if (word.start[0] == '$' && pgn_is_mark(word)) start = word.start;
    if (start < end) scanner_keep_token(reader, PGN_MARK, (Word){start, (size_t)(end - start)});
}

// The word may hold a move's number, the move and marks such as "!?", or be a glyph such as "$1".
static bool play_word(PgnReader *reader, PgnRecord *record, Error *error) {
    Word word = scanner_word_at(scanner_rest(reader)), bare = pgn_bare_move(word);
    Move move;
    const char *spaced_end = scan_spaced_move(&record->game, word, &move);
    if (spaced_end) word.length = (size_t)(spaced_end - word.start);
    scanner_take_until(reader, word.start + word.length);
    if (word.start[0] == '$' || !bare.length || is_placeholder(&record->game, word)) {
        keep_mark(reader, word);
        return true;
    }
    if (!spaced_end && !pgn_parse_move(&record->game, bare, &move, error)) return false;
    if (reader->keeps_tokens) {
        char name[MOVE_TEXT_SIZE];
        move_format(record->game.variant, &record->game.current, move, NOTATION_PLAIN, name);
        scanner_keep_token(reader, PGN_MOVE, word_of(name));
        keep_mark(reader, word);
    }
    record->notes[record->game.ply_count] = (MoveNote){0};
    game_push(&record->game, move);
    return true;
}

// Where games have no tags and no results, only a line that begins "1." again divides them.
static bool at_first_move(PgnReader *reader) {
    const char *text = scanner_rest(reader);
    return reader->column == strspn(reader->folded.data, " \t") && !strncmp(text, "1.", 2) &&
           text[2 + strspn(text + 2, " ")] != '.';
}

// Reads `text` to its end, as moves that follow the record's game. The reader starts as {0}.
static bool read_text(PgnReader *reader, const char *text, PgnRecord *record, Error *error) {
    scanner_set_text(reader, text);
    return pgn_read_movetext(reader, record, error) && scanner_skip_comments(reader, error) &&
           (!scanner_peek(reader) ||
            fail(error, "%s follows the moves", word_quote(scanner_word_at(scanner_rest(reader))).text));
}

static bool skip_variation(PgnReader *reader, Error *error) {
    int depth = 0;
    do {
        if (!scanner_skip_comments(reader, error)) return false;
        if (!scanner_peek(reader) || scanner_at_event_tag(reader))
            return fail(error, "a variation has no closing ')'");
        char next = scanner_take(reader);
        depth += (next == '(') - (next == ')');
    } while (depth);
    return true;
}

// `inside` is the text between the brackets.
static void keep_variation(PgnReader *reader, const Game *game, Word inside) {
    PgnReader inner = {.keeps_tokens = true, .nesting = reader->nesting + 1};
    PgnRecord *record = memory_or_exit(aligned_allocate(alignof(PgnRecord), sizeof *record));
    record->game = *game;
    record->tag_count = 1; // It belongs to a game, so no line of it begins another.
    Text text = {0};
    text_add_word(&text, inside);
    Error ignored;
    if (inner.nesting <= PGN_MAX_NESTING && game_undo(&record->game, 1, &ignored) &&
        read_text(&inner, text.data, record, &ignored) && record->game.ply_count >= game->ply_count) {
        scanner_keep_token(reader, PGN_OPEN, word_of(""));
        text_add_word(&reader->tokens, (Word){text_string(&inner.tokens), inner.tokens.length});
        scanner_keep_token(reader, PGN_CLOSE, word_of(""));
    } else {
        scanner_keep_token(reader, PGN_COMMENT, inside);
    }
    text_free(&text);
    aligned_free(record);
    pgn_close(&inner);
}

static bool read_variation(PgnReader *reader, const Game *game, Error *error) {
    size_t start = reader->source.length;
    bool keeps_tokens = reader->keeps_tokens;
    reader->keeps_tokens = false;
    bool is_closed = skip_variation(reader, error);
    reader->keeps_tokens = keeps_tokens;
    Word whole = scanner_source_since(reader, start);
    if (is_closed && keeps_tokens && whole.length > 2)
        keep_variation(reader, game, (Word){whole.start + 1, whole.length - 2});
    return is_closed;
}

// A comment that follows the result on its line belongs to this game, and not to the next.
static bool read_closing_comment(PgnReader *reader, Error *error) {
    const char *next = reader->folded.data + reader->column;
    if (!reader->keeps_tokens || next[strspn(next, " \t")] != '{') return true;
    scanner_peek_token(reader);
    return scanner_read_comment(reader, error);
}

bool pgn_read_movetext(PgnReader *reader, PgnRecord *record, Error *error) {
    const Game *game = &record->game;
    bool is_numbered = false;
    int64_t first_line = reader->lines.number, last_line = first_line;
    for (char next; (next = scanner_peek_token(reader)) && next != '[';) {
        int side = position_side(game->variant, &game->current);
        const char *end = pgn_scan_ending(scanner_rest(reader), side, &record->result);
        if (end) {
            scanner_take_until(reader, end);
            reader->has_result_token = true;
            return read_closing_comment(reader, error);
        }
        if (!record->tag_count && game->ply_count && at_first_move(reader)) break;
        if (next == '{') {
            if (!scanner_read_comment(reader, error)) return false;
            if (!game->ply_count || !reader->token.length) continue;
            pgn_fold(reader->token.data);
            if (!pgn_read_note(reader->token.data, !side, &record->notes[game->ply_count - 1]))
                reader->unclear_score_line = reader->lines.number;
        } else if (next == '(') {
            if (!read_variation(reader, game, error)) return false;
        } else {
            is_numbered |= isdigit((unsigned char)next) != 0;
            last_line = reader->lines.number;
            if (!play_word(reader, record, error)) return false;
        }
    }
    return record->tag_count || is_numbered || last_line == first_line || game_is_over(game) ||
           fail(error, "these lines may be one game or several; number the moves, or end each game with *");
}

bool pgn_play_moves(PgnRecord *record, const char *text, Error *error) {
    PgnReader reader = {0};
    record->tag_count = 0;
    bool is_good = read_text(&reader, text, record, error);
    pgn_close(&reader);
    return is_good;
}
