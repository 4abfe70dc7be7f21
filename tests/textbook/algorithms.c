// The textbook agents against a plain minimax and alpha-beta that count moves on the diagram.
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/random.h"
#include "engine/engine.h"
#include "harness/test.h"
#include "textbook/heuristic.h"

enum { WIN = 1 << 20, INFINITE = 1 << 21, AGGRESSION = 137 };

typedef struct {
    const Variant *variant;
    const char *heuristic;
    int root_side;
    bool prunes;
    uint64_t nodes;
    Move first_best; // Of the position whose search ended last, which is the root.
} Reference;

static bool is_empty(const Diagram *diagram, int file, int rank) {
    return file >= 0 && file < diagram->width && rank >= 0 && rank < diagram->height &&
           diagram->cells[rank * diagram->width + file] == CELL_EMPTY;
}

static int count_empty(const Diagram *diagram) {
    int count = 0;
    for (int i = 0; i < diagram->width * diagram->height; i++) count += diagram->cells[i] == CELL_EMPTY;
    return count;
}

static int find_piece(const Diagram *diagram, int side) {
    for (int i = 0; i < diagram->width * diagram->height; i++)
        if (side ? islower(diagram->cells[i]) : isupper(diagram->cells[i])) return i;
    return -1;
}

static int count_moves(const Diagram *diagram, int side) {
    int at = find_piece(diagram, side), count = 0;
    if (at < 0) return count_empty(diagram);
    int letter = toupper(diagram->cells[at]), file = at % diagram->width, rank = at / diagram->width;
    for (int dx = -2; dx <= 2; dx++) {
        for (int dy = -2; dy <= 2; dy++) {
            if (letter == 'N' ? abs(dx * dy) != 2 : max_int(abs(dx), abs(dy)) != 1) continue;
            for (int n = 1; (n == 1 || letter == 'Q') && is_empty(diagram, file + n * dx, rank + n * dy); n++)
                count++;
        }
    }
    return count;
}

static int plain_heuristic(const Reference *reference, const Position *position) {
    Diagram diagram = position_diagram(reference->variant, position);
    int own = count_moves(&diagram, reference->root_side), opp = count_moves(&diagram, !reference->root_side);
    int squares = diagram.width * diagram.height, at = find_piece(&diagram, reference->root_side);
    int file = at % diagram.width, rank = at / diagram.width;
    bool early = 2 * (squares - count_empty(&diagram)) <= squares;
    bool is_central = file >= 2 && rank >= 2 && file <= diagram.width - 3 && rank <= diagram.height - 3;
    const struct {
        const char *name;
        int own, opp;
    } weights[] = {
        {"naive", 0, 0},
        {"open", 100, 0},
        {"simple", 100, 0},
        {"improved", 100, 100},
        {"baseline", 100, 100},
        {"aggressive", 100, 200},
        {"offensive", 100, 200},
        {"superaggressive", 100, 300},
        {"weighted", 100, AGGRESSION},
        {"defensive", 200, 100},
        {"defensive_to_offensive", early ? 200 : 100, early ? 100 : 200},
        {"offensive_to_defensive", early ? 100 : 200, early ? 200 : 100},
        {"walls", is_central ? 200 : 100, 100},
    };
    for (int i = 0; i < COUNT_OF(weights); i++)
        if (!strcmp(weights[i].name, reference->heuristic))
            return weights[i].own * own - weights[i].opp * opp;
    double down = diagram.height / 2.0 - (diagram.height - 1 - rank), across = diagram.width / 2.0 - file;
    if (strstr(reference->heuristic, "center"))
        return at < 0 ? 0 : (int)(100 * (down * down + across * across));
    EvalTrace trace;
    reference->variant->ops->trace(reference->variant->rules, position, &trace);
    return diagram.side == reference->root_side ? trace.total : -trace.total;
}

static int plain_search(Reference *reference, const Position *position, int depth, int alpha, int beta) {
    reference->nodes++;
    int sign = position_side(reference->variant, position) == reference->root_side ? 1 : -1;
    MoveList list;
    position_moves(reference->variant, position, &list);
    if (!list.count) return sign * WIN * (int)position_outcome(reference->variant, position);
    if (depth == 0) return plain_heuristic(reference, position);
    int best = -sign * INFINITE;
    Move first_best = MOVE_NONE;
    for (int i = 0; i < list.count; i++) {
        Position next = position_after(reference->variant, position, list.moves[i]);
        int value = plain_search(reference, &next, depth - 1, alpha, beta);
        if (sign * value > sign * best) best = value, first_best = list.moves[i];
        if (reference->prunes && (sign > 0 ? best >= beta : best <= alpha)) break;
        if (sign > 0) alpha = max_int(alpha, best);
        if (sign < 0) beta = min_int(beta, best);
    }
    reference->first_best = first_best;
    return best;
}

static int as_reported(int value) {
    return abs(value) == WIN ? value / WIN * 20000 : clamp_int(value, -19999, 19999);
}

static Engine *open_engine(const char *variant, const char *fen) {
    Error error;
    Engine *engine = engine_create(&error);
    CHECK(engine_set_hash(engine, 1, &error) && engine_set_variant(engine, variant, &error) &&
          game_start(engine_game(engine), engine_game(engine)->variant, fen, &error));
    engine_settings(engine)->aggression = AGGRESSION;
    return engine;
}

// Stops short of the end of the game.
static void play_randomly(Game *game, int plies, Random *random) {
    Error error;
    game_undo(game, game->ply_count, &error);
    for (MoveList list; position_moves(game->variant, &game->current, &list), list.count && plies--;)
        game_push(game, list.moves[random_below(random, list.count)]);
    if (position_outcome(game->variant, &game->current) != OUTCOME_UNKNOWN) game_undo(game, 1, &error);
}

static Report think(Engine *engine, Algorithm algorithm, int depth) {
    engine_settings(engine)->algorithm = algorithm;
    Limits limits = limits_none();
    limits.depth = depth;
    Signals signals = {false, false};
    return engine_search(engine, &limits, &signals, (Reporter){0});
}

static void compare(Engine *engine, int heuristic, Algorithm algorithm, int depth) {
    const Game *game = engine_game(engine);
    const Variant *variant = game->variant;
    engine_settings(engine)->heuristic = heuristic_named(heuristic);
    Reference reference = {variant, heuristic_name(heuristic), position_side(variant, &game->current),
                           .prunes = algorithm != ALGORITHM_MINIMAX};
    depth = min_int(depth, position_plies_left(variant, &game->current));
    int value = 0;
    for (int pass = 1; pass <= depth; pass++)
        value = plain_search(&reference, &game->current, pass, -INFINITE, INFINITE);
    Report report = think(engine, algorithm, depth);
    char fen[FEN_SIZE];
    game_fen(game, fen);
    CHECK_THAT(report.lines[0].score == as_reported(value) && report.lines[0].depth == depth &&
                   report.lines[0].moves[0] == reference.first_best &&
                   (algorithm == ALGORITHM_ALPHABETA_TABLE || report.nodes == reference.nodes),
               "%s %s, %s by algorithm %d to depth %d: %d in %d nodes, not %d in %d", variant->name, fen,
               reference.heuristic, algorithm, depth, report.lines[0].score, (int)report.nodes, value,
               (int)reference.nodes);
}

TEST(scores_moves_and_node_counts_are_the_plain_ones) {
    static const struct {
        const char *name;
        int depth, least_plies, most_plies;
    } cases[] = {{"queen6x5", 3, 4, 20}, {"skid5x5", 4, 3, 9},      {"knight7x7", 5, 2, 30},
                 {"king5x6", 4, 2, 20},  {"udacity11x9", 3, 2, 60}, {"knight11x9", 1, 0, 1},
                 {"queen9x5", 2, 0, 25}};
    Random random = {3};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Engine *engine = open_engine(cases[i].name, NULL);
        for (int round = 0; round < 3; round++) {
            for (int heuristic = 0; heuristic_name(heuristic); heuristic++) {
                int spread = cases[i].most_plies - cases[i].least_plies + 1;
                play_randomly(engine_game(engine), cases[i].least_plies + random_below(&random, spread),
                              &random);
                for (Algorithm a = ALGORITHM_MINIMAX; a <= ALGORITHM_ALPHABETA_TABLE; a++)
                    compare(engine, heuristic, a, cases[i].depth);
            }
        }
        engine_destroy(engine);
    }
}

TEST(a_game_with_draws_takes_naive_and_best) {
    Engine *engine = open_engine("tictactoe", NULL);
    Random random = {4};
    for (int round = 0; round < 20; round++) {
        play_randomly(engine_game(engine), 2 + round % 5, &random);
        for (Algorithm a = ALGORITHM_MINIMAX; a <= ALGORITHM_ALPHABETA_TABLE; a++)
            compare(engine, round % 2, a, 2 + round % 7);
    }
    engine_destroy(engine);
}

// In skid, one position comes at several plies, and with either player at the root.
TEST(the_table_changes_no_score_in_deep_searches) {
    Engine *engine = open_engine("skid5x5", NULL);
    engine_settings(engine)->heuristic = HEURISTIC_SUPERAGGRESSIVE;
    Random random = {5};
    uint64_t nodes_without = 0, nodes_with = 0;
    for (int round = 0; round < 40; round++) {
        play_randomly(engine_game(engine), 3 + round % 3, &random);
        Report report = think(engine, ALGORITHM_ALPHABETA, 7);
        Line plain = report.lines[0];
        nodes_without += report.nodes;
        report = think(engine, ALGORITHM_ALPHABETA_TABLE, 7);
        nodes_with += report.nodes;
        CHECK_INT(report.lines[0].score, plain.score);
        CHECK_INT(report.lines[0].moves[0], plain.moves[0]);
    }
    CHECK(nodes_with < nodes_without);
    engine_destroy(engine);
}

TEST(the_two_searches_do_not_read_each_others_entries) {
    const char *fen = "7/1*2q2/3*3/2**3/1Q2*2/5*1/7 w";
    Engine *fresh = open_engine("queen7x7", fen), *used = open_engine("queen7x7", fen);
    engine_settings(used)->heuristic = HEURISTIC_SUPERAGGRESSIVE;
    uint64_t textbook_nodes = think(used, ALGORITHM_ALPHABETA_TABLE, 5).nodes;
    engine_settings(used)->heuristic = HEURISTIC_BEST;
    CHECK_INT(think(used, ALGORITHM_BEST, 4).nodes, think(fresh, ALGORITHM_BEST, 4).nodes);
    engine_settings(used)->heuristic = HEURISTIC_SUPERAGGRESSIVE;
    CHECK_INT(think(used, ALGORITHM_ALPHABETA_TABLE, 5).nodes, textbook_nodes);
    engine_destroy(fresh);
    engine_destroy(used);
}

TEST(every_line_has_its_exact_score) {
    Engine *engine = open_engine("queen5x5", "5/1*1q1/2*2/Q4/3*1 w");
    const Game *game = engine_game(engine);
    engine_settings(engine)->heuristic = HEURISTIC_AGGRESSIVE;
    engine_settings(engine)->multi_pv = MAX_MOVES;
    Report report = think(engine, ALGORITHM_ALPHABETA, 3);
    REQUIRE(report.line_count == 12);
    Line all[12];
    memcpy(all, report.lines, sizeof all);
    Reference reference = {.variant = game->variant, .heuristic = "aggressive"};
    for (int i = 0; i < COUNT_OF(all); i++) {
        Position next = position_after(game->variant, &game->current, all[i].moves[0]);
        CHECK_INT(all[i].score, as_reported(plain_search(&reference, &next, 2, -INFINITE, INFINITE)));
        CHECK(i == 0 || all[i].score <= all[i - 1].score);
    }
    engine_settings(engine)->multi_pv = 4;
    report = think(engine, ALGORITHM_ALPHABETA, 3);
    REQUIRE(report.line_count == 4);
    for (int i = 0; i < 4; i++)
        CHECK(report.lines[i].moves[0] == all[i].moves[0] && report.lines[i].score == all[i].score);
    engine_destroy(engine);
}

TEST(seeds_share_ties_evenly_among_the_best_moves_alone) {
    enum { SEEDS = 800 };
    Engine *engine = open_engine("knight7x7", "7/7/7/3N3/7/7/n6 w");
    Settings *settings = engine_settings(engine);
    settings->heuristic = HEURISTIC_AGGRESSIVE;
    settings->multi_pv = MAX_MOVES;
    Report report = think(engine, ALGORITHM_MINIMAX, 2);
    int best = report.lines[0].score, ties = 0, chosen[MAX_SQUARES] = {0}, by_chance[MAX_SQUARES] = {0};
    Line lines[8];
    REQUIRE(report.line_count == COUNT_OF(lines));
    memcpy(lines, report.lines, sizeof lines);
    for (int i = 0; i < COUNT_OF(lines); i++) ties += lines[i].score == best;
    REQUIRE(ties > 1 && ties < COUNT_OF(lines));

    settings->multi_pv = 1;
    for (settings->seed = 1; settings->seed <= SEEDS; settings->seed++) {
        Move move = think(engine, ALGORITHM_ALPHABETA, 2).lines[0].moves[0];
        CHECK_INT(think(engine, ALGORITHM_MINIMAX, 2).lines[0].moves[0], move);
        chosen[move]++;
        by_chance[think(engine, ALGORITHM_RANDOM, 2).lines[0].moves[0]]++;
    }
    for (int i = 0; i < COUNT_OF(lines); i++) {
        int expected = i < ties ? SEEDS / ties : 0;
        CHECK(abs(chosen[lines[i].moves[0]] - expected) <= expected / 4);
        CHECK(abs(by_chance[lines[i].moves[0]] - SEEDS / 8) <= 40);
    }
    engine_destroy(engine);
}
