// Runs each test in a process of its own, so that a crash or a hang fails that test alone.
#include "harness/test.h"

#include <inttypes.h>
#include <libgen.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/cli/program.h"

enum { MAX_TESTS = 2048, SIDE_BY_SIDE = 2, HANG_SECONDS = 240, MAX_FAILURES_SHOWN = 10 };

const char program_name[] = "isolde-tests";

static struct {
    const char *file, *name;
    void (*run)(void);
} tests[MAX_TESTS];
static int test_count, checks_made, checks_failed;
static const char *build_folder;

void test_register(const char *file, const char *name, void (*run)(void)) {
    if (test_count == MAX_TESTS) abort();
    tests[test_count].file = file;
    tests[test_count].name = name;
    tests[test_count++].run = run;
}

bool test_check(bool holds, const char *file, int line, const char *format, ...) {
    checks_made++;
    if (holds || ++checks_failed > MAX_FAILURES_SHOWN) return holds;
    printf("%s:%d: ", file, line);
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
    return false;
}

bool test_check_int(int64_t got, int64_t want, const char *file, int line, const char *expression) {
    return test_check(got == want, file, line, "%s is %" PRId64 ", not %" PRId64, expression, got, want);
}

bool test_check_text(const char *got, const char *want, bool whole, const char *file, int line) {
    bool holds = got && (whole ? strcmp(got, want) == 0 : strstr(got, want) != NULL);
    return test_check(holds, file, line, "\"%.2000s\" %s \"%s\"", got ? got : "(null)",
                      whole ? "is not" : "does not contain", want);
}

const char *test_build_folder(void) {
    return build_folder;
}

typedef struct {
    pid_t process; // 0 where the slot is free.
    int test;
    FILE *output; // Held back until the test ends, so that tests side by side do not mix.
} Slot;

static Slot start(int test) {
    fflush(stdout);
    Slot slot = {.test = test, .output = tmpfile()};
    if (!slot.output || (slot.process = fork()) < 0) {
        perror("cannot start a test");
        exit(EXIT_FAILURE);
    }
    if (slot.process > 0) return slot;
    dup2(fileno(slot.output), STDOUT_FILENO);
    dup2(fileno(slot.output), STDERR_FILENO);
    alarm(HANG_SECONDS);
    tests[test].run();
    if (!checks_made) puts("the test checked nothing");
    exit(checks_failed || !checks_made);
}

// Other children may end too: the first process of a container inherits every orphan.
static Slot *await_any(Slot slots[SIDE_BY_SIDE], int *status) {
    for (pid_t ended; (ended = wait(status)) > 0;)
        for (int i = 0; i < SIDE_BY_SIDE; i++)
            if (slots[i].process == ended) return &slots[i];
    perror("cannot wait for a test");
    exit(EXIT_FAILURE);
}

// Waits for any running test, reports it and frees its slot. Returns whether it passed.
static bool finish_one(Slot slots[SIDE_BY_SIDE]) {
    int status;
    Slot *slot = await_any(slots, &status);
    rewind(slot->output);
    for (int byte; (byte = getc(slot->output)) != EOF;) putchar(byte);
    fclose(slot->output);
    slot->process = 0;
    if (WIFSIGNALED(status)) printf("ended by signal %d\n", WTERMSIG(status));
    bool has_passed = WIFEXITED(status) && WEXITSTATUS(status) == 0;
    if (!has_passed) printf("FAILED %s: %s\n", tests[slot->test].file, tests[slot->test].name);
    return has_passed;
}

static bool matches(int test, const char *word) {
    return strstr(tests[test].file, word) || strstr(tests[test].name, word);
}

static bool is_selected(int test, int argc, char **argv) {
    for (int i = 1; i < argc; i++)
        if (matches(test, argv[i])) return true;
    return argc == 1;
}

// Otherwise a renamed test would drop out of a list unseen.
static void insist_on_a_match(const char *word) {
    for (int test = 0; test < test_count; test++)
        if (matches(test, word)) return;
    program_warn("no test has '%s' in its file or name", word);
    exit(EXIT_FAILURE);
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    build_folder = dirname(argv[0]);
    for (int i = 1; i < argc; i++) insist_on_a_match(argv[i]);
    Slot slots[SIDE_BY_SIDE] = {0};
    int started = 0, finished = 0, passed = 0;
    for (int test = 0; test < test_count; test++) {
        if (!is_selected(test, argc, argv)) continue;
        for (; started - finished == SIDE_BY_SIDE; finished++) passed += finish_one(slots);
        Slot *slot = slots;
        while (slot->process) slot++;
        *slot = start(test);
        started++;
    }
    for (; finished < started; finished++) passed += finish_one(slots);
    printf("%d passed, %d failed\n", passed, started - passed);
    return passed < started;
}
