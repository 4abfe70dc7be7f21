// The solver against exhaustive search, on seeded positions. SOLVER_ROUNDS multiplies their number, and
// SOLVER_SEED chooses others; tests/solver/run sets both.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/bare_solver.h"
#include "engine/registry.h"
#include "harness/client.h"
#include "harness/exhaustive.h"
#include "harness/mirror.h"
#include "harness/shapes.h"
#include "harness/test.h"

typedef struct {
    char name[VARIANT_NAME_SIZE];
    int squares; // About the most that exhaustive search finishes in a moment.
} TestBoard;

// Boards up to 8x8 use 64-bit bitboards.
static const TestBoard boards[] = {
    {"queen4x5", 14},    {"queen8x8", 15},     {"queen9x3", 15},     {"queen11x11", 15},  {"skid5x4", 16},
    {"skid8x8", 17},     {"skid3x9", 17},      {"skid16x8", 17},     {"king5x5", 18},     {"king8x8", 20},
    {"king10x3", 20},    {"king8x16", 20},     {"knight6x5", 24},    {"knight7x7", 26},   {"knight8x8", 26},
    {"knight9x4", 26},   {"knight11x9", 26},   {"udacity11x9", 16},  {"udacity11x9", 26}, {"tworooks6x5", 16},
    {"tworooks9x4", 16}, {"twoqueens6x5", 14}, {"twoqueens9x4", 14}, {"isola6x5", 8},     {"isola9x9", 8},
};

// Those above, and then a board of either width for each piece type that they leave out. False past the last.
static bool board_at(int index, TestBoard *board) {
    enum { LISTED_PIECE_TYPES = 4 };
    int extra = index - COUNT_OF(boards);
    const char *family = extra < 0 ? NULL : variant_piece_type(LISTED_PIECE_TYPES + extra / 2);
    *board = extra < 0 ? boards[index] : (TestBoard){.squares = 14};
    if (!family) return extra < 0;
    snprintf(board->name, sizeof board->name, "%s%s", family, extra % 2 ? "9x4" : "6x5");
    // A swap blocks nothing, so on more squares an exhaustive search can take minutes.
    if (strcmp(family, "swap") == 0) board->squares = 10;
    return true;
}

typedef struct {
    Engine *engine;
    const Variant *variant;
    Exhaustive exhaustive;
    Random random;
    Position position;
    char name[VARIANT_NAME_SIZE + FEN_SIZE];
    int values_seen[3], cut_short;
} SolverTest;

static int setting(const char *name, int usual) {
    const char *text = getenv(name);
    return text ? (int)strtol(text, NULL, 10) : usual;
}

static SolverTest open_test(int threads, uint64_t seed) {
    Error error;
    SolverTest test = {engine_create(&error), .random = {mix64(seed) + (uint64_t)setting("SOLVER_SEED", 0)}};
    if (!test.engine || !engine_set_hash(test.engine, 1, &error) ||
        !engine_set_threads(test.engine, threads, &error))
        abort();
    return test;
}

static void choose_variant(SolverTest *test, const char *name) {
    Error error;
    if (!engine_set_variant(test->engine, name, &error)) abort();
    test->variant = engine_game(test->engine)->variant;
    exhaustive_close(&test->exhaustive);
    test->exhaustive = exhaustive_open(test->variant);
}

static void close_test(SolverTest *test) {
    exhaustive_close(&test->exhaustive);
    engine_destroy(test->engine);
}

// Takes the engine's position as the one to judge, and returns whether its game goes on.
static bool take_position(SolverTest *test) {
    char fen[FEN_SIZE];
    game_fen(engine_game(test->engine), fen);
    snprintf(test->name, sizeof test->name, "%s %s", test->variant->name, fen);
    test->position = engine_game(test->engine)->current;
    return position_outcome(test->variant, &test->position) == OUTCOME_UNKNOWN;
}

static Outcome true_value(SolverTest *test) {
    return exhaustive_value(&test->exhaustive, &test->position);
}

static Outcome outcome_of(int score) {
    if (score_is_decisive(score)) return score > 0 ? OUTCOME_WIN : OUTCOME_LOSS;
    return score == 0 ? OUTCOME_DRAW : OUTCOME_UNKNOWN;
}

static Outcome best_value_among(SolverTest *test, const MoveList *moves) {
    if (moves->count == 0) return true_value(test);
    Outcome best = OUTCOME_LOSS;
    for (int i = 0; i < moves->count; i++) {
        Outcome value = exhaustive_move_value(&test->exhaustive, &test->position, moves->moves[i]);
        if (value > best) best = value;
    }
    return best;
}

// Every proven score must be true of its move, and the first one of the position too.
static void check_claims(SolverTest *test, const Limits *limits, const Report *report) {
    MoveList legal;
    position_moves(test->variant, &test->position, &legal);
    for (int i = 0; i < report->line_count; i++) {
        Move move = report->lines[i].moves[0];
        REQUIRE(move_list_has(limits->search_moves.count ? &limits->search_moves : &legal, move));
        Outcome claim = outcome_of(report->lines[i].score);
        if (claim == OUTCOME_UNKNOWN) continue;
        Outcome value = exhaustive_move_value(&test->exhaustive, &test->position, move);
        CHECK_THAT(claim == value, "%s: move %d is worth %d, not %d", test->name, move, value, claim);
        if (i == 0)
            CHECK_THAT(claim == best_value_among(test, &limits->search_moves),
                       "%s: the position is not worth %d", test->name, claim);
    }
}

typedef struct {
    SolverTest *test;
    const Limits *limits;
    Signals signals;
    int reports_left; // Until the stop; 0 for none.
} Monitor;

static void on_report(void *context, const Report *report) {
    Monitor *monitor = context;
    check_claims(monitor->test, monitor->limits, report);
    if (--monitor->reports_left == 0) atomic_store(&monitor->signals.stop, true);
}

static Report search(SolverTest *test, const Limits *limits, int lines, int reports_until_stop) {
    Monitor monitor = {test, limits, .reports_left = reports_until_stop};
    engine_settings(test->engine)->multi_pv = lines;
    Report report = engine_search(test->engine, limits, &monitor.signals, (Reporter){on_report, &monitor});
    check_claims(test, limits, &report);
    return report;
}

static Limits solving(void) {
    Limits limits = limits_none();
    limits.solve = true;
    return limits;
}

static void check_solved(SolverTest *test, const Limits *limits, int lines) {
    Report report = search(test, limits, lines, 0);
    MoveList moves = limits->search_moves;
    if (moves.count == 0) position_moves(test->variant, &test->position, &moves);
    CHECK_INT(report.line_count, min_int(lines, moves.count));
    for (int i = 0; i < report.line_count; i++) {
        CHECK_THAT(outcome_of(report.lines[i].score) != OUTCOME_UNKNOWN, "%s: line %d is not proven",
                   test->name, i + 1);
        // Each line is the best of the moves that are left.
        CHECK_THAT(outcome_of(report.lines[i].score) == best_value_among(test, &moves),
                   "%s: line %d is not the next best", test->name, i + 1);
        for (int j = 0; j < moves.count; j++)
            if (moves.moves[j] == report.lines[i].moves[0]) moves.moves[j] = moves.moves[--moves.count];
    }
}

static void check_solve(SolverTest *test) {
    Limits limits = solving();
    check_solved(test, &limits, 1);
}

static void check_lines(SolverTest *test) {
    Limits limits = solving();
    check_solved(test, &limits, random_below(&test->random, 2) ? MAX_MOVES : 3);
}

static void check_search_moves(SolverTest *test) {
    Limits limits = solving();
    MoveList legal;
    position_moves(test->variant, &test->position, &legal);
    for (int i = 0; i < legal.count; i++)
        if (random_below(&test->random, 2))
            limits.search_moves.moves[limits.search_moves.count++] = legal.moves[i];
    check_solved(test, &limits, 1 + random_below(&test->random, 2));
    check_solve(test); // What was true of some moves must not pass for true of the position.
}

// Budgets double, so that attempts are cut short at every stage and later ones build on what they left.
static void check_bare_solver(SolverTest *test) {
    uint64_t salt = random_below(&test->random, 2) ? random_next(&test->random) : 0;
    ProofAttempt attempt = {0};
    for (uint64_t budget = 1 + (uint64_t)random_below(&test->random, 64); !attempt.wins; budget *= 2) {
        REQUIRE(budget < UINT64_C(1) << 40);
        attempt = engine_try_proof(test->engine, &test->position, budget, salt);
        test->cut_short += attempt.wins == VERDICT_UNKNOWN;
    }
    CHECK_THAT((attempt.wins == VERDICT_PROVEN) == (true_value(test) == OUTCOME_WIN), "%s is worth %d",
               test->name, true_value(test));
}

static void check_interruptions(SolverTest *test) {
    Limits limits = solving();
    int lines = random_below(&test->random, 2) ? MAX_MOVES : 1;
    search(test, &limits, lines, 1 + random_below(&test->random, 8));
    for (int i = 0; i < 3; i++) {
        limits.nodes = 1 + random_below(&test->random, 8000);
        limits.solve = random_below(&test->random, 4);
        Report report = search(test, &limits, lines, 0);
        test->cut_short += outcome_of(report.lines[report.line_count - 1].score) == OUTCOME_UNKNOWN;
    }
    check_lines(test);
}

// An ordinary search plays the winning side to the end, against random moves.
static void check_play(SolverTest *test) {
    Limits limits = limits_none();
    limits.nodes = 10 * 1000 * 1000;
    Game *game = engine_game(test->engine);
    for (bool is_winning = true_value(test) == OUTCOME_WIN; take_position(test); is_winning = !is_winning) {
        MoveList moves;
        position_moves(test->variant, &test->position, &moves);
        Move move = moves.moves[random_below(&test->random, moves.count)];
        if (is_winning) {
            Report report = search(test, &limits, 1, 0);
            CHECK_THAT(report.lines[0].score >= SCORE_PROVEN, "%s: the win is not seen", test->name);
            move = report.lines[0].moves[0];
        }
        game_push(game, move);
    }
}

// Under `go solve`, alpha-beta finishes the small ones before the solver starts.
typedef enum { SMALL, MEDIUM, LARGE } Size;

// `rounds` positions of each shape on each board. They share the tables, as the positions of a game do.
// Returns how many searches were cut short.
static int check_positions(void (*check)(SolverTest *), int rounds, Size size, int threads, uint64_t seed) {
    SolverTest test = open_test(threads, seed);
    TestBoard board;
    for (int index = 0; board_at(index, &board); index++) {
        choose_variant(&test, board.name);
        for (int i = 0; i < rounds * setting("SOLVER_ROUNDS", 1) * SHAPE_COUNT; i++) {
            if ((i / SHAPE_COUNT + i % SHAPE_COUNT + index) % SAMPLE_DIVISOR) continue;
            int percent = size == SMALL ? 25 + random_below(&test.random, 70) : size == MEDIUM ? 100 : 112;
            char fen[FEN_SIZE];
            Error error;
            shape_fen(test.variant, (Shape)(i % SHAPE_COUNT), board.squares * percent / 100, &test.random,
                      fen);
            Game *game = engine_game(test.engine);
            if (!CHECK_THAT(game_start(game, test.variant, fen, &error), "%s: %s", fen, error.message))
                continue;
            // Only a move gives a position a last move to remember.
            if (test.variant->ops->has_origin)
                mirror_play_random(game, random_below(&test.random, 2), &test.random);
            if (!take_position(&test)) continue;
            test.values_seen[true_value(&test) + 1]++;
            check(&test);
        }
    }
    int fewest = 10 * rounds / SAMPLE_DIVISOR;
    CHECK(test.values_seen[OUTCOME_WIN + 1] > fewest && test.values_seen[OUTCOME_LOSS + 1] > fewest);
    close_test(&test);
    return test.cut_short;
}

TEST(the_bare_solver_agrees_on_small_positions) {
    check_positions(check_bare_solver, 50, SMALL, 1, 1);
}
TEST(the_bare_solver_agrees_after_being_cut_short) {
    CHECK(check_positions(check_bare_solver, 5, MEDIUM, 1, 2) > 100 / SAMPLE_DIVISOR);
}
TEST(solve_finds_the_value_and_a_move_that_keeps_it) {
    check_positions(check_solve, 8, SMALL, 1, 3);
    check_positions(check_solve, 1, LARGE, 1, 12);
}
TEST(solve_agrees_on_several_threads) {
    check_positions(check_lines, 1, MEDIUM, 3, 4);
    check_positions(check_solve, 1, LARGE, 4, 5);
}
TEST(multi_pv_gives_the_value_of_every_move) {
    check_positions(check_lines, 2, MEDIUM, 1, 6);
}
TEST(solve_keeps_to_searchmoves) {
    check_positions(check_search_moves, 2, MEDIUM, 1, 7);
}
TEST(limits_and_stops_leave_no_false_proof) {
    CHECK(check_positions(check_interruptions, 1, MEDIUM, 1, 8) > 10 / SAMPLE_DIVISOR);
    check_positions(check_interruptions, 1, MEDIUM, 2, 9);
}
TEST(an_ordinary_search_keeps_a_win_to_the_end) {
    check_positions(check_play, 2, MEDIUM, 1, 10);
}

// Symmetric positions share a key only near the start, which the shapes above never are.
TEST(the_solver_agrees_near_the_start_of_small_boards) {
    static const char *const sizes[] = {"3x3", "2x4", "4x3", "4x4", "9x2"};
    enum { ISOLA_SIZES = 2, MOST_PLIES = 6 };
    SolverTest test = open_test(1, 15);
    for (int i = 0; variant_sized_family(i); i++) {
        const char *family = variant_sized_family(i);
        for (int size = 0; size < (strcmp(family, "isola") == 0 ? ISOLA_SIZES : COUNT_OF(sizes)); size++) {
            char name[VARIANT_NAME_SIZE];
            snprintf(name, sizeof name, "%s%s", family, sizes[size]);
            choose_variant(&test, name);
            int fewest_plies = max_int(0, test.variant->width * test.variant->height - 14);
            for (int round = 0; round < 20 * setting("SOLVER_ROUNDS", 1); round++) {
                Game *game = engine_game(test.engine);
                REQUIRE(game_start(game, test.variant, NULL, &(Error){0}));
                mirror_play_random(game, fewest_plies + round % (MOST_PLIES - fewest_plies), &test.random);
                if (take_position(&test)) (round % 4 ? check_bare_solver : check_lines)(&test);
            }
        }
    }
    close_test(&test);
}

// Too rare for chance to find: the longest path skids over c3, to come back through it later.
TEST(the_bare_solver_sees_a_path_that_crosses_itself) {
    SolverTest test = open_test(1, 0);
    choose_variant(&test, "skid8x8");
    const char *fen = "****q3/1******1/1******1/1***1**1/*1*2**1/**1*1**1/*1*2**1/Q***1*2 b";
    Error error;
    CHECK(game_start(engine_game(test.engine), test.variant, fen, &error) && take_position(&test));
    CHECK_INT(true_value(&test), OUTCOME_LOSS);
    check_bare_solver(&test);
    close_test(&test);
}

TEST(tic_tac_toe_has_draws) {
    void (*const checks[])(SolverTest *) = {check_bare_solver, check_solve, check_lines, check_search_moves,
                                            check_interruptions};
    for (int threads = 1; threads <= 2; threads++) {
        SolverTest test = open_test(threads, 11);
        choose_variant(&test, "tictactoe");
        Game *game = engine_game(test.engine);
        for (int round = 0; round < 20 * setting("SOLVER_ROUNDS", 1); round++) {
            Error error;
            REQUIRE(game_start(game, test.variant, NULL, &error));
            engine_clear(test.engine);
            while (take_position(&test)) {
                test.values_seen[true_value(&test) + 1]++;
                checks[round % COUNT_OF(checks)](&test);
                MoveList moves;
                position_moves(test.variant, &test.position, &moves);
                game_push(game, moves.moves[random_below(&test.random, moves.count)]);
            }
        }
        CHECK(test.values_seen[0] && test.values_seen[1] && test.values_seen[2]);
        close_test(&test);
    }
}

static void check_ordinary_search(SolverTest *test) {
    Limits limits = limits_none();
    limits.depth = 3 + random_below(&test->random, 8);
    limits.nodes = 30000;
    search(test, &limits, 1 + random_below(&test->random, 3), 0);
}

TEST(selective_searches_leave_no_false_proof) {
    check_positions(check_ordinary_search, 2, MEDIUM, 1, 13);
}

// Plays at random until `plies_left` is small enough.
static bool reach_ending(SolverTest *test, int plies_left) {
    Game *game = engine_game(test->engine);
    Error error;
    game_undo(game, game->ply_count, &error);
    while (position_plies_left(test->variant, &game->current) > plies_left) {
        int plies = game->ply_count;
        mirror_play_random(game, 1, &test->random);
        if (game->ply_count == plies) break;
    }
    return position_plies_left(test->variant, &game->current) <= plies_left && take_position(test);
}

TEST(the_other_games_agree_in_their_endings) {
    static const struct {
        const char *variant, *fen;
        int plies_left;
    } games[] = {{"isolation", "***p**/***2*/**3*/*3**/*3**/*3**/*2***/**P*** w", 11},
                 {"isolation7x7", "**1p1**/**3**/*******/*******/*1****1/**3**/**1P1** w", 13},
                 {"quarto", NULL, 7},
                 {"quartofree", NULL, 6},
                 {"bonzee", "9/3p5/9/2P1P4/9 w - - 3 1", 26}};
    void (*const checks[])(SolverTest *) = {check_bare_solver, check_solve, check_ordinary_search,
                                            check_search_moves, check_interruptions};
    for (int i = 0; i < COUNT_OF(games); i++) {
        SolverTest test = open_test(1 + i % 2, 14);
        choose_variant(&test, games[i].variant);
        Error error;
        REQUIRE(game_start(engine_game(test.engine), test.variant, games[i].fen, &error));
        // Most random games of Quarto are over before their ending.
        int wanted = 30 * setting("SOLVER_ROUNDS", 1), checked = 0;
        for (int attempt = 0; checked < wanted && attempt < 20 * wanted; attempt++)
            if (reach_ending(&test, games[i].plies_left - checked % 3))
                checks[checked++ % COUNT_OF(checks)](&test);
        CHECK_THAT(checked == wanted, "%s reached only %d endings", games[i].variant, checked);
        close_test(&test);
    }
}

// These are beyond the reach of exhaustive search here, or were judged by other rules than ours.
TEST(solve_matches_the_vectors) {
    FILE *file = fopen("tests/vectors/values.txt", "r");
    REQUIRE(file);
    SolverTest test = open_test(1, 0);
    for (char line[512]; fgets(line, sizeof line, file);) {
        char variant[VARIANT_NAME_SIZE], fen[FEN_SIZE], value[8];
        if (line[0] == '#' || !CHECK_INT(sscanf(line, "%31s | %199[^|]| %7s", variant, fen, value), 3))
            continue;
        choose_variant(&test, variant);
        Error error;
        if (!CHECK(game_start(engine_game(test.engine), test.variant, fen, &error))) continue;
        Limits limits = solving();
        Signals signals = {0};
        Report report = engine_search(test.engine, &limits, &signals, (Reporter){0});
        static const char *const names[] = {"loss", "draw", "win", "unknown"};
        const char *found = names[outcome_of(report.lines[0].score) + 1];
        CHECK_THAT(!strcmp(found, value), "%s %s: %s, not %s", variant, fen, found, value);
    }
    close_test(&test);
    fclose(file);
}

static Outcome result_within(Engine *engine, int64_t nodes, bool solve) {
    Limits limits = limits_none();
    limits.nodes = nodes, limits.solve = solve;
    engine_clear(engine);
    return score_outcome(engine_search(engine, &limits, &(Signals){0}, (Reporter){0}).lines[0].score);
}

// From the end of a random game backwards, for as long as the plain search proves the result.
TEST(solving_finds_what_a_plain_search_finds_in_every_game) {
    enum { PLAIN_NODES = 15000 };
    Engine *engine = engine_create(&(Error){0});
    REQUIRE(engine && engine_set_hash(engine, 4, &(Error){0}));
    engine_settings(engine)->own_book = false;
    Game *game = engine_game(engine);
    Random random = {1};
    for (int i = 0; variant_common_name(i); i++) {
        REQUIRE(engine_set_variant(engine, variant_common_name(i), &(Error){0}));
        mirror_play_random(game, MAX_GAME_PLIES, &random);
        for (Outcome plain; game_undo(game, 1, &(Error){0}) &&
                            (plain = result_within(engine, PLAIN_NODES, false)) != OUTCOME_UNKNOWN;)
            CHECK_THAT(result_within(engine, 10 * PLAIN_NODES, true) == plain, "%s at ply %d",
                       game->variant->name, game->ply_count);
    }
    engine_destroy(engine);
}

// df-pn alone misses this win, which a plain search proves in some 20,000 nodes.
TEST(solving_finds_a_short_win_on_an_open_board) {
    const char *start = "setoption name UCI_Variant value forcefield7x7\nmove g6 a2\n";
    CHECK_CONTAINS(run_script("%sgo nodes 30000", start).output, "score cp 20000");
    CHECK_CONTAINS(run_script("%sgo solve nodes 300000", start).output, "result win");
}

// Here proof numbers alone need millions of nodes, since they pass over the move that alpha-beta prefers.
TEST(solving_gives_the_best_move_a_share_of_its_own) {
    CHECK_CONTAINS(run_script("setoption name UCI_Variant value forcefield7x7\n"
                              "move b3 a6 b3b4 a6g6 b4g4 g6f7 g4f4 f7f6\ngo solve nodes 1500000")
                       .output,
                   "result win");
}
