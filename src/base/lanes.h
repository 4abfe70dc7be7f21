// 16-bit lanes for the networks, as wide as the build allows. Every width gives the same sums.
#pragma once

#include <stdint.h>

#include "base/compiler.h"

// lanes_square_dot clamps each lane of `values` to 0..`top`, squares it, multiplies it by its weight and adds
// it into `sums`. `top` times a weight must fit in 16 bits. Pointers are aligned to a cache line.
#if defined(__AVX512BW__)
#include <immintrin.h>

enum { LANE_COUNT = 32 };
typedef __m512i Lanes;
typedef __m512i Sums;

ALWAYS_INLINE Lanes lanes_load(const int16_t *values) {
    return _mm512_load_si512(values);
}
ALWAYS_INLINE Lanes lanes_add(Lanes a, Lanes b) {
    return _mm512_add_epi16(a, b);
}
ALWAYS_INLINE Sums sums_zero(void) {
    return _mm512_setzero_si512();
}
ALWAYS_INLINE int sums_total(Sums sums) {
    return _mm512_reduce_add_epi32(sums);
}

ALWAYS_INLINE Sums lanes_square_dot(Sums sums, Lanes values, Lanes weights, int16_t top) {
    Lanes clamped =
        _mm512_min_epi16(_mm512_max_epi16(values, _mm512_setzero_si512()), _mm512_set1_epi16(top));
    return _mm512_add_epi32(sums, _mm512_madd_epi16(_mm512_mullo_epi16(clamped, weights), clamped));
}

#elif defined(__AVX2__)
#include <immintrin.h>

enum { LANE_COUNT = 16 };
typedef __m256i Lanes;
typedef __m256i Sums;

ALWAYS_INLINE Lanes lanes_load(const int16_t *values) {
    return _mm256_load_si256((const Lanes *)values);
}
ALWAYS_INLINE Lanes lanes_add(Lanes a, Lanes b) {
    return _mm256_add_epi16(a, b);
}
ALWAYS_INLINE Sums sums_zero(void) {
    return _mm256_setzero_si256();
}

ALWAYS_INLINE int sums_total(Sums sums) {
    __m128i half = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
    half = _mm_add_epi32(half, _mm_unpackhi_epi64(half, half));
    return _mm_cvtsi128_si32(half) + _mm_extract_epi32(half, 1);
}

ALWAYS_INLINE Sums lanes_square_dot(Sums sums, Lanes values, Lanes weights, int16_t top) {
    Lanes clamped =
        _mm256_min_epi16(_mm256_max_epi16(values, _mm256_setzero_si256()), _mm256_set1_epi16(top));
    return _mm256_add_epi32(sums, _mm256_madd_epi16(_mm256_mullo_epi16(clamped, weights), clamped));
}

#else

enum { LANE_COUNT = 8 };
typedef uint16_t Lanes __attribute__((vector_size(16), may_alias)); // Unsigned, so that sums may wrap.
typedef int32_t Sums;

ALWAYS_INLINE Lanes lanes_load(const int16_t *values) {
    return *(const Lanes *)values;
}
ALWAYS_INLINE Lanes lanes_add(Lanes a, Lanes b) {
    return a + b;
}
ALWAYS_INLINE Sums sums_zero(void) {
    return 0;
}
ALWAYS_INLINE int sums_total(Sums sums) {
    return sums;
}

ALWAYS_INLINE Sums lanes_square_dot(Sums sums, Lanes values, Lanes weights, int16_t top) {
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        int16_t clamped = (int16_t)clamp_int((int16_t)values[lane], 0, top);
        sums += (int16_t)(clamped * (int16_t)weights[lane]) * clamped;
    }
    return sums;
}

#endif
