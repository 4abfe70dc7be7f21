#include <signal.h>
#include <stdio.h>

#include "base/compiler.h"
#include "board/server/server.h"
#include "board/terminal/terminal.h"
#include "common/cli/command_line.h"
#include "common/cli/program.h"
#include "common/uci/process.h"

enum { DEFAULT_PORT = 7749, UNSET = -1 };

const char program_name[] = "isolde-board";

static const char usage[] =
    "Usage: isolde-board [FLAG...]               play, analyse and learn in the browser\n"
    "       isolde-board --terminal [FLAG...]    play in the terminal\n"
    "\n"
    "  --help, --version\n"
    "\n"
    "In the browser:\n"
    "  --port N             on 127.0.0.1; 0 is any free one (7749, or any if that is taken)\n"
    "  --no-browser         only print the address\n"
    "\n"
    "In the terminal:\n"
    "  --variant NAME       (" BOARD_DEFAULT_VARIANT ")\n"
    "  --fen FEN            start from this position\n"
    "  --second             be the second player\n"
    "  --skill N            the engine's level, from 0 to 20 (20)\n"
    "  --movetime MS        its time for a move (1000)\n";

extern const Asset page_assets[];

static atomic_bool stop;

#define BROWSER_FLAGS "port no-browser"
#define TERMINAL_FLAGS "terminal variant fen second skill movetime"

typedef struct {
    TerminalSetup game;
    int64_t port;
    bool in_terminal, without_browser;
} Arguments;

static bool read_arguments(char **words, Arguments *arguments, Error *error) {
    TerminalSetup *game = &arguments->game;
    bool is_second = false;
    const Flag flags[] = {
        {"terminal", .is_on = &arguments->in_terminal},
        {"port", &arguments->port, 0, .most = UINT16_MAX},
        {"no-browser", .is_on = &arguments->without_browser},
        {"variant", .text = &game->variant},
        {"fen", .text = &game->fen},
        {"second", .is_on = &is_second},
        {"skill", &game->skill, 0, .most = TERMINAL_MAX_SKILL},
        {"movetime", &game->movetime_ms, 1, .most = BOARD_MAX_MS},
    };
    FlagSet set = {flags, COUNT_OF(flags), BROWSER_FLAGS " " TERMINAL_FLAGS};
    if (!command_line_read(set, words, NULL, error)) return false;
    game->human_side = is_second;
    set.allowed = arguments->in_terminal ? TERMINAL_FLAGS : BROWSER_FLAGS;
    return command_line_read(set, words, NULL, error) ||
           fail(error, "%s --terminal, %s", arguments->in_terminal ? "with" : "without", error->message);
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
    Server server = {.page = page_assets};
    // A browser keeps a page's games under its port, so the same one is tried each time.
    bool has_default_port = arguments->port == UNSET && server_listen(&server, DEFAULT_PORT, error);
    if (!has_default_port && !server_listen(&server, max_int((int)arguments->port, 0), error)) return false;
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

int main(int argc, char **argv) {
    program_start();
    if (program_answer_help(argc, argv, usage)) return program_finish();
    Arguments arguments = {.game = {.variant = BOARD_DEFAULT_VARIANT,
                                    .skill = TERMINAL_MAX_SKILL,
                                    .movetime_ms = BOARD_DEFAULT_MS},
                           .port = UNSET};
    Error error;
    if (!read_arguments(argv + 1, &arguments, &error)) return program_refuse(&error);
    bool has_run = arguments.in_terminal ? terminal_play(&arguments.game, &error) : serve(&arguments, &error);
    return has_run ? program_finish() : program_refuse(&error);
}
