// Several sets of squares at once, one in each lane of a vector: the positions after each of a node's moves.
// Without AVX2 a batch is a single set. Every width gives the same results.
#pragma once

#include "games/isolation/board.h"

// words_count counts the bits of both arguments, and words_min is for numbers below 2^32.
#if defined(__AVX512VPOPCNTDQ__) && defined(__AVX512F__)
#include <immintrin.h>

enum { BATCH = 8 };
typedef uint64_t Words __attribute__((vector_size(8 * BATCH)));

ALWAYS_INLINE Words words_from(const uint64_t *lanes) {
    return (Words){lanes[0], lanes[1], lanes[2], lanes[3], lanes[4], lanes[5], lanes[6], lanes[7]};
}

ALWAYS_INLINE Words words_count(Words a, Words b) {
    return (Words)_mm512_popcnt_epi64((__m512i)a) + (Words)_mm512_popcnt_epi64((__m512i)b);
}
ALWAYS_INLINE Words words_min(Words a, Words b) {
    return (Words)_mm512_min_epu64((__m512i)a, (__m512i)b);
}

#elif defined(__AVX2__)
#include <immintrin.h>

enum { BATCH = 4 };
typedef uint64_t Words __attribute__((vector_size(8 * BATCH)));

ALWAYS_INLINE Words words_from(const uint64_t *lanes) {
    return (Words){lanes[0], lanes[1], lanes[2], lanes[3]};
}

// Looks each half byte up in a table of counts.
ALWAYS_INLINE __m256i count_each_byte(Words words) {
    const __m256i table =
        _mm256_set_epi64x(0x0403030203020201, 0x0302020102010100, 0x0403030203020201, 0x0302020102010100);
    return _mm256_add_epi8(_mm256_shuffle_epi8(table, (__m256i)(words & 0x0F0F0F0F0F0F0F0F)),
                           _mm256_shuffle_epi8(table, (__m256i)(words >> 4 & 0x0F0F0F0F0F0F0F0F)));
}

ALWAYS_INLINE Words words_count(Words a, Words b) {
    return (Words)_mm256_sad_epu8(SET_BITS > 64 ? _mm256_add_epi8(count_each_byte(a), count_each_byte(b))
                                                : count_each_byte(a),
                                  _mm256_setzero_si256());
}

ALWAYS_INLINE Words words_min(Words a, Words b) {
    return (Words)_mm256_min_epu32((__m256i)a, (__m256i)b);
}

#else

enum { BATCH = 1 };
typedef uint64_t Words;

ALWAYS_INLINE Words words_from(const uint64_t *lanes) {
    return lanes[0];
}

ALWAYS_INLINE Words words_count(Words a, Words b) {
    return (Words)__builtin_popcountll(a) + (Words)__builtin_popcountll(b);
}
ALWAYS_INLINE Words words_min(Words a, Words b) {
    return a < b ? a : b;
}

#endif

ALWAYS_INLINE Words words_of(uint64_t value) {
    return (Words){0} + value;
}

// On a small board nothing reads `high`, and the compiler drops it.
typedef struct {
    Words low, high;
} Sets;

ALWAYS_INLINE Words sets_high(Sets sets) {
    return SET_BITS > 64 ? sets.high : words_of(0);
}
ALWAYS_INLINE Sets sets_of(Set set) {
    return (Sets){words_of((uint64_t)set), words_of(set_high_word(set))};
}

ALWAYS_INLINE Sets sets_from(const Set lanes[BATCH]) {
    uint64_t low[BATCH], high[BATCH];
#pragma GCC unroll 8
    for (int lane = 0; lane < BATCH; lane++)
        low[lane] = (uint64_t)lanes[lane], high[lane] = set_high_word(lanes[lane]);
    return (Sets){words_from(low), words_from(high)};
}

ALWAYS_INLINE Sets sets_and(Sets a, Sets b) {
    return (Sets){a.low & b.low, a.high & b.high};
}
ALWAYS_INLINE Sets sets_or(Sets a, Sets b) {
    return (Sets){a.low | b.low, a.high | b.high};
}
ALWAYS_INLINE Sets sets_without(Sets a, Sets b) {
    return (Sets){a.low & ~b.low, a.high & ~b.high};
}
ALWAYS_INLINE Words sets_count(Sets sets) {
    return words_count(sets.low, sets_high(sets));
}

ALWAYS_INLINE Sets sets_up(Sets sets, int shift) {
    Words by = words_of((uint64_t)shift);
    return (Sets){sets.low << by, sets.high << by | sets.low >> (64 - by)};
}

ALWAYS_INLINE Sets sets_down(Sets sets, int shift) {
    Words by = words_of((uint64_t)shift);
    return (Sets){sets.low >> by | sets_high(sets) << (64 - by), sets.high >> by};
}

ALWAYS_INLINE Sets sets_sideways(const Board *board, Sets sets, int files) {
    return sets_or(sets_down(sets_and(sets, sets_of(board->can_go_left[files - 1])), files),
                   sets_up(sets_and(sets, sets_of(board->can_go_right[files - 1])), files));
}

ALWAYS_INLINE Sets sets_vertically(const Board *board, Sets sets, int ranks) {
    return sets_or(sets_up(sets, ranks * board_stride(board)), sets_down(sets, ranks * board_stride(board)));
}

// The neighbours of `sets` that lie in `open`.
ALWAYS_INLINE Sets sets_spread(const Board *board, Sets sets, Sets open) {
    Sets beside = sets_sideways(board, sets, 1);
    if (MOVER != KNIGHT)
        return sets_and(sets_or(beside, sets_vertically(board, sets_or(beside, sets), 1)), open);
    return sets_and(
        sets_or(sets_vertically(board, beside, 2), sets_vertically(board, sets_sideways(board, sets, 2), 1)),
        open);
}
