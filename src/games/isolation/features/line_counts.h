// FEATURES_COUNTS for queens, skids and kings: mobility, Voronoi territory and 3x3 patterns. Only users'
// older networks read these, one position at a time, so nothing here is tuned for speed.
#pragma once

#include "games/isolation/rules.h"

enum {
    COUNT_ROWS = 64, // For each count; a larger one takes the last row.
    COUNTS = 26,
    EXTRA_COUNT_ROWS = 2 * (ORIENTED_PATTERNS - COUNT_ROWS), // What the last two take beyond COUNT_ROWS.
    SQUARE_BYTES = BITBOARD_BITS / 8,
    VALUE_HIDDEN = 64,
};

static inline int capped_count(Bitboard squares) {
    return min_int(popcount(squares), COUNT_ROWS - 1);
}

// Writes each side's Voronoi territory after each of the steps that are bits of `written`, and returns where
// the next count goes. Ties go to `first`. With `with_frontier`, the length of the last border follows.
static inline int *write_territory(int *count, const Board *board, Bitboard open, Bitboard first,
                                   Bitboard second, unsigned written, bool with_frontier) {
    for (second &= ~first; written; written >>= 1) {
        first |= board_neighbours(board, first) & open & ~second;
        second |= board_neighbours(board, second) & open & ~first;
        if (written & 1) *count++ = capped_count(first), *count++ = capped_count(second);
    }
    if (with_frontier) *count++ = capped_count(board_neighbours(board, first) & second);
    return count;
}

// The value network's bitboard is that of the closed squares.
static inline void count_position(const Rules *rules, const State *state, int counts[COUNTS],
                                  uint8_t bytes[SQUARE_BYTES]) {
    const Board *board = &rules->board;
    const Bitboard open = state->open;
    Bitboard own = piece_targets(rules, state->own, open),
             opponent = piece_targets(rules, state->opponent, open);
    Bitboard own_steps = board->neighbours[state->own] & open,
             opponent_steps = board->neighbours[state->opponent] & open;
    size_t own_block = block_around(board, state->own, own_steps),
           opponent_block = block_around(board, state->opponent, opponent_steps);
    int *count = counts;
    *count++ = board->displacement[state->own][state->opponent];
    *count++ = min_int(popcount(open) >> (BITBOARD_BITS > 64), COUNT_ROWS - 1);
    *count++ = capped_count(own);
    *count++ = capped_count(opponent);
    *count++ = capped_count(own & opponent);
    *count++ = rules->patterns.shape[own_block];
    *count++ = rules->patterns.shape[opponent_block];
    *count++ = capped_count(own | (board_neighbours(board, own) & open));
    *count++ = capped_count(opponent | (board_neighbours(board, opponent) & open));
    *count++ = capped_count((own_steps | board_neighbours(board, own_steps)) & opponent);
    count = write_territory(count, board, open, own, opponent, 0x7, true);
    count = write_territory(count, board, open, opponent, own, 0x4, true);
    count = write_territory(count, board, open, own_steps, opponent_steps, 0xA, false);
    *count++ = (int)oriented_pattern(&rules->patterns, own_block, state->own, state->opponent);
    *count = (int)oriented_pattern(&rules->patterns, opponent_block, state->opponent, state->own) +
             ORIENTED_PATTERNS - COUNT_ROWS;
    for (int byte = 0; byte < SQUARE_BYTES; byte++) bytes[byte] = (uint8_t)((board->all & ~open) >> 8 * byte);
}
