// A win that the book knows of is kept under limits that are too small to prove it afresh.
#include <stdlib.h>

#include "base/random.h"
#include "core/book_file.h"
#include "engine/engine.h"
#include "harness/client.h"

static Engine *engine_for(const char *variant) {
    Engine *engine = engine_create(&(Error){0});
    if (!engine || !engine_set_variant(engine, variant, &(Error){0})) abort();
    return engine;
}

static Report search(Engine *engine, const Position *position, Limits limits) {
    engine_game(engine)->current = *position;
    return engine_search(engine, &limits, &(Signals){false, false}, (Reporter){0});
}

static Limits nodes_limit(int64_t nodes) {
    Limits limits = limits_none();
    limits.nodes = nodes;
    return limits;
}

static Position after_random_move(const Variant *variant, const Position *position, Random *random) {
    MoveList moves;
    position_moves(variant, position, &moves);
    return position_after(variant, position, moves.moves[random_below(random, moves.count)]);
}

// Where the book ends against random moves: the winner's last turn in it, and the leaf that follows.
typedef struct {
    Position last, leaf;
} BookEnd;

static BookEnd random_book_end(Engine *engine, Random *random) {
    const Variant *variant = engine_variant(engine);
    BookEnd end = {.leaf = position_start(variant)};
    Book book = book_built_in(variant, &end.leaf);
    if (book_has_loss(&book, &end.leaf)) end.leaf = after_random_move(variant, &end.leaf, random);
    while (book_move(&book, &end.leaf) != MOVE_NONE) {
        end.last = end.leaf;
        Limits limits = limits_none();
        limits.depth = 1;
        Position lost = position_after(variant, &end.last, search(engine, &end.last, limits).lines->moves[0]);
        end.leaf = after_random_move(variant, &lost, random);
    }
    return end;
}

// The nodes that the leaf's proof takes, after a search of the last book move.
static int64_t nodes_after(Engine *engine, const BookEnd *end, Limits limits) {
    engine_clear(engine);
    CHECK_INT(search(engine, &end->last, limits).lines->score, SCORE_PROVEN);
    limits = limits_none();
    limits.solve = true;
    Report report = search(engine, &end->leaf, limits);
    CHECK(report.lines->score >= SCORE_PROVEN);
    return (int64_t)report.nodes;
}

TEST(a_book_move_spends_its_time_on_the_replies_unless_a_clock_keeps_it) {
    Engine *engine = engine_for("queen6x6");
    Limits timed = limits_none(), clocked = limits_none();
    timed.movetime_ms = clocked.movetime_ms = clocked.clock_ms[0] = clocked.clock_ms[1] = 100000000;
    int64_t after_movetime = 0, after_clock = 0;
    Random random = {1};
    for (int round = 0; round < 12; round++) {
        BookEnd end = random_book_end(engine, &random);
        after_movetime += nodes_after(engine, &end, timed);
        after_clock += nodes_after(engine, &end, clocked);
    }
    CHECK_THAT(10 * after_movetime < after_clock, "%d nodes against %d", (int)after_movetime,
               (int)after_clock);
    engine_destroy(engine);
}

// Alpha-beta's best move alone would lose a quarter of these.
TEST(an_unfinished_proof_still_picks_a_winning_move) {
    enum { GUESSES = 60, MOST_WRONG = 7, NODES = 6000 };
    Engine *engine = engine_for("queen7x7");
    Random random = {1};
    int wrong = 0;
    for (int guesses = 0; guesses < GUESSES;) {
        Position leaf = random_book_end(engine, &random).leaf;
        engine_clear(engine);
        const Line *line = search(engine, &leaf, nodes_limit(NODES)).lines;
        if (line->score >= SCORE_PROVEN) continue;
        guesses++;
        Position next = position_after(engine_variant(engine), &leaf, line->moves[0]);
        Limits limits = limits_none();
        limits.solve = true;
        wrong += search(engine, &next, limits).lines->score > 0;
    }
    CHECK_THAT(wrong <= MOST_WRONG, "%d of %d moves lose", wrong, GUESSES);
    engine_destroy(engine);
}

// The leaves were cut to 40,000 nodes, and a side line's are up to a hundred times that.
TEST(from_the_start_every_book_ends_in_a_small_proof) {
    static const char *const variants[] = {"queen5x5", "queen6x5", "queen6x6",  "queen7x6", "queen7x7",
                                           "cross",    "skid7x7",  "knight7x7", "knight9x7"};
    for (int i = 0; i < COUNT_OF(variants); i++) {
        Engine *engine = engine_for(variants[i]);
        Random random = {1};
        for (int round = 0; round < 40; round++) {
            Position leaf = random_book_end(engine, &random).leaf;
            engine_clear(engine);
            Limits limits = nodes_limit(120000);
            limits.solve = true;
            CHECK_THAT(search(engine, &leaf, limits).lines->score >= SCORE_PROVEN, "%s, round %d",
                       variants[i], round);
        }
        engine_destroy(engine);
    }
}

// The book's move e6e3 comes from the proof of another first move, which reaches the same position.
TEST(a_transposition_into_a_side_line_ends_in_a_small_proof_too) {
    Run run = run_script("position startpos moves d4 b6 d4c5 b6a7 c5c4 a7e7 c4e6 e7g5 e6e3 g5g1\n"
                         "go solve nodes 60000\n");
    CHECK_CONTAINS(run.output, "info string result win");
}
