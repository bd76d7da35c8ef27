/* Two axes of a row at a time, as doubles. Every 64-bit processor has vectors this wide, so they need no dispatch. */
#ifndef ABUT_GEOMETRY_TWIN_H
#define ABUT_GEOMETRY_TWIN_H

#include "geometry/set.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* A body that is compiled again for each caller, so that the caller's constants fold into it. */
#define SPECIALISED static inline __attribute__((always_inline))

typedef double abut_twin __attribute__((vector_size(16)));
typedef int64_t abut_twin_mask __attribute__((vector_size(16)));

/* Two columns, or one and a 0. Not for int64, which doubles do not hold. */
SPECIALISED abut_twin abut_read_twin(abut_type type, const char *row, int column, int count) {
    if (count == 2 && type == ABUT_F64) {
        abut_twin values;
        memcpy(&values, row + column * sizeof(double), sizeof values);
        return values;
    }
#ifdef __SSE2__
    if (count == 2) {
        __m128i bits = _mm_loadl_epi64((const void *)(row + column * abut_type_size(type)));
        return type == ABUT_F32 ? _mm_cvtps_pd((__m128)bits) : _mm_cvtepi32_pd(bits);
    }
#endif
    return (abut_twin){abut_read_double(type, row, column), count == 2 ? abut_read_double(type, row, column + 1) : 0};
}

SPECIALISED abut_twin abut_select_twin(abut_twin_mask mask, abut_twin if_set, abut_twin if_clear) {
    return (abut_twin)((mask & (abut_twin_mask)if_set) | (~mask & (abut_twin_mask)if_clear));
}

SPECIALISED abut_twin abut_lesser_twin(abut_twin a, abut_twin b) {
#ifdef __SSE2__
    return _mm_min_pd(a, b);
#else
    return abut_select_twin((abut_twin_mask)(a < b), a, b);
#endif
}

/* b where a is NaN. */
SPECIALISED abut_twin abut_greater_twin(abut_twin a, abut_twin b) {
#ifdef __SSE2__
    return _mm_max_pd(a, b);
#else
    return abut_select_twin((abut_twin_mask)(a > b), a, b);
#endif
}

/* Bit i says whether lane i of a is below that of b. */
SPECIALISED int abut_twin_below(abut_twin a, abut_twin b) {
#ifdef __SSE2__
    return _mm_movemask_pd(_mm_cmplt_pd(a, b));
#else
    return (a[0] < b[0]) | (a[1] < b[1]) << 1;
#endif
}

#endif
