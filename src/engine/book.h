// Opening books for Isolation, which isolde-prove makes from its proofs.
//
// A book is a set of positions that are proven lost for the side to move, so a move to one of them wins. Its
// file is BOOK_MAGIC, whose last byte is the version, then the number of keys, then the keys in rising order.
// Numbers take 8 bytes, the most significant first. With N keys, a lookup meets a false hit with odds of N in
// 2^64.
#pragma once

#include <stddef.h>

#include "core/variant.h"

#define BOOK_FORMAT "ISOBOOK"
#define BOOK_MAGIC BOOK_FORMAT "1"

typedef struct {
    const unsigned char *keys;
    size_t count;
} Book;

// The mover and the board, such as "knight8x8" for joust: variants with the same name share their proofs.
void book_name(const Variant *variant, char name[VARIANT_NAME_SIZE]);

// The same for every mirror image of a position, and whichever player is to move. It depends on nothing but
// the diagram, so that books outlive changes to the search.
uint64_t book_key(const Variant *variant, const Position *position);

// The file for `keys`, which may come in any order. The caller frees it. NULL where memory is short.
unsigned char *book_encode(const uint64_t *keys, size_t count, size_t *size);

// The book points into `bytes`.
bool book_decode(Book *book, const unsigned char *bytes, size_t size, Error *error);

// Empty where the engine has none for the variant.
Book book_built_in(const Variant *variant);

// A winning move, or MOVE_NONE.
Move book_move(Book book, const Variant *variant, const Position *position);
