#include "pgn/scanner.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/system.h"
#include "base/utf8.h"
#include "engine/registry.h"
#include "pgn/spelling.h"

enum { LINE_LIMIT = 1 << 20, GAME_LIMIT = 4 << 20, NUL_LIMIT = 64 << 20, LONGEST_CHARACTER = 4 };

PgnReader pgn_open(int descriptor, const char *default_variant) {
    return (PgnReader){.descriptor = descriptor, .default_variant = default_variant};
}

PgnReader pgn_open_text(Word text, const char *default_variant) {
    return (PgnReader){.descriptor = -1, .input = text, .default_variant = default_variant};
}

void pgn_close(PgnReader *reader) {
    variant_close(reader->variant);
    text_free(&reader->source);
    text_free(&reader->tokens);
    text_free(&reader->text);
    text_free(&reader->folded);
}

// The next byte of the input, or EOF. A failure to read makes the input unreadable.
static int read_byte(PgnReader *reader) {
    while (!reader->input.length && reader->descriptor >= 0) {
        ssize_t count = read(reader->descriptor, reader->block, sizeof reader->block);
        if (count < 0 && system_may_retry(reader->descriptor, false)) continue;
        if (count < 0) fail(&reader->unreadable, "cannot read the input: %s", strerror(errno));
        if (count <= 0) reader->descriptor = -1;
        reader->input = (Word){reader->block, count < 0 ? 0 : (size_t)count};
    }
    if (!reader->input.length) return EOF;
    reader->size++;
    reader->input.length--;
    return (unsigned char)*reader->input.start++;
}

// Adds a line to `text`, without its end. Returns that end, or EOF, or else the byte past a limit. A run
// of NUL bytes is added as one.
static int read_line(PgnReader *reader) {
    int byte = read_byte(reader);
    if (byte == '\n' && reader->follows_cr) byte = read_byte(reader);
    bool follows_nul = false;
    for (size_t length = 0, nuls = 0; byte != EOF && byte != '\n' && byte != '\r'; byte = read_byte(reader)) {
        bool is_repeat = !byte && follows_nul;
        follows_nul = !byte;
        nuls += is_repeat;
        if (!is_repeat && ++length <= LINE_LIMIT)
            text_add_word(&reader->text, (Word){&(char){(char)byte}, 1});
        if (length > LINE_LIMIT || nuls > NUL_LIMIT) break;
    }
    reader->follows_cr = byte == '\r';
    return byte;
}

// Checks the line that was just read. A crash may have left NUL bytes or half a character at the input's end,
// and the line loses those.
static bool check_line(PgnReader *reader, Word *line, int end, Error *error) {
    if (end == EOF && line->length && !line->start[line->length - 1]) {
        reader->has_trailing_nuls = true;
        line->length--;
    }
    size_t valid = utf8_valid_length(*line);
    size_t cut = end == EOF && line->length - valid < LONGEST_CHARACTER ? valid : line->length;
    bool is_half_character = cut < line->length && (unsigned char)line->start[cut] >= 0xC2;
    for (size_t i = cut + 1; i < line->length; i++) is_half_character &= (line->start[i] & 0xC0) == 0x80;
    if (is_half_character) line->length = cut;
    if (end != EOF && end != '\n' && end != '\r')
        return fail(error, "a line is longer than %d bytes", LINE_LIMIT);
    if (valid < line->length || memchr(line->start, '\0', line->length))
        return fail(error, "the text is not UTF-8; save it as UTF-8");
    return reader->text.length - reader->game_start <= GAME_LIMIT ||
           fail(error, "a game is longer than %d bytes", GAME_LIMIT);
}

// Nothing is read after a line that cannot be, so an endless input such as /dev/zero is refused at once.
static void load_line(PgnReader *reader) {
    const char *last = text_string(&reader->folded) + reader->line_start;
    reader->follows_blank = !word_next(&last).length;
    size_t start = reader->line_start = reader->text.length;
    int end = read_line(reader);
    Word line = {text_string(&reader->text) + start, reader->text.length - start};
    bool is_good = check_line(reader, &line, end, &reader->unreadable);
    reader->at_end = !is_good || (end == EOF && !line.length);
    reader->line_number += !is_good || !reader->at_end;
    text_cut(&reader->text, start + (is_good ? line.length : 0));
    if (reader->at_end) return;
    text_add(&reader->text, "\n");
    text_add(&reader->folded, text_string(&reader->text) + start);
    if (reader->text.has_failed || reader->folded.has_failed) {
        text_cut(&reader->text, start);
        text_cut(&reader->folded, start);
        reader->at_end = true;
    } else {
        pgn_fold(reader->folded.data + start);
    }
}

static void drop_start(Text *text, size_t length) {
    memmove(text->data, text->data + length, text->length - length);
    text_cut(text, text->length - length);
}

void scanner_begin_game(PgnReader *reader) {
    size_t done = reader->at < reader->line_start ? reader->at : reader->line_start;
    while (done && reader->text.data[done - 1] != '\n') done--;
    if (done) {
        drop_start(&reader->text, done);
        drop_start(&reader->folded, done);
    }
    reader->line_start -= done;
    reader->game_start = reader->at -= done;
}

const char *scanner_rest(PgnReader *reader) {
    if (reader->at == reader->text.length && !reader->at_end && !reader->nesting) load_line(reader);
    return text_string(&reader->folded) + reader->at;
}

char scanner_peek(PgnReader *reader) {
    return *scanner_rest(reader);
}

char scanner_take(PgnReader *reader) {
    if (!scanner_peek(reader)) return '\0';
    return reader->text.data[reader->at++];
}

void scanner_take_until(PgnReader *reader, const char *end) {
    reader->at = (size_t)(end - reader->folded.data);
}

void scanner_skip_line(PgnReader *reader) {
    while (scanner_peek(reader) && scanner_take(reader) != '\n') continue;
}

ScannerMark scanner_mark(const PgnReader *reader) {
    return (ScannerMark){reader->at, reader->tokens.length};
}

void scanner_rewind(PgnReader *reader, ScannerMark mark) {
    reader->at = mark.at;
    text_cut(&reader->tokens, mark.tokens_length);
}

Word scanner_text_since(const PgnReader *reader, size_t start) {
    return (Word){text_string(&reader->text) + start, reader->at - start};
}

int64_t scanner_line_number(PgnReader *reader) {
    scanner_peek(reader);
    int64_t number = reader->line_number;
    for (size_t i = reader->at; i < reader->line_start; i++) number -= reader->text.data[i] == '\n';
    return number + (reader->at < reader->line_start && reader->at_end);
}

bool scanner_at_first_word(const PgnReader *reader) {
    size_t before = reader->at;
    while (before && strchr(" \t", reader->folded.data[before - 1])) before--;
    return !before || reader->folded.data[before - 1] == '\n';
}

// A byte order mark counts as space, so it may stand before the line's first word.
static bool at_line_start(PgnReader *reader) {
    if (!scanner_peek(reader)) return false;
    size_t before = reader->at;
    if (before >= 3 && !memcmp(reader->text.data + before - 3, "\xEF\xBB\xBF", 3)) before -= 3;
    return !before || reader->text.data[before - 1] == '\n';
}

bool scanner_at_event_tag(PgnReader *reader) {
    return at_line_start(reader) && !strncmp(scanner_rest(reader), "[Event \"", strlen("[Event \""));
}

void scanner_keep_token(PgnReader *reader, PgnToken kind, Word text) {
    if (!reader->keeps_tokens) return;
    text_format(&reader->tokens, "%c%.*s", kind, (int)text.length, text.start);
    text_add_word(&reader->tokens, (Word){"", 1});
}

static void read_line_comment(PgnReader *reader) {
    size_t start = ++reader->at;
    reader->at += strcspn(scanner_rest(reader), "\n");
    scanner_keep_token(reader, PGN_COMMENT, scanner_text_since(reader, start));
}

char scanner_peek_token(PgnReader *reader) {
    for (;;) {
        char next = scanner_peek(reader);
        if (next == ';')
            read_line_comment(reader);
        else if ((next == '%' || next == '#') && at_line_start(reader))
            scanner_skip_line(reader);
        else if (isspace((unsigned char)next) || next == '\x1A')
            scanner_take(reader);
        else
            return next;
    }
}

bool scanner_read_comment(PgnReader *reader, Error *error) {
    size_t start = ++reader->at;
    while (scanner_peek(reader) != '}') {
        if (!scanner_peek(reader) || scanner_at_event_tag(reader))
            return fail(error, "a comment has no closing '}'");
        scanner_take(reader);
    }
    scanner_keep_token(reader, PGN_COMMENT, scanner_text_since(reader, start));
    scanner_take(reader);
    return true;
}

bool scanner_skip_comments(PgnReader *reader, Error *error) {
    while (scanner_peek_token(reader) == '{')
        if (!scanner_read_comment(reader, error)) return false;
    return true;
}

Word scanner_word_at(const char *text) {
    size_t first = *text && !isspace((unsigned char)*text);
    return (Word){text, first ? 1 + strcspn(text + 1, " \t\n\v\f{([;$*\x1A") : 0};
}
