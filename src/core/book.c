#include "core/book.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/random.h"

void book_name(const Variant *variant, char name[VARIANT_NAME_SIZE]) {
    snprintf(name, VARIANT_NAME_SIZE, "%s%dx%d", variant->family, variant->width, variant->height);
}

// Bit 0 of `symmetry` mirrors the files, bit 1 the ranks, and bit 2 swaps the two.
static int image_of(const Diagram *diagram, int file, int rank, int symmetry) {
    if (symmetry & 1) file = diagram->width - 1 - file;
    if (symmetry & 2) rank = diagram->height - 1 - rank;
    return symmetry & 4 ? file * diagram->width + rank : rank * diagram->width + file;
}

typedef enum { BLOCKED = 1, OWN, OPPONENT, KINDS } CellKind;

static CellKind kind_of(const Diagram *diagram, int square) {
    char cell = diagram->cells[square];
    if (cell == CELL_BLOCKED) return BLOCKED;
    return (islower((unsigned char)cell) != 0) == diagram->side ? OWN : OPPONENT;
}

// The least of the Zobrist keys of the diagram's images.
static uint64_t key_of(const Variant *variant, const Diagram *diagram) {
    int symmetries = !variant->ops->is_symmetric ? 1 : diagram->width == diagram->height ? 8 : 4;
    uint64_t keys[8] = {0}, least = UINT64_MAX;
    for (int square = 0; square < diagram->width * diagram->height; square++) {
        if (diagram->cells[square] == CELL_EMPTY) continue;
        int kind = (int)kind_of(diagram, square);
        for (int symmetry = 0; symmetry < symmetries; symmetry++) {
            int image = image_of(diagram, square % diagram->width, square / diagram->width, symmetry);
            keys[symmetry] ^= random_next(&(Random){(uint64_t)(KINDS * image + kind) << 32});
        }
    }
    for (int symmetry = 0; symmetry < symmetries; symmetry++)
        if (keys[symmetry] < least) least = keys[symmetry];
    return mix64(least);
}

uint64_t book_key(const Variant *variant, const Position *position) {
    Diagram diagram = position_diagram(variant, position);
    return key_of(variant, &diagram);
}

// In the games that have books, every open square may still be played.
int book_section(const Variant *variant, const Position *position) {
    return variant->width * variant->height - position_plies_left(variant, position) + 1;
}

uint64_t book_read_number(const unsigned char *bytes) {
    uint64_t number = 0;
    for (int i = 0; i < BOOK_NUMBER_SIZE; i++) number = number << 8 | bytes[i];
    return number;
}

static int compare_key(const void *key, const void *written) {
    uint64_t wanted = *(const uint64_t *)key, found = book_read_number(written);
    return (wanted > found) - (wanted < found);
}

static size_t section_size(const Book *book, int section) {
    return book->starts[section + 1] - book->starts[section];
}

static bool section_has(const Book *book, int section, uint64_t key) {
    return bsearch(&key, book->keys + (size_t)book->starts[section] * BOOK_NUMBER_SIZE,
                   section_size(book, section), BOOK_NUMBER_SIZE, compare_key);
}

static bool may_have(const Book *book, int section) {
    return section_size(book, section) > 0 || section_size(book, BOOK_UNSORTED) > 0;
}

static bool has_diagram(const Book *book, int section, const Diagram *diagram) {
    uint64_t key = key_of(book->variant, diagram);
    return section_has(book, section, key) || section_has(book, BOOK_UNSORTED, key);
}

bool book_has_loss(const Book *book, const Position *position) {
    int section = book_section(book->variant, position);
    if (!may_have(book, section)) return false;
    Diagram diagram = position_diagram(book->variant, position);
    return has_diagram(book, section, &diagram);
}

Move book_move(const Book *book, const Position *position) {
    MoveList moves;
    position_moves(book->variant, position, &moves);
    for (int i = 0; i < moves.count; i++) {
        Position next = position_after(book->variant, position, moves.moves[i]);
        if (book_has_loss(book, &next)) return moves.moves[i];
    }
    return MOVE_NONE;
}

// The diagram before the opponent came to `to` from `from`, or from off the board where that is NO_CELL. A
// slide found the squares between them empty, even if it then blocked some. Returns how many it empties.
static int unmove(Diagram *diagram, int from, int to) {
    int emptied = 1;
    diagram->side = !diagram->side;
    if (from != NO_CELL) {
        diagram->cells[from] = diagram->cells[to];
        int files = to % diagram->width - from % diagram->width,
            ranks = to / diagram->width - from / diagram->width, steps = max_int(abs(files), abs(ranks));
        bool is_straight = files == 0 || ranks == 0 || abs(files) == abs(ranks);
        for (int step = 1; is_straight && step < steps; step++) {
            char *cell = &diagram->cells[from + (to - from) / steps * step];
            if (*cell == CELL_BLOCKED) *cell = CELL_EMPTY, emptied++;
        }
    }
    diagram->cells[to] = CELL_EMPTY;
    return emptied;
}

// Whether a listed position leads here by one move. `unmove` only guesses, so the rules have the last word.
static bool follows_loss(const Book *book, const Position *position) {
    const Variant *variant = book->variant;
    const Diagram diagram = position_diagram(variant, position);
    int squares = diagram.width * diagram.height, to = 0, section = book_section(variant, position);
    while (to < squares && (diagram.cells[to] == CELL_EMPTY || kind_of(&diagram, to) != OPPONENT)) to++;
    for (int from = NO_CELL; to < squares && from < squares; from++) {
        if (from != NO_CELL && diagram.cells[from] != CELL_BLOCKED) continue;
        Diagram before = diagram;
        int earlier = section - unmove(&before, from, to);
        Position parent;
        if (may_have(book, earlier) && has_diagram(book, earlier, &before) &&
            variant->ops->from_diagram(variant->rules, &before, &parent, &(Error){0}) &&
            position_leads_to(variant, &parent, position))
            return true;
    }
    return false;
}

static bool is_won(const Book *book, const Position *position) {
    return book_move(book, position) != MOVE_NONE || follows_loss(book, position);
}

Outcome book_outcome(const Book *book, const Position *position) {
    if (book_has_loss(book, position)) return OUTCOME_LOSS;
    if (is_won(book, position)) return OUTCOME_WIN;
    MoveList moves;
    position_moves(book->variant, position, &moves);
    for (int i = 0; i < moves.count; i++) {
        Position next = position_after(book->variant, position, moves.moves[i]);
        if (!is_won(book, &next)) return OUTCOME_UNKNOWN;
    }
    return moves.count > 0 ? OUTCOME_LOSS : OUTCOME_UNKNOWN;
}
