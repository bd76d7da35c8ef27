/* The operations that only the tree's kernels need. */
#ifndef ABUT_KERNELS_TREE_SIMD_H
#define ABUT_KERNELS_TREE_SIMD_H

#include "kernels/simd.h"

#if VECTOR_BYTES == 32
#define LANE_NUMBERS ((vint){0, 1, 2, 3, 4, 5, 6, 7})
#else
#define LANE_NUMBERS ((vint){0, 1, 2, 3})
#endif

KERNEL_INLINE vint splat_int(int32_t value) {
    return value + (vint){0};
}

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

#ifdef SIMD_AVX2
/* For each set of lanes, their numbers in order, four bits each. */
#define PLACED(set, lane) (((set) >> (lane)&1U) * (lane) << 4 * __builtin_popcount((set) & ((1U << (lane)) - 1)))
#define SETS_1(set)                                                                                                    \
    (PLACED(set, 1) | PLACED(set, 2) | PLACED(set, 3) | PLACED(set, 4) | PLACED(set, 5) | PLACED(set, 6) |             \
     PLACED(set, 7))
#define SETS_4(set) SETS_1(set), SETS_1((set) + 1), SETS_1((set) + 2), SETS_1((set) + 3)
#define SETS_16(set) SETS_4(set), SETS_4((set) + 4), SETS_4((set) + 8), SETS_4((set) + 12)
#define SETS_64(set) SETS_16(set), SETS_16((set) + 16), SETS_16((set) + 32), SETS_16((set) + 48)
static const uint32_t selected_lanes[256] = {SETS_64(0), SETS_64(64), SETS_64(128), SETS_64(192)};
#endif

/* Stores the chosen lanes side by side, and returns how many. It may write a whole vector. */
KERNEL_INLINE size_t store_selected(uint32_t *to, vuint values, uint32_t lanes) {
#ifdef SIMD_AVX2
    vint sources = splat_int((int32_t)selected_lanes[lanes]) >> 4 * LANE_NUMBERS;
    _mm256_storeu_si256((__m256i *)to, _mm256_permutevar8x32_epi32((__m256i)values, (__m256i)sources));
    return (size_t)__builtin_popcount(lanes);
#else
    size_t count = 0;
#pragma GCC unroll 4
    for (int lane = 0; lane < LANES; lane++) {
        to[count] = values[lane];
        count += lanes >> lane & 1;
    }
    return count;
#endif
}

#endif
