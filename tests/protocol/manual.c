// The transcripts of protocol.md and of the rule book replay, and protocol.md names all that the engine
// offers.
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "harness/client.h"

static Text read_manual(const char *path) {
    Text manual = {0};
    LineReader reader = lines_open(open(path, O_RDONLY), 1000);
    char *line;
    Error error;
    for (LineStatus status; (status = lines_read(&reader, &line, &error)) != LINE_END;)
        if (CHECK_THAT(status == LINE_READY, "%s: %s", path, error.message))
            text_format(&manual, "%s\n", line);
    close(reader.descriptor);
    lines_close(&reader);
    return manual;
}

// In a pattern, "..." stands for any text. The line ends at its newline.
static bool matches(const char *pattern, const char *line) {
    if (!strncmp(pattern, "...", 3))
        return matches(pattern + 3, line) || (*line != '\n' && matches(pattern, line + 1));
    if (!*pattern) return *line == '\n';
    return *pattern == *line && matches(pattern + 1, line + 1);
}

static void expect_line(Client *client, const char *pattern, bool may_skip) {
    const char *line = client_until(client, "");
    while (may_skip && !matches(pattern, line)) line = client_until(client, "");
    CHECK_THAT(matches(pattern, line), "the manual has \"%s\", but the engine said: %s", pattern, line);
}

// `text` starts at a transcript's first line.
static void replay(const char *text) {
    Client client = client_start();
    bool may_skip = false;
    for (; *text && strncmp(text, "```", 3) != 0; text += strcspn(text, "\n") + 1) {
        const char *line = find_line(text, "", 0);
        if (line[0] == '>') {
            client_send(&client, "%s", line + 1);
        } else if (!strcmp(line, "...")) {
            may_skip = true;
        } else {
            expect_line(&client, line, may_skip);
            may_skip = false;
        }
    }
    CHECK_TEXT(client_finish(&client).output, "");
}

static int replay_all(const char *path) {
    const char *fence = "```transcript\n";
    Text manual = read_manual(path);
    int count = 0;
    for (const char *text = text_string(&manual); (text = strstr(text, fence)); count++) {
        text += strlen(fence);
        replay(text);
    }
    text_free(&manual);
    return count;
}

TEST(the_transcripts_replay) {
    CHECK(replay_all("protocol.md") >= 5);
    CHECK(replay_all("src/games/README.md") >= 2);
}

static void check_named(const Text *manual, Word name) {
    char alone[80], with_more[80];
    snprintf(alone, sizeof alone, "`%.*s`", (int)name.length, name.start);
    snprintf(with_more, sizeof with_more, "`%.*s ", (int)name.length, name.start);
    CHECK_THAT(strstr(text_string(manual), alone) || strstr(text_string(manual), with_more),
               "protocol.md lacks %s", alone);
}

TEST(the_manual_names_every_command_word_and_option) {
    Text manual = read_manual("protocol.md");
    const char *output = run_script("help\nuci").output;
    CHECK(count_lines(output, "  ") > 30);
    for (int i = 0; i < count_lines(output, "  "); i++) {
        const char *row = find_line(output, "  ", i);
        check_named(&manual, word_next(&row));
    }
    for (int i = 0; i < count_lines(output, "option name"); i++) {
        const char *row = find_line(output, "option name", i) + strlen("option name");
        check_named(&manual, word_until(&row, "type", NULL));
    }
    text_free(&manual);
}
