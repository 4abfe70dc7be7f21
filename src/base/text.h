// Growing text, and output. Where memory runs out, a program exits. The library may not, so there a text
// stops growing and sets `has_failed`, and memory_or_exit and write_all are left out.
#pragma once

#include <stdarg.h>

#include "base/word.h"

// Passes on the result of a small allocation. Where that is NULL, it ends the program with a message.
__attribute__((returns_nonnull)) void *memory_or_exit(void *memory);

// A string that grows. It starts as {0}, and `data` is NULL until something is added.
typedef struct {
    char *data;
    size_t length, capacity;
    bool has_failed;
} Text;

void text_add(Text *text, const char *string);
void text_add_word(Text *text, Word word);
PRINTF_LIKE(2, 3) void text_format(Text *text, const char *format, ...);
PRINTF_LIKE(2, 0) void text_vformat(Text *text, const char *format, va_list arguments);

// Never NULL.
const char *text_string(const Text *text);

// Keeps at most the first `length` bytes.
void text_cut(Text *text, size_t length);

// Empties the text and keeps its memory.
void text_clear(Text *text);
void text_free(Text *text);

// Writes every byte, through signals and short writes. Where false, errno has the reason.
bool write_all(int descriptor, const void *bytes, size_t size);
