/* The vector operations that only the pair engine needs. */
#ifndef ABUT_KERNELS_SWEEP_SIMD_H
#define ABUT_KERNELS_SWEEP_SIMD_H

#include "kernels/simd.h"

KERNEL_INLINE vint swap_neighbours(vint lanes) {
#if VECTOR_BYTES == 32
    return SHUFFLE(lanes, lanes, 1, 0, 3, 2, 5, 4, 7, 6);
#else
    return SHUFFLE(lanes, lanes, 1, 0, 3, 2);
#endif
}

/* `even` and `odd` by turns. */
KERNEL_INLINE vint alternate(int32_t even, int32_t odd) {
#if VECTOR_BYTES == 32
    return (vint){even, odd, even, odd, even, odd, even, odd};
#else
    return (vint){even, odd, even, odd};
#endif
}

/* Loads two neighbouring floats from each of LANES places, `stride` floats apart. */
KERNEL_INLINE void load_neighbours(const float *from, size_t stride, vfloat *firsts, vfloat *seconds) {
    typedef double couples __attribute__((vector_size(VECTOR_BYTES)));
    double at[LANES];
#pragma GCC unroll 8
    for (int lane = 0; lane < LANES; lane++)
        memcpy(&at[lane], from + lane * stride, sizeof *at);
#if VECTOR_BYTES == 32
    vfloat a = (vfloat)(couples){at[0], at[1], at[4], at[5]}, b = (vfloat)(couples){at[2], at[3], at[6], at[7]};
    *firsts = SHUFFLE(a, b, 0, 2, 8, 10, 4, 6, 12, 14);
    *seconds = SHUFFLE(a, b, 1, 3, 9, 11, 5, 7, 13, 15);
#else
    vfloat a = (vfloat)(couples){at[0], at[1]}, b = (vfloat)(couples){at[2], at[3]};
    *firsts = SHUFFLE(a, b, 0, 2, 4, 6);
    *seconds = SHUFFLE(a, b, 1, 3, 5, 7);
#endif
}

/* Four vectors of numbers that are not negative, each capped at 255. */
KERNEL_INLINE vbyte narrow_to_bytes(const vint from[4]) {
#if defined(X86)
    x86_integers bytes = X86(packus_epi16)(X86(packs_epi32)((x86_integers)from[0], (x86_integers)from[1]),
                                           X86(packs_epi32)((x86_integers)from[2], (x86_integers)from[3]));
#if VECTOR_BYTES == 32
    return (vbyte)SHUFFLE((vint)bytes, (vint)bytes, 0, 4, 1, 5, 2, 6, 3, 7);
#else
    return (vbyte)bytes;
#endif
#elif defined(SIMD_NEON)
    uint16x8_t low = vcombine_u16(vqmovun_s32((int32x4_t)from[0]), vqmovun_s32((int32x4_t)from[1]));
    uint16x8_t high = vcombine_u16(vqmovun_s32((int32x4_t)from[2]), vqmovun_s32((int32x4_t)from[3]));
    return (vbyte)vcombine_u8(vqmovn_u16(low), vqmovn_u16(high));
#else
    vbyte bytes = {0};
    for (int i = 0; i < VECTOR_BYTES; i++)
        bytes[i] = (uint8_t)(from[i / LANES][i % LANES] < 255 ? from[i / LANES][i % LANES] : 255);
    return bytes;
#endif
}

KERNEL_INLINE vbyte load_bytes(const uint8_t *from) {
    return (vbyte)load_floats(from);
}

/* a - b, or 0 if that is less. */
KERNEL_INLINE vbyte excess_bytes(vbyte a, vbyte b) {
#if defined(X86)
    return (vbyte)X86(subs_epu8)((x86_integers)a, (x86_integers)b);
#elif defined(SIMD_NEON)
    return (vbyte)vqsubq_u8((uint8x16_t)a, (uint8x16_t)b);
#else
    return (a - b) & (vbyte)(a > b);
#endif
}

/* Bit i tells whether byte i is 0. */
KERNEL_INLINE uint64_t zero_byte_bits(vbyte bytes) {
    vbyte zero = (vbyte)(bytes == 0);
#if defined(X86)
    return (uint32_t)X86(movemask_epi8)((x86_integers)zero);
#else
    /* Each byte keeps a bit of its own, and the product adds eight bytes into its top one. */
    typedef uint64_t halves __attribute__((vector_size(16)));
    halves weights = (halves)(zero & (vbyte){1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128});
    return weights[0] * 0x0101010101010101U >> 56 | weights[1] * 0x0101010101010101U >> 56 << 8;
#endif
}

/* The lowest `count` bits; all of them from 64 up. */
KERNEL_INLINE uint64_t lowest_bits(uint64_t bits, uint64_t count) {
#ifdef SIMD_AVX2
    return _bzhi_u64(bits, count < 64 ? count : 64);
#else
    return bits & ((((uint64_t)1 << (count & 63)) - 1) | -(uint64_t)(count >= 64));
#endif
}

#endif
