// Books: their format, what they imply, and where the built-in ones come from.
#include "core/book_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/assets.h"
#include "engine/registry.h"
#include "harness/exhaustive.h"
#include "harness/mirror.h"
#include "harness/scratch.h"
#include "prove/proof/proof_file.h"

static uint64_t key_after(const char *variant, const char *fen, const char *moves) {
    Game game = mirror_open(variant, fen, moves);
    uint64_t key = book_key(game.variant, &game.current);
    mirror_close(&game);
    return key;
}

TEST(a_key_is_canonical_under_the_symmetries_that_a_game_has) {
    CHECK(key_after("queen7x7", NULL, "a2 c3 a5") == key_after("queen7x7", NULL, "f7 e5 c7"));
    CHECK(key_after("queen7x7", NULL, "a2 c3") != key_after("queen7x7", NULL, "c3 a2"));
    CHECK(key_after("queen3x3", "Q*1/3/1q1 w", "") == key_after("queen3x3", "q*1/3/1Q1 b", ""));
    CHECK(key_after("knight11x9", NULL, "a2") == key_after("knight11x9", NULL, "k8"));
    CHECK(key_after("knight11x9", NULL, "a2") != key_after("knight11x9", NULL, "b1"));
    CHECK(key_after("udacity11x9", NULL, "a2") != key_after("udacity11x9", NULL, "k8"));
}

TEST(a_book_reads_back_unless_it_is_damaged) {
    Game game = mirror_open("king3x3", NULL, "a1");
    BookEntry keys[] = {{UINT64_MAX, 3}, {key_after("king3x3", NULL, "c3 b2"), 3}, {7, 1}, {7, 1}};
    size_t size;
    unsigned char *bytes = memory_or_exit(book_encode(game.variant, keys, COUNT_OF(keys), &size));
    Book book = {0};
    Error error;
    CHECK(book_decode(&book, game.variant, bytes, size, &error));
    CHECK_INT(book_count(&book), 3);
    Move centre = MOVE_NONE;
    CHECK(move_parse(game.variant, &game.current, "b2", &centre, &error));
    CHECK_INT(book_move(&book, &game.current), centre);
    CHECK_INT(book_move(&book, &game.start), MOVE_NONE);
    for (size_t cut = 0; cut < size; cut++) CHECK(!book_decode(&book, game.variant, bytes, cut, &error));
    for (size_t bit = 0; bit < 8 * size; bit++) {
        bytes[bit / 8] ^= 1 << bit % 8;
        CHECK_THAT(!book_decode(&book, game.variant, bytes, size, &error), "bit %zu does not matter", bit);
        bytes[bit / 8] ^= 1 << bit % 8;
    }
    CHECK_CONTAINS(error.message, "checksum");
    Game other = mirror_open("queen3x3", NULL, "");
    CHECK(!book_decode(&book, other.variant, bytes, size, &error));
    CHECK_TEXT(error.message, "the book is for 'king3x3', not for queen3x3");
    mirror_close(&other);
    bytes[strlen(BOOK_FORMAT)]++;
    CHECK(!book_decode(&book, game.variant, bytes, size, &error));
    CHECK_CONTAINS(error.message, "version");
    free(bytes);
    mirror_close(&game);
}

#define PROVE_KING3X3                                                                                        \
    "$PROVE split whole --variant king3x3 --leaf 1 && $PROVE run whole --hash 1 && $PROVE merge whole "      \
    "--out "

TEST(a_book_has_each_position_of_its_proofs_once) {
    scratch_write("sample", run_shell("cat tests/formats/king4x3.proof").output);
    Run run = scratch_run("$PROVE book sample sample --out king4x3.book");
    CHECK_INT(number_after(run.output, "has"),
              number_after(find_line(scratch_read("sample"), "end", 0), "end"));
    CHECK_CONTAINS(scratch_run(PROVE_KING3X3 "other; $PROVE book sample other --out king4x3.book").output,
                   "not for king4x3");
}

// The forgery has a correct checksum, and says that the first player loses king3x3.
TEST(a_proof_file_is_checked_before_it_enters_a_book) {
    scratch_run("$PROVE split task --variant king3x3 --plies 0; " PROVE_KING3X3 "true");
    const char *job = "task/0000000000000000.proof";
    CHECK_INT(scratch_run("cp true %s && $PROVE book task --out a/king3x3.book && "
                          "$PROVE book true --out b/king3x3.book && cmp a/* b/*",
                          job)
                  .status,
              0);
    ProofFile proof = {"king3x3", .root = "3/3/3 w"};
    proof_file_add(&proof, proof.root);
    CHECK(proof_file_write(&proof, scratch_path(job), &(Error){0}));
    proof_file_free(&proof);
    scratch_run("cp %s forged; sed 4d true >damaged", job);
    static const char *const cases[][2] = {{"true forged", "rejected: forged: line 4: the move to b2"},
                                           {"damaged", "checksum"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Run run = scratch_run("$PROVE book %s --hash 1 --out king3x3.book", cases[i][0]);
        CHECK_CONTAINS(run.output, cases[i][1]);
        CHECK_CONTAINS(run.output, "SHA-256");
        CHECK_INT(run.status, 1);
    }
    CHECK_INT(scratch_run("$PROVE book \"$OLDPWD/tests/formats/king4x3.proof\" --limit 1 --out king4x3.book")
                  .status,
              2);
    CHECK_TEXT(scratch_run("ls | grep book").output, "");
    Run run = scratch_run("rm task/main.ledger; $PROVE book task --hash 1 --out king3x3.book");
    CHECK_CONTAINS(run.output, "task/0000000000000000.proof is false");
    CHECK_CONTAINS(run.output, "the book has 0 positions");
}

TEST(books_and_tasks_are_sources_too) {
    scratch_run("$PROVE split task --variant king4x3 --leaf 1 && $PROVE run task --hash 1 && "
                "$PROVE merge task --out proof && $PROVE book proof --out a/king4x3.book");
    CHECK_INT(scratch_run("$PROVE book task --out b/king4x3.book && cmp a/king4x3.book b/king4x3.book && "
                          "$PROVE book a/* b/* --out king4x3.book && cmp a/king4x3.book king4x3.book")
                  .status,
              0);
    scratch_run(PROVE_KING3X3 "other; (cat king4x3.book; echo) >long");
    CHECK_CONTAINS(scratch_run("$PROVE book other a/* --out king3x3.book").output,
                   "for 'king4x3', not for king3x3");
    CHECK_CONTAINS(scratch_run("$PROVE book other task --out king3x3.book").output,
                   "for king4x3, not for king3x3");
    CHECK_CONTAINS(scratch_run("$PROVE book long --out king4x3.book").output, "long: the book is damaged");
}

// Only b2 wins, so the refutation of a1 is no part of the proof.
TEST(a_finished_task_adds_its_failed_tries_to_the_book) {
    Run run =
        scratch_run("$PROVE split task --variant king3x3 --plies 2 --guess a1 --leaf 1 && "
                    "$PROVE run task --hash 1 && $PROVE merge task --out proof && "
                    "$PROVE book task --out a/king3x3.book && $PROVE book task proof --out king3x3.book && "
                    "cmp a/king3x3.book king3x3.book");
    CHECK_INT(run.status, 0);
    CHECK(number_after(find_line(run.output, "the book", 0), "has") >
          number_after(find_line(run.output, "the proof", 0), "lists"));
}

// A task is named after its variant, and cross has the board of queen7x7.
TEST(every_built_in_book_is_what_its_ledgers_give) {
    scratch_run("cp -R \"$OLDPWD\"/tools/prove/solves/*/ .");
    for (const Asset *asset = engine_assets; asset->name; asset++) {
        if (!strstr(asset->name, ".book")) continue;
        Run run = scratch_run("book=%s; $PROVE book ${book%%.book} %s --out $book && "
                              "cmp $book \"$OLDPWD/src/assets/$book\"",
                              asset->name, strcmp(asset->name, "queen7x7.book") == 0 ? "cross" : "");
        CHECK_THAT(run.status == 0, "%s: %s", asset->name, run.output);
    }
}

TEST(the_built_in_books_are_whole_and_small) {
    size_t total = 0;
    for (const Asset *asset = engine_assets; asset->name; asset++) {
        if (!strstr(asset->name, ".book")) continue;
        Book book;
        Error error;
        char name[VARIANT_NAME_SIZE], file[2 * VARIANT_NAME_SIZE];
        book_stated_name(asset->bytes, asset->size, name);
        snprintf(file, sizeof file, "%s.book", name);
        CHECK_TEXT(asset->name, file);
        Variant *variant = variant_open(name, &error);
        REQUIRE(variant);
        CHECK_THAT(book_decode(&book, variant, asset->bytes, asset->size, &error), "%s: %s", asset->name,
                   error.message);
        variant_close(variant);
        total += asset->size;
    }
    CHECK(total > 0 && total <= 8000000);
}

static int compare_implied(const Book *book, Exhaustive *exhaustive, const Position *position, int plies) {
    Outcome outcome = book_outcome(book, position);
    if (outcome != OUTCOME_UNKNOWN) CHECK_INT(outcome, exhaustive_value(exhaustive, position));
    int known = outcome != OUTCOME_UNKNOWN;
    MoveList moves;
    position_moves(book->variant, position, &moves);
    for (int i = 0; plies > 0 && i < moves.count; i++) {
        Position next = position_after(book->variant, position, moves.moves[i]);
        if (book_has_loss(book, position)) CHECK_INT(book_outcome(book, &next), OUTCOME_WIN);
        if (book_has_loss(book, &next)) CHECK_INT(outcome, OUTCOME_WIN);
        known += compare_implied(book, exhaustive, &next, plies - 1);
    }
    return known;
}

// Lists a random tenth of the lost positions.
static void list_losses(Exhaustive *exhaustive, const Variant *variant, const Position *position, int plies,
                        Random *random, BookEntry **end) {
    if (exhaustive_value(exhaustive, position) == OUTCOME_LOSS && random_below(random, 10) == 0)
        *(*end)++ = (BookEntry){book_key(variant, position),
                                random_below(random, 4) ? book_section(variant, position) : BOOK_UNSORTED};
    MoveList moves;
    position_moves(variant, position, &moves);
    for (int i = 0; plies > 0 && i < moves.count; i++) {
        Position next = position_after(variant, position, moves.moves[i]);
        list_losses(exhaustive, variant, &next, plies - 1, random, end);
    }
}

TEST(what_a_book_implies_is_true_and_covers_each_neighbour_of_its_positions) {
    enum { PLIES = 4, MOST_ENTRIES = 20000 };
    static const char *const names[] = {"queen4x3", "skid4x3", "skid5x2", "knight4x4", "king4x3"};
    BookEntry *entries = memory_or_exit(malloc(MOST_ENTRIES * sizeof *entries));
    for (int i = 0; i < COUNT_OF(names); i++) {
        Game game = mirror_open(names[i], NULL, "");
        Exhaustive exhaustive = exhaustive_open(game.variant);
        BookEntry *end = entries;
        list_losses(&exhaustive, game.variant, &game.start, PLIES, &(Random){1}, &end);
        size_t size;
        unsigned char *bytes =
            memory_or_exit(book_encode(game.variant, entries, (size_t)(end - entries), &size));
        Book book;
        if (CHECK(book_decode(&book, game.variant, bytes, size, &(Error){0})))
            CHECK(compare_implied(&book, &exhaustive, &game.start, PLIES) > end - entries);
        free(bytes);
        exhaustive_close(&exhaustive);
        mirror_close(&game);
    }
    free(entries);
}

TEST(the_page_of_solved_games_has_the_digest_of_each_proof) {
    Run run =
        scratch_run("cp -R \"$OLDPWD\"/tools/prove/solves . && "
                    "listed() { $PROVE merge solves/$1 $2 --out proof >/dev/null && "
                    "digest=$($PROVE check proof --limit 1 2>&1 | grep -Eo '[0-9a-f]{64}') && "
                    "grep \"$1.*$2.*$digest\" solves/README.md || exit; } && "
                    "for task in solves/*/; do listed $(basename $task); done && "
                    "for move in $(sed -n 's/.*merged with .--moves \\(..\\).*/\\1/p' solves/README.md); do "
                    "listed queen7x7 \"--moves $move\"; done");
    CHECK_THAT(run.status == 0 && strstr(run.output, "--moves d3"), "%s", run.output);
}
