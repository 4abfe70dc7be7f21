#include "common/pgn/tags.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/compiler.h"
#include "common/pgn/scanner.h"
#include "common/pgn/spelling.h"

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

static bool read_tag(PgnReader *reader, PgnTag *tag, Error *error) {
    scanner_take(reader);
    scanner_peek_token(reader);
    text_clear(&reader->token);
    while (isalnum((unsigned char)scanner_peek(reader)) || scanner_peek(reader) == '_')
        scanner_take_into_token(reader);
    snprintf(tag->name, sizeof tag->name, "%s", text_string(&reader->token));
    if (reader->token.length >= sizeof tag->name)
        return fail(error, "a tag's name is longer than %d bytes", PGN_NAME_SIZE - 1);
    if (scanner_peek_token(reader) != '"' || !tag->name[0])
        return fail(error, "the tag '%s' needs a value in straight double quotes", tag->name);
    scanner_take(reader);
    text_clear(&reader->token);
    while (scanner_peek(reader) && !at_closing_quote(reader) && !scanner_at_event_tag(reader)) {
        const char *next = scanner_rest(reader);
        if (next[0] == '\\' && (next[1] == '\\' || next[1] == '"')) scanner_take(reader);
        scanner_take_into_token(reader);
        char *last = &reader->token.data[reader->token.length - 1];
        if (*last == '\n') *last = ' ';
    }
    if (scanner_peek(reader) != '"' || !scanner_take(reader) || scanner_peek_token(reader) != ']')
        return fail(error, "the tag '%s' does not end with \"]", tag->name);
    scanner_take(reader);
    if (reader->token.length >= PGN_VALUE_SIZE)
        return fail(error, "the tag '%s' is longer than %d bytes", tag->name, PGN_VALUE_SIZE - 1);
    snprintf(tag->value, sizeof tag->value, "%s", text_string(&reader->token));
    tidy_value(tag);
    return true;
}

// A tag that comes again shows that a game had no moves. The next game began after the last blank line, or
// else begins here, with the tag that began this one.
bool pgn_read_tags(PgnReader *reader, PgnRecord *record, Error *error) {
    size_t blank_offset = 0;
    int tags_before_blank = 0;
    while (scanner_peek_token(reader) == '[') {
        size_t offset = reader->source.length;
        if (reader->follows_blank && reader->column == strspn(reader->folded.data, " \t")) {
            blank_offset = offset;
            tags_before_blank = record->tag_count;
        }
        PgnTag tag;
        if (!read_tag(reader, &tag, error)) return false;
        int index = 0;
        while (index < record->tag_count && strcasecmp(record->tags[index].name, tag.name) != 0) index++;
        if (!reader->is_unreadable && (index < tags_before_blank || (!index && record->tag_count > 1))) {
            scanner_rewind_to(reader, tags_before_blank ? blank_offset : offset);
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
