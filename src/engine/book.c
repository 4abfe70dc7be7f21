#include "engine/book.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/assets.h"
#include "base/random.h"

enum { NUMBER_SIZE = 8, MAGIC_SIZE = 8, HEADER_SIZE = MAGIC_SIZE + NUMBER_SIZE };

void book_name(const Variant *variant, char name[VARIANT_NAME_SIZE]) {
    snprintf(name, VARIANT_NAME_SIZE, "%s%dx%d", variant->family, variant->width, variant->height);
}

// Bit 0 of `symmetry` mirrors the files, bit 1 the ranks, and bit 2 swaps the two.
static uint64_t key_of_image(const Diagram *diagram, int symmetry) {
    enum { BLOCKED = 1, OWN, OPPONENT, KINDS };
    uint64_t key = 0;
    for (int square = 0; square < diagram->width * diagram->height; square++) {
        char cell = diagram->cells[square];
        if (cell == CELL_EMPTY) continue;
        int file = square % diagram->width, rank = square / diagram->width;
        if (symmetry & 1) file = diagram->width - 1 - file;
        if (symmetry & 2) rank = diagram->height - 1 - rank;
        int image = symmetry & 4 ? file * diagram->width + rank : rank * diagram->width + file;
        bool is_own = (islower((unsigned char)cell) != 0) == diagram->side;
        int feature = KINDS * image + (cell == CELL_BLOCKED ? BLOCKED : is_own ? OWN : OPPONENT);
        key ^= random_next(&(Random){(uint64_t)feature << 32});
    }
    return key;
}

uint64_t book_key(const Variant *variant, const Position *position) {
    Diagram diagram = position_diagram(variant, position);
    int symmetries = strcmp(variant->family, "udacity") == 0 ? 1 : diagram.width == diagram.height ? 8 : 4;
    uint64_t least = UINT64_MAX;
    for (int symmetry = 0; symmetry < symmetries; symmetry++) {
        uint64_t key = key_of_image(&diagram, symmetry);
        if (key < least) least = key;
    }
    return mix64(least);
}

static void write_number(unsigned char *bytes, uint64_t number) {
    for (int i = NUMBER_SIZE - 1; i >= 0; i--, number >>= 8) bytes[i] = (unsigned char)number;
}

static int compare_written(const void *a, const void *b) {
    return memcmp(a, b, NUMBER_SIZE);
}

unsigned char *book_encode(const uint64_t *keys, size_t count, size_t *size) {
    *size = HEADER_SIZE + count * NUMBER_SIZE;
    unsigned char *bytes = malloc(*size);
    if (!bytes) return NULL;
    memcpy(bytes, BOOK_MAGIC, MAGIC_SIZE); // NOLINT(bugprone-not-null-terminated-result): not a string.
    write_number(bytes + MAGIC_SIZE, count);
    for (size_t i = 0; i < count; i++) write_number(bytes + HEADER_SIZE + i * NUMBER_SIZE, keys[i]);
    qsort(bytes + HEADER_SIZE, count, NUMBER_SIZE, compare_written);
    return bytes;
}

bool book_decode(Book *book, const unsigned char *bytes, size_t size, Error *error) {
    if (size < HEADER_SIZE || memcmp(bytes, BOOK_MAGIC, MAGIC_SIZE - 1) != 0)
        return fail(error, "this is not a book");
    if (memcmp(bytes, BOOK_MAGIC, MAGIC_SIZE) != 0) return fail(error, "the book is of another version");
    size_t count = (size - HEADER_SIZE) / NUMBER_SIZE;
    unsigned char written[NUMBER_SIZE];
    write_number(written, count);
    if (size % NUMBER_SIZE || compare_written(written, bytes + MAGIC_SIZE) != 0)
        return fail(error, "the book's length is wrong");
    *book = (Book){bytes + HEADER_SIZE, count};
    return true;
}

Book book_built_in(const Variant *variant) {
    char name[VARIANT_NAME_SIZE], file[VARIANT_NAME_SIZE + sizeof ".book"];
    book_name(variant, name);
    snprintf(file, sizeof file, "%s.book", name);
    const Asset *asset = asset_find(engine_assets, file);
    Book book = {0};
    Error error;
    return asset && book_decode(&book, asset->bytes, asset->size, &error) ? book : (Book){0};
}

Move book_move(Book book, const Variant *variant, const Position *position) {
    if (book.count == 0) return MOVE_NONE;
    MoveList moves;
    position_moves(variant, position, &moves);
    for (int i = 0; i < moves.count; i++) {
        Position next = position_after(variant, position, moves.moves[i]);
        unsigned char key[NUMBER_SIZE];
        write_number(key, book_key(variant, &next));
        if (bsearch(key, book.keys, book.count, NUMBER_SIZE, compare_written)) return moves.moves[i];
    }
    return MOVE_NONE;
}
