// What the files of libisolde share. Each includes this first.
#pragma once

// The libraries are compiled with hidden visibility, so they export what isolde.h declares and nothing else.
#pragma GCC visibility push(default)
#include "isolde.h"
#pragma GCC visibility pop

#include <stdio.h>

#include "base/word.h"
#include "core/game.h"

// Returns `status`, and gives the message to a caller who asked for it.
static inline isolde_status refuse(isolde_error *error, isolde_status status, const char *message) {
    if (error) snprintf(error->message, sizeof error->message, "%s", message);
    return status;
}

#define REFUSE_NULL(error, argument) refuse(error, ISOLDE_INVALID_ARGUMENT, "'" #argument "' is NULL")

const Game *library_game(const isolde_position *position);

// `game` is of a variant with the position's name.
void library_set_game(isolde_position *position, const Game *game);

// For a game of Isolation.
static inline int pieces_a_side(const Variant *variant) {
    return variant->ops->info->start == START_TWO_TO_PLACE ? 2 : 1;
}

// Copies all of the text, or none, and returns its length.
size_t library_fill_buffer(const char *text, char *buffer, size_t size);

// Reads a move that is legal in the game's current position.
bool library_read_move(const Game *game, Word word, Move *move, Error *error);

// Turns an outcome for the side to move in the game's current position into a result.
isolde_result library_result(const Game *game, Outcome outcome);
