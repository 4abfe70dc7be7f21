#include "core/book_file.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/assets.h"
#include "base/fnv.h"
#include "base/word.h"

enum { NUMBER_SIZE = BOOK_NUMBER_SIZE, MAGIC_SIZE = 8, NAME_SIZE = 32 };
enum { MAX_HEADER_SIZE = MAGIC_SIZE + NAME_SIZE + (1 + BOOK_SECTIONS) * NUMBER_SIZE };
static_assert((int)VARIANT_NAME_SIZE <= (int)NAME_SIZE, "the header has room for any name");

// As far as book_outcome looks from the root's moves, and a ply more.
enum { SECTIONS_AHEAD = 4 };

// Returns where the next number goes.
static unsigned char *write_number(unsigned char *bytes, uint64_t number) {
    for (int i = NUMBER_SIZE - 1; i >= 0; i--, number >>= 8) bytes[i] = (unsigned char)number;
    return bytes + NUMBER_SIZE;
}

static int compare_entries(const void *first, const void *second) {
    const BookEntry *a = first, *b = second;
    return a->section != b->section ? a->section - b->section : (a->key > b->key) - (a->key < b->key);
}

unsigned char *book_encode(const Variant *variant, BookEntry *entries, size_t count, size_t *size) {
    unsigned char *bytes = calloc(MAX_HEADER_SIZE + (count + 1) * NUMBER_SIZE, 1);
    if (!bytes) return NULL;
    if (count > 0) qsort(entries, count, sizeof *entries, compare_entries);
    int sections = count > 0 ? entries[count - 1].section + 1 : 0;
    memcpy(bytes, BOOK_FORMAT "3", MAGIC_SIZE); // NOLINT(bugprone-not-null-terminated-result): not a string.
    book_name(variant, (char *)bytes + MAGIC_SIZE);
    unsigned char *counts = write_number(bytes + MAGIC_SIZE + NAME_SIZE, (uint64_t)sections);
    unsigned char *end = counts + (size_t)sections * NUMBER_SIZE;
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && compare_entries(&entries[i], &entries[i - 1]) == 0) continue;
        unsigned char *section_count = counts + (size_t)entries[i].section * NUMBER_SIZE;
        write_number(section_count, book_read_number(section_count) + 1);
        end = write_number(end, entries[i].key);
    }
    *size = (size_t)(write_number(end, fnv1a(FNV_BASIS, bytes, (size_t)(end - bytes))) - bytes);
    return bytes;
}

// The version's digit, or 0 for a file of another kind.
static int version_of(const unsigned char *bytes, size_t size) {
    return size >= MAGIC_SIZE && memcmp(bytes, BOOK_FORMAT, MAGIC_SIZE - 1) == 0 ? bytes[MAGIC_SIZE - 1] : 0;
}

void book_stated_name(const unsigned char *bytes, size_t size, char name[VARIANT_NAME_SIZE]) {
    bool has_name = version_of(bytes, size) > '1' && size >= MAGIC_SIZE + NAME_SIZE;
    snprintf(name, VARIANT_NAME_SIZE, "%.*s", VARIANT_NAME_SIZE - 1,
             has_name ? (const char *)bytes + MAGIC_SIZE : "");
}

static bool has_wrong_length(Error *error) {
    return fail(error, "the book is damaged or cut short: its length is wrong");
}

// Fills the book from the header alone, so its keys may lie past `size`.
static bool read_header(Book *book, const unsigned char *bytes, size_t size, Error *error) {
    int version = version_of(bytes, size);
    if (!version) return fail(error, "this is not a book");
    if (version < '1' || version > '3')
        return fail(error, "the book is of version %s, and this program reads versions 1 to 3",
                    word_quote((Word){(const char *)bytes + MAGIC_SIZE - 1, 1}).text);
    size_t offset = version == '1' ? MAGIC_SIZE : MAGIC_SIZE + NAME_SIZE;
    if (size < offset + NUMBER_SIZE) return has_wrong_length(error);
    uint64_t sections = 1;
    if (version == '3') sections = book_read_number(bytes + offset), offset += NUMBER_SIZE;
    if (sections > BOOK_SECTIONS || size < offset + sections * NUMBER_SIZE) return has_wrong_length(error);
    book->starts[0] = 0;
    for (size_t section = 0; section < BOOK_SECTIONS; section++) {
        uint64_t count = section < sections ? book_read_number(bytes + offset + section * NUMBER_SIZE) : 0;
        if (count > MAX_BOOK_BYTES / NUMBER_SIZE - book->starts[section]) return has_wrong_length(error);
        book->starts[section + 1] = book->starts[section] + (uint32_t)count;
    }
    book->keys = bytes + offset + sections * NUMBER_SIZE;
    return true;
}

// Where a section starts in the file.
static size_t offset_of(const Book *book, const unsigned char *bytes, int section) {
    return (size_t)(book->keys - bytes) + (size_t)book->starts[section] * NUMBER_SIZE;
}

bool book_decode(Book *book, const Variant *variant, const unsigned char *bytes, size_t size, Error *error) {
    book->variant = variant;
    if (!read_header(book, bytes, size, error)) return false;
    size_t end = offset_of(book, bytes, BOOK_SECTIONS);
    if (version_of(bytes, size) == '1') return size == end || has_wrong_length(error);
    if (size != end + NUMBER_SIZE) return has_wrong_length(error);
    if (fnv1a(FNV_BASIS, bytes, end) != book_read_number(bytes + end))
        return fail(error, "the book is damaged: its checksum does not match");
    char stated[VARIANT_NAME_SIZE], wanted[VARIANT_NAME_SIZE];
    book_stated_name(bytes, size, stated);
    book_name(variant, wanted);
    return strcmp(stated, wanted) == 0 ||
           fail(error, "the book is for %s, not for %s", word_quote(word_of(stated)).text, wanted);
}

Book book_built_in(const Variant *variant, const Position *root) {
    char name[VARIANT_NAME_SIZE], file[VARIANT_NAME_SIZE + sizeof ".book"];
    book_name(variant, name);
    snprintf(file, sizeof file, "%s.book", name);
    Book book = {.variant = variant};
    const Asset *asset = asset_find_start(engine_assets, file, MAX_HEADER_SIZE);
    if (!asset || !read_header(&book, asset->bytes, asset->size, &(Error){0})) return (Book){0};
    int end = min_int(book_section(variant, root) + SECTIONS_AHEAD + 1, BOOK_SECTIONS);
    size_t header_size = offset_of(&book, asset->bytes, 0);
    asset = asset_find_start(engine_assets, file, offset_of(&book, asset->bytes, end));
    book.keys = asset->bytes + header_size;
    size_t present = (asset->size - header_size) / NUMBER_SIZE;
    for (int section = 0; section <= BOOK_SECTIONS; section++)
        if (book.starts[section] > present) book.starts[section] = (uint32_t)present;
    return book;
}
