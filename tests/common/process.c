#include "common/uci/process.h"

#include <signal.h>

#include "base/clock.h"
#include "harness/test.h"

static bool start_shell(Process *process, const char *command) {
    Error error;
    ProcessOptions options = {.discard_errors = true, .own_group = true};
    return process_start(process, (const char *[]){"sh", "-c", command, NULL}, options, &error);
}

static int64_t soon(void) {
    return clock_us() + 5000;
}

TEST(a_child_talks_in_lines_and_has_a_status) {
    Process child, sibling;
    REQUIRE(start_shell(&child, "echo noise >&2; cat; exit 3"));
    REQUIRE(start_shell(&sibling, "cat")); // It must not hold the first child's input open.
    char *line;
    Error error;
    CHECK(process_write(&child, "one\ntwo", 7, NO_DEADLINE));
    CHECK_INT(process_read_line(&child, &line, NO_DEADLINE, &error), LINE_READY);
    CHECK_TEXT(line, "one");
    CHECK_INT(process_read_line(&child, &line, soon(), &error), LINE_PENDING);
    CHECK_INT(process_wait(&child, soon()), PROCESS_RUNNING);
    process_close_input(&child);
    CHECK_INT(process_read_line(&child, &line, NO_DEADLINE, &error), LINE_READY);
    CHECK_TEXT(line, "two");
    CHECK_INT(process_read_line(&child, &line, NO_DEADLINE, &error), LINE_END);
    CHECK_INT(process_wait(&child, NO_DEADLINE), 3);
    process_close(&child);
    process_close(&sibling);
}

TEST(a_missing_program_is_named_or_exits_with_127) {
    Process child;
    Error error;
    if (process_start(&child, (const char *[]){"./no-such-program", NULL}, (ProcessOptions){0}, &error)) {
        CHECK_INT(process_wait(&child, NO_DEADLINE), 127);
        process_close(&child);
    } else {
        CHECK_CONTAINS(error.message, "cannot start ./no-such-program");
    }
}

TEST(a_deaf_or_dead_child_blocks_nobody) {
    static char flood[4 << 20];
    Process deaf, dead;
    REQUIRE(start_shell(&deaf, "sleep 100"));
    CHECK(!process_write(&deaf, flood, sizeof flood, soon()));
    process_close(&deaf);
    CHECK_INT(deaf.status, 128 + SIGKILL);

    REQUIRE(start_shell(&dead, "exit 0"));
    CHECK_INT(process_wait(&dead, NO_DEADLINE), 0);
    CHECK(!process_write(&dead, "x", 1, NO_DEADLINE));
    process_close(&dead);
}
