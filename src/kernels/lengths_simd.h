/* The vector operations that only the lengths need. */
#ifndef ABUT_KERNELS_LENGTHS_SIMD_H
#define ABUT_KERNELS_LENGTHS_SIMD_H

#include "kernels/simd.h"

#include <math.h>

typedef uint16_t vushort __attribute__((vector_size(VECTOR_BYTES)));
typedef int16_t vshort __attribute__((vector_size(VECTOR_BYTES)));

/* Wide vectors shuffle within each 16 bytes. So the three functions that draw on two vectors leave those interleaved,
   and this puts them back: once for each result, not once for each operand. */
KERNEL_INLINE vint restore_order(vint vector) {
#if defined(SIMD_AVX512)
    return (vint)_mm512_permutexvar_epi64((__m512i){0, 2, 4, 6, 1, 3, 5, 7}, (__m512i)vector);
#elif defined(SIMD_AVX2)
    return (vint)_mm256_permute4x64_epi64((__m256i)vector, 0xD8);
#else
    return vector;
#endif
}

KERNEL_INLINE void unzip_floats(vfloat first, vfloat second, vfloat *even, vfloat *odd) {
#ifdef X86
    *even = X86(shuffle_ps)(first, second, 0x88);
    *odd = X86(shuffle_ps)(first, second, 0xDD);
#else
    *even = (vfloat){first[0], first[2], second[0], second[2]};
    *odd = (vfloat){first[1], first[3], second[1], second[3]};
#endif
}

/* The lower 16 bits of each lane. */
KERNEL_INLINE vushort lower_shorts(vint first, vint second) {
#if VECTOR_BYTES >= 32
    return (vushort)X86(packus_epi32)((x86_integers)(first & 0xFFFF), (x86_integers)(second & 0xFFFF));
#elif defined(SIMD_SSE2)
    return (vushort)_mm_packs_epi32((__m128i)((vint)((vuint)first << 16) >> 16),
                                    (__m128i)((vint)((vuint)second << 16) >> 16));
#elif defined(SIMD_NEON)
    return vuzp1q_u16((uint16x8_t)first, (uint16x8_t)second);
#else
    vushort shorts = {0};
    for (int lane = 0; lane < LANES; lane++) {
        shorts[lane] = (uint16_t)first[lane];
        shorts[LANES + lane] = (uint16_t)second[lane];
    }
    return shorts;
#endif
}

KERNEL_INLINE vushort upper_shorts(vint first, vint second) {
#ifdef X86
    return (vushort)X86(packs_epi32)((x86_integers)(first >> 16), (x86_integers)(second >> 16));
#else
    return lower_shorts(first >> 16, second >> 16);
#endif
}

/* Takes the lanes as signed. */
KERNEL_INLINE vushort abs_shorts(vushort vector) {
#if VECTOR_BYTES >= 32
    return (vushort)X86(abs_epi16)((x86_integers)vector);
#else
    vushort sign = (vushort)((vshort)vector >> 15);
    return (vector ^ sign) - sign;
#endif
}

KERNEL_INLINE vushort min_shorts(vushort a, vushort b) {
#if VECTOR_BYTES >= 32
    return (vushort)X86(min_epu16)((x86_integers)a, (x86_integers)b);
#elif defined(SIMD_SSE2)
    return a - (vushort)_mm_subs_epu16((__m128i)a, (__m128i)b);
#else
    return a - ((a - b) & (vushort)(a > b));
#endif
}

KERNEL_INLINE vushort max_shorts(vushort a, vushort b) {
    return a + b - min_shorts(a, b);
}

#endif
