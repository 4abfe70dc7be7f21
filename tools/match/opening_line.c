#include "match/opening_line.h"

#include <ctype.h>
#include <string.h>

#include "pgn/spelling.h"

// What follows an EPD opcode, or `usual` where the operation is absent.
static Word find_operand(const char *operations, const char *opcode, const char *usual) {
    for (const char *cursor = operations; cursor; cursor = strchr(cursor, ';')) {
        cursor += *cursor == ';';
        if (!word_is(word_next(&(const char *){cursor}), opcode)) continue;
        word_next(&cursor);
        Word operand = word_next(&cursor);
        return (Word){operand.start, strcspn(operand.start, "; \t")};
    }
    return word_of(usual);
}

// The fourth field may name a square. The opcodes c1 to c9 look like one, but a string follows them.
static bool is_square(Word word, const char *rest) {
    return isalpha((unsigned char)word.start[0]) && word.length > 1 &&
           strspn(word.start + 1, "0123456789") == word.length - 1 && *word_next(&rest).start != '"';
}

// EPD puts operations such as `id "x";` where a FEN has its counters, and two of them give the counters.
static void copy_fen(Word words, Text *fen) {
    enum { REQUIRED_FIELDS = 2, EPD_FIELDS = 4 };
    const char *cursor = words.start, *end = words.start + words.length;
    bool has_operations = memchr(words.start, ';', words.length);
    int field = 0;
    for (int64_t number; cursor < end; field++) {
        Word word = word_next(&cursor);
        word.length -= cursor[-1] == ';';
        if (has_operations && field >= REQUIRED_FIELDS && !word_is(word, "-") &&
            !word_to_int(word, &number) && !(field == EPD_FIELDS - 1 && is_square(word, cursor))) {
            cursor = word.start;
            break;
        }
        if (field) text_add(fen, " ");
        text_add_word(fen, word);
    }
    if (!has_operations || field != EPD_FIELDS) return;
    Word quiet = find_operand(cursor, "hmvc", "0"), number = find_operand(cursor, "fmvn", "1");
    text_format(fen, " %.*s %.*s", (int)quiet.length, quiet.start, (int)number.length, number.start);
}

// A spreadsheet may quote a whole line, and pad it with empty cells.
static char *unwrap_cell(char *line) {
    line += strspn(line, " \t,;");
    size_t length = strlen(line);
    while (length && strchr(" \t,", line[length - 1])) line[--length] = '\0';
    char *last = strrchr(line, '"');
    if (*line != '"' || last == line || last[1 + strspn(last + 1, " \t,;")]) return line;
    *last = '\0';
    return line + 1;
}

// Ends the line at a comment, and blanks out EPD's quoted strings, which may hold anything. In
// `bm c3#;` and `{#3}` the # is a mark of mate.
static void strip_comments(char *line) {
    for (bool is_quoted = false, in_braces = false;
         *line && *line != '\x1A' && (is_quoted || in_braces || *line != '#' || line[1] == ';'); line++) {
        if (!is_quoted && (*line == '{' || *line == '}')) in_braces = *line == '{';
        is_quoted ^= *line == '"' && !in_braces;
        if (is_quoted) *line = '"';
    }
    *line = '\0';
}

// In PGN a semicolon begins a comment. Here, where only moves follow it, it stands between them.
static void separate_moves(char *moves) {
    for (char *mark = strrchr(moves, ';'); mark; mark = strrchr(moves, ';')) {
        const char *cursor = mark + 1;
        for (Word word; (word = word_next(&cursor)).length;)
            if (pgn_bare_move(word).length && !pgn_looks_like_move(word) && *word.start != '*') return;
        *mark = ' ';
    }
}

// A slash may also come in a comment or a move's suffix, as in `1.a1{+0.35/7}`.
static bool begins_fen(const char *text) {
    return text[strcspn(text, "/{., \t")] == '/';
}

bool opening_line_read(const Variant *variant, char *line, PgnRecord *record, Error *error) {
    const char *cursor = line;
    Word first = word_next(&cursor);
    if (*first.start == '[') return fail(error, "this looks like PGN; add format=pgn");
    if (word_is(first, "position")) first = word_next(&cursor);
    if (word_is(first, "fen")) first = word_next(&cursor);
    Text fen = {0};
    if (begins_fen(first.start)) {
        cursor = first.start;
        copy_fen(word_until(&cursor, "moves", NULL), &fen);
    } else {
        if (word_is(first, "startpos")) first = word_next(&cursor);
        if (!word_is(first, "moves")) cursor = first.start;
    }
    separate_moves(line + (cursor - line));
    bool is_good =
        game_start(&record->game, variant, fen.data, error) && pgn_play_moves(record, cursor, error);
    text_free(&fen);
    return is_good;
}

// A FEN or `startpos` with a slip in it must not pass for a title.
bool opening_line_is_title(const char *line) {
    Word first = word_next(&(const char *){line});
    bool is_command = word_is(first, "fen") || word_is(first, "position");
    return pgn_is_remark(line) && !strstr(line, "startpos") && !word_is(first, "startpos") &&
           !memchr(line, '/', is_command ? strlen(line) : (size_t)(first.start - line) + first.length);
}

char *opening_line_clean(char *line) {
    pgn_fold(line);
    line = unwrap_cell(line);
    strip_comments(line);
    return line + strspn(line, " \t");
}
