/* The thin layer under the kernels: vector types, whose operators come from the compiler, and the few operations
   that have none. The including file picks the instruction set. */
#ifndef ABUT_KERNELS_SIMD_H
#define ABUT_KERNELS_SIMD_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(SIMD_AVX2)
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

#if VECTOR_BYTES == 16
/* One float or two, then zeros. */
KERNEL_INLINE vfloat load_first_floats(const void *from, int count) {
    typedef uint64_t halves __attribute__((vector_size(16)));
    uint64_t two;
    float one;
    if (count == 2) {
        memcpy(&two, from, sizeof two);
        return (vfloat)(halves){two, 0};
    }
    memcpy(&one, from, sizeof one);
    return (vfloat){one, 0, 0, 0};
}

/* The two rounded to floats, then zeros. */
KERNEL_INLINE vfloat narrow_doubles(double first, double second) {
#ifdef X86
    return _mm_cvtpd_ps((__m128d){first, second});
#else
    return (vfloat){(float)first, (float)second, 0, 0};
#endif
}
#endif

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
#if defined(X86)
    return (uint32_t)X86(movemask_ps)((vfloat)mask);
#elif defined(SIMD_NEON)
    return vaddvq_u32((uint32x4_t)(mask & (vint){1, 2, 4, 8}));
#else
    return (uint32_t)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
#endif
}

#endif
