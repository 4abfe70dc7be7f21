// Who reaches each square first, found by asking the rules, so that it needs no knowledge of any game.
#pragma once

#include "core/variant.h"

// Marks each square, in a diagram's order, with 'w' or 'b' for the side that needs fewer moves to get there
// while the other stands still, '=' where both need as many, and '.' where neither can. False unless each
// side has one piece, which moves.
bool territory_map(const Variant *variant, const Position *position, char map[MAX_SQUARES + 1]);
