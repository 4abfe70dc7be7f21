// The engine's two threads: this one reads commands, and a second runs them, searches included.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/compiler.h"
#include "base/system.h"
#include "base/thread.h"
#include "base/version.h"
#include "protocol/commands.h"
#include "protocol/input.h"

enum { EXIT_COULD_NOT_START = 2 };

static void describe_program(Output *output) {
    output_line(output,
                "Usage: isolde [COMMAND [; COMMAND]...]\n"
                "       isolde --help | --version\n\n"
                "An engine for Isolation that speaks UCI and UGI. It reads commands from standard input,\n"
                "or else runs those in its arguments and exits:\n\n"
                "  isolde 'position startpos moves d4 e6 b4; go movetime 1000'\n");
    commands_describe(output);
}

// False where `argument` is no flag.
static bool answer_flag(const char *argument) {
    bool wants_help = !strcmp(argument, "--help") || !strcmp(argument, "-h");
    if (!wants_help && strcmp(argument, "--version") != 0) return false;
    Output output;
    output_init(&output);
    if (wants_help)
        describe_program(&output);
    else
        output_line(&output, "isolde " ISOLDE_VERSION);
    output_flush(&output);
    output_destroy(&output);
    return true;
}

// The engine has a `review` too, whose only word is `movetime`.
static bool is_python_command(int argc, char **argv) {
    static const char *const names[] = {"grade",  "check",   "compare", "puzzles",
                                        "export", "convert", "engine"};
    if (argc < 2) return false;
    for (int i = 0; i < COUNT_OF(names); i++)
        if (!strcmp(argv[1], names[i])) return true;
    return argc > 2 && !strcmp(argv[1], "review") && argv[2][0] != ';' &&
           strncasecmp(argv[2], "movetime", strlen("movetime")) != 0;
}

static void *run_commands(void *session) {
    commands_run(session);
    return NULL;
}

int main(int argc, char **argv) {
    system_prepare_streams();
    argv = system_arguments(&argc, argv);
    if (is_python_command(argc, argv)) {
        fprintf(stderr,
                "isolde: this is the engine. That command is in the Python package: python3 -m isolde %s\n"
                "Unless pip installed the package, set PYTHONPATH to the folder tools/python,\n"
                "which `make install` puts in share/isolde.\n",
                argv[1]);
        return EXIT_FAILURE;
    }
    for (int i = 1; i < argc; i++)
        if (answer_flag(argv[i])) return EXIT_SUCCESS;

    Session session;
    pthread_t runner;
    Error error;
    if (!session_open(&session, &error) || !thread_start(&runner, run_commands, &session, &error)) {
        fprintf(stderr, "isolde: %s\n", error.message);
        return EXIT_COULD_NOT_START;
    }
    if (argc > 1)
        input_read_arguments(&session, argc - 1, argv + 1);
    else
        input_read_stream(&session, STDIN_FILENO);
    queue_close(&session.queue);
    pthread_join(runner, NULL);

    int status = session.any_rejected ? EXIT_FAILURE : EXIT_SUCCESS;
    session_close(&session);
    return status;
}
