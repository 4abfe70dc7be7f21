// Opening books for Isolation, which isolde-prove makes from its proofs.
//
// A book is a set of positions that are proven lost for the side to move. With N keys, a lookup meets a false
// hit with odds of N in 2^64. core/book_file.h has the file.
#pragma once

#include <stddef.h>

#include "core/variant.h"

// A position belongs to the section that is its number of blocked and occupied squares, plus 1. So a search
// can skip the plies that a book does not reach, and a reader can stop after the plies that it needs. Keys
// that came with no such number are in the first section, where every lookup tries them.
enum { BOOK_UNSORTED = 0, BOOK_EMPTY_BOARD = 1, BOOK_SECTIONS = MAX_SQUARES + 2, BOOK_NUMBER_SIZE = 8 };

// Starts as {0}, which is empty.
typedef struct {
    const Variant *variant;
    const unsigned char *keys;          // Big-endian, and rising within each section.
    uint32_t starts[BOOK_SECTIONS + 1]; // The index of each section's first key, and then the count of all.
} Book;

static inline size_t book_count(const Book *book) {
    return book->starts[BOOK_SECTIONS];
}

// The piece type and the board, such as "knight8x8" for joust: variants with the same name share their
// proofs.
void book_name(const Variant *variant, char name[VARIANT_NAME_SIZE]);

// The same for every mirror image of a position, and whichever player is to move. It depends on nothing but
// the diagram, so that books outlive changes to the search.
uint64_t book_key(const Variant *variant, const Position *position);

int book_section(const Variant *variant, const Position *position);
uint64_t book_read_number(const unsigned char *bytes);

// Whether the book lists the position.
bool book_has_loss(const Book *book, const Position *position);

// A move to a listed position, which wins; or MOVE_NONE.
Move book_move(const Book *book, const Position *position);

// What the book holds or implies for the side to move. A position is won where it is one move before or after
// a listed one, and lost where it is listed or all its moves lead to such wins.
Outcome book_outcome(const Book *book, const Position *position);
