// The pieces that won a game such as Quarto, found by asking the rules.
#pragma once

#include "core/variant.h"

// Marks their squares, in a diagram's order, with 'x', and all others with '.'. Of two lines it gives one.
// False unless the game was won by a line.
bool winning_line_map(const Variant *variant, const Position *position, char map[MAX_SQUARES + 1]);
