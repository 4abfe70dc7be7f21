#include "base/word.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}
static int lower(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

// The character at `*index`, moving past it. A run of white space counts as one space.
static char take_character(Word word, size_t *index) {
    if (!is_space(word.start[*index])) return word.start[(*index)++];
    while (*index < word.length && is_space(word.start[*index])) ++*index;
    return ' ';
}

Word word_of(const char *text) {
    return (Word){text, strlen(text)};
}

Word word_next(const char **cursor) {
    const char *start = *cursor;
    while (is_space(*start)) start++;
    const char *end = start;
    while (*end && !is_space(*end)) end++;
    *cursor = end;
    return (Word){start, (size_t)(end - start)};
}

Word word_until(const char **cursor, const char *keyword, bool *found) {
    Word word = word_next(cursor), stretch = {word.start, 0};
    for (; word.length && !(keyword && word_is(word, keyword)); word = word_next(cursor))
        stretch.length = (size_t)(*cursor - stretch.start);
    if (found) *found = word.length > 0;
    return stretch;
}

bool word_is(Word word, const char *text) {
    for (size_t index = 0; index < word.length; text++)
        if (!*text || lower(take_character(word, &index)) != lower(*text)) return false;
    return !*text;
}

bool word_copy(Word word, char *buffer, size_t size) {
    size_t index = 0, length = 0;
    while (index < word.length && length + 1 < size) buffer[length++] = take_character(word, &index);
    buffer[length] = '\0';
    return index == word.length;
}

bool word_to_int(Word word, int64_t *value) {
    if (!word.length || is_space(word.start[0])) return false;
    char *end;
    int64_t number = strtoll(word.start, &end, 10);
    if (end != word.start + word.length) return false;
    *value = number == INT64_MIN ? -INT64_MAX : number;
    return true;
}

bool word_to_int_within(Word word, int64_t least, int64_t most, int64_t *value, Error *error) {
    int64_t number;
    if (!word_to_int(word, &number) || number < least || number > most)
        return fail(error, "expected a whole number from %" PRId64 " to %" PRId64 ", not %s", least, most,
                    word_quote(word).text);
    *value = number;
    return true;
}

bool word_to_double(Word word, double *value) {
    char digits[64], *end;
    if (!word.length || !word_copy(word, digits, sizeof digits)) return false;
    if (digits[strspn(digits, "0123456789+-.eE")]) return false; // strtod takes "nan" and "0x1p3" too.
    double number = strtod(digits, &end);
    if (*end || !isfinite(number)) return false;
    *value = number;
    return true;
}

Quoted word_quote(Word word) {
    Quoted quoted = {"'"};
    size_t length = 1, index = 0;
    for (; index < word.length && length + sizeof "\\xFF...'" <= sizeof quoted.text; index++) {
        unsigned char byte = (unsigned char)word.start[index];
        const char *format = byte >= ' ' && byte <= '~' ? "%c" : "\\x%02X";
        length += (size_t)snprintf(quoted.text + length, sizeof quoted.text - length, format, byte);
    }
    snprintf(quoted.text + length, sizeof quoted.text - length, "%s'", index < word.length ? "..." : "");
    return quoted;
}
