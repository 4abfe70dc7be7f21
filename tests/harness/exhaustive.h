// The value of a position by the rules alone: every move is tried, and nothing is known of the game.
#pragma once

#include "core/variant.h"

typedef struct {
    const Variant *variant;
    struct Remembered *memory;
} Exhaustive;

Exhaustive exhaustive_open(const Variant *variant);
void exhaustive_close(Exhaustive *exhaustive);

// Both are for the side to move.
Outcome exhaustive_value(Exhaustive *exhaustive, const Position *position);
Outcome exhaustive_move_value(Exhaustive *exhaustive, const Position *position, Move move);
