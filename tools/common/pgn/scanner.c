#include "common/pgn/scanner.h"

#include <ctype.h>
#include <string.h>

#include "common/escape.h"
#include "common/pgn/spelling.h"
#include "engine/registry.h"

enum { LINE_LIMIT = 1 << 20, GAME_LIMIT = 4 << 20 };

PgnReader pgn_open(int descriptor, const char *default_variant) {
    return (PgnReader){.lines = lines_open(descriptor, LINE_LIMIT), .default_variant = default_variant};
}

PgnReader pgn_open_text(Word text, const char *default_variant) {
    return (PgnReader){.lines = lines_open_text(text, LINE_LIMIT), .default_variant = default_variant};
}

void pgn_close(PgnReader *reader) {
    text_free(&reader->tokens);
    lines_close(&reader->lines);
    variant_close(reader->variant);
    text_free(&reader->source);
    text_free(&reader->line);
    text_free(&reader->folded);
    text_free(&reader->token);
}

// The standard's character set is Latin-1, and most programs write UTF-8.
static void add_line(Text *text, const char *line) {
    if (is_utf8(line)) {
        text_format(text, "%s\n", line);
        return;
    }
    for (const unsigned char *byte = (const unsigned char *)line; *byte; byte++) {
        if (*byte >= 0x80) text_format(text, "%c", 0xC0 | *byte >> 6);
        text_format(text, "%c", *byte >= 0x80 ? *byte & 0xBF : *byte);
    }
    text_add(text, "\n");
}

static void start_line(PgnReader *reader) {
    reader->column = 0;
    text_clear(&reader->folded);
    text_add(&reader->folded, text_string(&reader->line));
    pgn_fold(reader->folded.data);
}

void scanner_set_text(PgnReader *reader, const char *text) {
    reader->at_end = true;
    add_line(&reader->line, text);
    start_line(reader);
}

// Whether the line that was just refused is text followed by NUL bytes alone.
static bool ends_in_nuls(const LineReader *lines, const char *line) {
    const char *next = line + strlen(line), *end = lines->buffer + lines->start;
    if (next >= end || line == lines->buffer + lines->end || (lines->in_utf16 && lines->number == 1))
        return false;
    while (next < end && !*next) next++;
    return next == end;
}

static void load_line(PgnReader *reader) {
    const char *old = text_string(&reader->folded);
    reader->follows_blank = !word_next(&old).length;
    text_clear(&reader->line);
    char *line;
    int64_t number = reader->lines.number;
    LineStatus status = lines_read(&reader->lines, &line, &reader->unreadable);
    reader->at_end = status == LINE_END;
    if (status == LINE_REFUSED && reader->lines.number > number && ends_in_nuls(&reader->lines, line)) {
        add_line(&reader->line, line);
        status = lines_read(&reader->lines, &line, &reader->unreadable);
        reader->has_trailing_nuls = status == LINE_END;
        reader->is_unreadable |= status != LINE_END;
        if (status != LINE_END) text_clear(&reader->line);
    }
    reader->is_unreadable |= status == LINE_REFUSED;
    if (status != LINE_END) add_line(&reader->line, status == LINE_READY ? line : "");
    reader->size += (int64_t)reader->line.length;
    start_line(reader);
}

const char *scanner_rest(PgnReader *reader) {
    if (reader->column == reader->line.length && !reader->at_end) load_line(reader);
    return text_string(&reader->folded) + reader->column;
}

char scanner_peek(PgnReader *reader) {
    return *scanner_rest(reader);
}

static bool at_line_start(PgnReader *reader) {
    return scanner_peek(reader) && (!reader->column || reader->line.data[reader->column - 1] == '\n');
}

void scanner_rewind_to(PgnReader *reader, size_t length) {
    Text again = {0};
    text_format(&again, "%s%s", reader->source.data + length, reader->line.data + reader->column);
    reader->source.data[reader->source.length = length] = '\0';
    text_free(&reader->line);
    reader->line = again;
    start_line(reader);
}

int64_t scanner_line_number(PgnReader *reader) {
    int64_t number = reader->lines.number;
    for (const char *end = strchr(scanner_rest(reader), '\n'); end && end[1]; end = strchr(end + 1, '\n'))
        number--;
    return number;
}

char scanner_take(PgnReader *reader) {
    if (!scanner_peek(reader)) return '\0';
    char next = reader->line.data[reader->column++];
    if (reader->source.length < GAME_LIMIT) {
        text_add_word(&reader->source, (Word){&next, 1});
    } else if (!reader->is_unreadable) {
        reader->is_unreadable = true;
        fail(&reader->unreadable, "a game is longer than %d bytes", GAME_LIMIT);
    }
    return next;
}

void scanner_take_into_token(PgnReader *reader) {
    char next = scanner_take(reader);
    if (reader->token.length < GAME_LIMIT) text_add_word(&reader->token, (Word){&next, 1});
}

void scanner_take_until(PgnReader *reader, const char *end) {
    while (reader->folded.data + reader->column < end) scanner_take(reader);
}

void scanner_skip_line(PgnReader *reader) {
    while (scanner_peek(reader) && scanner_take(reader) != '\n') continue;
}

void scanner_keep_token(PgnReader *reader, PgnToken kind, Word text) {
    if (!reader->keeps_tokens) return;
    text_format(&reader->tokens, "%c%.*s", kind, (int)text.length, text.start);
    text_add_word(&reader->tokens, (Word){"", 1});
}

Word scanner_source_since(const PgnReader *reader, size_t length) {
    return (Word){text_string(&reader->source) + length, reader->source.length - length};
}

static void read_line_comment(PgnReader *reader) {
    scanner_take(reader);
    size_t start = reader->source.length;
    while (scanner_peek(reader) && scanner_peek(reader) != '\n') scanner_take(reader);
    scanner_keep_token(reader, PGN_COMMENT, scanner_source_since(reader, start));
}

bool scanner_at_event_tag(PgnReader *reader) {
    return at_line_start(reader) && !strncmp(scanner_rest(reader), "[Event \"", strlen("[Event \""));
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
    scanner_take(reader);
    text_clear(&reader->token);
    while (scanner_peek(reader) != '}') {
        if (!scanner_peek(reader) || scanner_at_event_tag(reader))
            return fail(error, "a comment has no closing '}'");
        scanner_take_into_token(reader);
    }
    scanner_take(reader);
    scanner_keep_token(reader, PGN_COMMENT, word_of(text_string(&reader->token)));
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
