// Where a piece can still go, and bounds on how long it can last there.
#pragma once

#include "games/isolation/rules.h"

// The squares of `open` that connect to `seeds`. A queen reaches just what a king does.
ALWAYS_INLINE Set region_of(const Board *board, Set seeds, Set open) {
    for (;;) {
        Set half = seeds | (board_spread(board, seeds) & open);
        seeds = half | (board_spread(board, half) & open);
        if (seeds == half) return seeds;
    }
}

// The squares with two neighbours or more in `set`.
ALWAYS_INLINE Set twice_adjacent(const Board *board, Set set) {
    int stride = board_stride(board);
    Set left = (set & board->can_go_left[0]) >> 1, right = (set & board->can_go_right[0]) << 1;
    Set once = left | right, twice = left & right;
    if (MOVER != KNIGHT) {
        Set below = set_up(once | set, stride), above = set_down(once | set, stride);
        return twice | board_vertically(board, twice | (once & set), 1) | (below & above) |
               (once & (below | above));
    }
    Set far_left = (set & board->can_go_left[1]) >> 2, far_right = (set & board->can_go_right[1]) << 2;
    Set a = set_up(once, 2 * stride), b = set_down(once, 2 * stride);
    Set c = set_up(far_left | far_right, stride), d = set_down(far_left | far_right, stride);
    return board_vertically(board, twice, 2) | board_vertically(board, far_left & far_right, 1) | (a & b) |
           (c & d) | ((a | b) & (c | d));
}

// No piece on `from` makes more moves inside `region`. A square with one neighbour can only end a path, and a
// knight's squares alternate in colour. A queen escapes the first rule, by sliding over that neighbour.
ALWAYS_INLINE int most_moves(const Board *board, int from, Set region) {
    if (MOVER == QUEEN) return set_count(region);
    Set passable = region & twice_adjacent(board, region | set_of(from));
    int last = passable != region;
    if (MOVER != KNIGHT) return set_count(passable) + last;
    int same = set_count(passable & (set_has(board->dark, from) ? board->dark : ~board->dark));
    int other = set_count(passable) - same;
    return (other > same ? 2 * same + 1 : 2 * other) + last;
}

// The length of a path that always steps to the lowest square, up to `enough`.
ALWAYS_INLINE int hasty_walk(const Board *board, int from, Set open, int enough) {
    int length = 0;
    for (; length < enough && !is_stuck(board->neighbours[from] & open); length++) {
        from = set_first(board->neighbours[from] & open);
        open ^= set_of(from);
    }
    return length;
}

// The length of a path that always steps to the square with the fewest exits but one at least (Warnsdorff).
static inline int careful_walk(const Board *board, int from, Set open) {
    int length = 0;
    for (Set steps; !is_stuck(steps = board->neighbours[from] & open); length++) {
        int best = INT32_MAX;
        do {
            int to = set_pop(&steps), exits = set_count(board->neighbours[to] & open);
            best = min_int(best, ((exits - 1) & 15) * 256 + to);
        } while (steps);
        from = best % 256;
        open ^= set_of(from);
    }
    return length;
}
