// The bitboard layout of Isolation, the steps between squares, and symmetry: reflections and rotations.
//
// A square is rank * stride + file. With 64 bits the stride is 8, so that every shift is a constant, and a
// smaller board is the corner at a1. With 128 bits the stride is the board's width.
//
//        7x7 in 64 bits                        11x9 in 128 bits
//
//     .  .  .  .  .  .  .  .              9 | 88 89 90 91 92 93 94 95 96 97 98
//  7 48 49 50 51 52 53 54  .              : |  :                             :
//  :  :                 :  .              3 | 22 23 24 25 26 27 28 29 30 31 32
//  2  8  9 10 11 12 13 14  .              2 | 11 12 13 14 15 16 17 18 19 20 21
//  1  0  1  2  3  4  5  6  .              1 |  0  1  2  3  4  5  6  7  8  9 10
//     a  b  c  d  e  f  g                      a  b  c  d  e  f  g  h  i  j  k
//
// A shift by the stride moves up a rank. A shift by 1 moves a file to the right, once `can_go_right` has
// masked off the squares that would wrap.
#pragma once

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "base/bitboard.h"
#include "core/diagram.h"
#include "games/isolation/traits.h"

// Where a piece stands before its first move. Tables by square have a row for it.
enum { UNPLACED = BITBOARD_BITS, PLACES = BITBOARD_BITS + 1, MAX_SYMMETRIES = 8, HALF_TURN = 3 };

typedef struct {
    Bitboard all, dark;
    Bitboard can_go_left[2], can_go_right[2]; // By one file, and by two.
    Bitboard neighbours[PLACES];              // One step or jump away; every square for UNPLACED.
    uint8_t steps[PLACES][8]; // The same as a list, filled up with UNPLACED; but none for that.
    int width, height;
    int symmetry_count;                    // The identity comes first.
    uint8_t image[MAX_SYMMETRIES][PLACES]; // Where each symmetry takes each square.
    uint8_t displacement[PLACES]
                        [PLACES]; // How far apart two squares lie, from 0 to 63, alike in every symmetry.
} Board;

ALWAYS_INLINE int board_stride(const Board *board) {
    return BITBOARD_BITS == 64 ? 8 : board->width;
}
ALWAYS_INLINE int board_square(const Board *board, int file, int rank) {
    return rank * board_stride(board) + file;
}
ALWAYS_INLINE int board_file(const Board *board, int square) {
    return square % board_stride(board);
}
ALWAYS_INLINE int board_rank(const Board *board, int square) {
    return square / board_stride(board);
}

static inline bool board_has(const Board *board, int file, int rank) {
    return file >= 0 && file < board->width && rank >= 0 && rank < board->height;
}

// Empty for a piece that is not placed.
ALWAYS_INLINE Bitboard piece_square(int place) {
    return place == UNPLACED ? 0 : square_bb(place);
}

ALWAYS_INLINE Bitboard board_sideways(const Board *board, Bitboard set, int files) {
    assert(files == 1 || files == 2);
    return (set & board->can_go_left[files - 1]) >> files | (set & board->can_go_right[files - 1]) << files;
}

ALWAYS_INLINE Bitboard board_vertically(const Board *board, Bitboard set, int ranks) {
    return shift_up(set, ranks * board_stride(board)) | shift_down(set, ranks * board_stride(board));
}

// The neighbours of all squares of `set` at once. The caller masks away what lies off the board.
ALWAYS_INLINE Bitboard board_neighbours(const Board *board, Bitboard set) {
    Bitboard beside = board_sideways(board, set, 1);
    if (!PIECE_JUMPS) {
        Bitboard row = (HAS_STEP(STEP_DIAGONAL) ? beside : 0) | (HAS_STEP(STEP_ORTHOGONAL) ? set : 0);
        return (HAS_STEP(STEP_ORTHOGONAL) ? beside : 0) | board_vertically(board, row, 1);
    }
#if BITBOARD_BITS == 64
    return board_vertically(board, beside, 2) | board_vertically(board, board_sideways(board, set, 2), 1);
#else
    // Word by word, which spares the compiler pairs of registers that it handles poorly.
    uint64_t low = (uint64_t)set, high = bb_high_word(set), spread_low = 0, spread_high = 0;
#pragma GCC unroll 2
    for (int files = 1; files <= 2; files++) {
        Bitboard left = board->can_go_left[files - 1], right = board->can_go_right[files - 1];
        uint64_t left_high = high & bb_high_word(left), right_low = low & (uint64_t)right;
        uint64_t row_low = (low & (uint64_t)left) >> files | left_high << (64 - files) | right_low << files;
        uint64_t row_high =
            left_high >> files | (high & bb_high_word(right)) << files | right_low >> (64 - files);
        int shift = (3 - files) * board->width;
        spread_low |= row_low << shift | row_low >> shift | row_high << (64 - shift);
        spread_high |= row_high << shift | row_high >> shift | row_low >> (64 - shift);
    }
    return bb_from_words(spread_low, spread_high);
#endif
}

// Bit 0 of `symmetry` mirrors the files, bit 1 the ranks, and bit 2 swaps the two.
static inline int transform_square(const Board *board, int symmetry, int file, int rank) {
    if (symmetry & 1) file = board->width - 1 - file;
    if (symmetry & 2) rank = board->height - 1 - rank;
    int across = symmetry & 4 ? rank : file, up = symmetry & 4 ? file : rank;
    return board_square(board, across, up);
}

static inline Bitboard board_transform(const Board *board, int symmetry, Bitboard set) {
    Bitboard image = 0;
    while (set) image |= square_bb(board->image[symmetry][pop_lsb(&set)]);
    return image;
}

// Fits a distance into three bits. Past seven it keeps only its parity, which is what matters to a knight.
static inline int capped_distance(int a, int b) {
    return abs(a - b) < 8 ? abs(a - b) : 6 + abs(a - b) % 2;
}

static inline void board_init_displacements(Board *board, int from) {
    for (Bitboard rest = board->all; rest;) {
        int to = pop_lsb(&rest);
        int files = capped_distance(board_file(board, from), board_file(board, to));
        int ranks = capped_distance(board_rank(board, from), board_rank(board, to));
        board->displacement[from][to] = (uint8_t)(8 * min_int(files, ranks) + max_int(files, ranks));
    }
}

static inline void board_init(Board *board, int width, int height) {
    assert(BITBOARD_BITS == 64 ? width <= 8 && height <= 8 : width * height <= BITBOARD_BITS);
    board->width = width;
    board->height = height;
    board->symmetry_count = !CLAIMS(SHORTCUT_SYMMETRY) ? 1 : width == height ? 8 : 4;
    for (int rank = 0; rank < height; rank++) {
        for (int file = 0; file < width; file++) {
            int square = board_square(board, file, rank);
            board->all |= square_bb(square);
            if ((file + rank) % 2 == 0) board->dark |= square_bb(square);
            for (int files = 1; files <= 2; files++) {
                if (file >= files) board->can_go_left[files - 1] |= square_bb(square);
                if (file + files < width) board->can_go_right[files - 1] |= square_bb(square);
            }
            for (int symmetry = 0; symmetry < board->symmetry_count; symmetry++)
                board->image[symmetry][square] = (uint8_t)transform_square(board, symmetry, file, rank);
        }
    }
    memset(board->steps, UNPLACED, sizeof board->steps);
    for (Bitboard rest = board->all; rest;) {
        int square = pop_lsb(&rest);
        Bitboard steps = board->neighbours[square] = board_neighbours(board, square_bb(square)) & board->all;
        for (int i = 0; steps; i++) board->steps[square][i] = (uint8_t)pop_lsb(&steps);
        board_init_displacements(board, square);
    }
    board->neighbours[UNPLACED] = board->all;
    for (int symmetry = 0; symmetry < board->symmetry_count; symmetry++)
        board->image[symmetry][UNPLACED] = UNPLACED;
}
