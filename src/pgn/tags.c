#include "pgn/tags.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "base/compiler.h"
#include "pgn/scanner.h"
#include "pgn/spelling.h"

// Some programs do not escape a quote inside a value.
static bool at_closing_quote(PgnReader *reader) {
    const char *text = scanner_rest(reader);
    if (*text != '"') return false;
    return strchr("[]\n;", text[1 + strspn(text + 1, " \t")]) || text[1 + strcspn(text + 1, "\"\n")] != '"';
}

// Tags that a program reads lose their typography and outer spaces. All others stay as they were written.
static void tidy_value(PgnTag *tag) {
    static const char *const names[] = {"Variant",     "FEN",        "Result",      "Round",
                                        "MatchId",     "PlyCount",   "Termination", "Adjudicated",
                                        "WhiteNumber", "BlackNumber"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (strcasecmp(tag->name, names[i]) != 0) continue;
        pgn_fold(tag->value);
        word_copy(word_until(&(const char *){tag->value}, NULL, NULL), tag->value, sizeof tag->value);
    }
}

// Reads up to the closing quote. Returns the value's whole length, of which `value` gets what fits.
static size_t read_value(PgnReader *reader, char value[PGN_VALUE_SIZE]) {
    size_t length = 0;
    for (; scanner_peek(reader) && !at_closing_quote(reader) && !scanner_at_event_tag(reader); length++) {
        const char *next = scanner_rest(reader);
        if (next[0] == '\\' && (next[1] == '\\' || next[1] == '"')) scanner_take(reader);
        char byte = scanner_take(reader);
        if (length < PGN_VALUE_SIZE - 1) value[length] = (char)(byte == '\n' ? ' ' : byte);
    }
    return length;
}

static bool read_tag(PgnReader *reader, PgnTag *tag, Error *error) {
    *tag = (PgnTag){"", ""};
    scanner_take(reader);
    scanner_peek_token(reader);
    size_t start = reader->at;
    while (isalnum((unsigned char)scanner_peek(reader)) || scanner_peek(reader) == '_') scanner_take(reader);
    if (!word_copy(scanner_text_since(reader, start), tag->name, sizeof tag->name))
        return fail(error, "a tag's name is longer than %d bytes", PGN_NAME_SIZE - 1);
    if (scanner_peek_token(reader) != '"' || !tag->name[0])
        return fail(error, "the tag '%s' needs a value in straight double quotes", tag->name);
    scanner_take(reader);
    size_t length = read_value(reader, tag->value);
    if (scanner_peek(reader) != '"' || !scanner_take(reader) || scanner_peek_token(reader) != ']')
        return fail(error, "the tag '%s' does not end with \"]", tag->name);
    scanner_take(reader);
    if (length >= PGN_VALUE_SIZE)
        return fail(error, "the tag '%s' is longer than %d bytes", tag->name, PGN_VALUE_SIZE - 1);
    tidy_value(tag);
    return true;
}

// A tag that comes again shows that a game had no moves. The next game began after the last blank line, or
// else begins here, with the tag that began this one.
bool pgn_read_tags(PgnReader *reader, PgnRecord *record, Error *error) {
    ScannerMark after_blank = {0};
    int tags_before_blank = 0;
    while (scanner_peek_token(reader) == '[') {
        ScannerMark here = scanner_mark(reader);
        if (reader->follows_blank && reader->at >= reader->line_start && scanner_at_first_word(reader)) {
            after_blank = here;
            tags_before_blank = record->tag_count;
        }
        PgnTag tag;
        if (!read_tag(reader, &tag, error)) return false;
        int index = pgn_find_tag(record, tag.name);
        if (index < tags_before_blank || (!index && record->tag_count > 1)) {
            scanner_rewind(reader, tags_before_blank ? after_blank : here);
            if (tags_before_blank) record->tag_count = tags_before_blank;
            return true;
        }
        const char *earlier = pgn_tag(record, tag.name);
        if (*earlier && strcmp(earlier, tag.value) != 0)
            return fail(error, "the tag '%s' is there twice", tag.name);
        if (!pgn_set_tag(record, tag.name, "%s", tag.value))
            return fail(error, "there are more than %d tags", PGN_MAX_TAGS);
        if (!scanner_skip_comments(reader, error)) return false;
    }
    if (record->tag_count || reader->default_variant) return true;
    return fail(error, "expected a tag such as [Variant \"...\"], not %s",
                word_quote(word_next(&(const char *){scanner_rest(reader)})).text);
}
