#include "common/escape.h"

#include <string.h>

#include "base/utf8.h"

// Takes one character off the front of `rest`, and returns it or what stands in for it.
static Word take_safe_character(Word *rest) {
    const unsigned char *bytes = (const unsigned char *)rest->start;
    size_t length = utf8_character_length(*rest);
    Word character = {rest->start, length};
    rest->start += length ? length : 1;
    rest->length -= length ? length : 1;
    if (!length) return word_of("?");
    bool is_control = bytes[0] < ' ' || bytes[0] == 0x7F || (bytes[0] == 0xC2 && bytes[1] < 0xA0);
    return is_control ? word_of(" ") : character;
}

void escape_plain(char *buffer, size_t size, Word word) {
    size_t length = 0;
    while (word.length) {
        Word character = take_safe_character(&word);
        if (length + character.length >= size) break;
        memcpy(buffer + length, character.start, character.length);
        length += character.length;
    }
    buffer[length] = '\0';
}

// Each of `specials` gives way to the replacement at its index.
static void add_replacing(Text *text, const char *string, const char *specials,
                          const char *const replacements[]) {
    for (Word rest = word_of(string); rest.length;) {
        Word character = take_safe_character(&rest);
        const char *special = strchr(specials, *character.start);
        text_add_word(text, special ? word_of(replacements[special - specials]) : character);
    }
}

void escape_json(Text *text, const char *string) {
    text_add(text, "\"");
    add_replacing(text, string, "\"\\", (const char *[]){"\\\"", "\\\\"});
    text_add(text, "\"");
}

void escape_csv(Text *text, const char *string) {
    const char *first = string;
    while (*first && (unsigned char)*first <= ' ') first++;
    text_add(text, *first && strchr("=+-@", *first) ? "\"'" : "\"");
    add_replacing(text, string, "\"", (const char *[]){"\"\""});
    text_add(text, "\"");
}

void escape_html(Text *text, const char *string) {
    add_replacing(text, string, "&<>\"'", (const char *[]){"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"});
}

void escape_shell(Text *text, const char *string) {
    text_add(text, "'");
    for (; *string; string++) text_add_word(text, *string == '\'' ? word_of("'\\''") : (Word){string, 1});
    text_add(text, "'");
}
