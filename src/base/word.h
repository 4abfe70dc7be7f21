// Reads words and numbers from a line, without allocating.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

// A stretch of some longer text. It has no terminator of its own.
typedef struct {
    const char *start;
    size_t length;
} Word;

// The whole of a string, spaces and all.
Word word_of(const char *text);

// The next run of characters between white space, moving `cursor` past it. Empty at the end of the text.
Word word_next(const char **cursor);

// All the words before `keyword` as one stretch, moving `cursor` past the keyword. Where that is NULL or
// absent, all the words that are left. `found` may be NULL.
Word word_until(const char **cursor, const char *keyword, bool *found);

// Ignores letter case. A space in `text` matches any run of white space.
bool word_is(Word word, const char *text);

// Copies with a terminator, making each run of white space one space. False where it does not fit.
bool word_copy(Word word, char *buffer, size_t size);

// An optional sign, decimal digits and nothing else. A number beyond ±INT64_MAX becomes that bound. The
// word must be part of a string, in which no digit follows it.
bool word_to_int(Word word, int64_t *value);

// The same, where the number must lie from `least` to `most`. Leaves `value` alone on failure.
bool word_to_int_within(Word word, int64_t least, int64_t most, int64_t *value, Error *error);

// A finite decimal number, such as 0.5 or -1e3, and nothing else.
bool word_to_double(Word word, double *value);

typedef struct {
    char text[64];
} Quoted;

// For a message: in single quotes, cut short where long, and with \xNN for all but printable ASCII.
// Pass `word_quote(word).text` straight to a call; it lasts to the end of that statement.
Quoted word_quote(Word word);
