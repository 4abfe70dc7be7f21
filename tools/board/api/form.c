#include "board/api/form.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static void decode(const char *at, const char *end, Text *value) {
    text_clear(value);
    for (; at < end; at++) {
        char next = *at == '+' ? ' ' : *at;
        if (next == '%' && end - at > 2 && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            next = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        }
        text_add_word(value, (Word){next ? &next : " ", 1});
    }
}

bool form_next(Word *form, const char *name, Text *value) {
    size_t name_length = strlen(name);
    while (form->length) {
        const char *start = form->start, *separator = memchr(start, '&', form->length);
        size_t length = separator ? (size_t)(separator - start) : form->length;
        size_t taken = length + (separator != NULL);
        *form = (Word){start + taken, form->length - taken};
        if (length <= name_length || start[name_length] != '=' || memcmp(start, name, name_length) != 0)
            continue;
        decode(start + name_length + 1, start + length, value);
        return true;
    }
    return false;
}
