// The textbook options and the `tree` command, as a client meets them.
#include <stdlib.h>
#include <string.h>

#include "base/compiler.h"
#include "harness/client.h"

#define SET(name, value) "setoption name " name " value " value "\n"
#define AGENT(algorithm, heuristic) SET("Algorithm", algorithm) SET("Heuristic", heuristic)
#define LECTURE SET("UCI_Variant", "queen3x2") "position fen 3/2* w moves a2 b1\n"

static const char *last_info(const char *output) {
    return find_line(output, "info depth", -1);
}

static long json_number(const char *line, const char *key) {
    const char *found = strstr(line, key);
    return CHECK_THAT(found, "no %s in %s", key, line) ? strtol(found + strlen(key) + 1, NULL, 10) : 0;
}

TEST(minimax_counts_the_whole_tree_of_tictactoe) {
    const char *output =
        run_script(SET("UCI_Variant", "tictactoe") AGENT("minimax", "naive") "go depth 20").output;
    CHECK_INT(number_after(last_info(output), "depth"), 9);
    CHECK_INT(number_after(last_info(output), "cp"), 0);
    CHECK_INT(number_after(last_info(output), "nodes") -
                  number_after(find_line(output, "info depth 8", 0), "nodes"),
              549946);
}

TEST(a_heuristic_alone_chooses_the_textbook_search) {
    const char *output = run_script(SET("Heuristic", "simple") "go depth 1").output;
    CHECK_INT(number_after(last_info(output), "cp"), 2400);
    CHECK_CONTAINS(output, "bestmove d4");
}

TEST(a_large_estimate_is_no_proof) {
    const char *output =
        run_script(SET("UCI_Variant", "knight11x9") AGENT("alphabeta", "superaggressive") "go depth 1")
            .output;
    CHECK_INT(number_after(last_info(output), "cp"), -19999);
    CHECK_CONTAINS(output, "bestmove c3");
}

TEST(textbook_agents_keep_every_limit) {
    const char *limits[] = {"nodes 5000",          "nodes 0", "movetime 20",
                            "wtime 300 btime 300", "mate 1",  "infinite"};
    for (int i = 0; i < COUNT_OF(limits); i++) {
        Run run =
            run_script(AGENT("minimax", "improved") SET("Threads", "2") "go %s searchmoves d4 a1", limits[i]);
        CHECK_INT(run.status, 0);
        CHECK_CONTAINS(run.output, "bestmove d4");
        if (i == 0) CHECK(llabs(number_after(last_info(run.output), "nodes") - 5000) < 50);
    }
    CHECK_CONTAINS(run_script(AGENT("alphabeta", "naive") "go depth 2 searchmoves d4 b1").output,
                   "bestmove b1");
}

TEST(other_games_refuse_the_heuristics_in_either_order) {
    const char *cause = "'improved' is for Isolation";
    check_rejected(SET("UCI_Variant", "tictactoe") SET("Heuristic", "improved"), cause);
    check_rejected(SET("Heuristic", "improved") SET("UCI_Variant", "tictactoe") "tree depth 1", cause);
    const char *output =
        check_rejected(SET("Heuristic", "improved") SET("UCI_Variant", "tictactoe") "go depth 3", cause);
    CHECK_INT(count_lines(output, "bestmove"), 1);
}

TEST(the_tree_is_the_search_that_go_runs) {
    const char *algorithms[] = {"minimax", "alphabeta", "alphabeta_table"};
    long counts[3];
    for (int i = 0; i < COUNT_OF(algorithms); i++) {
        const char *output = run_script(SET("UCI_Variant", "king4x4corners")
                                            AGENT("%s", "aggressive") "tree depth 6\ngo depth 6",
                                        algorithms[i])
                                 .output;
        const char *head = find_line(output, "{\"variant\"", 0);
        counts[i] = json_number(head, "\"nodes\"");
        CHECK_INT(json_number(head, "\"minimax_nodes\""), counts[0]);
        CHECK_INT(counts[i], number_after(last_info(output), "nodes") -
                                 number_after(find_line(output, "info depth 5", 0), "nodes"));
        CHECK_INT(json_number(find_line(output, "{\"id\":0,", 0), "\"value\""),
                  number_after(last_info(output), "cp"));
        long cuts = 0;
        for (const char *cursor = output; (cursor = strstr(cursor, "\"kind\":\"cut\"")); cursor++) cuts++;
        CHECK_INT(count_lines(output, "{\"id\""), counts[i] + cuts);
    }
    CHECK(counts[0] > counts[1] && counts[1] > counts[2]);
}

TEST(the_tree_shows_windows_bounds_and_cuts) {
    const char *output = run_script(LECTURE SET("Heuristic", "open") "tree depth 2\ntree dot depth 2").output;
    CHECK_CONTAINS(output,
                   "{\"id\":7,\"parent\":0,\"move\":\"a2c2\",\"ply\":1,\"level\":\"min\",\"kind\":\"inner\","
                   "\"alpha\":100,\"beta\":null,\"value\":100,\"bound\":\"upper\",\"best\":8,");
    CHECK_CONTAINS(
        output, "\"move\":\"b1b2\",\"ply\":2,\"level\":\"max\",\"kind\":\"cut\",\"alpha\":100,\"beta\":100,");
    CHECK_CONTAINS(output, "9 nodes (minimax: 10)");
    CHECK_CONTAINS(output, "0 -> 4 [style=bold, label=\" a2b2\"]");
    CHECK_CONTAINS(output, "7 -> 9 [style=dashed, label=\" b1b2\"]");
    CHECK_INT(count_lines(output, "}"), 2);
}

TEST(a_finished_game_is_a_tree_of_one_node) {
    const char *output = run_script(LECTURE "move a1 b2\ntree depth 4").output;
    CHECK_INT(count_lines(output, "{\"id\""), 1);
    CHECK_INT(json_number(find_line(output, "{\"id\"", 0), "\"value\""), -20000);
}

TEST(a_tree_that_is_too_large_or_badly_asked_for_is_refused_whole) {
    CHECK_INT(run_script(LECTURE SET("Heuristic", "open") "tree depth 2 limit 10").status, 0);
    CHECK_INT(count_lines(check_rejected(LECTURE SET("Heuristic", "open") "tree depth 2 limit 9",
                                         "more than 9 nodes"),
                          "{"),
              0);
    check_rejected("tree depth 128", "more than 10000 nodes");
    check_rejected("tree", "a depth is missing");
    check_rejected("tree depth -1", "'-1'");
    check_rejected("tree depth 1 limit 0", "'0'");
    check_rejected("tree depth 1 svg", "'svg'");
}
