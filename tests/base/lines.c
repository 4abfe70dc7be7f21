#include "base/lines.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/text.h"
#include "harness/test.h"

enum { LIMIT = 8 };

// Writes each line as [line], and each refusal as <message>.
static LineStatus take_all(LineReader *reader, Text *seen) {
    char *line;
    Error error;
    LineStatus status;
    while ((status = lines_take(reader, &line, &error)) == LINE_READY || status == LINE_REFUSED)
        text_format(seen, status == LINE_READY ? "[%s]" : "<%s>",
                    status == LINE_READY ? line : error.message);
    return status;
}

// The result must not depend on where the reads happen to cut the input.
static void check_lines(const char *bytes, size_t size, const char *expected) {
    for (size_t step = 1; step <= LIMIT + 2; step++) {
        int ends[2];
        REQUIRE(pipe(ends) == 0);
        LineReader reader = lines_open(ends[0], LIMIT);
        Text seen = {0};
        for (size_t sent = 0; take_all(&reader, &seen) == LINE_PENDING; sent += step) {
            if (sent < size) CHECK(write_all(ends[1], bytes + sent, size - sent < step ? size - sent : step));
            if (sent >= size && sent < size + step) close(ends[1]);
            lines_fill(&reader);
        }
        CHECK_TEXT(text_string(&seen), expected);
        text_free(&seen);
        lines_close(&reader);
        close(ends[0]);
    }
}

#define CHECK_LINES(literal, expected) check_lines(literal, sizeof(literal) - 1, expected)
#define NUL_REFUSAL(line) "<a line holds a NUL byte: '" line "'; if the input is UTF-16, save it as UTF-8>"

TEST(every_line_end_ends_one_line) {
    CHECK_LINES("", "");
    CHECK_LINES("a\nb\r\nc\rd\n\n\r\n\re", "[a][b][c][d][][][][e]");
    CHECK_LINES("\357\273\277a\n\357\273\277b\r", "[a][b]");
}

TEST(a_long_line_is_refused_once) {
    CHECK_LINES("12345678\r\n12345678", "[12345678][12345678]");
    CHECK_LINES("123456789\nok", "<a line is longer than 8 bytes: '123456789'>[ok]");
    CHECK_LINES(
        "123456789123456789123\r\nok\n123456789",
        "<a line is longer than 8 bytes: '123456789'>[ok]<a line is longer than 8 bytes: '123456789'>");
}

TEST(what_is_not_text_is_refused_by_name) {
    CHECK_LINES("go\0on\ngo\0\nok\n", NUL_REFUSAL("go\\x00on") NUL_REFUSAL("go\\x00") "[ok]");
    CHECK_LINES("\377\376d\0\r\0\n\0d\0\r\0\n\0\nok\n", NUL_REFUSAL("\\xFF\\xFEd\\x00") "[ok]");
    CHECK_LINES("\376\377\0d\0\r\0\n\0d\0\nok\n", NUL_REFUSAL("\\xFE\\xFF\\x00d\\x00") "[ok]");
    CHECK_LINES("d\0\n\0i\0s\0r\0e\0a\0d\0y\0\n\0", NUL_REFUSAL("d\\x00"));
}

TEST(a_failed_read_is_not_taken_for_the_end) {
    LineReader reader = lines_open(open(".", O_RDONLY), LIMIT);
    char *line;
    Error error;
    CHECK_INT(lines_read(&reader, &line, &error), LINE_REFUSED);
    CHECK_CONTAINS(error.message, "cannot read");
    CHECK_INT(lines_read(&reader, &line, &error), LINE_END);
    lines_close(&reader);
}
