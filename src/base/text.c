#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/system.h"

#ifndef FOR_LIBISOLDE
void *memory_or_exit(void *memory) {
    if (memory) return memory;
    fputs("out of memory\n", stderr);
    _Exit(2); // To the tools, 1 is a failed test or a rejected proof.
}

bool write_all(int descriptor, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t written = write(descriptor, (const char *)bytes + done, size - done);
        if (written >= 0)
            done += (size_t)written;
        else if (!system_may_retry(descriptor, true))
            return false;
    }
    return true;
}
#endif

// Makes room for `extra` more characters and a terminator.
static bool reserve(Text *text, size_t extra) {
    if (text->has_failed) return false;
    if (text->length + extra < text->capacity) return true;
    size_t capacity = 2 * (text->length + extra) + 256;
#ifdef FOR_LIBISOLDE
    char *data = realloc(text->data, capacity);
    text->has_failed = !data;
    if (!data) return false;
#else
    char *data = memory_or_exit(realloc(text->data, capacity));
#endif
    *text = (Text){data, text->length, capacity, false};
    return true;
}

void text_add(Text *text, const char *string) {
    text_add_word(text, word_of(string));
}

void text_add_word(Text *text, Word word) {
    if (!reserve(text, word.length)) return;
    memcpy(text->data + text->length, word.start, word.length);
    text->length += word.length;
    text->data[text->length] = '\0';
}

void text_format(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, format, arguments);
    va_end(arguments);
}

void text_vformat(Text *text, const char *format, va_list arguments) {
    if (!reserve(text, 0)) return;
    va_list again;
    va_copy(again, arguments);
    size_t room = text->capacity - text->length;
    int needed = vsnprintf(text->data + text->length, room, format, arguments);
    size_t length = needed < 0 ? 0 : (size_t)needed;
    if (!reserve(text, length)) length = 0;
    if (length >= room) vsnprintf(text->data + text->length, length + 1, format, again);
    va_end(again);
    text->length += length;
    text->data[text->length] = '\0';
}

const char *text_string(const Text *text) {
    return text->data ? text->data : "";
}

void text_cut(Text *text, size_t length) {
    if (length < text->length) text->data[text->length = length] = '\0';
}

void text_clear(Text *text) {
    text_cut(text, 0);
}

void text_free(Text *text) {
    free(text->data);
    *text = (Text){0};
}
