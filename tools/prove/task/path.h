// Moves and positions as ledgers and proofs order and spell them.
#pragma once

#include "base/text.h"
#include "core/variant.h"

// Legal moves from a task's root, and where they lead. Each closes a square, which bounds their number.
typedef struct {
    int length;
    Move moves[MAX_SQUARES];
    Position end;
} Path;

// `move` must be legal at the path's end.
void path_push(Path *path, const Variant *variant, Move move);

// Reads moves with commas or spaces between them. "-" is no move.
bool path_parse(Path *path, const Variant *variant, const Position *root, Word text, Error *error);

// Adds the destinations with commas between them, or "-".
void path_format(const Path *path, const Variant *variant, const Position *root, Text *text);

// The legal moves, with one of each symmetric group. As all moves of Isolation, they come in the order of
// their destinations: a1, b1, ... a2, ... `keys` gets the book_key after each, and may be NULL.
void moves_distinct(const Variant *variant, const Position *position, MoveList *moves, uint64_t *keys);

// A FEN's board and side, as a proof has them.
void short_fen(const Variant *variant, const Position *position, char fen[FEN_SIZE]);
