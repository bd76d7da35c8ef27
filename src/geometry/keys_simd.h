/* The loader's vector operations. */
#ifndef ABUT_GEOMETRY_KEYS_SIMD_H
#define ABUT_GEOMETRY_KEYS_SIMD_H

#include "kernels/baseline.h"

typedef double vdouble __attribute__((vector_size(16)));

/* One 32-bit number or two, then zeros. */
KERNEL_INLINE vfloat load_first_floats(const void *from, int count) {
    typedef uint64_t halves __attribute__((vector_size(16)));
    uint64_t two;
    uint32_t one;
    if (count == 2) {
        memcpy(&two, from, sizeof two);
        return (vfloat)(halves){two, 0};
    }
    memcpy(&one, from, sizeof one);
    return (vfloat)(vuint){one, 0, 0, 0};
}

KERNEL_INLINE vdouble widen_floats(vfloat floats) {
#ifdef X86
    return _mm_cvtps_pd(floats);
#else
    return (vdouble){floats[0], floats[1]};
#endif
}

KERNEL_INLINE vdouble widen_ints(vint ints) {
#ifdef X86
    return _mm_cvtepi32_pd((__m128i)ints);
#else
    return (vdouble){ints[0], ints[1]};
#endif
}

/* The two rounded to floats, then zeros. */
KERNEL_INLINE vfloat narrow_doubles(vdouble doubles) {
#ifdef X86
    return _mm_cvtpd_ps(doubles);
#else
    return (vfloat){(float)doubles[0], (float)doubles[1], 0, 0};
#endif
}

/* As with floats, b if either is NaN. */
KERNEL_INLINE vdouble min_doubles(vdouble a, vdouble b) {
#ifdef X86
    return _mm_min_pd(a, b);
#else
    return (vdouble)select_floats((vint)(a < b), (vfloat)a, (vfloat)b);
#endif
}

KERNEL_INLINE vdouble max_doubles(vdouble a, vdouble b) {
#ifdef X86
    return _mm_max_pd(a, b);
#else
    return (vdouble)select_floats((vint)(a > b), (vfloat)a, (vfloat)b);
#endif
}

#endif
