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
} Session;

static const char *await_prompt(Session *session) {
    text_clear(&session->screen);
    char buffer[4096];
    for (ssize_t count; !strstr(text_string(&session->screen), "\n> ") &&
                        (count = read(session->terminal, buffer, sizeof buffer)) > 0;)
        text_add_word(&session->screen, (Word){buffer, (size_t)count});
    return text_string(&session->screen);
}

static Session open_session(const char *environment, const char *flags) {
    Session session = {.terminal = posix_openpt(O_RDWR | O_NOCTTY)};
    if (session.terminal < 0 || grantpt(session.terminal) != 0 || unlockpt(session.terminal) != 0) abort();
    fcntl(session.terminal, F_SETFD, FD_CLOEXEC);
    const char *name = ptsname(session.terminal);
    session.process =
        scratch_start("exec env TERM=xterm %s ./isolde-board --terminal --movetime 20 %s <%s >%s",
                      environment, flags, name, name);
    await_prompt(&session);
    return session;
}

static const char *type(Session *session, const char *line) {
    write_all(session->terminal, line, strlen(line));
    write_all(session->terminal, "\n", 1);
    return await_prompt(session);
}

static void close_session(Session *session, const char *keys) {
    write_all(session->terminal, keys, strlen(keys));
    CHECK_INT(client_await_exit(&session->process).status, 0);
    close(session->terminal);
    text_free(&session->screen);
}

TEST(terminal_plays_a_game_with_a_wrong_move_a_hint_and_undo) {
    Session session = open_session("NO_COLOR=1", "--variant tictactoe --fen '3/pp1/PP1 w'");
    CHECK_CONTAINS(session.screen.data, " 2  p  p  + \r\n 1  P  P  + \r\n    a  b  c ");
    CHECK_CONTAINS(session.screen.data, "A move looks like c1.");
    CHECK_CONTAINS(type(&session, "undo"), "no move of yours");
    CHECK_CONTAINS(type(&session, "a1"), "'a1' is not a legal move. Try again.\r\nMoves: c1 c2 a3 b3 c3");
    CHECK_CONTAINS(type(&session, "hint"), "Hint: c1");
    CHECK_CONTAINS(type(&session, " A3 "), "Isolde plays c2");
    CHECK_CONTAINS(session.screen.data, " 2  p  p (p)");
    CHECK_CONTAINS(session.screen.data, "Isolde wins.");
    CHECK_CONTAINS(type(&session, "undo"), " 3  +  +  + ");
    CHECK_CONTAINS(type(&session, "c1"), "You win.");
    CHECK_CONTAINS(type(&session, "new"), " 1  P  P  + ");
    close_session(&session, "quit\n");
}

TEST(terminal_has_colour_unless_it_is_unwanted) {
    static const char *const environments[] = {"NO_COLOR=", "NO_COLOR=1", "NO_COLOR= TERM=dumb"};
    for (int i = 0; i < COUNT_OF(environments); i++) {
        Session session = open_session(environments[i], "--variant joust");
        CHECK_INT(strchr(text_string(&session.screen), '\033') != NULL, i == 0);
        close_session(&session, "\004");
    }
    CHECK(!strchr(scratch_run("NO_COLOR= TERM=xterm ./isolde-board --terminal").output, '\033'));
}

TEST(terminal_lists_quartos_pieces_and_takes_one_move_at_a_time) {
    Session session = open_session("NO_COLOR=1", "--variant quarto");
    CHECK_CONTAINS(type(&session, "c a1,d"), "is not a legal move");
    CHECK_CONTAINS(type(&session, "c"), "On the board: C=0010");
    close_session(&session, "quit\n");
}

TEST(terminal_lets_the_engine_begin) {
    Session session = open_session("NO_COLOR=1", "--variant knight5x5 --second --skill 0");
    CHECK_CONTAINS(session.screen.data, "(N)");
    CHECK_CONTAINS(type(&session, "undo"), "no move of yours");
    close_session(&session, "quit\n");
}

TEST(terminal_marks_a_shove_and_closed_squares) {
    Session session = open_session("NO_COLOR=1", "--variant sumo4x2 --fen '****/Q1q1 w'");
    CHECK_CONTAINS(session.screen.data, " 1  Q  +  q+ . ");
    close_session(&session, "quit\n");
    session = open_session("NO_COLOR=1", "--variant forcefield4x2 --fen '****/Q2q w'");
    CHECK_CONTAINS(session.screen.data, " 1  Q  +  ~  q ");
    CHECK_CONTAINS(session.screen.data, "~ is closed this turn.");
    close_session(&session, "quit\n");
}
