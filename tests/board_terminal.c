// isolde-board --terminal, on a pseudo-terminal.
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/compiler.h"
#include "harness/scratch.h"

typedef struct {
    Client process;
    int terminal;
    Text screen; // What came since the last line was typed.
} Sitting;

static const char *await_prompt(Sitting *sitting) {
    text_clear(&sitting->screen);
    char buffer[4096];
    for (ssize_t count; !strstr(text_string(&sitting->screen), "\n> ") &&
                        (count = read(sitting->terminal, buffer, sizeof buffer)) > 0;)
        text_add_word(&sitting->screen, (Word){buffer, (size_t)count});
    return text_string(&sitting->screen);
}

static Sitting sit_down(const char *environment, const char *flags) {
    Sitting sitting = {.terminal = posix_openpt(O_RDWR | O_NOCTTY)};
    if (sitting.terminal < 0 || grantpt(sitting.terminal) != 0 || unlockpt(sitting.terminal) != 0) abort();
    fcntl(sitting.terminal, F_SETFD, FD_CLOEXEC);
    const char *name = ptsname(sitting.terminal);
    sitting.process =
        scratch_start("exec env TERM=xterm %s ./isolde-board --terminal --movetime 20 %s <%s >%s",
                      environment, flags, name, name);
    await_prompt(&sitting);
    return sitting;
}

static const char *type(Sitting *sitting, const char *line) {
    write_all(sitting->terminal, line, strlen(line));
    write_all(sitting->terminal, "\n", 1);
    return await_prompt(sitting);
}

static void leave(Sitting *sitting, const char *keys) {
    write_all(sitting->terminal, keys, strlen(keys));
    CHECK_INT(client_await_exit(&sitting->process).status, 0);
    close(sitting->terminal);
    text_free(&sitting->screen);
}

TEST(terminal_plays_a_game_with_a_wrong_move_a_hint_and_undo) {
    Sitting sitting = sit_down("NO_COLOR=1", "--variant tictactoe --fen '3/pp1/PP1 w'");
    CHECK_CONTAINS(sitting.screen.data, " 2  p  p  + \r\n 1  P  P  + \r\n    a  b  c ");
    CHECK_CONTAINS(sitting.screen.data, "A move looks like c1.");
    CHECK_CONTAINS(type(&sitting, "undo"), "no move of yours");
    CHECK_CONTAINS(type(&sitting, "a1"), "'a1' is not a legal move. Try again.\r\nMoves: c1 c2 a3 b3 c3");
    CHECK_CONTAINS(type(&sitting, "hint"), "Hint: c1");
    CHECK_CONTAINS(type(&sitting, " A3 "), "Isolde plays c2");
    CHECK_CONTAINS(sitting.screen.data, " 2  p  p (p)");
    CHECK_CONTAINS(sitting.screen.data, "Isolde wins.");
    CHECK_CONTAINS(type(&sitting, "undo"), " 3  +  +  + ");
    CHECK_CONTAINS(type(&sitting, "c1"), "You win.");
    CHECK_CONTAINS(type(&sitting, "new"), " 1  P  P  + ");
    leave(&sitting, "quit\n");
}

TEST(terminal_has_colour_unless_it_is_unwanted) {
    static const char *const environments[] = {"NO_COLOR=", "NO_COLOR=1", "NO_COLOR= TERM=dumb"};
    for (int i = 0; i < COUNT_OF(environments); i++) {
        Sitting sitting = sit_down(environments[i], "--variant joust");
        CHECK_INT(strchr(text_string(&sitting.screen), '\033') != NULL, i == 0);
        leave(&sitting, "\004");
    }
    CHECK(!strchr(scratch_run("NO_COLOR= TERM=xterm ./isolde-board --terminal").output, '\033'));
}

TEST(terminal_keeps_the_game_when_the_engine_dies) {
    Sitting sitting = sit_down("NO_COLOR=1", "--variant quarto --engine \"exec $MOCK crash\"");
    CHECK_CONTAINS(type(&sitting, "c"), "ended by signal 9 before bestmove. The game is intact");
    CHECK_CONTAINS(type(&sitting, ""), "On the board: C=0010");
    leave(&sitting, "quit\n");
}

TEST(terminal_lets_the_engine_begin) {
    Sitting sitting = sit_down("NO_COLOR=1", "--variant knight5x5 --second --skill 0");
    CHECK_CONTAINS(sitting.screen.data, "(N)");
    CHECK_CONTAINS(type(&sitting, "undo"), "no move of yours");
    leave(&sitting, "quit\n");
}
