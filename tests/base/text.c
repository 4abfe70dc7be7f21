#include "base/text.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

#include "base/compiler.h"
#include "harness/test.h"

TEST(words_split_at_any_white_space) {
    const char *cursor = " \tname  Clear\t HASH value a  b ";
    bool found;
    CHECK(word_is(word_next(&cursor), "NAME"));
    Word name = word_until(&cursor, "value", &found);
    CHECK(found && word_is(name, "Clear Hash"));
    CHECK(!word_is(name, "Clear") && !word_is(name, "Clear Hashes") && !word_is(name, "ClearHash"));
    char copy[4];
    CHECK(word_copy(word_until(&cursor, "value", &found), copy, sizeof copy) && !found);
    CHECK_TEXT(copy, "a b");
    CHECK(!word_copy(name, copy, sizeof copy));
    CHECK_INT(word_next(&cursor).length, 0);
}

TEST(whole_numbers_are_strict_and_saturate) {
    static const struct {
        const char *text;
        int64_t value;
    } good[] = {{"0", 0},
                {"+007", 7},
                {"-12", -12},
                {"9223372036854775806", INT64_MAX - 1},
                {"9223372036854775808", INT64_MAX},
                {"-99999999999999999999999", -INT64_MAX}};
    static const char *const bad[] = {"", "-", "--1", "1x", "1.0", "1e3", "0x10", "1 000", "1,000"};
    int64_t value = 0;
    for (int i = 0; i < COUNT_OF(good); i++)
        CHECK_THAT(word_to_int(word_of(good[i].text), &value) && value == good[i].value, "%s", good[i].text);
    for (int i = 0; i < COUNT_OF(bad); i++) CHECK_THAT(!word_to_int(word_of(bad[i]), &value), "%s", bad[i]);
}

TEST(fractions_are_finite_and_decimal) {
    static const char *const bad[] = {"", ".", "nan", "inf", "1e999", "0x1p3", "0,5", "1.5.", "1e"};
    double value = 0;
    CHECK(word_to_double(word_of("-2.5e1"), &value) && value == -25);
    for (int i = 0; i < COUNT_OF(bad); i++)
        CHECK_THAT(!word_to_double(word_of(bad[i]), &value), "%s", bad[i]);
}

TEST(a_quoted_word_is_short_and_printable) {
    CHECK_TEXT(word_quote((Word){"a\0\n\xFF", 4}).text, "'a\\x00\\x0A\\xFF'");
    char bytes[100];
    for (size_t plain = 0; plain < sizeof bytes; plain++) {
        memset(bytes, 1, sizeof bytes);
        memset(bytes, 'x', plain);
        CHECK_CONTAINS(word_quote((Word){bytes, sizeof bytes}).text, "...'");
    }
}

TEST(text_grows_without_losing_a_character) {
    Text text = {0};
    CHECK_TEXT(text_string(&text), "");
    for (int width = 1; width < 600; width++) {
        text_format(&text, "%*d", width, 7);
        text_add(&text, "|");
        CHECK_TEXT(text.data + text.length - 2, "7|");
    }
    CHECK_INT(strlen(text.data), 599 * 600 / 2 + 599);
    text_clear(&text);
    CHECK_TEXT(text_string(&text), "");
    text_free(&text);
}

TEST(a_write_ends_at_a_sockets_timeout) {
    int ends[2];
    REQUIRE(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
    struct timeval patience = {.tv_usec = 10000};
    REQUIRE(setsockopt(ends[0], SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience) == 0);
    const char block[4096] = "";
    while (write_all(ends[0], block, sizeof block)) continue;
    CHECK(errno == EAGAIN);
    close(ends[0]);
    close(ends[1]);
}
