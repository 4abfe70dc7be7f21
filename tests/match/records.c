// The referee with records and openings from elsewhere, and with its own after a mishap.
#include <string.h>

#include "base/compiler.h"
#include "harness/scratch.h"

#define EACH "$MATCH -variant knight5x5 -each cmd=$ENGINE option.Hash=1 depth=1 -quiet "
#define TWO EACH "-engine name=a -engine name=b "
#define PLAYERS "[White \"a\"]\n[Black \"b\"]\n[Variant \"queen7x7\"]\n"

TEST(a_result_before_the_end_is_a_resignation_unless_a_tag_says_why) {
    const char *const cases[][2] = {{"", "1 by resignation"},
                                    {"[Termination \"Normal\"]", "1 by resignation"},
                                    {"[Termination \"b won by resignation\"]", "1 by resignation"},
                                    {"[Termination \"b won on time\"]", "1 on time"},
                                    {"[Termination \"adjudication\"]", "1 otherwise"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Run run = scratch_run("echo '" PLAYERS "[Result \"0-1\"]%s 1. d4 c2 0-1' | $MATCH -pgnin - -json j",
                              cases[i][0]);
        CHECK_INT(run.status, 0);
        CHECK_CONTAINS(run.output, "a vs b on queen7x7: 0 - 1 - 0");
        CHECK_CONTAINS(find_line(run.output, "a lost", 0), cases[i][1]);
        CHECK_INT(!!strstr(scratch_read("j"), "\"lost_resignation\": 1"),
                  !!strstr(cases[i][1], "resignation"));
    }
}

TEST(games_are_added_to_a_pgn_that_has_only_a_heading) {
    scratch_write("games.PGN", "% My games\n");
    CHECK_INT(scratch_run(TWO "-rounds 1 -pgnout games.PGN").status, 0);
    CHECK_CONTAINS(scratch_read("games.PGN"), "% My games\n");
    CHECK_CONTAINS(scratch_run("$MATCH -pgnin games.PGN").output, " 2 games");
}

TEST(unfinished_games_are_merged_but_not_counted) {
    scratch_write("in", PLAYERS "[Result \"*\"]\n\n1. d4 {+35/7} c2\n\n" PLAYERS "\n" PLAYERS "\n1. d4 1-0");
    const char *const commands[] = {"$MATCH -pgnin in -pgnout all", "$MATCH -pgnin all"};
    for (int i = 0; i < COUNT_OF(commands); i++) {
        Run run = scratch_run("%s", commands[i]);
        CHECK_CONTAINS(run.output, "2 games have no result");
        CHECK_CONTAINS(run.output, "1 - 0 - 0");
        CHECK_CONTAINS(run.output, "line 6: a score with no decimal point");
    }
}

TEST(a_file_with_no_match_id_counts_once_however_often_it_is_merged) {
    scratch_write("twins", PLAYERS "\n1. d4 1-0\n\n" PLAYERS "\n1. d4 1-0");
    scratch_write("other", PLAYERS "\n1. d4 0-1");
    const char *const merges[] = {"twins twins other", "twins other -pgnout all", "twins -pgnout all"};
    for (int i = 0; i < COUNT_OF(merges); i++) {
        Run run = scratch_run("$MATCH -pgnin %s", merges[i]);
        CHECK_CONTAINS(run.output, "2 - 1 - 0");
        CHECK_INT(count_lines(run.output, "isolde-match: 2 games repeat those of an earlier file"), i != 1);
    }
    CHECK_INT(count_lines(scratch_read("all"), "[White"), 3);
}

TEST(any_name_comes_back_on_resuming) {
    const char *const names[] = {
        "a\xC2\xA0z", "\xC2\xA0", " a ", "a\u2013\u00BD\u2026", "\uFEFFa",   "a\"] [z \"", "a\\", "a\\\"",
        "Zo\xEB",     "a\tz\nz",  "?",   "{a} ; (z) %s",        "a\xC2\x85z"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        scratch_write("name", names[i]);
        const char *match = EACH "-engine \"name=$(cat name)\" -engine name=b -rounds 1 -pgnout g";
        Run first = scratch_run("rm -f g; %s", match), again = scratch_run("%s", match);
        CHECK_CONTAINS(again.output, "holds 2 games of this match");
        CHECK_CONTAINS(first.output, "Score of");
        CHECK_TEXT(find_line(again.output, "Score", 0), find_line(first.output, "Score", 0));
    }
}

// Cuts the second game after every `stride` bytes. Resuming must leave two whole games.
static void check_resumes_after_cuts(int nuls, int stride) {
    scratch_run(TWO "-rounds 1 -pgnout whole");
    const char *whole = scratch_read("whole"), *second = strstr(whole, "\n[Event");
    REQUIRE(second);
    for (size_t size = (size_t)(second - whole), end = strlen(whole); size <= end; size += (size_t)stride) {
        Run run = scratch_run("{ head -c %zu whole; dd if=/dev/zero bs=%d count=%d 2>/dev/null; } >g; " TWO
                              "-rounds 1 -pgnout g >log && $MATCH -pgnin g",
                              size, max_int(nuls, 1), nuls > 0);
        CHECK_THAT(run.status == 0 && strstr(run.output, "] 2 games") && !strstr(run.output, "no result") &&
                       !strstr(run.output, "resignation"),
                   "cut at %zu: %s", size, run.output);
    }
}

TEST(a_record_that_was_cut_short_is_played_again) {
    check_resumes_after_cuts(0, 23);
}

TEST(trailing_nul_bytes_do_not_block_resuming) {
    check_resumes_after_cuts(1, 97);
    check_resumes_after_cuts(5000, 89);
    check_resumes_after_cuts(3 << 20, 400);
    Run run = scratch_run("dd if=/dev/zero bs=512 count=1 >g 2>log; " TWO "-rounds 1 -pgnout g");
    CHECK_INT(run.status, 0);
    CHECK_CONTAINS(run.output, "g ends in NUL bytes");
    CHECK_INT(count_lines(scratch_read("g"), "[Event"), 2);
}

TEST(a_file_size_limit_is_reported_and_the_match_resumes) {
    Run run = scratch_run("ulimit -f 2; " TWO "-rounds 5 -pgnout g");
    CHECK_INT(run.status, 2);
    CHECK_CONTAINS(run.output, "cannot write g: File too large");
    CHECK_CONTAINS(scratch_run(TWO "-rounds 5 -pgnout g >log; $MATCH -pgnin g").output, "] 10 games");
}

TEST(opening_lines_are_read_as_the_moves_of_a_record) {
    scratch_write(
        "o", "My openings\n1. c3 a1 2. d5\n1.N@c3 N@a1 2.Nd5 *\nc3, a1, c3-d5\nc3;a1;d5\n\"c3 a1 d5\",,\n"
             "1.c3{+0.35/7} 1...a1 (1...b2) 2.d5! ; best\nstartpos moves c3 a1 c3d5,d5c3\n"
             "5/5/2N2/5/n4 w - - 0 2 moves 2. Nd5,c3");
    Run run = scratch_run(TWO "-rounds 8 -openings file=o -pgnout g");
    CHECK_CONTAINS(run.output, "line 1 is taken for a title");
    CHECK_INT(count_lines(scratch_read("g"), "[FEN \"3N1/5/2*2/5/n4 b - - 0 2\"]"), 16);
    scratch_write("o", "[Event \"e\"]\n\n1. c3 *");
    CHECK_CONTAINS(scratch_run(TWO "-openings file=o").output, "line 1: this looks like PGN; add format=pgn");
}

TEST(the_largest_counters_in_an_opening_cause_no_forfeit) {
    scratch_write("o", "5/5/2N2/5/n4 w - - 1000000 1000000 moves d5 b3\n5/5/2N2/5/n4 b - - 0 1000000");
    CHECK_INT(scratch_run(TWO "-rounds 2 -openings file=o -pgnout g").status, 0);
    CHECK_INT(count_lines(scratch_read("g"), "[Termination \"normal\"]"), 4);
    CHECK_CONTAINS(scratch_run("$MATCH -pgnin g").output, "] 4 games");
}

TEST(openings_have_a_limit_of_size) {
    const char *const names[] = {"o.epd", "o.pgn"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        Run run = scratch_run("dd if=/dev/null of=%s bs=1048576 seek=257 2>log; " TWO "-openings file=%s",
                              names[i], names[i]);
        CHECK_INT(run.status, 2);
        CHECK_CONTAINS(run.output, "the openings are longer than 256 MB");
    }
}

TEST(listed_games_have_plain_moves_and_all_their_tags) {
    scratch_write("games.pgn",
                  "[Variant \"knight5x5\"]\n[White \"a \\\"b\\\"\"]\n\n1. c3 a1 2. Nd5 {good} 0-1\n");
    CHECK_TEXT(
        scratch_run("$MATCH -pgnin games.pgn -list").output,
        "{\"variant\":\"knight5x5\",\"fen\":\"5/5/5/5/5 w - - 0 1\",\"result\":\"0-1\",\"moves\":[\"c3\","
        "\"a1\",\"c3d5\"],\"tags\":{\"Variant\":\"knight5x5\",\"White\":\"a \\\"b\\\"\"}}\n");
}

TEST(an_endless_or_huge_input_is_refused) {
    const char *const cases[][2] = {
        {"$MATCH -pgnin /dev/zero", "/dev/zero: game 1 (line 1): a line is longer"},
        {TWO "-openings file=/dev/zero format=pgn", "a line is longer"},
        {TWO "-openings file=/dev/zero", "line 1: a line holds a NUL byte"},
        {"yes 'words that are no game' | $MATCH -pgnin -", "a game is longer"},
        {"yes '[Event \"e\"] a1 1-0' | $MATCH -pgnin -", "has 100 damaged games or more"},
        {"dd if=/dev/null of=g bs=1048576 seek=16385 2>log; $MATCH -pgnin g", "g is longer than 16 GB"},
        {TWO "-pgnout g", "g is longer than 16 GB"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Run run = scratch_run("%s", cases[i][0]);
        CHECK_INT(run.status, 2);
        CHECK_CONTAINS(run.output, cases[i][1]);
    }
}
