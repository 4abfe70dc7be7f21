// A win that the engine has claimed is then won.
#include <stdlib.h>

#include "engine/engine.h"
#include "harness/client.h"
#include "harness/shapes.h"

// Too few for the solver to join a search that does not know of the win.
enum { FEW_NODES = 2000 };

// After these moves only g4f4 wins.
TEST(a_win_is_kept_where_a_losing_move_looks_better) {
    Run run = run_script("setoption name UCI_Variant value skid7x7\n"
                         "position fen 7/7/Q***3/2***2/3*1*q/4*2/7 b\n"
                         "go solve searchmoves g3g4\nmove g3g4 a5b4\ngo nodes %d",
                         FEW_NODES);
    const char *last = find_line(run.output, "info depth", -1);
    CHECK(*word_after(last, "mate") ? number_after(last, "mate") > 0
                                    : number_after(last, "cp") == SCORE_PROVEN);
    CHECK_TEXT(word_after(find_line(run.output, "bestmove", -1), "bestmove"), "g4f4");
}

// The winner's engine is given each position by its FEN, so it cannot tell that they make one game.
static Line search(Engine *engine, const Position *position, int64_t nodes, bool solve) {
    char fen[FEN_SIZE];
    Error error;
    position_format(engine_variant(engine), position, fen);
    if (!game_start(engine_game(engine), engine_variant(engine), fen, &error)) abort();
    Limits limits = limits_none();
    limits.nodes = nodes;
    limits.solve = solve;
    return engine_search(engine, &limits, &(Signals){false, false}, (Reporter){0}).lines[0];
}

static bool is_over(const Variant *variant, const Position *position) {
    return position_outcome(variant, position) != OUTCOME_UNKNOWN;
}

// As pondering does, searches the position after a reply that is then not played.
static void search_another_reply(Engine *engine, const Position *position, Move played) {
    const Variant *variant = engine_variant(engine);
    MoveList replies;
    position_moves(variant, position, &replies);
    Position next =
        position_after(variant, position, replies.moves[replies.moves[0] == played ? replies.count - 1 : 0]);
    if (!is_over(variant, &next)) search(engine, &next, FEW_NODES, false);
}

static void play_out(Engine *winner, Engine *loser, Position position, Move move, bool ponders) {
    const Variant *variant = engine_variant(winner);
    for (;;) {
        position = position_after(variant, &position, move);
        if (is_over(variant, &position)) break;
        Move reply = search(loser, &position, FEW_NODES / 10, false).moves[0];
        if (ponders) search_another_reply(winner, &position, reply);
        position = position_after(variant, &position, reply);
        if (is_over(variant, &position)) {
            CHECK_INT(position_outcome(variant, &position), OUTCOME_WIN);
            return;
        }
        Line line = search(winner, &position, FEW_NODES, false);
        char fen[FEN_SIZE];
        position_format(variant, &position, fen);
        if (!CHECK_THAT(line.score >= SCORE_PROVEN, "%s %s: the win is forgotten", variant->name, fen))
            return;
        move = line.moves[0];
    }
    CHECK_INT(position_outcome(variant, &position), OUTCOME_LOSS);
}

static void check_games(Shape shape, int percent, bool ponders) {
    enum { POSITIONS = 6 };
    static const struct {
        const char *name;
        int squares;
    } boards[] = {{"queen7x7", 22}, {"skid7x7", 26}, {"king9x9", 26}, {"knight7x7", 30}, {"udacity11x9", 30}};
    Error error;
    Engine *winner = engine_create(&error), *loser = engine_create(&error);
    REQUIRE(winner && loser);
    Random random = {shape};
    int games = 0;
    for (int board = 0; board < COUNT_OF(boards); board++) {
        REQUIRE(engine_set_variant(winner, boards[board].name, &error) &&
                engine_set_variant(loser, boards[board].name, &error));
        const Variant *variant = engine_variant(winner);
        for (int i = 0; i < POSITIONS; i++) {
            char fen[FEN_SIZE];
            Position position;
            shape_fen(variant, shape, boards[board].squares * percent / 100, &random, fen);
            REQUIRE(position_parse(variant, fen, &position, NULL, &error));
            if (is_over(variant, &position)) continue;
            Line line = search(winner, &position, 10 * FEW_NODES, true);
            if (line.score < SCORE_PROVEN) continue;
            play_out(winner, loser, position, line.moves[0], ponders);
            games++;
        }
    }
    CHECK_THAT(games >= POSITIONS, "only %d wins were claimed", games);
    engine_destroy(winner);
    engine_destroy(loser);
}

TEST(a_claimed_win_is_kept_to_the_end) {
    check_games(SHAPE_TOGETHER, 100, false);
}
TEST(a_claimed_win_is_kept_with_the_pieces_apart) {
    check_games(SHAPE_APART, 150, false);
    check_games(SHAPE_NEARLY_APART, 120, false);
}
TEST(a_claimed_win_is_kept_after_pondering_on_another_reply) {
    check_games(SHAPE_TOGETHER, 100, true);
}
