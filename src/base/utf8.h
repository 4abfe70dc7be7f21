// UTF-8, the one encoding of text. The C library decodes it only in a locale that the program has to set.
#pragma once

#include "base/word.h"

// The bytes of the character that begins `text`, which is not empty. 0 where they are not well-formed.
size_t utf8_character_length(Word text);

// The bytes of `text` that come before its first ill-formed character.
size_t utf8_valid_length(Word text);
