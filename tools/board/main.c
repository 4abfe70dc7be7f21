#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/compiler.h"
#include "board/server.h"
#include "board/terminal.h"
#include "board/thinker.h"
#include "common/help.h"
#include "engine/registry.h"

enum { USUAL_PORT = 7749, UNSET = -1, EXIT_BAD_ARGUMENTS = 2 };

static const char usage[] =
    "Usage: isolde-board [FLAG...]               play, analyse and learn in the browser\n"
    "       isolde-board --terminal [FLAG...]    play in the terminal\n"
    "\n"
    "  --engine COMMAND     by default the isolde beside this program, or else on PATH\n"
    "  --help, --version\n"
    "\n"
    "In the browser:\n"
    "  --port N             on 127.0.0.1; 0 is any free one (7749, or any if that is taken)\n"
    "  --no-browser         only print the address\n"
    "\n"
    "In the terminal:\n"
    "  --variant NAME       (" DEFAULT_VARIANT ")\n"
    "  --fen FEN            start from this position\n"
    "  --second             be the second player\n"
    "  --skill N            the engine's level, from 0 to 20 (20)\n"
    "  --movetime MS        its time for a move (1000)\n";

extern const Asset page_assets[];

static atomic_bool stop;

typedef struct {
    TerminalSetup game;
    int port, in_terminal, without_browser;
} Arguments;

typedef enum { MODE_ANY, MODE_BROWSER, MODE_TERMINAL } Mode;

// A flag sets `text`, or a `number` from `least` to `most`, or with no range sets `number` to 1.
typedef struct {
    const char *name;
    Mode mode;
    const char **text;
    int *number, least, most;
} Flag;

static bool read_flag(const Flag *flag, char ***cursor, Error *error) {
    const char *value = flag->text || flag->most ? *++*cursor : "";
    int64_t number = 1;
    if (!value) return fail(error, "%s needs a value", flag->name);
    if (flag->most && (!word_to_int(word_of(value), &number) || number < flag->least || number > flag->most))
        return fail(error, "%s needs a whole number from %d to %d, not %s", flag->name, flag->least,
                    flag->most, word_quote(word_of(value)).text);
    if (flag->text) *flag->text = value;
    if (flag->number) *flag->number = (int)number;
    return true;
}

static bool read_arguments(char **cursor, Arguments *arguments, Error *error) {
    TerminalSetup *game = &arguments->game;
    const Flag flags[] = {
        {"--engine", MODE_ANY, .text = &game->engine},
        {"--terminal", MODE_ANY, .number = &arguments->in_terminal},
        {"--port", MODE_BROWSER, .number = &arguments->port, .most = UINT16_MAX},
        {"--no-browser", MODE_BROWSER, .number = &arguments->without_browser},
        {"--variant", MODE_TERMINAL, .text = &game->variant},
        {"--fen", MODE_TERMINAL, .text = &game->fen},
        {"--second", MODE_TERMINAL, .number = &game->seat},
        {"--skill", MODE_TERMINAL, .number = &game->skill, .most = THINKER_MAX_SKILL},
        {"--movetime", MODE_TERMINAL, .number = &game->movetime_ms, .least = 1, .most = THINKER_MAX_MS},
    };
    const char *last_of_mode[3] = {NULL};
    for (; *cursor; cursor++) {
        int i = 0;
        while (i < COUNT_OF(flags) && strcmp(flags[i].name, *cursor) != 0) i++;
        if (i == COUNT_OF(flags))
            return fail(error, "unknown flag %s; try --help", word_quote(word_of(*cursor)).text);
        if (!read_flag(&flags[i], &cursor, error)) return false;
        last_of_mode[flags[i].mode] = flags[i].name;
    }
    const char *stray = last_of_mode[arguments->in_terminal ? MODE_BROWSER : MODE_TERMINAL];
    return !stray ||
           fail(error, "%s %s --terminal", stray, arguments->in_terminal ? "does not go with" : "needs");
}

static void find_engine(const char *program, Text *path) {
    const char *slash = strrchr(program, '/');
    if (slash) text_format(path, "%.*s/isolde", (int)(slash - program), program);
    if (slash && access(text_string(path), X_OK) == 0) return;
    text_clear(path);
    text_add(path, "isolde");
}

// The shell leaves the browser running by itself, in a group that Ctrl-C does not reach.
static void open_browser(const char *address) {
#ifdef __APPLE__
    const char *opener = "open";
#else
    const char *opener = "xdg-open";
#endif
    const char *command[] = {"sh", "-c", "${BROWSER:-$0} \"$1\" >/dev/null &", opener, address, NULL};
    Process shell;
    Error ignored;
    if (!process_start(&shell, command, (ProcessOptions){.own_group = true, .discard_errors = true},
                       &ignored))
        return;
    process_wait(&shell, NO_DEADLINE);
    process_close(&shell);
}

static void on_signal(UNUSED int number) {
    stop = true;
}

static bool serve(const Arguments *arguments, Error *error) {
    Server server = {.page = page_assets, .engine = arguments->game.engine};
    // A browser keeps a page's games under its port, so the same one is tried each time.
    bool has_usual_port = arguments->port == UNSET && server_listen(&server, USUAL_PORT, error);
    if (!has_usual_port && !server_listen(&server, max_int(arguments->port, 0), error)) return false;
    signal(SIGPIPE, SIG_IGN);
    const struct sigaction action = {.sa_handler = on_signal};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    char address[32];
    snprintf(address, sizeof address, "http://127.0.0.1:%d/", server.port);
    printf("The board is at %s (Ctrl-C ends it)\n", address);
    fflush(stdout);
    if (!arguments->without_browser) open_browser(address);
    server_run(&server, &stop);
    return true;
}

static int complain(const Error *error, int status) {
    fprintf(stderr, "isolde-board: %s\n", error->message);
    return status;
}

int main(int argc, char **argv) {
    int status;
    if (help_answer(argc, argv, "isolde-board", usage, &status)) return status;
    Arguments arguments = {
        .game = {.variant = DEFAULT_VARIANT, .skill = THINKER_MAX_SKILL, .movetime_ms = 1000}, .port = UNSET};
    Error error;
    if (!read_arguments(argv + 1, &arguments, &error)) return complain(&error, EXIT_BAD_ARGUMENTS);
    Text engine = {0};
    find_engine(argv[0], &engine);
    if (!arguments.game.engine) arguments.game.engine = engine.data;
    bool has_run = arguments.in_terminal ? terminal_play(&arguments.game, &error) : serve(&arguments, &error);
    text_free(&engine);
    return has_run ? EXIT_SUCCESS : complain(&error, EXIT_FAILURE);
}
