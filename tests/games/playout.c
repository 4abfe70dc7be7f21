// The contract that every game must keep, checked at each position of seeded random games.
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/compiler.h"
#include "base/random.h"
#include "core/game.h"
#include "core/score.h"
#include "engine/registry.h"
#include "harness/test.h"

enum { GAMES_PER_VARIANT = 30 };

// Shows a failure's position, so that it can be set up by hand.
#define CHECK_AT(game, condition) check_at(game, condition, #condition, __LINE__)

static bool check_at(const Game *game, bool holds, const char *condition, int line) {
    char fen[FEN_SIZE] = "";
    if (!holds) game_fen(game, fen);
    return test_check(holds, __FILE__, line, "%s fails in %s at %s", condition, game->variant->name, fen);
}

static EvalTrace trace(const Variant *variant, const Position *position) {
    EvalTrace trace = {0};
    variant->ops->trace(variant->rules, position, &trace);
    return trace;
}

// `other` is the game's position as `variant` holds it, reached in another way.
static void check_same_play(const Game *game, const Variant *variant, const Position *other) {
    MoveList moves, other_moves;
    position_moves(game->variant, &game->current, &moves);
    position_moves(variant, other, &other_moves);
    if (!CHECK_AT(game, moves.count == other_moves.count)) return;
    for (int i = 0; i < moves.count; i++) {
        char text[MOVE_TEXT_SIZE], other_text[MOVE_TEXT_SIZE];
        move_format(game->variant, &game->current, moves.moves[i], NOTATION_PLAIN, text);
        move_format(variant, other, other_moves.moves[i], NOTATION_PLAIN, other_text);
        CHECK_AT(game, strcmp(text, other_text) == 0);
    }
    CHECK_AT(game, position_outcome(game->variant, &game->current) == position_outcome(variant, other));
    // A value network numbers the squares as the narrow sets do, so the wide ones go without it.
    if (moves.count && !game->variant->networks[NETWORK_VALUE].rows == !variant->networks[NETWORK_VALUE].rows)
        CHECK_AT(game, trace(game->variant, &game->current).total == trace(variant, other).total);
}

static void check_fen_round_trip(const Game *game) {
    const Variant *variant = game->variant;
    char fen[FEN_SIZE], again[FEN_SIZE];
    Game fresh;
    Error error;
    game_fen(game, fen);
    if (!CHECK_AT(game, game_start(&fresh, variant, fen, &error))) return;
    game_fen(&fresh, again);
    CHECK_TEXT(again, fen);
    CHECK_AT(game, variant->ops->key(&fresh.current) == variant->ops->key(&game->current));
    CHECK_AT(game, variant->ops->canonical_key(variant->rules, &fresh.current) ==
                       variant->ops->canonical_key(variant->rules, &game->current));
    check_same_play(game, variant, &fresh.current);
}

static bool parses_as(const Game *game, const char *text, Move want) {
    Move move;
    Error error;
    return move_parse(game->variant, &game->current, text, &move, &error) && move == want;
}

static void check_move_round_trips(const Game *game, Move move) {
    const Notation notations[] = {NOTATION_PLAIN, NOTATION_FAIRY, NOTATION_SHORT};
    for (int n = 0; n < COUNT_OF(notations); n++) {
        char text[MOVE_TEXT_SIZE], upper[MOVE_TEXT_SIZE] = "", lower[MOVE_TEXT_SIZE] = "";
        move_format(game->variant, &game->current, move, notations[n], text);
        for (int i = 0; text[i]; i++) {
            upper[i] = (char)toupper((unsigned char)text[i]);
            lower[i] = (char)tolower((unsigned char)text[i]);
        }
        CHECK_AT(game, parses_as(game, text, move));
        CHECK_AT(game, parses_as(game, upper, move));
        CHECK_AT(game, parses_as(game, lower, move));
    }
}

static void check_step(const Game *game, Move move) {
    const Variant *variant = game->variant;
    const GameOps *ops = variant->ops;
    Position next = position_after(variant, &game->current, move);
    CHECK_AT(game, position_side(variant, &next) != position_side(variant, &game->current));
    CHECK_AT(game, ops->plies_left(variant->rules, &next) < ops->plies_left(variant->rules, &game->current));
    CHECK_AT(game, ops->plies_left(variant->rules, &next) >= 0);
    CHECK_AT(game, ops->key(&next) != ops->key(&game->current));
}

static void check_undo(const Game *game, const uint64_t *keys, int plies) {
    Game copy = *game;
    Error error;
    CHECK_AT(game, !game_undo(&copy, game->ply_count + 1, &error));
    if (!CHECK_AT(game, game_undo(&copy, plies, &error))) return;
    CHECK_AT(game, game->variant->ops->key(&copy.current) == keys[game->ply_count - plies]);
}

static void check_estimate(const Game *game) {
    int total = trace(game->variant, &game->current).total;
    CHECK_AT(game, total != 0 && abs(total) <= SCORE_ESTIMATE_MAX);
}

// Plays one game on both widths at once.
static void play_out(const Variant *variant, const Variant *wide, Random *random) {
    Game game, wide_game;
    Error error;
    uint64_t keys[MAX_GAME_PLIES + 1];
    REQUIRE(game_start(&game, variant, NULL, &error) && game_start(&wide_game, wide, NULL, &error));
    for (;;) {
        MoveList legal;
        position_moves(variant, &game.current, &legal);
        keys[game.ply_count] = variant->ops->key(&game.current);
        CHECK_AT(&game, (legal.count > 0) == (position_outcome(variant, &game.current) == OUTCOME_UNKNOWN));
        check_fen_round_trip(&game);
        check_same_play(&game, wide, &wide_game.current);
        if (game.ply_count) check_undo(&game, keys, 1 + random_below(random, game.ply_count));
        if (!legal.count) return;

        check_estimate(&game);
        for (int i = 0; i < legal.count; i++) check_step(&game, legal.moves[i]);
        Move move = legal.moves[random_below(random, legal.count)];
        check_move_round_trips(&game, move);
        char text[MOVE_TEXT_SIZE];
        move_format(variant, &game.current, move, NOTATION_PLAIN, text);
        REQUIRE(game.ply_count < MAX_GAME_PLIES && game_push_text(&wide_game, text, &error));
        game_push(&game, move);
    }
}

static void check_variant(const char *name) {
    Error error;
    Variant *variant = variant_open(name, &error), *wide = variant_open_wide(name, &error);
    Random random = {1};
    if (CHECK_THAT(variant && wide, "%s", error.message))
        for (int i = 0; i < GAMES_PER_VARIANT; i++) play_out(variant, wide, &random);
    variant_close(variant);
    variant_close(wide);
}

TEST(listed_variants_keep_the_contract) {
    for (int i = 0; variant_common_name(i); i++) check_variant(variant_common_name(i));
}

// The limits of each dimension, and both sides of the border between the two widths of bitboard.
TEST(odd_boards_keep_the_contract) {
    const char *const boards[] = {"2x2", "2x2corners", "3x8",  "8x2",  "8x8",  "9x7",
                                  "7x9", "2x16",       "16x2", "16x8", "8x16", "11x11corners"};
    enum { ISOLA_BOARDS = 9 }; // The rest have more squares than it takes.
    for (int family = 0; variant_sized_family(family); family++) {
        bool is_isola = strcmp(variant_sized_family(family), "isola") == 0;
        for (int board = 0; board < COUNT_OF(boards); board++) {
            char name[VARIANT_NAME_SIZE];
            snprintf(name, sizeof name, "%s%s", variant_sized_family(family), boards[board]);
            if (!is_isola || board < ISOLA_BOARDS) check_variant(name);
        }
    }
}
