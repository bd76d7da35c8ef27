/* The thin layer under the kernels: vector types, whose operators come from the compiler, and the few operations
   that have none. The including file picks the instruction set. */
#ifndef ABUT_KERNELS_SIMD_H
#define ABUT_KERNELS_SIMD_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(SIMD_AVX512)
#include <immintrin.h>
#define VECTOR_BYTES 64
#define X86(operation) _mm512_##operation
typedef __m512i x86_integers;
#elif defined(SIMD_AVX2)
#include <immintrin.h>
#define VECTOR_BYTES 32
#define X86(operation) _mm256_##operation
typedef __m256i x86_integers;
#elif defined(SIMD_SSE2)
#include <emmintrin.h>
#define VECTOR_BYTES 16
#define X86(operation) _mm_##operation
typedef __m128i x86_integers;
#elif defined(SIMD_NEON)
#include <arm_neon.h>
#define VECTOR_BYTES 16
#else
#define VECTOR_BYTES 16
#endif

enum { LANES = VECTOR_BYTES / 4 };

typedef float vfloat __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t vint __attribute__((vector_size(VECTOR_BYTES))); /* a comparison gives -1 or 0 in each lane */
typedef uint32_t vuint __attribute__((vector_size(VECTOR_BYTES)));
typedef uint8_t vbyte __attribute__((vector_size(VECTOR_BYTES)));

/* Picks 32-bit lanes by number from two vectors laid end to end. */
#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (vint){__VA_ARGS__})
#endif

#define KERNEL_INLINE static inline __attribute__((always_inline))

KERNEL_INLINE vfloat load_floats(const void *from) {
    vfloat vector;
    memcpy(&vector, from, sizeof vector);
    return vector;
}

KERNEL_INLINE vfloat splat_float(float value) {
    return value - (vfloat){0}; /* subtracting keeps -0, so it compiles to nothing */
}

KERNEL_INLINE vfloat select_floats(vint mask, vfloat if_set, vfloat if_clear) {
    return (vfloat)((mask & (vint)if_set) | (~mask & (vint)if_clear));
}

/* a < b ? a : b on every instruction set: b if either is NaN. */
KERNEL_INLINE vfloat min_floats(vfloat a, vfloat b) {
#ifdef X86
    return X86(min_ps)(a, b);
#else
    return select_floats(a < b, a, b);
#endif
}

/* a > b ? a : b on every instruction set: b if either is NaN. */
KERNEL_INLINE vfloat max_floats(vfloat a, vfloat b) {
#ifdef X86
    return X86(max_ps)(a, b);
#else
    return select_floats(a > b, a, b);
#endif
}

KERNEL_INLINE vfloat root_floats(vfloat vector) {
#if defined(X86)
    return X86(sqrt_ps)(vector);
#elif defined(SIMD_NEON)
    return vsqrtq_f32(vector);
#else
    return (vfloat){sqrtf(vector[0]), sqrtf(vector[1]), sqrtf(vector[2]), sqrtf(vector[3])};
#endif
}

/* Bit i is lane i of a comparison. */
KERNEL_INLINE uint32_t lane_bits(vint mask) {
#if defined(SIMD_AVX512)
    return _mm512_movepi32_mask((__m512i)mask);
#elif defined(X86)
    return (uint32_t)X86(movemask_ps)((vfloat)mask);
#elif defined(SIMD_NEON)
    return vaddvq_u32((uint32x4_t)(mask & (vint){1, 2, 4, 8}));
#else
    return (uint32_t)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
#endif
}

#if VECTOR_BYTES == 32
#define LANE_NUMBERS ((vint){0, 1, 2, 3, 4, 5, 6, 7})
#elif VECTOR_BYTES == 16
#define LANE_NUMBERS ((vint){0, 1, 2, 3})
#endif

KERNEL_INLINE vint splat_int(int32_t value) {
    return value + (vint){0};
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

/* The chosen lanes first. */
KERNEL_INLINE vuint select_lanes(vuint values, uint32_t lanes) {
    vint sources = splat_int((int32_t)selected_lanes[lanes]) >> 4 * LANE_NUMBERS;
    return (vuint)_mm256_permutevar8x32_epi32((__m256i)values, (__m256i)sources);
}
#endif

/* Stores the chosen lanes side by side, and returns how many. It may write a whole vector. */
KERNEL_INLINE size_t store_selected(uint32_t *to, vuint values, uint32_t lanes) {
#ifdef SIMD_AVX2
    _mm256_storeu_si256((__m256i *)to, (__m256i)select_lanes(values, lanes));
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
