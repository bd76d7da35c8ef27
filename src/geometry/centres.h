/* The filter for float32 points and spheres, four pairs at a time and without leaving float32. */
#ifndef ABUT_GEOMETRY_CENTRES_H
#define ABUT_GEOMETRY_CENTRES_H

#include "geometry/gap.h"

#include <float.h>

/* As for the filter in doubles, 128 u, but with u = 2^-24. Rounding `within` is one of the reach's three roundings. */
#define ABUT_CENTRES_ERROR 0x1p-17F

typedef float abut_quad __attribute__((vector_size(16)));

/* Bit i is for pair i. A pair in neither needs the exact test. */
typedef struct abut_verdicts {
    uint64_t hits, misses;
} abut_verdicts;

SPECIALISED abut_quad abut_read_quad(const char *const rows[4], int column) {
    return (abut_quad){
        (float)abut_read_double(ABUT_F32, rows[0], column), (float)abut_read_double(ABUT_F32, rows[1], column),
        (float)abut_read_double(ABUT_F32, rows[2], column), (float)abut_read_double(ABUT_F32, rows[3], column)};
}

/* Two columns of two rows. Each two move as one double. */
SPECIALISED abut_quad abut_read_square(const char *const rows[2], int column) {
    size_t offset = column * sizeof(float);
    return (abut_quad)(abut_twin){abut_read_double(ABUT_F64, rows[0] + offset, 0),
                                  abut_read_double(ABUT_F64, rows[1] + offset, 0)};
}

SPECIALISED uint64_t abut_quad_below(abut_quad a, abut_quad b) {
#ifdef __SSE2__
    return (unsigned)_mm_movemask_ps(_mm_cmplt_ps(a, b));
#else
    return (a[0] < b[0]) | (a[1] < b[1]) << 1 | (a[2] < b[2]) << 2 | (a[3] < b[3]) << 3;
#endif
}

SPECIALISED abut_verdicts abut_filter_centres(const char *const a[4], const char *const b[4], int dimensions,
                                              bool have_radii, float within) {
    abut_quad square_gap = -(abut_quad){0}, reach = within - (abut_quad){0};
    for (int axis = 0; axis + 1 < dimensions; axis += 2) {
        abut_quad first = abut_read_square(a, axis) - abut_read_square(b, axis);
        abut_quad second = abut_read_square(a + 2, axis) - abut_read_square(b + 2, axis);
        abut_quad even = {first[0], first[2], second[0], second[2]}, odd = {first[1], first[3], second[1], second[3]};
        square_gap += even * even + odd * odd;
    }
    if (dimensions % 2) {
        abut_quad gap = abut_read_quad(a, dimensions - 1) - abut_read_quad(b, dimensions - 1);
        square_gap += gap * gap;
    }
    if (have_radii)
        reach += abut_read_quad(a, dimensions) + abut_read_quad(b, dimensions);
    abut_quad excess = square_gap - reach * reach, doubt = 4 * (reach * reach) * (ABUT_CENTRES_ERROR / 4) + FLT_MIN;
    return (abut_verdicts){abut_quad_below(excess, -doubt), abut_quad_below(doubt, excess)};
}

#endif
