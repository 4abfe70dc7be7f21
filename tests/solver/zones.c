// Relevance zones against exhaustive search. A zone that misses a square shows only in a second position,
// with the same pieces, that differs on that square.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/bare_solver.h"
#include "engine/registry.h"
#include "harness/exhaustive.h"
#include "harness/shapes.h"
#include "harness/test.h"

enum { POSITIONS = 600 / SAMPLE_DIVISOR, VARIATIONS = 24, MOST_CHANGES = 3, FEWEST_SQUARES = 4 };

typedef struct {
    Engine *engine;
    const Variant *variant;
    Exhaustive exhaustive;
    Random random;
    int table_hits; // Variations that have no static solution, and were known without a search.
} ZoneTest;

static bool is_in_play(const Steps *steps, const Diagram *diagram, int square) {
    for (int other = 0; other < diagram->width * diagram->height; other++)
        if (are_neighbours(steps, diagram->width, square, other) && diagram->cells[other] != CELL_BLOCKED)
            return true;
    return false;
}

// The open squares, and the closed ones that are a step from those or from a piece.
static int list_changeable(const Variant *variant, const Diagram *diagram, int squares[MAX_SQUARES]) {
    Steps steps = steps_of(variant);
    int count = 0;
    for (int square = 0; square < diagram->width * diagram->height; square++)
        if (diagram->cells[square] == CELL_EMPTY ||
            (diagram->cells[square] == CELL_BLOCKED && is_in_play(&steps, diagram, square)))
            squares[count++] = square;
    return count;
}

static bool check_position(ZoneTest *test, const Diagram *diagram) {
    const Variant *variant = test->variant;
    char fen[FEN_SIZE];
    Position position;
    Error error;
    diagram_format(diagram, fen);
    if (!CHECK(position_parse(variant, fen, &position, NULL, &error))) return false;

    Position simplified = position;
    MoveList moves;
    test->table_hits += engine_candidates(test->engine, &simplified, &moves) &&
                        engine_try_depth_first(test->engine, &position, 0, 0).wins != VERDICT_UNKNOWN;
    ProofAttempt attempt = engine_try_depth_first(test->engine, &position, UINT32_MAX, 0);
    bool wins = exhaustive_value(&test->exhaustive, &position) == OUTCOME_WIN;
    if (!CHECK_THAT(attempt.wins == (wins ? VERDICT_PROVEN : VERDICT_DISPROVEN), "%s %s is %s", variant->name,
                    fen, wins ? "won" : "lost"))
        return false;
    if (!wins || position_outcome(variant, &position) != OUTCOME_UNKNOWN) return true;
    if (attempt.move == MOVE_NONE && !variant->ops->from_isolation) return true; // Only zones keep the move.
    position_moves(variant, &position, &moves);
    return CHECK_THAT(move_list_has(&moves, attempt.move) &&
                          exhaustive_move_value(&test->exhaustive, &position, attempt.move) == OUTCOME_WIN,
                      "%s %s: move %d does not win", variant->name, fen, attempt.move);
}

static bool check_variations(ZoneTest *test, Shape shape, int size) {
    char fen[FEN_SIZE];
    Position position;
    Error error;
    shape_fen(test->variant, shape, size, &test->random, fen);
    if (!CHECK(position_parse(test->variant, fen, &position, NULL, &error))) return false;
    const Diagram original = position_diagram(test->variant, &position);
    int squares[MAX_SQUARES], count = list_changeable(test->variant, &original, squares);
    bool holds = check_position(test, &original);
    for (int i = 0; i < VARIATIONS && holds && count > 0; i++) {
        Diagram variation = original;
        for (int change = 0; change <= i % MOST_CHANGES; change++) {
            int square = squares[random_below(&test->random, count)];
            variation.cells[square] = original.cells[square] == CELL_EMPTY ? CELL_BLOCKED : CELL_EMPTY;
        }
        holds = check_position(test, &variation);
    }
    return holds;
}

// Returns how many variations the zone table answered.
static int check_board(const char *name, int most_squares) {
    Error error;
    ZoneTest test = {engine_create(&error), .random = {mix64((uint64_t)most_squares)}};
    if (!test.engine || !engine_set_variant(test.engine, name, &error)) abort();
    test.variant = engine_variant(test.engine);
    test.exhaustive = exhaustive_open(test.variant);
    for (int i = 0; i < POSITIONS; i++) {
        int size = FEWEST_SQUARES + random_below(&test.random, most_squares - FEWEST_SQUARES + 1);
        if (!check_variations(&test, (Shape)(i % SHAPE_COUNT), size)) break;
    }
    exhaustive_close(&test.exhaustive);
    engine_destroy(test.engine);
    return test.table_hits;
}

// Each piece has a board for either width of bitboard.
TEST(a_queens_zones_hold_in_variations) {
    CHECK(check_board("queen6x5", 11) > POSITIONS);
    CHECK(check_board("queen9x9", 8) > POSITIONS);
}
TEST(a_skids_zones_hold_in_variations) {
    CHECK(check_board("skid6x5", 10) > POSITIONS);
    CHECK(check_board("skid9x9", 9) > POSITIONS);
}
TEST(a_kings_zones_hold_in_variations) {
    CHECK(check_board("king6x5", 10) > POSITIONS);
    CHECK(check_board("king9x9", 10) > POSITIONS);
}
TEST(a_knights_zones_hold_in_variations) {
    CHECK(check_board("knight6x6", 13) > POSITIONS);
    CHECK(check_board("knight9x9", 13) > POSITIONS);
}
TEST(results_of_every_other_piece_type_do_not_leak_into_variations) {
    enum { TESTED_ABOVE = 4 };
    for (int i = TESTED_ABOVE; variant_piece_type(i); i++) {
        char name[VARIANT_NAME_SIZE];
        snprintf(name, sizeof name, "%s6x5", variant_piece_type(i));
        check_board(name, strcmp(variant_piece_type(i), "swap") == 0 ? 8 : 11); // Its games are longer.
    }
    check_board("udacity11x9", 10);
}
