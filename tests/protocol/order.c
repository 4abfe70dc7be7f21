// When commands act: the rules of "Order" in protocol.md.
#include <string.h>
#include <sys/resource.h>

#include "base/clock.h"
#include "base/compiler.h"
#include "harness/client.h"
#include "harness/mirror.h"

// A bounded search that no test outlasts.
#define LONG_GO "go movetime 100000000"

static Client start_searching(const char *go) {
    Client client = client_start();
    client_send(&client, NO_BOOK "%s", go);
    client_sync(&client);
    return client;
}

TEST(a_bounded_search_survives_the_end_of_a_script) {
    const char *script = "position startpos moves d4 c2\ngo depth 9";
    CHECK_INT(number_after(find_line(run_script("%s", script).output, "info depth", -1), "depth"), 9);

    Client client = client_start();
    client_send(&client, "%s\nquery p1turn\nquit\nquery fen", script);
    Run run = client_await_exit(&client);
    CHECK_INT(number_after(find_line(run.output, "info depth", -1), "depth"), 9);
    CHECK_TEXT(find_line(run.output, "", -1), "response true");
    CHECK_INT(run.status, 0);
}

TEST(no_input_gives_no_output) {
    Run run = run_bytes("", 0);
    CHECK_TEXT(run.output, "");
    CHECK_INT(run.status, 0);
}

TEST(the_end_of_input_stops_an_unbounded_search) {
    static const char *const scripts[] = {"go",
                                          "go infinite",
                                          "go ponder",
                                          "go searchmoves d4",
                                          "go infinite\nquit",
                                          "go ponder wtime 100000000 btime 100000000"};
    for (int i = 0; i < COUNT_OF(scripts); i++) {
        Run run = run_script(NO_BOOK "%s", scripts[i]);
        CHECK_INT(count_lines(run.output, "bestmove"), 1);
        CHECK_INT(run.status, 0);
    }
}

TEST(another_command_stops_an_unbounded_search) {
    static const char *const searches[] = {"go infinite", "go ponder movetime 100000000"};
    static const char *const commands[] = {"go depth 1",
                                           "ucinewgame",
                                           "position startpos",
                                           "setoption name Hash value 2",
                                           "setoption name Threads value 2",
                                           "setoption name UCI_Variant value knight7x7"};
    for (int i = 0; i < COUNT_OF(searches) * COUNT_OF(commands); i++) {
        Client client = start_searching(searches[i % 2]);
        client_send(&client, "%s\nquery gameover", commands[i / 2]);
        const char *output = client_until(&client, "response false");
        CHECK_INT(count_lines(output, "bestmove"), i / 2 == 0 ? 2 : 1);
        CHECK_INT(client_finish(&client).status, 0);
    }
}

TEST(other_commands_wait_for_a_bounded_search) {
    static const char *const searches[] = {LONG_GO, "go perft 30", "go mate 60",
                                           "go ponder movetime 100000000\nponderhit"};
    for (int i = 0; i < COUNT_OF(searches); i++) {
        Client client = start_searching(searches[i]);
        client_send(&client, "query p1turn\nisready");
        CHECK_TEXT(without_search_lines(client_listen(&client, 30)), "");
        client_send(&client, "stop");
        const char *output = without_search_lines(client_until(&client, "readyok"));
        CHECK_CONTAINS(find_line(output, "", 0), i == 1 ? "perft was stopped" : "bestmove");
        CHECK_TEXT(strchr(output, '\n'), "\nresponse true\nreadyok\n");
        client_finish(&client);
    }
}

TEST(stop_covers_every_go_before_it_and_none_after) {
    Run run = run_script(NO_BOOK "stop\nponderhit\n" LONG_GO "\ngo perft 30\nbench\n" LONG_GO
                                 "\ngo infinite\nstop\ngo depth 4");
    CHECK_INT(count_lines(run.output, "bestmove"), 4);
    CHECK_CONTAINS(run.output, "info string perft was stopped\ninfo string bench was stopped\n");
    CHECK_INT(number_after(find_line(run.output, "info depth", -1), "depth"), 4);
    CHECK_INT(run.status, 0);
}

TEST(isready_and_debug_leave_a_search_running) {
    Client client = client_start();
    client_send(&client, "go depth 3\nquery p1turn\ngo infinite\nisready\ndebug off\n\n# a remark\nisready");
    CHECK_CONTAINS(client_until(&client, "readyok"), "response true\n");
    CHECK_INT(count_lines(client_until(&client, "readyok"), "bestmove"), 0);
    CHECK_INT(count_lines(client_sync(&client), "bestmove"), 0);
    CHECK_INT(count_lines(client_listen(&client, 20), "bestmove"), 0);
    CHECK_INT(count_lines(client_finish(&client).output, "bestmove"), 1);
}

TEST(isready_keeps_its_place_around_stop) {
    Client client = client_start();
    for (int i = 0; i < 100; i++) {
        client_send(&client, "go infinite\nisready\nstop\nisready");
        CHECK_INT(count_lines(client_until(&client, "readyok"), "bestmove"), 0);
        CHECK_INT(count_lines(client_until(&client, "readyok"), "bestmove"), 1);
    }
    CHECK_TEXT(client_finish(&client).output, "");
}

TEST(a_later_quit_ends_every_search) {
    Client client = client_start();
    client_send(&client, NO_BOOK LONG_GO "\ngo perft 30\n" LONG_GO);
    client_until(&client, "info depth");
    client_listen(&client, 150);
    client_send(&client, "quit");
    Run run = client_await_exit(&client);
    CHECK_INT(count_lines(run.output, "bestmove"), 2);
    CHECK_INT(run.status, 0);
}

TEST(pondering_ended_in_the_same_write_answers_once) {
    static const char *const scripts[] = {"go ponder wtime 9000 btime 9000\nstop",
                                          "go ponder wtime 20 btime 20\nponderhit", "go ponder\nponderhit",
                                          "go ponder depth 2\nponderhit\nstop"};
    Game game = mirror_open("queen7x7", NULL, "d4 c2");
    Client client = client_start();
    for (int i = 0; i < 400; i++) {
        client_send(&client, NO_BOOK "setoption name Threads value %d\nposition startpos moves d4 c2\n%s",
                    1 + i / 200, scripts[i % COUNT_OF(scripts)]);
        check_answer(&game, client_until(&client, "bestmove"));
    }
    CHECK_TEXT(client_finish(&client).output, "");
    mirror_close(&game);
}

TEST(ponderhit_reaches_only_the_last_go) {
    Client client = client_start();
    client_send(&client,
                NO_BOOK "go ponder movetime 100000000\ngo ponder depth 1\nponderhit\ngo ponder depth 1");
    client_until(&client, "bestmove");
    client_until(&client, "bestmove");
    client_sync(&client);
    CHECK_INT(count_lines(client_listen(&client, 20), "bestmove"), 0);
    CHECK_INT(count_lines(client_finish(&client).output, "bestmove"), 1);
}

static int64_t children_cpu_ms(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000 +
           (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1000;
}

// The processor time of an engine that is left waiting on a solved game, and then on a finished one.
static int64_t cpu_ms_when_left(int wait_ms) {
    static const char *const scripts[][2] = {
        {"position startpos moves a1 b2 c1\ngo infinite", "stop"},
        {"go ponder wtime 1 btime 1", "ponderhit"},
        {"move a2 b1\ngo infinite", "stop"},
        {"go ponder movetime 1", "ponderhit"},
    };
    int64_t before = children_cpu_ms();
    Client client = client_start();
    client_send(&client, "setoption name UCI_Variant value tictactoe\nsetoption name Hash value 1\n"
                         "setoption name Threads value 2");
    for (int i = 0; i < COUNT_OF(scripts); i++) {
        client_send(&client, "%s", scripts[i][0]);
        CHECK_INT(count_lines(client_sync(&client), "bestmove"), 0);
        CHECK_INT(count_lines(client_listen(&client, wait_ms), "bestmove"), 0);
        client_send(&client, "%s", scripts[i][1]);
        client_until(&client, "bestmove");
    }
    CHECK_INT(client_finish(&client).status, 0);
    return children_cpu_ms() - before;
}

TEST(an_unbounded_search_with_nothing_to_do_sleeps_until_told) {
    int64_t without_waiting = cpu_ms_when_left(0);
    CHECK(cpu_ms_when_left(80) < 2 * without_waiting + 60);
}

TEST(a_search_that_waited_is_not_charged_for_the_wait) {
    int64_t start_us = clock_us();
    Run run = run_script(
        NO_BOOK "setoption name Move Overhead value 0\ngo movetime 60\ngo movetime 60\ngo movetime 60");
    CHECK_INT(count_lines(run.output, "bestmove"), 3);
    CHECK(clock_us() - start_us > 150000);
}

TEST(info_lines_come_while_the_search_runs) {
    Client client = client_start();
    client_send(&client, NO_BOOK LONG_GO);
    CHECK_CONTAINS(client_until(&client, ""), "info depth 1 ");
    client_send(&client, "stop");
    CHECK_INT(count_lines(client_finish(&client).output, "bestmove"), 1);
}
