// The referee against engines that misbehave, and against being killed.
#include <signal.h>
#include <string.h>

#include "base/compiler.h"
#include "harness/scratch.h"

// The mock moves in both games of every pair. A fault strikes in the first game only.
#define AGAINST_MOCK                                                                                         \
    "$MATCH -variant knight5x5 -pgnout file=games.pgn -each depth=1 option.Hash=1 -engine cmd=$ENGINE "      \
    "name=real "                                                                                             \
    "-engine name=mock "

static void check_forfeit(const char *settings, const char *loss, const char *termination,
                          const char *details) {
    Run run = scratch_run("rm -rf struck pids games.pgn; " AGAINST_MOCK "%s -rounds 2", settings);
    CHECK_INT(run.status, 0);
    CHECK_CONTAINS(find_line(run.output, "mock lost", 0), loss);
    const char *games = scratch_read("games.pgn");
    CHECK_TEXT(find_line(games, "[Result", 0), "[Result \"1-0\"]");
    CHECK_CONTAINS(find_line(games, "[Termination ", 0), termination);
    CHECK_CONTAINS(find_line(games, "[TerminationDetails", 0), details);
    CHECK_INT(count_lines(games, "[Termination \"normal\"]"), 3);
    CHECK_INT(count_lines(scratch_read("pids"), ""), 2);
    CHECK_CONTAINS(find_line(scratch_run("$MATCH -pgnin games.pgn").output, "mock lost", 0), loss);
}

static void check_clean(const char *settings) {
    CHECK_INT(scratch_run(AGAINST_MOCK "%s -rounds 1", settings).status, 0);
    CHECK_INT(count_lines(scratch_read("games.pgn"), "[Termination \"normal\"]"), 2);
    CHECK_INT(count_lines(scratch_read("pids"), ""), 1);
}

TEST(an_engine_may_forfeit_on_its_own_clock) {
    check_forfeit("cmd=\"$MOCK forfeit\"", "time", "time forfeit", "too slow");
}

TEST(an_engine_that_cannot_start_is_an_error_and_no_score) {
    const char *const cases[][2] = {
#ifdef EMULATED // There a missing program starts, and exits with 127.
        {"cmd=./absent", "'./absent' was not found"},
#else
        {"cmd=./absent", "cannot start ./absent"},
#endif
        {"'cmd=./absent --flag'", "'./absent --flag' was not found"},
        {"cmd=false", "exited with status 1 before uciok"},
        {"cmd=\"$MOCK mute\" startup=0.1", "sent no uciok in time"},
        {"cmd=$ENGINE option.Hash=lots", "rejected its setup: setoption: Hash"},
        {"'cmd=echo no network >&2; exit 3'", "status 3 before uciok; its standard error ends: no network\n"},
        {"'cmd=printf \"%0200000d\\nlast words\\n\" 0 >&2'", "000 last words\n"},
        {"'cmd=echo waiting >&2; sleep 100' startup=0.5", "in time; its standard error ends: waiting\n"},
        {"cmd=a/path/that/is/too/long/to/be/quoted/like/a/move/isolde arg=x",
         "like/a/move/isolde 'x'' was not"},
        {"cmd=isolde dir=absent", "absent"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Run run = scratch_run(AGAINST_MOCK "%s", cases[i][0]);
        CHECK_INT(run.status, 2);
        CHECK_CONTAINS(run.output, "engine 2 (mock): ");
        CHECK_CONTAINS(run.output, cases[i][1]);
        CHECK_INT(count_lines(run.output, ""), 1);
    }
}

TEST(an_engine_that_exits_loses_and_is_restarted) {
    check_forfeit("cmd=\"$MOCK exit\"", "1 by exiting", "abandoned",
                  "mock exited with status 0 before bestmove");
    check_forfeit("cmd=\"exec $MOCK crash\"", "1 by exiting", "abandoned", "mock ended by signal 9");
}

TEST(an_engine_that_falls_silent_loses_and_is_restarted) {
    check_forfeit("cmd=\"$MOCK silent\" nodes=100 timeout=1", "1 by silence", "abandoned",
                  "stalled connection: mock sent no bestmove in time");
}

TEST(a_reason_is_read_from_the_termination_alone) {
    const char *const cases[][2] = {{"illegal move", "1 by an illegal move"},
                                    {"stalled connection", "1 by silence"},
                                    {"abandoned", "1 by exiting"},
                                    {"rules infraction", "1 otherwise"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Run run = scratch_run("echo '[White \"a\"][Black \"b\"][Termination \"%s\"] a1 1-0' | $MATCH "
                              "-variant tictactoe -pgnin -",
                              cases[i][0]);
        CHECK_CONTAINS(find_line(run.output, "b lost", 0), cases[i][1]);
    }
}

TEST(an_engine_that_talks_without_moving_loses_on_time) {
    check_forfeit("cmd=\"$MOCK chatter\" tc=0.5 timemargin=500", "1 on time", "time forfeit", "(1.000 s)");
}

TEST(an_illegal_move_loses) {
    const char *const moves[] = {"a1a1", "(none)", "0000", "", "a1b3a1b3a1b3a1b3a1b3a1b3a1b3a1b3a1b3a1b3"};
    for (int i = 0; i < COUNT_OF(moves); i++) {
        scratch_write("move", moves[i]);
        check_forfeit("cmd=\"$MOCK illegal\"", "1 by an illegal move", "rules infraction", moves[i]);
    }
}

TEST(a_late_move_loses_on_time_and_never_reaches_the_next_game) {
    check_forfeit("cmd=\"$MOCK late\" st=0.05 timemargin=950", "1 on time", "time forfeit", "(1.000 s)");
}

TEST(a_move_within_the_margin_is_forgiven) {
    check_clean("cmd=\"$MOCK dawdle\" st=0.01 timemargin=60000");
}

// The mock takes 100 ms for each move. No single move is late enough to lose.
TEST(an_engine_that_is_late_by_habit_loses_by_default) {
    Run run = scratch_run(AGAINST_MOCK "cmd=\"$MOCK tardy\" st=0.02 -variant knight9x9 -rounds 1");
    CHECK_CONTAINS(find_line(run.output, "mock lost", 0), "2 on time");
}

// The mock stops the referee, its parent, for longer than a move may take, and is silent meanwhile.
TEST(a_stall_of_the_machine_costs_no_game) {
    check_clean("cmd=\"exec $MOCK stall\" st=0.02");
}

TEST(a_game_that_an_engine_gives_up_after_a_stall_is_played_again) {
    Run run = scratch_run(AGAINST_MOCK "cmd=\"exec $MOCK stalled-forfeit\" -rounds 1");
    CHECK_CONTAINS(run.output, "round 1.1: the machine stalled");
    CHECK_INT(count_lines(scratch_read("games.pgn"), "[Termination \"normal\"]"), 2);
}

// The mock lists no options, so there the complaints of the engine behind it must do.
TEST(every_misspelt_option_is_named_and_no_game_is_played) {
    const char *match = "$MATCH -rounds 1 -pgnout g -each depth=1 option.Hash=1 option.VariantPath=v "
                        "-engine cmd=$ENGINE option.Thraeds=2 option.Sead={seed} option.multipv=2 "
                        "-engine cmd=\"$MOCK none\" option.Hsah=1 option.Skil=3";
    Run run = scratch_run("%s option.Threads=0 option.Ponder=2; test ! -e g || echo played", match);
    CHECK_TEXT(find_line(run.output, "", 0), "isolde-match: engine 1: has no option 'Thraeds', 'Sead'");
    CHECK_CONTAINS(find_line(run.output, "", 1),
                   "engine 2: has no option 'Hsah', 'Skil'; setoption: Threads");
    CHECK_CONTAINS(find_line(run.output, "", 1), "; setoption: Ponder");
    CHECK_INT(count_lines(run.output, ""), 2);
    CHECK_INT(scratch_run("%s", match).status, 2);
    CHECK_INT(scratch_run("%s -each checkoptions=false", match).status, 0);
}

TEST(floods_and_a_bestmove_on_standard_error_do_no_harm) {
    check_clean("cmd=\"$MOCK flood\"");
}

TEST(a_slow_start_is_off_the_clock) {
    check_clean("cmd=\"$MOCK slow-start\" st=0.05 timemargin=950");
}

// The mock hangs in the middle of the match, and the referee gets the signal there.
static void check_interruption(int signal_number, int status) {
    // Every process of the match inherits this pipe, so its end shows that none lives on.
    scratch_run("mkfifo alive");
    Client watcher = scratch_start("cat alive");
    Client referee =
        scratch_start("exec 7>alive " AGAINST_MOCK "cmd=\"exec $MOCK silent 20\" timeout=200 -rounds 10");
    scratch_run("until [ -d struck ]; do sleep 0.02; done");
    int finished = count_lines(scratch_read("games.pgn"), "[Termination \"normal\"]");
    CHECK(finished > 0 && finished < 20);
    kill(referee.pid, signal_number);
    CHECK_INT(client_await_exit(&referee).status, status);
    CHECK_INT(count_lines(scratch_read("games.pgn"), "[Event"), finished);
    int64_t mock = 0;
    REQUIRE(word_to_int(word_of(find_line(scratch_read("pids"), "", 0)), &mock) && mock > 1);
    if (signal_number == SIGKILL)
        kill(-(pid_t)mock, SIGKILL); // A hung engine does not notice the end of its input.
    CHECK_TEXT(client_finish(&watcher).output, "");

    Run resumed = scratch_run(AGAINST_MOCK "cmd=\"exec $MOCK silent 20\" timeout=200 -rounds 10");
    CHECK_INT(number_after(find_line(resumed.output, "isolde-match: resuming", 0), "holds"), finished);
    CHECK_INT(count_lines(scratch_read("games.pgn"), "[Termination \"normal\"]"), 20);
    Run whole = scratch_run("rm games.pgn; " AGAINST_MOCK "cmd=$ENGINE -rounds 10");
    CHECK_CONTAINS(resumed.output, "20 games");
    CHECK_TEXT(find_line(resumed.output, "Score", 0), find_line(whole.output, "Score", 0));
    CHECK_TEXT(find_line(resumed.output, "Pairs", 0), find_line(whole.output, "Pairs", 0));
}

TEST(ctrl_c_keeps_finished_games_and_ends_the_engines) {
    check_interruption(SIGINT, 2);
}

TEST(a_killed_match_resumes) {
    check_interruption(SIGKILL, 128 + SIGKILL);
}

TEST(one_sided_results_print_finite_figures) {
    scratch_write("won.epd", "PP1/pp1/3 w\n");
    const char *const cases[][2] = {
        {"-engine cmd=$ENGINE -rounds 0", "No games."},
        {"-engine cmd=$ENGINE -rounds 3 -variant tictactoe -openings file=won.epd", "[0, 0, 3, 0, 0]"},
        {"-engine 'cmd=echo uciok; while read l; do case $l in isready) echo readyok;; go*) exit;; esac; "
         "done' -rounds 1",
         "[0, 0, 0, 0, 1]"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Run run = scratch_run(
            "$MATCH -each depth=2 -engine cmd=$ENGINE %s -sprt -json - -csv c -html h; cat c h", cases[i][0]);
        CHECK_CONTAINS(run.output, cases[i][1]);
        scratch_write("all", run.output);
        CHECK_TEXT(scratch_run("grep -iwE 'nan|inf|(\\+/-|&plusmn;) 0\\.00' all").output, "");
    }
}

TEST(what_an_engine_says_stays_text) {
    scratch_write("name", "=1+1 <script>\"a\",\\ ]{\x1B\xFF");
    scratch_write("move", "}\"]<b>");
    Run run = scratch_run("$MATCH -each depth=1 -engine cmd=\"$MOCK named\" -engine cmd=$ENGINE -rounds 1 "
                          "-pgnout games.pgn -json j -csv c -html h");
    CHECK_INT(run.status, 0);
    CHECK(!strchr(run.output, '\x1B'));
    CHECK_CONTAINS(scratch_read("j"), "{\"name\": \"=1+1 <script>\\\"a\\\",\\\\ ]{ ?\", ");
    CHECK_CONTAINS(scratch_read("c"), "\n\"'=1+1 <script>\"\"a\"\",\\ ]{ ?\",");
    CHECK_CONTAINS(scratch_read("h"), "=1+1 &lt;script&gt;&quot;a&quot;");
    CHECK(!strstr(scratch_read("h"), "<script"));
    CHECK_TEXT(scratch_run("$MATCH -pgnin games.pgn -json - 2>/dev/null").output, scratch_read("j"));
}
