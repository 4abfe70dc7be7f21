// Sets of squares, one bit for each. BITBOARD_BITS is 64 or 128, and is fixed for each compilation.
#pragma once

#include <stdint.h>

// A set has a low word and a high one, which is 0 in 64 bits. The compiler drops the code for that.
#if BITBOARD_BITS == 64
typedef uint64_t Bitboard;
#else
typedef __uint128_t Bitboard;
#endif

static inline Bitboard bb_from_words(uint64_t low, uint64_t high) {
    return (Bitboard)((__uint128_t)high << 64 | low);
}

static inline uint64_t bb_high_word(Bitboard set) {
    return (uint64_t)((__uint128_t)set >> 64);
}

static inline int popcount(Bitboard set) {
    return __builtin_popcountll((uint64_t)set) + __builtin_popcountll(bb_high_word(set));
}

// The lowest square and the highest. There must be one.
static inline int lsb(Bitboard set) {
    if (BITBOARD_BITS == 64 || (uint64_t)set) return __builtin_ctzll((uint64_t)set);
    return 64 + __builtin_ctzll(bb_high_word(set));
}

static inline int msb(Bitboard set) {
    uint64_t high = bb_high_word(set);
    return (high ? 127 : 63) - __builtin_clzll(high ? high : (uint64_t)set);
}

// By 0 to 63. The mask tells the compiler that no shift spans a whole word.
static inline Bitboard shift_up(Bitboard set, int shift) {
    return set << (shift & 63);
}

static inline Bitboard shift_down(Bitboard set, int shift) {
    return set >> (shift & 63);
}

static inline Bitboard square_bb(int square) {
    return (Bitboard)1 << (square & (BITBOARD_BITS - 1));
}

static inline int bb_has(Bitboard set, int square) {
    return (int)(set >> square & 1);
}

// Removes the lowest square and returns it.
static inline int pop_lsb(Bitboard *set) {
    int square = lsb(*set);
    *set &= *set - 1;
    return square;
}
