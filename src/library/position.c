// The version, variants and positions of isolde.h.
#include "library/internal.h"

#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/version.h" // Defines ISOLDE_VERSION again, so the compiler objects if isolde.h differs.
#include "engine/registry.h"
#include "library/description.h"

// A position and its copies share their variant, whose tables are far larger than a game.
typedef struct {
    Variant *variant;
    Description description;
    atomic_size_t references;
} SharedVariant;

struct isolde_position {
    Game game;
    SharedVariant *shared;
};

const char *isolde_version(void) {
    return ISOLDE_VERSION;
}

const char *isolde_variant_name(int index) {
    return index < 0 ? NULL : variant_common_name(index);
}

const Game *library_game(const isolde_position *position) {
    return &position->game;
}

void library_set_game(isolde_position *position, const Game *game) {
    position->game = *game;
    position->game.variant = position->shared->variant;
}

bool library_read_move(const Game *game, Word word, Move *move, Error *error) {
    char text[2 * MOVE_TEXT_SIZE];
    if (!word_copy(word, text, sizeof text)) return fail(error, "%s is not a move", word_quote(word).text);
    return move_parse(game->variant, &game->current, text, move, error);
}

isolde_result library_result(const Game *game, Outcome outcome) {
    if (outcome == OUTCOME_UNKNOWN) return ISOLDE_UNDECIDED;
    if (outcome == OUTCOME_DRAW) return ISOLDE_DRAW;
    bool is_first = position_side(game->variant, &game->current) == 0;
    return (outcome == OUTCOME_WIN) == is_first ? ISOLDE_FIRST_WINS : ISOLDE_SECOND_WINS;
}

static isolde_status create_position(const Game *game, SharedVariant *shared, isolde_position **position,
                                     isolde_error *error) {
    *position = aligned_allocate(alignof(isolde_position), sizeof **position);
    if (!*position) return refuse(error, ISOLDE_NO_MEMORY, "no memory for a position");
    **position = (isolde_position){*game, shared};
    atomic_fetch_add(&shared->references, 1);
    return ISOLDE_OK;
}

isolde_status isolde_position_create(const char *variant, const char *fen, isolde_position **position,
                                     isolde_error *error) {
    if (!position) return REFUSE_NULL(error, position);
    *position = NULL;
    if (!variant) return REFUSE_NULL(error, variant);
    SharedVariant *shared = calloc(1, sizeof *shared);
    if (!shared) return refuse(error, ISOLDE_NO_MEMORY, "no memory for a position");

    Error cause;
    Game game;
    isolde_status status;
    errno = 0;
    shared->variant = variant_open_rules(variant, &cause);
    if (shared->variant) describe_variant(shared->variant, &shared->description);
    if (!shared->variant)
        status = refuse(error, errno == ENOMEM ? ISOLDE_NO_MEMORY : ISOLDE_UNKNOWN_VARIANT, cause.message);
    else if (!game_start(&game, shared->variant, fen, &cause))
        status = refuse(error, ISOLDE_INVALID_FEN, cause.message);
    else
        status = create_position(&game, shared, position, error);
    if (*position) return ISOLDE_OK;
    variant_close(shared->variant);
    free(shared);
    return status;
}

isolde_status isolde_position_copy(const isolde_position *position, isolde_position **copy,
                                   isolde_error *error) {
    if (!copy) return REFUSE_NULL(error, copy);
    *copy = NULL;
    if (!position) return REFUSE_NULL(error, position);
    return create_position(&position->game, position->shared, copy, error);
}

void isolde_position_destroy(isolde_position *position) {
    if (!position) return;
    if (atomic_fetch_sub(&position->shared->references, 1) == 1) {
        variant_close(position->shared->variant);
        free(position->shared);
    }
    aligned_free(position);
}

const char *isolde_position_variant(const isolde_position *position) {
    return position ? position->game.variant->name : "";
}

const isolde_variant *isolde_position_describe(const isolde_position *position) {
    return position ? &position->shared->description.variant : NULL;
}

const char *isolde_position_rules(const isolde_position *position) {
    return position ? position->shared->description.rules : "";
}

isolde_status isolde_position_set_fen(isolde_position *position, const char *fen, isolde_error *error) {
    if (!position) return REFUSE_NULL(error, position);
    Error cause;
    if (game_start(&position->game, position->game.variant, fen, &cause)) return ISOLDE_OK;
    return refuse(error, ISOLDE_INVALID_FEN, cause.message);
}

size_t library_fill_buffer(const char *text, char *buffer, size_t size) {
    size_t length = strlen(text);
    if (buffer && length < size)
        memcpy(buffer, text, length + 1);
    else if (buffer && size)
        buffer[0] = '\0';
    return length;
}

size_t isolde_position_fen(const isolde_position *position, char *buffer, size_t size) {
    char fen[FEN_SIZE] = "";
    if (position) game_fen(&position->game, fen);
    return library_fill_buffer(fen, buffer, size);
}

int isolde_position_side(const isolde_position *position) {
    return position ? position_side(position->game.variant, &position->game.current) : 0;
}

isolde_result isolde_position_result(const isolde_position *position) {
    if (!position) return ISOLDE_UNDECIDED;
    const Game *game = &position->game;
    return library_result(game, position_outcome(game->variant, &game->current));
}

static Notation notation_of(int notation) {
    if (notation == ISOLDE_NOTATION_SHORT) return NOTATION_SHORT;
    return notation == ISOLDE_NOTATION_FAIRY ? NOTATION_FAIRY : NOTATION_PLAIN;
}

size_t isolde_position_legal_moves(const isolde_position *position, int notation, char *buffer, size_t size) {
    if (!position) return library_fill_buffer("", buffer, size);
    const Game *game = &position->game;
    MoveList legal;
    position_moves(game->variant, &game->current, &legal);
    char text[MAX_MOVES * MOVE_TEXT_SIZE], *end = text;
    *end = '\0';
    for (int i = 0; i < legal.count; i++) {
        if (i) *end++ = ' ';
        move_format(game->variant, &game->current, legal.moves[i], notation_of(notation), end);
        end += strlen(end);
    }
    return library_fill_buffer(text, buffer, size);
}

isolde_status isolde_position_push(isolde_position *position, const char *moves, isolde_error *error) {
    if (!position) return REFUSE_NULL(error, position);
    if (!moves) return REFUSE_NULL(error, moves);
    Game game = position->game;
    for (Word word; (word = word_next(&moves)).length;) {
        Move move = MOVE_NONE;
        Error cause;
        if (!library_read_move(&game, word, &move, &cause))
            return refuse(error, ISOLDE_ILLEGAL_MOVE, cause.message);
        game_push(&game, move);
    }
    if (game.ply_count == position->game.ply_count)
        return refuse(error, ISOLDE_ILLEGAL_MOVE, "no move was given");
    position->game = game;
    return ISOLDE_OK;
}

isolde_status isolde_position_undo(isolde_position *position, isolde_error *error) {
    if (!position) return REFUSE_NULL(error, position);
    Error cause;
    if (game_undo(&position->game, 1, &cause)) return ISOLDE_OK;
    return refuse(error, ISOLDE_INVALID_ARGUMENT, "there is no move to take back");
}

int isolde_position_plies(const isolde_position *position) {
    return position ? position->game.ply_count : 0;
}

size_t isolde_position_move(const isolde_position *position, int ply, int notation, char *buffer,
                            size_t size) {
    char text[MOVE_TEXT_SIZE] = "";
    if (position && ply >= 0 && ply < position->game.ply_count) {
        Game game = position->game;
        Error ignored;
        game_undo(&game, game.ply_count - ply, &ignored);
        move_format(game.variant, &game.current, position->game.moves[ply], notation_of(notation), text);
    }
    return library_fill_buffer(text, buffer, size);
}
