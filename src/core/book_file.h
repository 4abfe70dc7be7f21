// A book as a file. Numbers take 8 bytes, most significant first.
//
//   BOOK_FORMAT and the version, '3'
//   book_name, padded with zeros to 32 bytes      (not in version 1)
//   the number of sections                        (not in versions 1 and 2, which have only BOOK_UNSORTED)
//   the number of keys in each
//   the keys of each section, in rising order
//   the 64-bit FNV-1a hash of all the above       (not in version 1)
#pragma once

#include "core/book.h"

#define BOOK_FORMAT "ISOBOOK"

enum { MAX_BOOK_BYTES = 1 << 30 };

typedef struct {
    uint64_t key;
    int section;
} BookEntry;

// The file for `entries`, which may repeat, and which this sorts. The caller frees it. NULL where memory is
// short.
unsigned char *book_encode(const Variant *variant, BookEntry *entries, size_t count, size_t *size);

// The book_name that a file states, or an empty one where it states none. This does not validate the file.
void book_stated_name(const unsigned char *bytes, size_t size, char name[VARIANT_NAME_SIZE]);

// Fails where the file is damaged, or is for another variant. The book points into `bytes`.
bool book_decode(Book *book, const Variant *variant, const unsigned char *bytes, size_t size, Error *error);

// Empty where the engine has none for the variant. It takes constant time, since it leaves the checksum to
// tests/core/book.c. Where assets are downloaded, it may lack the sections that lie far below `root`, and
// lasts only until the next call.
Book book_built_in(const Variant *variant, const Position *root);
