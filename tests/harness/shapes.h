// Random Isolation positions, of the kinds on which a solver's short cuts can go wrong.
#pragma once

#include "base/random.h"
#include "core/variant.h"

typedef enum {
    SHAPE_TOGETHER,     // One region of an odd shape.
    SHAPE_CORNERED,     // The same, around a1.
    SHAPE_UNPLACED,     // One piece or both are yet to be placed.
    SHAPE_MIRRORED,     // A half turn swaps the pieces and keeps the board, or nearly does.
    SHAPE_APART,        // A region for each piece.
    SHAPE_NEARLY_APART, // The same, with a square or two that may join them.
    SHAPE_COUNT,
} Shape;

// A position with about `squares` open squares. Its game may be over.
void shape_fen(const Variant *variant, Shape shape, int squares, Random *random, char fen[FEN_SIZE]);
