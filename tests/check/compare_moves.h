// The checker's moves are the engine's, on open and large boards, where exhaustive search cannot judge it.
// Compiled for each BITBOARD_BITS.
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "check/checker.h"
#include "check/search.h"
#include "engine/registry.h"
#include "harness/exhaustive.h"
#include "harness/test.h"
#include "prove/proof/proof_file.h"
#include "prove/task/path.h"

#if BITBOARD_BITS == 64
static const char *const boards[] = {"queen7x7", "queen8x8", "queen8x5", "skid8x8",
                                     "skid6x7",  "king8x8",  "knight8x8"};
#else
static const char *const boards[] = {"queen11x11", "queen16x8", "queen8x16",  "skid16x8",
                                     "skid9x9",    "king10x12", "knight16x8", "udacity11x9"};
#endif

enum { SAMPLES = 12, TABLE_BUCKETS = 1 << 16 };

typedef struct {
    const char *name;
    Variant *variant;
    Verifier verifier;
    const Rules *rules;
    Checker *checker; // With no advisor.
    Random random;
    CheckTotals totals;
    Node asked; // What the verifier last wanted advice on.
} Bench;

static int note_query(void *context, const AdviceQuery *query) {
    Bench *bench = context;
    bench->asked = (Node){bb_from_words(query->open[0], query->open[1]),
                          query->own < 0 ? UNPLACED : query->own, query->opponent};
    return ADVICE_NONE;
}

static int square_of(const Rules *rules, int cell) {
    return cell / rules->width * rules->stride + cell % rules->width;
}

static bool is_same(Node a, Node b) {
    return a.open == b.open && a.own == b.own && a.opponent == b.opponent;
}

static Position position_of(const Bench *bench, Node node) {
    Diagram diagram = diagram_empty(bench->rules->width, bench->rules->height);
    for (int i = 0; i < diagram.width * diagram.height; i++) {
        int square = square_of(bench->rules, i);
        if (node.open >> square & 1) continue;
        diagram.cells[i] = (char)(square == node.own ? 'Q' : square == node.opponent ? 'q' : CELL_BLOCKED);
    }
    char fen[FEN_SIZE];
    diagram_format(&diagram, fen);
    Position position;
    Error error;
    if (!position_parse(bench->variant, fen, &position, NULL, &error)) abort();
    return position;
}

static Node node_of(const Bench *bench, const Position *position) {
    char fen[FEN_SIZE], reason[REASON_SIZE];
    short_fen(bench->variant, position, fen);
    Node node;
    if (!checker_parse(bench->rules, fen, &node, reason)) abort();
    return node;
}

// The positions after each of the engine's moves. Returns their number.
static int children_of(const Bench *bench, Node node, Node children[SQUARE_LIMIT]) {
    Position position = position_of(bench, node);
    MoveList moves;
    position_moves(bench->variant, &position, &moves);
    for (int i = 0; i < moves.count; i++) {
        Position next = position_after(bench->variant, &position, moves.moves[i]);
        children[i] = node_of(bench, &next);
    }
    return moves.count;
}

static int take_square(Bench *bench, Node *node) {
    int square;
    do square = random_below(&bench->random, SQUARE_LIMIT);
    while (!(node->open >> square & 1));
    node->open ^= (WideBitboard)1 << square;
    return square;
}

static bool has_symmetry(const Rules *rules, Node node) {
    for (int i = 1; i < rules->symmetry_count; i++) {
        Node image = {0, rules->symmetry[i][node.own], rules->symmetry[i][node.opponent]};
        for (Bitboard rest = (Bitboard)node.open; rest;)
            image.open |= square_bb(rules->symmetry[i][pop_lsb(&rest)]);
        if (image.open == node.open) return true;
    }
    return false;
}

// Few squares are closed, and each piece keeps five moves, so that no win is in sight. The first sample has
// the side to move unplaced.
static Node random_node(Bench *bench, int index) {
    for (;;) {
        Node node = {bench->rules->board, UNPLACED, UNPLACED}, children[SQUARE_LIMIT];
        for (int i = 0; i < 2 + index / 2; i++) take_square(bench, &node);
        node.opponent = take_square(bench, &node);
        if (index) node.own = take_square(bench, &node);
        if (children_of(bench, node, children) >= 5 && !has_symmetry(bench->rules, node) &&
            popcount(exits(bench->rules, node.opponent, (Bitboard)node.open)) >= 5)
            return node;
    }
}

static Bench *bench_open(const char *name, int seed) {
    Error error;
    Bench *bench = checker_allocate(sizeof *bench);
    Verifier *verifier = &bench->verifier;
    bench->name = name;
    bench->variant = variant_open(name, &error);
    bench->checker = checker_create(name, 1, (Advisor){0}, error.message);
    bench->random = (Random){(uint64_t)seed};
    bench->rules = &verifier->rules;
    if (!bench->variant || !checker_rules_init(&verifier->rules, name, error.message)) abort();
    verifier->advisor = (Advisor){note_query, bench};
    verifier->budget = UINT64_MAX;
    verifier->caches = checker_allocate(sizeof(Caches));
    verifier->table_size = TABLE_BUCKETS * sizeof(Entry[2]);
    verifier->table = memory_or_exit(aligned_alloc(alignof(Entry), verifier->table_size));
    memset(verifier->table, 0, verifier->table_size);
    return bench;
}

static void bench_close(Bench *bench) {
    free(bench->verifier.caches);
    free(bench->verifier.table);
    checker_destroy(bench->checker);
    variant_close(bench->variant);
    free(bench);
}

static void for_each_sample(void (*check)(Bench *bench, Node node)) {
    for (int board = 0; board < COUNT_OF(boards); board++) {
        Bench *bench = bench_open(boards[board], board);
        for (int i = 0; i < SAMPLES; i++) check(bench, random_node(bench, i));
        bench_close(bench);
    }
}

static bool has_move_to(const Bench *bench, Node node, int to) {
    Node children[SQUARE_LIMIT];
    for (int i = children_of(bench, node, children); i--;)
        if (children[i].opponent == to) return true;
    return false;
}

// A move's zone must keep open all that the move needs.
static void check_moves(Bench *bench, Node node) {
    Node children[SQUARE_LIMIT];
    Bitboard open = (Bitboard)node.open, wanted = 0;
    for (int i = children_of(bench, node, children); i--;) {
        int to = children[i].opponent;
        wanted |= square_bb(to);
        CHECK_THAT((open & ~closes(bench->rules, node.own, to)) == children[i].open,
                   "%s: %d to %d closes other squares", bench->name, node.own, to);
        Bitboard least = before_move(bench->rules, node.own, to, open, (Zone){0, 0}).least;
        Node narrowest = {least | exits(bench->rules, node.opponent, open), node.own, node.opponent};
        CHECK_THAT(has_move_to(bench, narrowest, to), "%s: %d to %d needs more squares", bench->name,
                   node.own, to);
    }
    CHECK_THAT(destinations(bench->rules, node.own, open) == wanted, "%s: other moves from %d", bench->name,
               node.own);
}

TEST(the_checker_generates_the_engines_moves) {
    for_each_sample(check_moves);
}

// Each position that the verifier asks about is put into its table as won, until it asks no more.
static void check_tried_moves(Bench *bench, Node node) {
    Verifier *verifier = &bench->verifier;
    Node children[SQUARE_LIMIT];
    Entry *buckets[SQUARE_LIMIT];
    int count = children_of(bench, node, children), tried = 0;
    Zone zone;
    for (; !loses(verifier, node.own, node.opponent, (Bitboard)node.open, &zone); tried++) {
        Node asked = bench->asked;
        int i = tried;
        while (i < count && !is_same(children[i], asked)) i++;
        REQUIRE(i < count);
        children[i] = children[tried];
        buckets[tried] = bucket_for(verifier, asked.own, asked.opponent, (Bitboard)asked.open);
        bucket_add(buckets[tried],
                   &(Entry){{0, ~(Bitboard)0}, (uint8_t)asked.own, (uint8_t)asked.opponent, 0});
    }
    // A move that lets the winner cut the loser off needs no advice.
    for (Node *rest = children + tried; rest < children + count; rest++)
        CHECK_THAT(verify_leaf(verifier, *rest), "%s: %d to %d is not tried", bench->name, node.own,
                   rest->opponent);
    while (tried--) memset(buckets[tried], 0, sizeof(Entry[2]));
    if (node.own != UNPLACED)
        memset(&((Caches *)verifier->caches)->rings[node.own][node.opponent], 0, sizeof(Ring));

    Bitboard pieces = square_bb(node.opponent) | (node.own == UNPLACED ? 0 : square_bb(node.own));
    Node widest = {zone.most & bench->rules->board & ~pieces, node.own, node.opponent};
    CHECK_THAT(children_of(bench, widest, children) == count, "%s: the zone has more moves from %d",
               bench->name, node.own);
}

TEST(below_a_leaf_every_move_of_the_loser_is_tried) {
    for_each_sample(check_tried_moves);
}

// A race is sound only if no step leaves a region, and no walk is longer than its bound. Closing ever more
// squares makes the regions wind.
static void check_region(Bench *bench, Node node) {
    const Rules *rules = bench->rules;
    for (int from = node.opponent; node.open; take_square(bench, &node)) {
        Bitboard open = (Bitboard)node.open, region = region_of(rules, from, open), reached = 0, path;
        for (Bitboard rest = region | square_bb(from); rest;)
            reached |= destinations(rules, pop_lsb(&rest), open);
        CHECK_THAT(reached == region, "%s: another region from %d", bench->name, from);
        int length = greedy_walk(rules, from, open, SQUARE_LIMIT, &path);
        CHECK(length == popcount(path) && !(path & ~region));
        CHECK_THAT(length <= longest_path_bound(rules, from, region), "%s: %d steps from %d", bench->name,
                   length, from);
    }
}

TEST(a_large_region_holds_every_walk_and_bounds_its_length) {
    for_each_sample(check_region);
}

static void fen_of(const Bench *bench, Node node, char fen[FEN_SIZE]) {
    Position position = position_of(bench, node);
    short_fen(bench->variant, &position, fen);
}

// Checks the claim that `root` is lost, and that one shard of a list which has a shard for each position.
static bool shard_of_loss_holds(Bench *bench, const char *root, char list[][FEN_SIZE], int count, int shard,
                                char *reason) {
    ProofFile proof = {0};
    snprintf(proof.variant, sizeof proof.variant, "%s", bench->name);
    snprintf(proof.root, sizeof proof.root, "%.255s", root);
    for (int i = 0; i < count; i++)
        if (*list[i]) proof_file_add(&proof, list[i]);
    bool holds = checker_verify(bench->checker, &proof, &(CheckRequest){shard, 1000, .leaf_nodes = 1000},
                                &bench->totals, reason);
    proof_file_free(&proof);
    return holds;
}

// The list has an answer to each move, and then to all but one. That move then leads to a leaf, which
// holds only in the rare case that the winner cuts the loser off at once.
static void check_listed_moves(Bench *bench, Node node) {
    static char list[SQUARE_LIMIT + 1][FEN_SIZE];
    char reason[REASON_SIZE], wanted[64];
    Node children[SQUARE_LIMIT], answers[SQUARE_LIMIT];
    int count = children_of(bench, node, children);
    fen_of(bench, node, list[0]);
    for (int i = 0; i < count; i++)
        fen_of(bench, answers[random_below(&bench->random, children_of(bench, children[i], answers))],
               list[i + 1]);
    CHECK_THAT(shard_of_loss_holds(bench, list[0], list, count + 1, 1, reason), "%s %s: %s", bench->name,
               list[0], reason);
    for (int i = 0; i < count; i++) {
        int to = children[i].opponent, stride = bench->rules->stride;
        snprintf(wanted, sizeof wanted, "the move to %c%d has no answer", 'a' + to % stride, to / stride + 1);
        char first = list[i + 1][0];
        list[i + 1][0] = '\0';
        bool holds = shard_of_loss_holds(bench, list[0], list, count + 1, 1, reason);
        CHECK_THAT(bench->totals.leaves == 1 && (holds || strstr(reason, wanted)), "%s %s: expected that %s",
                   bench->name, list[0], wanted);
        list[i + 1][0] = first;
    }
}

TEST(every_move_of_a_listed_position_needs_an_answer) {
    for_each_sample(check_listed_moves);
}

// Shard 2 of a list of one checks the claim alone.
static bool stands_for(Bench *bench, Node listed, Node claimed) {
    char list[1][FEN_SIZE], root[FEN_SIZE], reason[REASON_SIZE];
    fen_of(bench, listed, list[0]);
    fen_of(bench, claimed, root);
    return shard_of_loss_holds(bench, root, list, 1, 2, reason);
}

static int mirrored(const Rules *rules, int square, int symmetry) {
    if (square == UNPLACED) return square;
    int file = square % rules->stride, rank = square / rules->stride;
    if (symmetry & 1) file = rules->width - 1 - file;
    if (symmetry & 2) rank = rules->height - 1 - rank;
    return symmetry & 4 ? file * rules->stride + rank : rank * rules->stride + file;
}

static void check_identity(Bench *bench, Node node) {
    const Rules *rules = bench->rules;
    for (int i = 0; i < (rules->width == rules->height ? 8 : 4); i++) {
        Node image = {0, mirrored(rules, node.own, i), mirrored(rules, node.opponent, i)};
        for (Bitboard rest = (Bitboard)node.open; rest;)
            image.open |= square_bb(mirrored(rules, pop_lsb(&rest), i));
        CHECK_INT(stands_for(bench, node, image), i == 0 || !strstr(bench->name, "udacity"));
    }
    if (node.own != UNPLACED) CHECK(!stands_for(bench, node, (Node){node.open, node.opponent, node.own}));
    for (int cell = 0; cell < rules->width * rules->height; cell++) {
        int square = square_of(rules, cell);
        if (square == node.own || square == node.opponent) continue;
        CHECK(!stands_for(bench, node, (Node){node.open ^ square_bb(square), node.own, node.opponent}));
        if (bb_has((Bitboard)node.open, square)) continue;
        CHECK(!stands_for(bench, node, (Node){node.open, square, node.opponent}));
        CHECK(!stands_for(bench, node, (Node){node.open, node.own, square}));
    }
}

TEST(a_listed_position_stands_for_its_symmetries_and_for_no_other) {
    for_each_sample(check_identity);
}

typedef struct {
    const Bench *bench;
    Exhaustive exhaustive;
} Teacher;

// The lowest winning square, which no change to the engine can alter.
static int teach(void *context, const AdviceQuery *query) {
    Teacher *teacher = context;
    Node node = {bb_from_words(query->open[0], query->open[1]), query->own, query->opponent};
    Position position = position_of(teacher->bench, node);
    MoveList moves;
    position_moves(teacher->bench->variant, &position, &moves);
    for (int i = 0; i < moves.count; i++)
        if (exhaustive_move_value(&teacher->exhaustive, &position, moves.moves[i]) == OUTCOME_WIN)
            return moves.moves[i];
    return ADVICE_NONE;
}

// Large certificates depend on which entries a full table keeps, and the small sample fills none. Where this
// fails, they need a new version.
TEST(a_crowded_table_keeps_the_entries_that_certificates_rely_on) {
    bool is_narrow = BITBOARD_BITS == 64;
    Bench *bench = bench_open(is_narrow ? "queen5x4" : "queen16x5", 0);
    Verifier *verifier = &bench->verifier;
    Teacher teacher = {bench, exhaustive_open(bench->variant)};
    verifier->advisor = (Advisor){teach, &teacher};
    verifier->table_size = 64 * sizeof(Entry[2]);
    const char *fen = is_narrow ? "q4/2Q2/5/5 w"
                                : "q4***********/2Q2***********/5***********/5***********/**************** w";
    char reason[REASON_SIZE];
    Node node;
    CHECK(checker_parse(bench->rules, fen, &node, reason) && verify_leaf(verifier, node));
    CHECK_INT(verifier->advice_calls, 513);
    CHECK_INT(verifier->nodes, 1875);
    int64_t layout = 0; // Each entry's work, weighted by its place.
    for (int i = 0; i < 2 * 64; i++) layout += (i + 1) * (int64_t)((Entry *)verifier->table)[i].work;
    CHECK_INT(layout, is_narrow ? 307784 : 450713);
    exhaustive_close(&teacher.exhaustive);
    bench_close(bench);
}
