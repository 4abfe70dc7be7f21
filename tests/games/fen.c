// Reading FENs and variant names: what is taken, and how the rest is refused.
#include <stddef.h>
#include <string.h>

#include "base/compiler.h"
#include "core/game.h"
#include "engine/registry.h"
#include "harness/test.h"

typedef struct {
    const char *variant, *fen;
    const char *want;
} FenCase;

static const FenCase loose_fens[] = {
    {"queen3x3", "Q2/3/2q b", "Q2/3/2q b - - 0 1"},
    {"queen3x3", " Q2/3/2q\tW  - - 0 17 ", "Q2/3/2q w - - 0 17"},
    {"queen3x3", "X2/1*1/2y w", "Q2/1*1/2q w - - 0 1"},
    {"queen3x3", "*2/3/3[Qq] w", "*2/3/3 w - - 0 1"},
    {"knight12x2", "N11/10n1 w", "N11/10n1 w - - 0 1"},
    {"trail3x3", "*1Q/3/q2 b - A3", "*1Q/3/q2 b - a3 0 1"},
    {"trail3x3", "*Q1/3/q2 b - a3", "*Q1/3/q2 b - - 0 1"},
    {"swap3x3", "q1Q/3/3 b - a3", "q1Q/3/3 b - a3 0 1"},
    {"sumo3x3", "*1Q/3/3 b - a3", "*1Q/3/3 b - a3 0 1"},
    {"tworooks3x3", "X1Y/3/z2 b", "R1R/3/r2 b - - 0 1"},
    {"isola3x3", "X2/1*1/2y w", "P2/1*1/2p w - - 0 1"},
};

static const FenCase bad_fens[] = {
    {"queen3x3", "", "empty"},
    {"queen3x3", "3/3 w", "2 ranks, not 3"},
    {"queen3x3", "3/3/3/ w", "4 ranks, not 3"},
    {"queen3x3", "3/4/3 w", "rank 2 ('4') has 4 squares, not 3"},
    {"queen3x3", "3/3/Q1 w", "rank 1 ('Q1') has 2 squares"},
    {"queen3x3", "3//3 w", "has 0 squares"},
    {"queen3x3", "3/4294967299/3 w", "'4294967299'"},
    {"queen3x3", "3/03/3 w", "stray character '0'"},
    {"queen3x3", "3/1#1/3 w", "stray character '#'"},
    {"queen3x3", "3/3/3[Qq w", "'[Qq' is not a pocket"},
    {"queen3x3", "3/3/3", "no side to move"},
    {"queen3x3", "3/3/3 white", "'white'"},
    {"queen3x3", "3/3/3 w KQkq -", "'KQkq'"},
    {"queen3x3", "3/3/3 w - - -1 1", "'-1'"},
    {"queen3x3", "3/3/3 w - - 0 4294967297", "'4294967297'"},
    {"queen3x3", "3/3/3 w - - 0 1 more", "'more'"},
    {"queen3x3", "Q1Q/3/2q w", "the first player has two pieces"},
    {"queen3x3", "Q2/3/n1q w", "the second player has two pieces"},
    {"queen3x3", "*1Q/3/q2 b - a3", "'a3' stands where '-' belongs"},
    {"tworooks3x3", "*RR/3/rr1 b - a3", "'a3' stands where '-' belongs"},
    {"trail3x3", "*1Q/3/q2 b - d3", "'d3' stands where '-' or a square"},
    {"trail3x3", "*1Q/3/q2 b - a4", "'a4' stands where '-' or a square"},
    {"trail3x3", "*1Q/3/q2 b - a3c3", "'a3c3' stands where '-' or a square"},
    {"trail3x3", "2Q/3/q2 b - a3", "cannot have come from a3"},
    {"trail3x3", "**Q/3/q2 b - a3", "cannot have come from a3"},
    {"trail3x3", "2Q/*2/q2 b - a2", "cannot have come from a2"},
    {"trail3x3", "*1Q/3/q2 b - c3", "cannot have come from c3"},
    {"trail3x3", "q1Q/3/3 b - a3", "cannot have come from a3"},
    {"trail3x3", "*1Q/3/3 b - a3", "cannot have come from a3"},
    {"swap3x3", "*2/3/3 b - a3", "cannot have come from a3"},
    {"swap3x3", "*1Q/3/3 b - a3", "cannot have come from a3"},
    {"sumo3x3", "q1Q/3/3 b - a3", "cannot have come from a3"},
    {"sumo3x3", "*Q1/3/3 b - a3", "cannot have come from a3"},
    {"sumo3x3", "Q2/3/3 w", "the other has no piece"},
    {"tworooks3x3", "RRR/3/rr1 b", "the first player has more than two pieces"},
    {"twoqueens3x3", "QQ1/3/3 b", "placed by turns"},
    {"twoqueens3x3", "Q2/3/3 w", "placed by turns"},
    {"isola3x3", "P2/3/3 w", "the second player has no piece"},
    {"isola3x3", "PP1/3/p2 w", "the first player has two pieces"},
    {"tictactoe", "X2/3/3 b", "stray 'X'"},
    {"tictactoe", "*2/3/3 w", "stray '*'"},
    {"tictactoe", "PPP/pp1/p2 w", "already has three in a line"},
};

static void check_fen(const FenCase *row, bool is_good) {
    Error error = {""};
    Game game;
    Variant *variant = variant_open(row->variant, &error);
    REQUIRE(variant && game_start(&game, variant, NULL, &error));
    CHECK_THAT(game_start(&game, variant, row->fen, &error) == is_good, "'%s': %s", row->fen, error.message);
    char fen[FEN_SIZE];
    game_fen(&game, fen);
    CHECK_TEXT(fen, is_good ? row->want : variant->start_fen);
    if (!is_good) CHECK_CONTAINS(error.message, row->want);
    variant_close(variant);
}

TEST(a_loose_fen_is_read_as_meant) {
    for (int i = 0; i < COUNT_OF(loose_fens); i++) check_fen(&loose_fens[i], true);
}

TEST(a_bad_fen_is_named_and_changes_nothing) {
    for (int i = 0; i < COUNT_OF(bad_fens); i++) check_fen(&bad_fens[i], false);
}

static void check_name_refused(const char *name, const char *reason) {
    Error error;
    Variant *variant = variant_open(name, &error);
    if (CHECK_THAT(!variant, "'%s' was taken", name)) {
        CHECK_CONTAINS(error.message, reason);
        CHECK_CONTAINS(error.message, name);
        for (int i = 0; variant_sized_family(i); i++) CHECK_CONTAINS(error.message, variant_sized_family(i));
        for (int i = 0; variant_common_name(i); i++)
            if (!strpbrk(variant_common_name(i), "0123456789"))
                CHECK_CONTAINS(error.message, variant_common_name(i));
    }
    variant_close(variant);
}

TEST(a_malformed_variant_name_is_unknown) {
    const char *const names[] = {"",
                                 "chess",
                                 "queen",
                                 "queen7",
                                 "queen7x",
                                 "queenx7",
                                 "queen07x7",
                                 "queen-7x7",
                                 "queen7x7x",
                                 "queen7x7corner",
                                 "queen4294967303x7",
                                 "joustcorners",
                                 "castle7x7",
                                 "isolafree9x9",
                                 "threerooks7x7",
                                 "a_name_of_just_forty_characters_is_quote"};
    for (int i = 0; i < COUNT_OF(names); i++) check_name_refused(names[i], "unknown variant");
}

TEST(a_board_past_the_limits_is_out_of_range) {
    const char *const names[] = {"queen1x7",          "king7x1", "skid17x2",      "knight2x17",
                                 "queen13x10corners", "sumo1x9", "tworooks12x12", "isola11x10"};
    for (int i = 0; i < COUNT_OF(names); i++) check_name_refused(names[i], "out of range");
}

TEST(a_variant_name_takes_any_letter_case) {
    Error error;
    Variant *variant = variant_open("Knight4X3Corners", &error);
    REQUIRE(variant);
    CHECK_TEXT(variant->name, "knight4x3corners");
    CHECK_TEXT(variant->start_fen, "N3/4/3n w - - 0 1");
    variant_close(variant);
}

static void check_move(const char *name, const char *fen, const char *text, const char *want, bool is_good) {
    Error error = {""};
    Position position;
    Move move;
    Variant *variant = variant_open(name, &error);
    REQUIRE(variant && position_parse(variant, fen, &position, NULL, &error));
    if (CHECK_THAT(move_parse(variant, &position, text, &move, &error) == is_good, "'%s': %s", text,
                   error.message) &&
        is_good) {
        char spelling[MOVE_TEXT_SIZE];
        move_format(variant, &position, move, NOTATION_PLAIN, spelling);
        CHECK_TEXT(spelling, want);
    }
    if (!is_good) CHECK_CONTAINS(error.message, want);
    variant_close(variant);
}

TEST(a_destination_alone_must_name_one_of_two_pieces) {
    const char *fen = "R2R/4/4/r2r w";
    check_move("tworooks4x4", fen, "a2", "a4a2", true);
    check_move("tworooks4x4", fen, "b4", "ambiguous move 'b4': it could be a4b4 or d4b4", false);
    check_move("tworooks4x4", fen, "b3", "illegal move 'b3'", false);
}

TEST(an_isola_move_must_be_right_in_every_square) {
    const char *fen = "P9/10/10/10/10/10/10/10/10/9p w";
    check_move("isola10x10", fen, "A10b10,J10", "a10b10,j10", true);
    check_move("isola10x10", fen, "a10b10,b10a10", "a10b10,a10", true);
    const char *const wrong[] = {"a9b10,j10", "a10b10,b9j10", "a10b10j10", "a10b10,j10x",
                                 "a10b10,l9", "a10z99,a0",    "a10b10",    "b10"};
    for (int i = 0; i < COUNT_OF(wrong); i++) check_move("isola10x10", fen, wrong[i], "illegal move", false);
}
