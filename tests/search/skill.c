// Skill Level and UCI_ShowWDL.
#include <string.h>

#include "core/wdl.h"
#include "engine/engine.h"
#include "harness/client.h"
#include "harness/mirror.h"

// Returns whether the first seat won.
static bool first_wins(Engine *engine, const int skills[2], Random *random) {
    Game *game = engine_game(engine);
    Error error;
    game_undo(game, game->ply_count, &error);
    mirror_play_random(game, 2, random);
    engine_settings(engine)->seed = 1 + random_below(random, 1000000);
    while (position_outcome(game->variant, &game->current) == OUTCOME_UNKNOWN) {
        Limits limits = limits_none();
        limits.nodes = 20000;
        engine_settings(engine)->skill = skills[game->ply_count % 2];
        game_push(game, engine_search(engine, &limits, &(Signals){0}, (Reporter){0}).lines[0].moves[0]);
    }
    return game->ply_count % 2;
}

TEST(a_higher_level_wins_most_games) {
    static const int ladder[] = {0, 6, 13, FULL_SKILL};
    Error error;
    Engine *engine = engine_create(&error);
    REQUIRE(engine && engine_set_variant(engine, "knight7x7", &error));
    Random random = {1};
    for (int rung = 1; rung < COUNT_OF(ladder); rung++) {
        int wins = 0;
        for (int pair = 0; pair < 30; pair++)
            wins += first_wins(engine, (int[]){ladder[rung], ladder[rung - 1]}, &random) +
                    !first_wins(engine, (int[]){ladder[rung - 1], ladder[rung]}, &random);
        CHECK_THAT(wins > 34, "level %d won %d of 60", ladder[rung], wins);
    }
    engine_destroy(engine);
}

static const char *weakest_move(int seed) {
    return find_line(
        run_script("setoption name Skill Level value 0\nsetoption name Seed value %d\nmove d4 c2\ngo depth 9",
                   seed)
            .output,
        "bestmove", 0);
}

TEST(the_seed_decides_the_mistakes) {
    CHECK_TEXT(weakest_move(1), weakest_move(1));
    int others = 0;
    for (int seed = 2; seed < 8; seed++) others += strcmp(weakest_move(seed), weakest_move(1)) != 0;
    CHECK(others > 2);
}

TEST(a_low_level_reports_what_was_asked_and_still_solves) {
    const char *output =
        run_script("setoption name Skill Level value 2\nmove d4 c2\ngo movetime 5000").output;
    CHECK_INT(count_lines(output, "info depth"), 3);
    CHECK_TEXT(word_after(find_line(output, "info depth", -1), "pv"),
               word_after(find_line(output, "bestmove", 0), "bestmove"));
    output =
        run_script("setoption name Skill Level value 0\nsetoption name UCI_Variant value knight5x5\ngo solve")
            .output;
    CHECK_CONTAINS(output, "result loss");
}

TEST(only_a_proof_has_a_certain_wdl) {
    const WdlModel models[] = {{100, 0}, {60, 200}};
    for (int i = 0; i < COUNT_OF(models); i++) {
        int previous_win = 0;
        for (int score = -SCORE_ESTIMATE_MAX; score <= SCORE_ESTIMATE_MAX; score += 2) {
            Wdl wdl = wdl_of_score(models[i], score);
            REQUIRE(wdl.win + wdl.draw + wdl.loss == 1000 && wdl.win >= previous_win);
            REQUIRE(wdl.win < 1000 && wdl.loss < 1000 && wdl.draw >= 0 && wdl.draw < 1000);
            REQUIRE(models[i].draw_margin || wdl.draw == 0);
            previous_win = wdl.win;
        }
        CHECK_INT(wdl_of_score(models[i], 0).draw, 1000);
        CHECK_INT(wdl_of_score(models[i], SCORE_PROVEN).win, 1000);
        CHECK_INT(wdl_of_score(models[i], 3 - SCORE_MATE).loss, 1000);
    }
    CHECK_INT(wdl_of_score(models[0], 100).win, 731);
}

TEST(show_wdl_adds_the_wdl_to_each_score) {
    CHECK(!strstr(run_script("go depth 2").output, "wdl"));
    const char *output =
        run_script(
            "setoption name UCI_ShowWDL value true\nsetoption name UCI_Variant value tictactoe\ngo solve")
            .output;
    CHECK_CONTAINS(find_line(output, "info depth", 0), " wdl ");
    CHECK_CONTAINS(find_line(output, "info depth", -1), "score cp 0 wdl 0 1000 0 nodes");
}

TEST(a_level_stops_at_its_depth_or_at_two_million_nodes) {
    Engine *engine = engine_create(&(Error){0});
    REQUIRE(engine);
    Limits limits = limits_none();
    engine_settings(engine)->skill = 6;
    CHECK_INT(engine_search(engine, &limits, &(Signals){0}, (Reporter){0}).lines[0].depth, 4);
    REQUIRE(engine_set_variant(engine, "quartofree", &(Error){0}));
    engine_settings(engine)->skill = FULL_SKILL - 1;
    Report report = engine_search(engine, &limits, &(Signals){0}, (Reporter){0});
    CHECK(report.lines[0].depth < 10 && report.nodes >= 2000000 && report.nodes < 2010000);
    engine_destroy(engine);
}
