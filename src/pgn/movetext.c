#include "pgn/movetext.h"

#include <ctype.h>
#include <string.h>

#include "base/compiler.h"
#include "pgn/scanner.h"
#include "pgn/spelling.h"

// A move may have spaces around its dash or after its comma: "c3 - b2", "d1c1, a1". Where it ends, or NULL.
static const char *scan_spaced_move(const Game *game, Word word, Move *move) {
    const char *end = word.start + word.length, *next = end + strspn(end, " ");
    size_t dash = strspn(next, "-x>");
    if (end[-1] != ',' && !(dash && next[dash] == ' ')) return NULL;
    Word last = scanner_word_at(next + dash + strspn(next + dash, " "));
    Text joined = {0};
    text_add_word(&joined, word);
    text_add_word(&joined, last);
    Word bare = pgn_bare_move(word_of(text_string(&joined)));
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
static bool play_word(PgnReader *reader, Game *game, Error *error) {
    Word word = scanner_word_at(scanner_rest(reader)), bare = pgn_bare_move(word);
    Move move;
    const char *spaced_end = scan_spaced_move(game, word, &move);
    if (spaced_end) word.length = (size_t)(spaced_end - word.start);
    scanner_take_until(reader, word.start + word.length);
    if (word.start[0] == '$' || !bare.length || is_placeholder(game, word)) {
        keep_mark(reader, word);
        return true;
    }
    if (!spaced_end && !pgn_parse_move(game, bare, &move, error)) return false;
    if (reader->keeps_tokens) {
        char name[MOVE_TEXT_SIZE];
        move_format(game->variant, &game->current, move, NOTATION_PLAIN, name);
        scanner_keep_token(reader, PGN_MOVE, word_of(name));
        keep_mark(reader, word);
    }
    game_push(game, move);
    return true;
}

// Where games have no tags and no results, only a line that begins "1." again divides them.
static bool at_first_move(PgnReader *reader) {
    const char *text = scanner_rest(reader);
    return !strncmp(text, "1.", 2) && scanner_at_first_word(reader) && text[2 + strspn(text + 2, " ")] != '.';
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

static bool read_variation(PgnReader *reader, const Game *game, Error *error);

// Reads to the end of the input, which stands for the variation's closing bracket.
static bool play_variation(PgnReader *reader, Game *game, Error *error) {
    bool is_good = true;
    for (char next; is_good && (next = scanner_peek_token(reader));) {
        int side = position_side(game->variant, &game->current);
        const char *end = pgn_scan_ending(scanner_rest(reader), side, &(PgnResult){0});
        if (end) {
            scanner_take_until(reader, end);
            return scanner_skip_comments(reader, error) && !scanner_peek(reader);
        }
        is_good = next == '{'   ? scanner_read_comment(reader, error)
                  : next == '(' ? read_variation(reader, game, error)
                                : play_word(reader, game, error);
    }
    return is_good;
}

// The variation stands in place of the game's last move, or begins at the start where there is none.
static bool keep_moves(PgnReader *reader, const Game *game) {
    Game line = *game;
    Error ignored;
    game_undo(&line, min_int(line.ply_count, 1), &ignored);
    int before = line.ply_count;
    scanner_keep_token(reader, PGN_OPEN, word_of(""));
    if (reader->nesting > PGN_MAX_NESTING || !play_variation(reader, &line, &ignored)) return false;
    scanner_keep_token(reader, PGN_CLOSE, word_of(""));
    return line.ply_count > before;
}

// A comment cannot hold a comment, so the braces in `text` become brackets.
static void keep_as_comment(PgnReader *reader, Word text) {
    size_t start = reader->tokens.length;
    scanner_keep_token(reader, PGN_COMMENT, text);
    for (size_t at = start; at < reader->tokens.length; at++) {
        char *byte = &reader->tokens.data[at];
        if (*byte == '{' || *byte == '}') *byte = *byte == '{' ? '(' : ')';
    }
}

// Reads the variation that has just been skipped again, from `open`, and this time for its tokens. One that
// holds only comments gives those comments.
static void keep_variation(PgnReader *reader, const Game *game, ScannerMark open) {
    size_t end = reader->at;
    char *folded = reader->folded.data, after = folded[end];
    folded[end - 1] = '\n';
    folded[end] = '\0';
    ScannerMark inside = {open.at + 1, open.tokens_length};
    reader->nesting++;
    scanner_rewind(reader, inside);
    bool is_kept = scanner_skip_comments(reader, &(Error){""}) && !scanner_peek(reader);
    if (!is_kept) {
        scanner_rewind(reader, inside);
        is_kept = keep_moves(reader, game);
    }
    reader->nesting--;
    folded[end - 1] = ')';
    folded[end] = after;
    if (!is_kept) {
        scanner_rewind(reader, inside);
        keep_as_comment(reader, (Word){reader->text.data + inside.at, end - inside.at - 1});
    }
    reader->at = end;
}

static bool read_variation(PgnReader *reader, const Game *game, Error *error) {
    ScannerMark open = scanner_mark(reader);
    bool is_closed = skip_variation(reader, error);
    text_cut(&reader->tokens, open.tokens_length);
    if (is_closed && reader->keeps_tokens && reader->at > open.at + 2) keep_variation(reader, game, open);
    return is_closed;
}

// A comment that follows the result on its line belongs to this game, and not to the next.
static bool read_closing_comment(PgnReader *reader, Error *error) {
    const char *next = scanner_rest(reader);
    if (!reader->keeps_tokens || next[strspn(next, " \t")] != '{') return true;
    scanner_peek_token(reader);
    return scanner_read_comment(reader, error);
}

// Reads a comment, and takes from it the score and the time of the move before it.
static bool read_note(PgnReader *reader, PgnRecord *record, Error *error) {
    const Game *game = &record->game;
    size_t start = reader->at + 1;
    if (!scanner_read_comment(reader, error)) return false;
    if (!game->ply_count) return true;
    int mover = !position_side(game->variant, &game->current);
    char *brace = reader->folded.data + reader->at - 1;
    *brace = '\0';
    if (!pgn_read_note(reader->folded.data + start, mover, &record->notes[game->ply_count - 1]))
        reader->unclear_score_line = reader->line_number;
    *brace = '}';
    return true;
}

bool pgn_read_movetext(PgnReader *reader, PgnRecord *record, Error *error) {
    Game *game = &record->game;
    memset(record->notes, 0, sizeof record->notes);
    bool is_numbered = false;
    scanner_peek(reader);
    int64_t first_line = reader->line_number, last_line = first_line;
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
            if (!read_note(reader, record, error)) return false;
        } else if (next == '(') {
            if (!read_variation(reader, game, error)) return false;
        } else {
            is_numbered |= isdigit((unsigned char)next) != 0;
            last_line = reader->line_number;
            if (!play_word(reader, game, error)) return false;
        }
    }
    return record->tag_count || is_numbered || last_line == first_line || game_is_over(game) ||
           fail(error, "these lines may be one game or several; number the moves, or end each game with *");
}

bool pgn_play_moves(PgnRecord *record, const char *text, Error *error) {
    PgnReader reader = pgn_open_text(word_of(text), NULL);
    record->tag_count = 0;
    bool is_good = pgn_read_movetext(&reader, record, error) && scanner_skip_comments(&reader, error) &&
                   (!scanner_peek(&reader) || fail(error, "%s follows the moves",
                                                   word_quote(scanner_word_at(scanner_rest(&reader))).text));
    if (reader.unreadable.message[0]) is_good = fail(error, "%s", reader.unreadable.message);
    pgn_close(&reader);
    return is_good;
}
