/* The operations that only the tree's kernels need. */
#ifndef ABUT_KERNELS_TREE_SIMD_H
#define ABUT_KERNELS_TREE_SIMD_H

#include "kernels/simd.h"

KERNEL_INLINE vint min_ints(vint a, vint b) {
#if defined(SIMD_AVX2)
    return (vint)_mm256_min_epi32((__m256i)a, (__m256i)b);
#elif defined(SIMD_NEON)
    return vminq_s32(a, b);
#else
    return b ^ ((a ^ b) & (a < b));
#endif
}

KERNEL_INLINE vint max_ints(vint a, vint b) {
#if defined(SIMD_AVX2)
    return (vint)_mm256_max_epi32((__m256i)a, (__m256i)b);
#elif defined(SIMD_NEON)
    return vmaxq_s32(a, b);
#else
    return b ^ ((a ^ b) & (a > b));
#endif
}

KERNEL_INLINE int32_t least_lane(vint lanes) {
#if defined(SIMD_AVX2)
    __m128i half = _mm_min_epi32(_mm256_castsi256_si128((__m256i)lanes), _mm256_extracti128_si256((__m256i)lanes, 1));
    half = _mm_min_epi32(half, _mm_shuffle_epi32(half, _MM_SHUFFLE(1, 0, 3, 2)));
    return _mm_cvtsi128_si32(_mm_min_epi32(half, _mm_shuffle_epi32(half, _MM_SHUFFLE(2, 3, 0, 1))));
#elif defined(SIMD_NEON)
    return vminvq_s32(lanes);
#else
    lanes = min_ints(lanes, SHUFFLE(lanes, lanes, 2, 3, 0, 1));
    return lanes[0] < lanes[1] ? lanes[0] : lanes[1];
#endif
}

/* Moves each lane up by one, and 0 into the first. */
KERNEL_INLINE vint shift_lanes(vint lanes) {
#if defined(SIMD_AVX2)
    return (vint)_mm256_alignr_epi8((__m256i)lanes, _mm256_permute2x128_si256((__m256i)lanes, (__m256i)lanes, 8), 12);
#else
    return SHUFFLE(lanes, (vint){0}, 4, 0, 1, 2);
#endif
}

#endif
