/* The vector operations that only the pair engine needs. */
#ifndef ABUT_KERNELS_SWEEP_SIMD_H
#define ABUT_KERNELS_SWEEP_SIMD_H

#include "kernels/simd.h"

#include <abut/pairs.h>

enum { ALL_LANES = (1 << LANES) - 1 };

KERNEL_INLINE vuint load_words(const uint32_t *from) {
    return (vuint)load_floats(from);
}

/* As store_selected, for pairs of a lane of each vector. */
KERNEL_INLINE size_t store_selected_pairs(abut_pair *to, vuint a, vuint b, uint32_t lanes) {
#ifdef SIMD_AVX2
    a = select_lanes(a, lanes);
    b = select_lanes(b, lanes);
    vuint pairs[2] = {SHUFFLE(a, b, 0, 8, 1, 9, 2, 10, 3, 11), SHUFFLE(a, b, 4, 12, 5, 13, 6, 14, 7, 15)};
    _mm256_storeu_si256((__m256i *)to, (__m256i)pairs[0]);
    _mm256_storeu_si256((__m256i *)(to + 4), (__m256i)pairs[1]);
    return (size_t)__builtin_popcount(lanes);
#else
    size_t count = 0;
#pragma GCC unroll 4
    for (int lane = 0; lane < LANES; lane++) {
        to[count] = (abut_pair){a[lane], b[lane]};
        count += lanes >> lane & 1;
    }
    return count;
#endif
}

/* Which bit is set in each lane that has just one: the exponent of its value as a float. */
KERNEL_INLINE vuint bit_numbers(vuint bits) {
    return ((vuint) __builtin_convertvector((vint)bits, vfloat) << 1 >> 24) - 127;
}

KERNEL_INLINE vfloat swap_neighbours(vfloat lanes) {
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

KERNEL_INLINE vbyte splat_byte(const uint8_t *from) {
    vbyte bytes = (vbyte){0} + *from;
#ifdef SIMD_AVX2
    __asm__("" : "+x"(bytes)); /* or GCC adds bytes before it spreads them, by way of a slow move between registers */
#endif
    return bytes;
}

/* The low half first, whatever the byte order. */
KERNEL_INLINE void store_halves(uint32_t *to, uint64_t halves) {
    if (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)
        halves = halves << 32 | halves >> 32;
    memcpy(to, &halves, sizeof halves);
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
KERNEL_INLINE uint32_t zero_byte_bits(vbyte bytes) {
    vbyte zero = (vbyte)(bytes == 0);
#if defined(X86)
    return (uint32_t)X86(movemask_epi8)((x86_integers)zero);
#else
    /* Each byte keeps a bit of its own, and the product adds eight bytes into its top one. */
    typedef uint64_t halves __attribute__((vector_size(16)));
    halves weights = (halves)(zero & (vbyte){1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128});
    return (uint32_t)(weights[0] * 0x0101010101010101U >> 56 | weights[1] * 0x0101010101010101U >> 56 << 8);
#endif
}

/* `count` is at most 64. */
KERNEL_INLINE uint64_t lowest_bits(uint64_t bits, uint64_t count) {
#ifdef SIMD_AVX2
    return _bzhi_u64(bits, count);
#else
    return bits & ((((uint64_t)1 << (count & 63)) - 1) | -(count >> 6));
#endif
}

#endif
