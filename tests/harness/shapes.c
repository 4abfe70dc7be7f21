#include "harness/shapes.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { TRIES_PER_SQUARE = 60 };

typedef struct {
    int width, height;
    bool jumps;
    char regions[MAX_SQUARES]; // 1 or 2, or 0 where blocked.
    Random *random;
} Sketch;

static bool are_neighbours(const Sketch *sketch, int a, int b) {
    int files = abs(a % sketch->width - b % sketch->width),
        ranks = abs(a / sketch->width - b / sketch->width);
    return sketch->jumps ? files * ranks == 2 : a != b && files <= 1 && ranks <= 1;
}

static int count_neighbours(const Sketch *sketch, int square, char region) {
    int count = 0;
    for (int other = 0; other < sketch->width * sketch->height; other++)
        count += sketch->regions[other] == region && are_neighbours(sketch, square, other);
    return count;
}

static int any_square(Sketch *sketch) {
    return random_below(sketch->random, sketch->width * sketch->height);
}

// A square of the region, which must have one, or else a blocked square if any is left.
static int square_in(Sketch *sketch, char region) {
    if (!memchr(sketch->regions, region, (size_t)sketch->width * (size_t)sketch->height)) return -1;
    for (;;) {
        int square = any_square(sketch);
        if (sketch->regions[square] == region) return square;
    }
}

// Adds squares that touch the region, and the other one only where `joins` says so. Squares with two
// neighbours are preferred, since a tree of squares makes for a short game.
static void grow(Sketch *sketch, char region, int count, bool joins) {
    for (int tries = count * TRIES_PER_SQUARE; count > 0 && tries > 0; tries--) {
        int square = any_square(sketch);
        if (sketch->regions[square]) continue;
        int contacts = count_neighbours(sketch, square, region);
        if (!contacts || (contacts == 1 && random_below(sketch->random, 3))) continue;
        if ((count_neighbours(sketch, square, (char)(3 - region)) > 0) != joins) continue;
        sketch->regions[square] = region;
        count--;
    }
}

static void sketch_apart(Sketch *sketch, int squares, int bridges, int pieces[2]) {
    sketch->regions[any_square(sketch)] = 1;
    sketch->regions[square_in(sketch, 0)] = 2;
    // Regions of nearly one size make the race close.
    for (int i = 0; i < squares; i++) grow(sketch, (char)(1 + i % 2), 1, false);
    for (int side = 0; side < 2; side++) pieces[side] = square_in(sketch, (char)(1 + side));
    grow(sketch, 1, bridges, true);
}

static void sketch_mirrored(Sketch *sketch, int squares, int pieces[2]) {
    int last = sketch->width * sketch->height - 1,
        middle = sketch->height / 2 * sketch->width + sketch->width / 2;
    sketch->regions[middle] = 1;
    grow(sketch, 1, squares / 2 + 1, false);
    sketch->regions[middle] = (char)random_below(sketch->random, 2);
    for (int square = 0; square <= last; square++)
        if (sketch->regions[square]) sketch->regions[last - square] = 1;
    if (random_below(sketch->random, 4)) pieces[0] = square_in(sketch, 1);
    if (pieces[0] >= 0 && 2 * pieces[0] != last) pieces[1] = last - pieces[0];
    if (!random_below(sketch->random, 3)) grow(sketch, 1, 1, false);
}

static void sketch_together(Sketch *sketch, Shape shape, int squares, int pieces[2]) {
    sketch->regions[shape == SHAPE_CORNERED ? 0 : any_square(sketch)] = 1;
    grow(sketch, 1, shape == SHAPE_UNPLACED ? squares - 3 : squares + 1, false);
    int placed = shape == SHAPE_UNPLACED ? random_below(sketch->random, 2) : 2;
    for (int side = 0; side < placed; side++) {
        pieces[side] = square_in(sketch, 1);
        if (pieces[side] >= 0) sketch->regions[pieces[side]] = 2;
    }
}

void shape_fen(const Variant *variant, Shape shape, int squares, Random *random, char fen[FEN_SIZE]) {
    Sketch sketch = {variant->width, variant->height, variant->letter == 'N', .random = random};
    int pieces[2] = {-1, -1};
    if (shape == SHAPE_APART)
        sketch_apart(&sketch, squares, 0, pieces);
    else if (shape == SHAPE_NEARLY_APART)
        sketch_apart(&sketch, squares - 1, 1 + random_below(random, 2), pieces);
    else if (shape == SHAPE_MIRRORED)
        sketch_mirrored(&sketch, squares, pieces);
    else
        sketch_together(&sketch, shape, squares, pieces);
    Diagram diagram = diagram_empty(variant->width, variant->height);
    for (int square = 0; square < variant->width * variant->height; square++)
        if (!sketch.regions[square]) diagram.cells[square] = CELL_BLOCKED;
    if (pieces[0] >= 0) diagram.cells[pieces[0]] = variant->letter;
    if (pieces[1] >= 0) diagram.cells[pieces[1]] = (char)tolower(variant->letter);
    diagram.side = random_below(random, 2);
    diagram_format(&diagram, fen);
}
