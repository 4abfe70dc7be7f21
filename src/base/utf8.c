#include "base/utf8.h"

size_t utf8_character_length(Word text) {
    const unsigned char *bytes = (const unsigned char *)text.start;
    if (bytes[0] < 0x80) return 1;
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4) return 0;
    size_t length = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    if (length > text.length) return 0;
    uint32_t code = bytes[0] & 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) return 0;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    static const uint32_t least[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < least[length] || code > 0x10FFFF || is_surrogate ? 0 : length;
}

size_t utf8_valid_length(Word text) {
    size_t valid = 0;
    while (valid < text.length) {
        size_t length = utf8_character_length((Word){text.start + valid, text.length - valid});
        if (!length) break;
        valid += length;
    }
    return valid;
}
