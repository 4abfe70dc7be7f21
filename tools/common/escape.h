// Text from outside, made safe for where it is going. All of these write valid UTF-8: a control character
// becomes a space, and a byte that is no part of a character becomes '?'.
#pragma once

#include "base/text.h"

// For a terminal or a name. Cuts a long text short, between characters.
void escape_plain(char *buffer, size_t size, Word word);

// These two add the double quotes too. A CSV cell that a spreadsheet would run as a formula gains a
// leading apostrophe.
void escape_json(Text *text, const char *string);
void escape_csv(Text *text, const char *string);

// For an element's content or a quoted attribute.
void escape_html(Text *text, const char *string);

// One word for sh, byte for byte.
void escape_shell(Text *text, const char *string);
