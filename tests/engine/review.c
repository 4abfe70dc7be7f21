// The `review` command.
#include <stdio.h>
#include <string.h>

#include "base/compiler.h"
#include "base/random.h"
#include "core/game.h"
#include "core/score.h"
#include "engine/registry.h"
#include "harness/client.h"
#include "harness/exhaustive.h"

static void check_random_game(Exhaustive *exhaustive, Random random, int most_plies) {
    const Variant *variant = exhaustive->variant;
    Game game;
    Error error;
    CHECK(game_start(&game, variant, NULL, &error));
    Text moves = {0}, expected = {0};
    while (!game_is_over(&game) && game.ply_count < most_plies) {
        MoveList list;
        position_moves(variant, &game.current, &list);
        Move move = list.moves[random_below(&random, list.count)];
        char name[MOVE_TEXT_SIZE];
        move_format(variant, &game.current, move, NOTATION_PLAIN, name);
        Outcome before = exhaustive_value(exhaustive, &game.current);
        game_push(&game, move);
        text_format(&moves, " %s", name);
        text_format(&expected, "info string review %d %s %s %s\n", game.ply_count, name, outcome_name(before),
                    outcome_name((Outcome)-exhaustive_value(exhaustive, &game.current)));
    }
    char fen[FEN_SIZE];
    game_fen(&game, fen);
    text_format(&expected, "info string review done\nresponse %s\n", fen);
    Run run = run_script("setoption name UCI_Variant value %s\nsetoption name MultiPV value 3\n"
                         "position startpos moves%s\nreview movetime 60000\nquery fen\n",
                         variant->name, text_string(&moves));
    CHECK_TEXT(strchr(run.output, '\n') + 1, text_string(&expected));
    text_free(&moves);
    text_free(&expected);
}

TEST(review_agrees_with_exhaustive_search_and_leaves_the_game_alone) {
    static const char *const names[] = {"tictactoe", "queen4x3", "knight4x4", "sumo3x3", "swap3x3"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        Error error;
        Variant *variant = variant_open_rules(names[i], &error);
        Exhaustive exhaustive = exhaustive_open(variant);
        for (uint64_t seed = 0; seed < 4; seed++)
            check_random_game(&exhaustive, (Random){seed}, seed ? 100 : 4);
        exhaustive_close(&exhaustive);
        variant_close(variant);
    }
}

TEST(a_review_without_time_says_only_what_the_rules_do) {
    Run run = run_script("setoption name UCI_Variant value tictactoe\n"
                         "position startpos moves a1 a2 b1 b2 c1\nreview movetime 0\n");
    CHECK_CONTAINS(run.output, "review 3 b1 unknown unknown\ninfo string review 4 b2 unknown loss\n"
                               "info string review 5 c1 win win\ninfo string review done\n");
    CHECK_TEXT(run_script("review movetime 0\n").output, "info string review done\n");
}

TEST(stop_ends_a_review) {
    Client client = client_start();
    client_send(&client, NO_BOOK "position startpos moves d4 c2\nreview movetime 100000000");
    CHECK_TEXT(client_sync(&client), "");
    client_send(&client, "stop");
    CHECK_CONTAINS(client_until(&client, "info string review done"), "review 2 c2 unknown unknown\n");
    CHECK_INT(client_finish(&client).status, 0);
}

TEST(a_rejected_review_still_ends) {
    CHECK_CONTAINS(check_rejected("review depth 3\n", "'depth'"), "review done");
    CHECK_CONTAINS(check_rejected("review movetime soon\n", "'soon'"), "review done");
    CHECK_CONTAINS(check_rejected("review movetime 5 6\n", "'6'"), "review done");
    CHECK_CONTAINS(run_script("position startpos moves z9\nreview\n").output,
                   "rejected\ninfo string review done");
}
