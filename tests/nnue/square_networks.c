// Networks with FEATURES_SQUARES. The weights are random, so that every row matters.
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "engine/engine.h"
#include "engine/registry.h"
#include "harness/shapes.h"
#include "harness/test.h"
#include "search/instance.h"

enum { POSITIONS = 30, MOST_SQUARES = 40 };

static const char *const narrow_boards[] = {"queen7x7", "queen8x8", "queen3x8", "skid7x7", "king8x6"};
static const char *const wide_boards[] = {"queen11x11", "skid16x8", "king5x13"};

// Row 0, that of a closed square, is zero in every trained network.
static Variant *with_random_networks(Variant *variant) {
    if (!variant) abort();
    Random random = {1};
    for (NetworkKind kind = 0; kind < NETWORK_KINDS; kind++) {
        NetworkShape shape = variant->ops->network_shape(kind, FEATURES_SQUARES);
        int count = network_weight_count(shape), first_head = network_learned_rows(shape) * shape.hidden;
        int16_t *weights = memory_or_exit(calloc((size_t)count, sizeof *weights));
        for (int i = shape.hidden; i < count; i++) {
            int most = i < first_head ? 24 : MAX_HEAD_WEIGHT;
            weights[i] = (int16_t)(random_below(&random, 2 * most + 1) - most);
        }
        Error error;
        CHECK(network_build(&variant->networks[kind], shape, weights, &error));
        free(weights);
    }
    return variant;
}

static Position parse(const Variant *variant, const char *fen) {
    Position position;
    Error error;
    if (!position_parse(variant, fen, &position, NULL, &error)) abort();
    return position;
}

static Position random_position(const Variant *variant, Random *random, char fen[FEN_SIZE]) {
    for (;;) {
        int squares = 8 + random_below(random, min_int(variant->width * variant->height, MOST_SQUARES) - 12);
        shape_fen(variant, (Shape)random_below(random, SHAPE_COUNT), squares, random, fen);
        Position position = parse(variant, fen);
        if (position_outcome(variant, &position) == OUTCOME_UNKNOWN) return position;
    }
}

typedef struct {
    Prior prior;
    int value;
    ProofCosts costs;
} Outputs;

static Outputs outputs_of(const Variant *variant, const Position *position) {
    static Solver solver = {.has_cost_network = true};
    solver.rules = variant->rules;
    const SolverOps *ops = variant->instance->solver;
    EvalTrace trace;
    variant->ops->trace(variant->rules, position, &trace);
    return (Outputs){ops->prior(variant->rules, position), trace.total, ops->costs(&solver, position)};
}

static void check_same_costs(ProofCosts got, ProofCosts want, const Variant *variant, const char *fen) {
    CHECK_THAT(memcmp(&got, &want, sizeof got) == 0, "%s %s: %d %d %d, not %d %d %d", variant->name, fen,
               got.log_odds, got.log_proof, got.log_disproof, want.log_odds, want.log_proof,
               want.log_disproof);
}

static void check_same(Outputs got, Outputs want, const Variant *variant, const char *fen) {
    CHECK_THAT(got.prior.log_odds == want.prior.log_odds && got.prior.log_cost == want.prior.log_cost &&
                   got.value == want.value,
               "%s %s: %d %d %d, not %d %d %d", variant->name, fen, got.prior.log_odds, got.prior.log_cost,
               got.value, want.prior.log_odds, want.prior.log_cost, want.value);
    check_same_costs(got.costs, want.costs, variant, fen);
}

static void for_every_board(void (*check)(const char *name)) {
    for (int i = 0; i < COUNT_OF(narrow_boards); i++) check(narrow_boards[i]);
    for (int i = 0; i < COUNT_OF(wide_boards); i++) check(wide_boards[i]);
}

// After a thorough expansion, a quick one finds the scores in the cache.
static void check_quick_expansion(const Variant *variant, Solver *solver, const Position *position,
                                  const MoveList *moves, const Node *thorough, const char *fen) {
    static Node quick[MAX_MOVES];
    REQUIRE(variant->instance->solver->init_children(solver, position, OUTCOME_WIN, moves, false, quick) ==
            moves->count);
    for (int i = 0; i < moves->count; i++) {
        CHECK(quick[i].verdict == VERDICT_UNKNOWN || quick[i].verdict == thorough[i].verdict);
        if (thorough[i].verdict != VERDICT_UNKNOWN) continue;
        CHECK(quick[i].key.primary == thorough[i].key.primary);
        check_same_costs(quick[i].costs, thorough[i].costs, variant, fen);
        CHECK_INT(quick[i].estimate, thorough[i].estimate);
    }
}

static void check_solver_batches(const char *name) {
    static alignas(CACHE_LINE) char memory[1 << 20];
    static Solver solver;
    static Node children[MAX_MOVES];
    static ProofTable table;
    static NodeCounter counter = {.next_poll = UINT64_MAX};
    Variant *variant = with_random_networks(variant_open(name, &(Error){0}));
    table_init(&table.slots, memory, sizeof memory);
    solver_clear(&solver);
    solver.rules = variant->rules, solver.counter = &counter, solver.table = &table;
    Random random = {2};
    int compared = 0;
    for (int i = 0; i < 2 * POSITIONS; i++) {
        solver.has_cost_network = i % 2;
        char fen[FEN_SIZE];
        Position position = random_position(variant, &random, fen);
        MoveList moves;
        position_moves(variant, &position, &moves);
        int count =
            variant->instance->solver->init_children(&solver, &position, OUTCOME_WIN, &moves, true, children);
        if (children[count - 1].verdict == VERDICT_DISPROVEN) continue; // A win, which needs no priors.
        for (int move = 0; move < count; move++) {
            if (children[move].verdict != VERDICT_UNKNOWN) continue;
            Position next = position_after(variant, &position, moves.moves[move]);
            Outputs want = outputs_of(variant, &next);
            ProofCosts of_prior = {want.prior.log_odds, want.prior.log_cost, want.prior.log_cost};
            check_same_costs(children[move].costs, solver.has_cost_network ? want.costs : of_prior, variant,
                             fen);
            CHECK_INT(children[move].estimate, solver.has_cost_network ? 0 : want.value);
            compared++;
        }
        check_quick_expansion(variant, &solver, &position, &moves, children, fen);
    }
    CHECK(compared > POSITIONS);
    variant_close(variant);
}

TEST(the_solvers_batches_equal_single_positions) {
    for_every_board(check_solver_batches);
}

// The score of a position for the side that has just moved, one ply deep; 0 where a reply ends the game.
static int least_value_after(const Variant *variant, const Position *position) {
    MoveList replies;
    position_moves(variant, position, &replies);
    int least = replies.count ? SCORE_INFINITE : 0;
    for (int i = 0; i < replies.count; i++) {
        Position next = position_after(variant, position, replies.moves[i]);
        if (position_outcome(variant, &next) != OUTCOME_UNKNOWN) return 0;
        least = min_int(least, outputs_of(variant, &next).value);
    }
    return least;
}

static void check_search_batches(const char *name) {
    Error error;
    Engine *engine = engine_create(&error);
    REQUIRE(engine && engine_set_variant(engine, name, &error));
    const Variant *variant = with_random_networks(engine_variant(engine));
    engine_settings(engine)->multi_pv = MAX_MOVES;
    Limits limits = limits_none();
    limits.depth = 2;
    Random random = {3};
    int compared = 0;
    for (int i = 0; i < POSITIONS / 3; i++) {
        char fen[FEN_SIZE];
        Position position = random_position(variant, &random, fen);
        REQUIRE(game_start(engine_game(engine), variant, fen, &error));
        Report report = engine_search(engine, &limits, &(Signals){false, false}, (Reporter){0});
        for (const Line *line = report.lines; line < report.lines + report.line_count; line++) {
            Position next = position_after(variant, &position, line->moves[0]);
            int want = least_value_after(variant, &next);
            if (want == 0 || score_is_decisive(line->score)) continue;
            CHECK_THAT(line->score == want, "%s %s: %d, not %d", name, fen, line->score, want);
            compared++;
        }
    }
    CHECK(compared > POSITIONS / 3);
    engine_destroy(engine);
}

TEST(the_searchs_batches_equal_single_positions) {
    for_every_board(check_search_batches);
}

// Bit 0 of `symmetry` mirrors the files, bit 1 the ranks, and bit 2 swaps the two.
static Position image_of(const Variant *variant, const Position *position, int symmetry) {
    const Diagram diagram = position_diagram(variant, position);
    Diagram image = diagram;
    int width = diagram.width, height = diagram.height;
    for (int square = 0; square < width * height; square++) {
        int file = symmetry & 1 ? width - 1 - square % width : square % width;
        int rank = symmetry & 2 ? height - 1 - square / width : square / width;
        image.cells[symmetry & 4 ? file * width + rank : rank * width + file] = diagram.cells[square];
    }
    char fen[FEN_SIZE];
    diagram_format(&image, fen);
    return parse(variant, fen);
}

static void check_symmetries(const char *name) {
    Variant *variant = with_random_networks(variant_open(name, &(Error){0}));
    Random random = {4};
    for (int i = 0; i < POSITIONS; i++) {
        char fen[FEN_SIZE];
        Position position = random_position(variant, &random, fen);
        for (int symmetry = 1; symmetry < (variant->width == variant->height ? 8 : 4); symmetry++) {
            Position image = image_of(variant, &position, symmetry);
            check_same(outputs_of(variant, &image), outputs_of(variant, &position), variant, fen);
        }
    }
    variant_close(variant);
}

TEST(every_symmetry_gives_the_same_outputs) {
    for_every_board(check_symmetries);
}

TEST(narrow_and_wide_bitboards_give_the_same_outputs) {
    Random random = {5};
    for (int board = 0; board < COUNT_OF(narrow_boards); board++) {
        Variant *narrow = with_random_networks(variant_open(narrow_boards[board], &(Error){0}));
        Variant *wide = with_random_networks(variant_open_wide(narrow_boards[board], &(Error){0}));
        for (int i = 0; i < POSITIONS; i++) {
            char fen[FEN_SIZE];
            Position position = random_position(narrow, &random, fen), same = parse(wide, fen);
            check_same(outputs_of(wide, &same), outputs_of(narrow, &position), wide, fen);
        }
        variant_close(narrow);
        variant_close(wide);
    }
}
