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

#include "common/program.h"

enum { MAX_TESTS = 2048, HANG_SECONDS = 240, MAX_FAILURES_SHOWN = 10 };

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

static bool passes(void (*run)(void)) {
    pid_t child = fork();
    if (child == 0) {
        alarm(HANG_SECONDS);
        run();
        if (!checks_made) puts("the test checked nothing");
        exit(checks_failed || !checks_made);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0) return false;
    if (WIFSIGNALED(status)) printf("ended by signal %d\n", WTERMSIG(status));
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

static bool is_selected(int test, int argc, char **argv) {
    for (int i = 1; i < argc; i++)
        if (strstr(tests[test].file, argv[i]) || strstr(tests[test].name, argv[i])) return true;
    return argc == 1;
}

int main(int argc, char **argv) {
    setvbuf(stdout, NULL, _IOLBF, 0);
    build_folder = dirname(argv[0]);
    int passed = 0, failed = 0;
    for (int test = 0; test < test_count; test++) {
        if (!is_selected(test, argc, argv)) continue;
        if (passes(tests[test].run)) {
            passed++;
        } else {
            printf("FAILED %s: %s\n", tests[test].file, tests[test].name);
            failed++;
        }
    }
    printf("%d passed, %d failed\n", passed, failed);
    return failed || !passed;
}
