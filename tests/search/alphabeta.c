// The main search against plain minimax, and what its selectivity may and may not do.
#include "engine/engine.h"
#include "harness/mirror.h"
#include "harness/test.h"

// Scores one position at a time, so it also checks the search's scoring of several moves at once.
static int minimax(const Variant *variant, const Position *position, int depth, int ply) {
    MoveList list;
    position_moves(variant, position, &list);
    if (!list.count) return score_of_end(position_outcome(variant, position), ply);
    if (depth == 0) {
        EvalTrace trace;
        variant->ops->trace(variant->rules, position, &trace);
        return trace.total;
    }
    int best = -SCORE_INFINITE;
    for (int i = 0; i < list.count; i++) {
        Position next = position_after(variant, position, list.moves[i]);
        best = max_int(best, -minimax(variant, &next, depth - 1, ply + 1));
    }
    return best;
}

static Line search_to(Engine *engine, int depth, int64_t mate, uint64_t *nodes) {
    Limits limits = limits_none();
    limits.depth = depth, limits.mate = mate;
    engine_settings(engine)->own_book = false;
    engine_clear(engine);
    Report report = engine_search(engine, &limits, &(Signals){0}, (Reporter){0});
    *nodes += report.nodes;
    return report.lines[0];
}

// Under `mate` every move is searched to the full depth. The empty board is one without a network, since the
// root searches one of each set of mirror images, and a network scores them a little differently.
TEST(alpha_beta_with_the_table_scores_as_minimax_does) {
    static const struct {
        const char *variant;
        int plies, depth;
    } cases[] = {{"queen7x7", 18, 4},  {"queen6x6", 0, 2},    {"skid7x7", 9, 4},      {"queen9x5", 16, 4},
                 {"knight7x7", 10, 6}, {"knight11x9", 30, 5}, {"udacity11x9", 40, 6}, {"snailtrail", 8, 5}};
    Error error;
    Engine *engine = engine_create(&error);
    Random random = {1};
    uint64_t nodes = 0;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        REQUIRE(engine && engine_set_variant(engine, cases[i].variant, &error));
        Game *game = engine_game(engine);
        for (int round = 0; round < 10; round++) {
            game_undo(game, game->ply_count, &error);
            mirror_play_random(game, cases[i].plies + round % 3, &random);
            CHECK_INT(search_to(engine, cases[i].depth, MAX_DEPTH, &nodes).score,
                      minimax(game->variant, &game->current, cases[i].depth, 0));
        }
    }
    engine_destroy(engine);
}

TEST(a_selective_search_takes_fewer_nodes) {
    static const char *const variants[] = {"queen7x7corners", "knight11x9corners", "isolation"};
    static const int depths[] = {6, 11, 4};
    Error error;
    Engine *engine = engine_create(&error);
    for (int i = 0; i < COUNT_OF(variants); i++) {
        REQUIRE(engine && engine_set_variant(engine, variants[i], &error));
        uint64_t selective = 0, full = 0;
        CHECK_INT(search_to(engine, depths[i], NO_LIMIT, &selective).depth, depths[i]);
        CHECK_INT(search_to(engine, depths[i], MAX_DEPTH, &full).depth, depths[i]);
        CHECK_THAT(selective < full, "%s", variants[i]);
    }
    engine_destroy(engine);
}
