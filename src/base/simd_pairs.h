// SIMD vectors for matrix products, where each 32-bit lane holds a pair of 16-bit numbers. They are as wide
// as the build allows, and every width gives the same results.
#pragma once

#include <stdint.h>

#include "base/compiler.h"

#if defined(__SSE2__)
#include <immintrin.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

#if defined(__AVX512BW__)
enum { SHORTS_LANES = 32 };
#elif defined(__AVX2__)
enum { SHORTS_LANES = 16 };
#else
enum { SHORTS_LANES = 8 };
#endif

// The lanes are unsigned so that sums may wrap. The functions here read them as signed.
typedef uint16_t Shorts __attribute__((vector_size(2 * SHORTS_LANES), may_alias));
typedef uint32_t Ints __attribute__((vector_size(sizeof(Shorts))));

// Multiplies lane by lane, and adds each pair of products to a lane of `sums`.
ALWAYS_INLINE Ints add_pair_products(Ints sums, Shorts a, Shorts b) {
#if defined(__AVX512BW__) && defined(__AVX512VNNI__)
    return (Ints)_mm512_dpwssd_epi32((__m512i)sums, (__m512i)a, (__m512i)b);
#elif defined(__AVX512BW__)
    return sums + (Ints)_mm512_madd_epi16((__m512i)a, (__m512i)b);
#elif defined(__AVX2__)
    return sums + (Ints)_mm256_madd_epi16((__m256i)a, (__m256i)b);
#elif defined(__SSE2__)
    return sums + (Ints)_mm_madd_epi16((__m128i)a, (__m128i)b);
#elif defined(__wasm_simd128__)
    return sums + (Ints)wasm_i32x4_dot_i16x8((v128_t)a, (v128_t)b);
#else
    typedef int32_t Signed __attribute__((vector_size(sizeof(Ints))));
    return sums + (Ints)(((Signed)((Ints)a << 16) >> 16) * ((Signed)((Ints)b << 16) >> 16)) +
           (Ints)(((Signed)a >> 16) * ((Signed)b >> 16));
#endif
}

// The low halves of `even` and `odd`, in turn.
ALWAYS_INLINE Shorts interleave(Ints even, Ints odd) {
    return (Shorts)(__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? even << 16 | (odd & 0xFFFF)
                                                           : odd << 16 | (even & 0xFFFF));
}

// To the range from 0 to `top`.
ALWAYS_INLINE Shorts shorts_clip(Shorts values, int16_t top) {
    typedef int16_t Signed __attribute__((vector_size(sizeof(Shorts))));
    Signed positive = (Signed)values & ((Signed)values > 0), is_over = positive > top;
    return (Shorts)((positive & ~is_over) | (top & is_over));
}

ALWAYS_INLINE int32_t ints_sum(Ints lanes) {
#if defined(__AVX512BW__)
    lanes += (Ints)_mm512_shuffle_i64x2((__m512i)lanes, (__m512i)lanes, 0x4E);
    lanes += (Ints)_mm512_shuffle_i64x2((__m512i)lanes, (__m512i)lanes, 0xB1);
    return (int32_t)(lanes[0] + lanes[1] + lanes[2] + lanes[3]);
#else
    uint32_t sum = 0;
    for (int lane = 0; lane < SHORTS_LANES / 2; lane++) sum += lanes[lane];
    return (int32_t)sum;
#endif
}
