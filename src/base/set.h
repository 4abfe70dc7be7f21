// Sets of squares in one machine word or two. Define SET_BITS as 64 or 128 before including this.
#pragma once

#include <stdint.h>

#include "base/compiler.h"

#ifndef SET_BITS
#define SET_BITS 64
#endif

// AMD's processors before Zen 3 have these instructions, but in microcode that is slower than plain code.
#if defined(__BMI2__) && defined(__x86_64__) && !defined(__znver1__) && !defined(__znver2__) &&              \
    !defined(__bdver4__)
#define HAS_FAST_PEXT 1
#else
#define HAS_FAST_PEXT 0
#endif

// set_first and set_last need a set that is not empty. Shifts are by 1 to 63.
#if SET_BITS == 64

typedef uint64_t Set;

ALWAYS_INLINE int set_count(Set set) {
    return __builtin_popcountll(set);
}
ALWAYS_INLINE int set_first(Set set) {
    return __builtin_ctzll(set);
}
ALWAYS_INLINE int set_last(Set set) {
    return 63 - __builtin_clzll(set);
}
ALWAYS_INLINE Set set_up(Set set, int shift) {
    return set << shift;
}
ALWAYS_INLINE Set set_down(Set set, int shift) {
    return set >> shift;
}
ALWAYS_INLINE Set set_of_words(uint64_t low, UNUSED uint64_t high) {
    return low;
}
ALWAYS_INLINE uint64_t set_high_word(UNUSED Set set) {
    return 0;
}

#else

__extension__ typedef unsigned __int128 Set;

ALWAYS_INLINE Set set_of_words(uint64_t low, uint64_t high) {
    return (Set)high << 64 | low;
}
ALWAYS_INLINE uint64_t set_high_word(Set set) {
    return (uint64_t)(set >> 64);
}

ALWAYS_INLINE int set_count(Set set) {
    return __builtin_popcountll((uint64_t)set) + __builtin_popcountll(set_high_word(set));
}

ALWAYS_INLINE int set_first(Set set) {
    uint64_t low = (uint64_t)set;
    return __builtin_ctzll(low ? low : set_high_word(set)) + (low ? 0 : 64);
}

ALWAYS_INLINE int set_last(Set set) {
    uint64_t high = set_high_word(set);
    return (high ? 127 : 63) - __builtin_clzll(high ? high : (uint64_t)set);
}

// The mask tells the compiler that no shift spans a whole word.
ALWAYS_INLINE Set set_up(Set set, int shift) {
    return set << (shift & 63);
}
ALWAYS_INLINE Set set_down(Set set, int shift) {
    return set >> (shift & 63);
}

#endif

ALWAYS_INLINE Set set_of(int square) {
    return (Set)1 << (square & (SET_BITS - 1));
}
ALWAYS_INLINE int set_has(Set set, int square) {
    return (int)(set >> square) & 1;
}
ALWAYS_INLINE Set set_without_first(Set set) {
    return set & (set - 1);
}

// Removes the lowest square and returns it.
ALWAYS_INLINE int set_pop(Set *set) {
    int square = set_first(*set);
    *set = set_without_first(*set);
    return square;
}
