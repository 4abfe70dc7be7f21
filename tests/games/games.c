// What is particular to Isola, Quarto, Bonzee and tic-tac-toe.
#include <stdio.h>
#include <stdlib.h>

#include "engine/engine.h"
#include "harness/client.h"
#include "harness/mirror.h"

static Engine *open_engine(const char *variant) {
    Error error;
    Engine *engine = engine_create(&error);
    if (!engine || !engine_set_variant(engine, variant, &error)) abort();
    return engine;
}

static Move best_move(Engine *engine, int64_t depth, int64_t nodes) {
    Limits limits = limits_none();
    limits.depth = depth, limits.nodes = nodes;
    return engine_search(engine, &limits, &(Signals){0}, (Reporter){0}).lines[0].moves[0];
}

static bool loses_at_once(const Game *game, Move move) {
    Position next = position_after(game->variant, &game->current, move);
    MoveList replies;
    position_moves(game->variant, &next, &replies);
    for (int i = 0; i < replies.count; i++) {
        Position end = position_after(game->variant, &next, replies.moves[i]);
        if (position_outcome(game->variant, &end) == OUTCOME_LOSS) return true;
    }
    return false;
}

TEST(quarto_never_gives_a_win_away_while_a_safe_move_exists) {
    Random random = {1};
    int dangers = 0;
    for (int free = 0; free < 2; free++) {
        Engine *engine = open_engine(free ? "quartofree" : "quarto");
        Game *game = engine_game(engine);
        for (int round = 0; round < 150; round++) {
            Error error;
            game_undo(game, game->ply_count, &error);
            mirror_play_random(game, 3 + round % 10, &random);
            MoveList moves;
            position_moves(game->variant, &game->current, &moves);
            int losing = 0;
            for (int i = 0; i < moves.count; i++) losing += loses_at_once(game, moves.moves[i]);
            if (losing == 0 || losing == moves.count) continue;
            dangers++;
            engine_settings(engine)->skill = round % 4 ? FULL_SKILL : 0;
            CHECK(!loses_at_once(game, best_move(engine, 1 + round % 3, round % 2 ? 1 : 3000)));
        }
        engine_destroy(engine);
    }
    CHECK(dangers > 50);
}

TEST(a_stopped_solve_prefers_a_proven_draw_to_a_move_that_cannot_win) {
    Engine *engine = open_engine("quarto");
    engine_settings(engine)->multi_pv = 40;
    Game *game = engine_game(engine);
    Random random = {1};
    int unfinished = 0;
    for (int round = 0; round < 60; round++) {
        Error error;
        game_undo(game, game->ply_count, &error);
        mirror_play_random(game, 7, &random);
        Limits limits = limits_none();
        limits.solve = true, limits.nodes = 20000 + 2000 * round;
        Report report = engine_search(engine, &limits, &(Signals){0}, (Reporter){0});
        int draws = 0, estimates = 0, winning_estimates = 0;
        for (int i = 0; i < report.line_count; i++) {
            int score = report.lines[i].score;
            draws += score == 0;
            estimates += score != 0 && !score_is_decisive(score);
            winning_estimates += score > 0 && !score_is_decisive(score);
        }
        unfinished += draws && estimates;
        CHECK(!draws || !winning_estimates);
    }
    CHECK(unfinished > 0);
    engine_destroy(engine);
}

// Returns how many games it played: one for each way to play against the engine.
static int play_every_game(Engine *engine, int side) {
    Game *game = engine_game(engine);
    MoveList moves;
    position_moves(game->variant, &game->current, &moves);
    bool is_engines_turn = position_side(game->variant, &game->current) == side;
    if (moves.count == 0)
        return CHECK(!is_engines_turn || position_outcome(game->variant, &game->current) != OUTCOME_LOSS);
    if (is_engines_turn) moves = (MoveList){.count = 1, .moves = {best_move(engine, NO_LIMIT, 100000)}};
    int games = 0;
    for (int i = 0; i < moves.count; i++) {
        Error error;
        game_push(game, moves.moves[i]);
        games += play_every_game(engine, side);
        game_undo(game, 1, &error);
    }
    return games;
}

TEST(tic_tac_toe_is_never_lost) {
    Engine *engine = open_engine("tictactoe");
    CHECK(play_every_game(engine, 0) > 50);
    CHECK(play_every_game(engine, 1) > 300);
    engine_destroy(engine);
}

TEST(bonzee_keeps_quiet_plies_apart_in_its_tables) {
    // The win begins with a quiet move.
    const char *output = run_script("setoption name UCI_Variant value bonzee\n"
                                    "position fen 9/P8/9/2P6/p2P5 w - - 0 1\ngo solve\n"
                                    "position fen 9/P8/9/2P6/p2P5 w - - 9 1\ngo solve")
                             .output;
    CHECK_TEXT(find_line(output, "info string result", 0), "info string result win");
    CHECK_TEXT(find_line(output, "info string result", 1), "info string result draw");
}

TEST(bonzee_sees_a_recapture_past_the_horizon) {
    const char *output =
        run_script("setoption name UCI_Variant value bonzee\nposition fen 1p7/9/P1p6/9/8P w\n"
                   "go depth 1 searchmoves a3b3")
            .output;
    CHECK_CONTAINS(find_line(output, "info depth", -1), "pv a3b3 b5b4");
}

TEST(each_game_refuses_a_position_that_it_cannot_hold) {
    static const char *const cases[][3] = {{"quarto", "AA2/4/4/4 w", "twice"},
                                           {"quarto", "A3/4/4/4[A] w", "twice"},
                                           {"quarto", "Z3/4/4/4 w", "A to P"},
                                           {"quarto", "4/4/4/4[AB] w", "more than one"},
                                           {"quartofree", "4/4/4/4[A] w", "handed over"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char script[200];
        snprintf(script, sizeof script, "setoption name UCI_Variant value %s\nposition fen %s", cases[i][0],
                 cases[i][1]);
        check_rejected(script, cases[i][2]);
    }
}
