// The checker accepts what is true and nothing else.
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "check/checker.h"
#include "harness/exhaustive.h"
#include "harness/scratch.h"
#include "harness/shapes.h"
#include "prove/oracle.h"
#include "prove/proof/proof_file.h"
#include "prove/task/path.h"

#define BITBOARD_BITS 128
#include "check/search.h"

#define SAMPLE "tests/formats/king4x3.proof"

static const struct {
    const char *name;
    int squares;
} boards[] = {{"queen4x4", 13},   {"queen8x8", 13},  {"queen2x16", 13},  {"queen16x8", 13},
              {"skid5x4", 15},    {"skid11x11", 15}, {"king7x5", 17},    {"king9x9", 17},
              {"knight3x9", 20},  {"knight8x8", 22}, {"knight11x9", 22}, {"udacity11x9", 10},
              {"udacity11x9", 22}};

// An advisor that passes on the engine's moves, but for a share of lies. It never admits a loss.
typedef struct {
    Advisor honest;
    int percent;
    Random random;
} Liar;

static int lie(void *context, const AdviceQuery *query) {
    Liar *liar = context;
    int move = liar->honest.advise(liar->honest.context, query);
    if (move >= 0 && random_below(&liar->random, 100) >= liar->percent) return move;
    static const int off_board[] = {ADVICE_NONE, -3, -64, 64, 127, 128, 1000, INT_MAX, INT_MIN};
    if (random_below(&liar->random, 8) == 0)
        return off_board[random_below(&liar->random, COUNT_OF(off_board))];
    do move = random_below(&liar->random, 128);
    while (!(query->open[move / 64] >> move % 64 & 1));
    return move;
}

typedef struct {
    const char *name;
    Engine *engine;
    const Variant *variant;
    Exhaustive exhaustive;
    Liar liar;
    Checker *checker; // Advised by the liar.
} Setup;

static void setup_open(Setup *setup, const char *name) {
    Error error;
    Engine *engine = engine_create(&error);
    if (!engine || !engine_set_variant(engine, name, &error) || !engine_set_hash(engine, 1, &error)) abort();
    const Variant *variant = engine_variant(engine);
    *setup = (Setup){name,
                     engine,
                     variant,
                     exhaustive_open(variant),
                     {advice_from_engine(engine), 0, {1}},
                     memory_or_exit(checker_create(name, 1, (Advisor){lie, &setup->liar}, error.message))};
}

static void setup_close(Setup *setup) {
    checker_destroy(setup->checker);
    exhaustive_close(&setup->exhaustive);
    engine_destroy(setup->engine);
}

static Position parse(const Setup *setup, const char *fen) {
    Position position;
    Error error;
    if (!position_parse(setup->variant, fen, &position, NULL, &error)) abort();
    return position;
}

static Position random_position(const Setup *setup, int index, int squares, Random *random) {
    char fen[FEN_SIZE];
    shape_fen(setup->variant, (Shape)(index % SHAPE_COUNT), squares, random, fen);
    return parse(setup, fen);
}

static void list_position(const Setup *setup, ProofFile *proof, const Position *position) {
    char fen[FEN_SIZE];
    short_fen(setup->variant, position, fen);
    proof_file_add(proof, fen);
}

// The shortest proof: a win lists nothing, and a loss only itself.
static ProofFile claim(const Setup *setup, const Position *root, bool is_win) {
    ProofFile proof = {.root_wins = is_win};
    snprintf(proof.variant, sizeof proof.variant, "%s", setup->name);
    short_fen(setup->variant, root, proof.root);
    if (!is_win) list_position(setup, &proof, root);
    return proof;
}

static bool holds(Checker *checker, const ProofFile *proof, Error *error) {
    CheckTotals totals;
    return checker_verify(checker, proof, &(CheckRequest){1, 1, .leaf_nodes = UINT32_MAX}, &totals,
                          error->message);
}

static bool claim_holds(const Setup *setup, const Position *root, bool is_win, uint64_t limit,
                        CheckTotals *totals) {
    ProofFile proof = claim(setup, root, is_win);
    Error error;
    bool is_accepted = checker_verify(setup->checker, &proof, &(CheckRequest){1, 1, .leaf_nodes = limit},
                                      totals, error.message);
    proof_file_free(&proof);
    return is_accepted;
}

static bool is_won(Setup *setup, const Position *position) {
    return exhaustive_value(&setup->exhaustive, position) == OUTCOME_WIN;
}

// The same pieces on some of the same squares, which is where a zone that is too wide would be used again.
static Position thinned(const Setup *setup, const Position *position, Random *random) {
    Diagram diagram = position_diagram(setup->variant, position);
    for (int i = 0; i < diagram.width * diagram.height; i++)
        if (diagram.cells[i] == CELL_EMPTY && random_below(random, 5) == 0) diagram.cells[i] = CELL_BLOCKED;
    char fen[FEN_SIZE];
    diagram_format(&diagram, fen);
    return parse(setup, fen);
}

// Bad advice and small limits come first, and leave the tables to the honest check that follows.
static void check_both_claims(Setup *setup, const Position *position, Random *random) {
    char fen[FEN_SIZE];
    short_fen(setup->variant, position, fen);
    bool is_win = is_won(setup, position);
    CheckTotals totals;
    setup->liar.percent = random_below(random, 2) ? 100 : 20;
    claim_holds(setup, position, is_win, 1 + (uint64_t)random_below(random, 30), &totals);
    CHECK(!claim_holds(setup, position, !is_win, 1 + (uint64_t)random_below(random, 8), &totals));
    CHECK_THAT(!claim_holds(setup, position, !is_win, UINT32_MAX, &totals), "%s %s: lies pass", setup->name,
               fen);
    setup->liar.percent = 0;
    CHECK_THAT(claim_holds(setup, position, is_win, UINT32_MAX, &totals), "%s %s: the truth fails",
               setup->name, fen);
    CHECK_THAT(!claim_holds(setup, position, !is_win, UINT32_MAX, &totals), "%s %s has both results",
               setup->name, fen);
}

TEST(whatever_the_advice_the_checker_agrees_with_exhaustive_search) {
    Random random = {1};
    for (int board = 0; board < COUNT_OF(boards); board++) {
        Setup setup;
        setup_open(&setup, boards[board].name);
        for (int i = 0; i < 6 * SHAPE_COUNT; i++) {
            Position base = random_position(&setup, i, boards[board].squares, &random);
            for (int j = 0; j <= 20; j++) {
                Position position = j == 10 ? base : thinned(&setup, &base, &random);
                check_both_claims(&setup, &position, &random);
            }
        }
        setup_close(&setup);
    }
}

static Position position_at(const Setup *setup, const Rules *rules, Node node) {
    Diagram diagram = diagram_empty(rules->width, rules->height);
    for (int i = 0; i < rules->width * rules->height; i++) {
        int square = i / rules->width * rules->stride + i % rules->width;
        if (bb_has(node.open, square)) continue;
        diagram.cells[i] = (char)(square == node.own ? 'Q' : square == node.opponent ? 'q' : CELL_BLOCKED);
    }
    char fen[FEN_SIZE];
    diagram_format(&diagram, fen);
    return parse(setup, fen);
}

// Keeps each square with a chance of one in `odds`.
static Bitboard sample(Bitboard squares, int odds, Random *random) {
    Bitboard kept = 0;
    for (; squares; squares &= squares - 1) kept |= random_below(random, odds) ? 0 : squares & -squares;
    return kept;
}

// Counts the positions tried. They have a few more open squares than `node`, or any number fewer.
static int check_zone(Setup *setup, Verifier *verifier, Node node, Random *random) {
    const Rules *rules = &verifier->rules;
    Zone zone;
    if (!wins(verifier, node.own, node.opponent, node.open, 0, &zone)) return 0;
    Bitboard pieces = (node.own == UNPLACED ? 0 : square_bb(node.own)) |
                      (node.opponent == UNPLACED ? 0 : square_bb(node.opponent));
    Bitboard near = dilate(rules, node.open | pieces) & ~node.open & ~pieces;
    for (int odds = 1; odds <= 4; odds++) {
        Bitboard chosen =
            sample(node.open, odds * odds, random) | sample(near, 1 + popcount(near) / 3, random);
        Position position =
            position_at(setup, rules, (Node){zone.least | (zone.most & chosen), node.own, node.opponent});
        char fen[FEN_SIZE];
        short_fen(setup->variant, &position, fen);
        CHECK_THAT(is_won(setup, &position), "%s %s is in a zone of wins", setup->name, fen);
    }
    return 4;
}

static void check_paths_suffice(Verifier *verifier, Node node) {
    Bitboard path, unused;
    for (int goal = 1; node.own != UNPLACED && can_walk(verifier, node.own, node.open, goal, &path); goal++)
        CHECK(can_walk(verifier, node.own, path, goal, &unused));
}

// The table has one bucket, so that all positions collide.
static Verifier *verifier_open(Setup *setup) {
    Verifier *verifier = memory_or_exit(calloc(1, sizeof *verifier));
    verifier->advisor = (Advisor){lie, &setup->liar};
    verifier->caches = checker_allocate(sizeof(Caches));
    verifier->table_size = sizeof(Entry[2]);
    verifier->table =
        memset(memory_or_exit(aligned_alloc(alignof(Entry), sizeof(Entry[2]))), 0, sizeof(Entry[2]));
    verifier->budget = UINT64_MAX;
    Error error;
    if (!checker_rules_init(&verifier->rules, setup->name, error.message)) abort();
    return verifier;
}

static void verifier_close(Verifier *verifier) {
    free(verifier->caches);
    free(verifier->table);
    free(verifier);
}

TEST(a_win_holds_throughout_its_relevance_zone) {
    Random random = {3};
    int tried = 0;
    for (int board = 0; board < COUNT_OF(boards); board++) {
        Setup setup;
        setup_open(&setup, boards[board].name);
        Verifier *verifier = verifier_open(&setup);
        Error error;
        for (int i = 0; i < 40 * SHAPE_COUNT; i++) {
            Position position = random_position(&setup, i, boards[board].squares - i % 7, &random);
            char fen[FEN_SIZE];
            short_fen(setup.variant, &position, fen);
            Node node;
            if (!CHECK(checker_parse(&verifier->rules, fen, &node, error.message))) break;
            check_paths_suffice(verifier, node);
            tried += check_zone(&setup, verifier, node, &random);
            for (Bitboard moves = destinations(&verifier->rules, node.own, node.open);
                 moves && node.own != UNPLACED;) {
                int to = pop_lsb(&moves);
                Node next = {node.open & ~closes(&verifier->rules, node.own, to), node.opponent, to};
                tried += check_zone(&setup, verifier, next, &random);
            }
        }
        verifier_close(verifier);
        setup_close(&setup);
    }
    CHECK(tried > 10000);
}

// The knight wins by way of a1, which it may enter only while a5 is open too.
TEST(a_zone_keeps_the_exit_that_makes_udacitys_corner_legal) {
    Setup setup;
    setup_open(&setup, "udacity11x9");
    const char *format = "******1***n/********1**/***********/***********/%c**********/***********/"
                         "*N**1******/**1********/1********** w";
    for (const char *a5 = "1*"; *a5; a5++) {
        char fen[FEN_SIZE];
        snprintf(fen, sizeof fen, format, *a5);
        Node node;
        Zone zone = {0};
        Verifier *verifier = verifier_open(&setup);
        Error error;
        CHECK(checker_parse(&verifier->rules, fen, &node, error.message) &&
              wins(verifier, node.own, node.opponent, node.open, 0, &zone) == (*a5 == '1'));
        CHECK_INT(bb_has(zone.least, 4 * 11), *a5 == '1');
        verifier_close(verifier);
    }
    setup_close(&setup);
}

TEST(a_table_entry_fits_only_its_own_pieces) {
    Entry bucket[2] = {0};
    bucket_add(bucket, &(Entry){{0x10, 0xF0}, .winner = 1, .loser = 2});
    Zone zone;
    CHECK(bucket_find(bucket, 1, 2, 0x30, &zone));
    CHECK(!bucket_find(bucket, 3, 2, 0x30, &zone) && !bucket_find(bucket, 1, 3, 0x30, &zone));
}

// Lists the lost positions of a winning strategy, `plies` deep.
static void list_strategy(Setup *setup, ProofFile *proof, const Position *position, int plies) {
    bool is_win = is_won(setup, position);
    if (!is_win) list_position(setup, proof, position);
    MoveList moves;
    position_moves(setup->variant, position, &moves);
    for (int i = 0; plies > 0 && i < moves.count; i++) {
        Position next = position_after(setup->variant, position, moves.moves[i]);
        if (is_win && is_won(setup, &next)) continue;
        list_strategy(setup, proof, &next, plies - 1);
        if (is_win) return;
    }
}

// The forgeries bypass the checksum, so the rules alone must catch them.
static void check_forgeries(Setup *setup, const Position *root, ProofFile *proof) {
    Error error;
    proof->root_wins = !proof->root_wins;
    CHECK_THAT(!holds(setup->checker, proof, &error), "%s %s has both results", proof->variant, proof->root);
    MoveList moves;
    position_moves(setup->variant, root, &moves);
    if (proof->root_wins && moves.count == 0) return;
    // Lists a won position as lost, to make the false claim follow.
    Position won = proof->root_wins ? position_after(setup->variant, root, moves.moves[0]) : *root;
    list_position(setup, proof, &won);
    CHECK_THAT(!holds(setup->checker, proof, &error), "%s %s is forged", proof->variant, proof->root);
    char place[64];
    snprintf(place, sizeof place, "line %d: the move to ", 3 + (int)proof->lost_count);
    CHECK_CONTAINS(error.message, place);
    // What a proof only assumed must not outlive it.
    CheckTotals totals;
    CHECK(!claim_holds(setup, root, proof->root_wins, UINT32_MAX, &totals));
}

TEST(every_true_proof_holds_and_no_forgery_does) {
    Random random = {2};
    int64_t positions = 0;
    for (int board = 0; board < COUNT_OF(boards); board++) {
        Setup setup;
        setup_open(&setup, boards[board].name);
        for (int i = 0; i < 2 * SHAPE_COUNT; i++) {
            Position root = random_position(&setup, i, boards[board].squares, &random);
            Error error;
            ProofFile proof = claim(&setup, &root, is_won(&setup, &root));
            list_strategy(&setup, &proof, &root, 4);
            CHECK_THAT(holds(setup.checker, &proof, &error), "%s %s: %s", proof.variant, proof.root,
                       error.message);
            positions += proof.lost_count;
            check_forgeries(&setup, &root, &proof);
            proof_file_free(&proof);
        }
        setup_close(&setup);
    }
    CHECK(positions > 1000);
}

TEST(a_checker_keeps_what_it_has_verified_and_takes_only_its_variant) {
    Setup setup;
    setup_open(&setup, "queen4x4");
    Position root = position_start(setup.variant);
    CheckTotals first, again;
    CHECK(claim_holds(&setup, &root, false, UINT32_MAX, &first));
    CHECK(claim_holds(&setup, &root, false, UINT32_MAX, &again));
    CHECK_INT(first.leaves, 3); // The other 13 placements are their symmetries.
    CHECK(first.advice_calls > 100 && again.advice_calls <= 3);
    Error error;
    CHECK(!holds(setup.checker, &(ProofFile){.variant = "skid4x4", .root = "4/4/4/4 w"}, &error));
    CHECK_CONTAINS(error.message, "not queen4x4");
    setup_close(&setup);
}

TEST(mirroring_verifies_a_board_that_is_far_too_large_to_search) {
    Setup setup;
    setup_open(&setup, "knight8x8");
    Position root = parse(&setup, "8/8/8/4n3/3N4/8/8/8 w");
    CheckTotals totals;
    CHECK(claim_holds(&setup, &root, false, 1000, &totals));
    setup_close(&setup);
}

TEST(the_limit_holds_for_the_advisor_too) {
    Setup setup;
    setup_open(&setup, "queen7x7");
    Error error;
    checker_destroy(setup.checker);
    setup.checker = memory_or_exit(checker_create("queen7x7", 1, setup.liar.honest, error.message));
    Position root = position_start(setup.variant);
    CheckTotals totals;
    CHECK(!claim_holds(&setup, &root, true, 1000, &totals) && totals.gave_up);
    setup_close(&setup);
}

TEST(a_proof_beyond_the_size_limit_is_neither_written_nor_read) {
    const char *path = scratch_path("proof");
    ProofFile proof = {.lost_count = MAX_PROOF_POSITIONS + 1};
    Error error;
    CHECK(!proof_file_write(&proof, path, &error) && access(path, F_OK) != 0);
    CHECK_CONTAINS(error.message, "the limit is 25000000 positions and 2000000000 bytes");
    proof.lost_count--;
    REQUIRE(proof_file_write(&proof, path, &error) && truncate(path, MAX_CHECKED_BYTES + 1) == 0);
    CHECK(!proof_file_read(&proof, path, &error));
    CHECK_CONTAINS(error.message, "too large");
    proof_file_free(&proof);
}

TEST(the_sample_proof_holds_whole_and_in_shards) {
    Run run = run_shell("\"$0-prove\" check " SAMPLE);
    CHECK_CONTAINS(run.output, "verified: king4x3 4/4/4 w is a loss");
    CHECK_INT(run.status, 0);
    int64_t all = strtoll(find_line(run.output, "", 1), NULL, 10), shared = 0;
    run = run_shell("for k in 1 2 3; do \"$0-prove\" check " SAMPLE " --shard $k/3; done");
    CHECK_INT(count_lines(run.output, "shard"), 3);
    for (int i = 0; i < 3; i++) shared += strtoll(find_line(run.output, "", 2 * i + 1), NULL, 10);
    CHECK(all > 3 && shared == all);
}

TEST(a_leaf_beyond_the_limit_is_not_taken_on_trust) {
    Run run = run_shell("\"$0-prove\" check " SAMPLE " --limit 1 2>&1");
    CHECK_CONTAINS(run.output, "needs more than 1 nodes");
    CHECK_INT(run.status, 2);
}

TEST(a_proof_that_is_cut_short_or_changed_anywhere_is_rejected) {
    char *text = memory_or_exit(strdup(run_shell("cat " SAMPLE).output));
    // The last newline is the one byte that may go.
    for (size_t i = 0; i + 1 < strlen(text); i++) {
        char original = text[i];
        for (int cuts = 0; cuts < 2; cuts++) {
            text[i] = (char)(cuts ? '\0' : original ^ 1);
            scratch_write("proof", text);
            ProofFile proof;
            Error error;
            CHECK_THAT(!proof_file_read(&proof, scratch_path("proof"), &error), "byte %zu does not matter",
                       i);
            proof_file_free(&proof);
        }
        text[i] = original;
    }
    free(text);
}

TEST(a_rejection_names_its_cause) {
    static const char *const cases[][2] = {
        {"sed 1s/1/2/", "version '2'"},
        {"sed 1d", "not a proof"},
        {"sed '$d'", "cut short"},
        {"sed 5d", "checksum"},
        {"sed '$p'", "more after"},
        {"sed s/loss/draw/", "win or loss"},
        {"sed d", "cut short"},
        {"sed '4s/.*/&&&&&&&&/; 4s/.*/&&&&&&&&/'", "line 4: the line is longer than 255 bytes"},
        {"tr k '\\000' <", "line 2: the line is not plain text"},
    };
    scratch_write("sample", run_shell("cat " SAMPLE).output);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Run run = scratch_run("%s sample >changed; $PROVE check changed", cases[i][0]);
        CHECK_CONTAINS(run.output, cases[i][1]);
        CHECK_INT(run.status, 1);
    }
    CHECK_INT(scratch_run("awk '{ print $0 \" \\r\" }' sample >crlf; $PROVE check crlf").status, 0);
    CHECK_INT(scratch_run("$PROVE check missing").status, 2);
}

TEST(a_malformed_game_or_position_is_rejected) {
    static const char *const cases[][2] = {
        {"rook4x3", "4/4/4 w"},  {"king4x", "4/4/4 w"},    {"king16x16", "4/4/4 w"}, {"king4x3", "4/4 w"},
        {"king4x3", "4/4/5 w"},  {"king4x3", "KK2/4/4 w"}, {"king4x3", "4/4/4"},     {"king4x3", "4/4/4 x"},
        {"king4x3", "4/4/3. w"}, {"king4x3", "4/4/4/4 w"}, {"king4x3", ""},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        ProofFile proof = {0};
        snprintf(proof.variant, sizeof proof.variant, "%s", cases[i][0]);
        snprintf(proof.root, sizeof proof.root, "%s", cases[i][1]);
        Error error;
        Checker *checker = checker_create(proof.variant, 1, (Advisor){0}, error.message);
        CHECK(!checker || !holds(checker, &proof, &error));
        checker_destroy(checker);
        CHECK_CONTAINS(error.message, i < 3 ? "no rules" : "not a position");
    }
}

TEST(the_checker_includes_nothing_but_itself_and_libc) {
    CHECK_INT(run_shell("awk -f tools/dev/layers.awk tools/check/*.[ch]").status, 0);
    scratch_write("layers.awk", run_shell("cat tools/dev/layers.awk").output);
    static const char *const includes[] = {
        "\"engine/engine.h\"",   "<core/move.h>", "\"prove/oracle.h\"", "\"base/error.h\"",
        "\"../common/files.h\"", "\"isolde.h\"",  "<isolde.h>"};
    for (int i = 0; i < COUNT_OF(includes); i++) {
        Run run = scratch_run("mkdir -p tools/check; echo '#include %s' >tools/check/a.c; "
                              "awk -f layers.awk tools/check/a.c",
                              includes[i]);
        CHECK_CONTAINS(run.output, "the checker may not include");
        CHECK_INT(run.status, 1);
    }
}
