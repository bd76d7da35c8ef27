/* The lengths of many vectors at once, exactly or by one of the forms of distance.h. */
#ifndef ABUT_LENGTHS_H
#define ABUT_LENGTHS_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum abut_length_form {
    ABUT_LENGTH_EXACT, /* but for rounding; the squares never overflow or underflow */
    ABUT_LENGTH_CLASSIC,
    ABUT_LENGTH_LINEAR,
    ABUT_LENGTH_TAYLOR,
    ABUT_LENGTH_QUADRATIC,
    ABUT_LENGTH_LOWER,
    ABUT_LENGTH_MINIMAX,
    ABUT_LENGTH_TWO_LINES
} abut_length_form;

/* `vectors` holds dx,dy `count` times. `lengths` has room for `count`, and does not overlap it. A NaN gives a NaN.
   These run on the calling thread and allocate nothing. They refuse only an unknown form or a missing array. */
ABUT_API abut_status abut_lengths(abut_context *context, abut_length_form form, const float *vectors, size_t count,
                                  float *lengths);
ABUT_API abut_status abut_lengths_f64(abut_context *context, abut_length_form form, const double *vectors, size_t count,
                                      double *lengths);

/* The exact length is rounded to the nearest whole number. A form keeps its bounds, give or take 1, and one that is
   never too small, or never too large, stays so. */
ABUT_API abut_status abut_lengths_i16(abut_context *context, abut_length_form form, const int16_t *vectors,
                                      size_t count, uint16_t *lengths);

#ifdef __cplusplus
}
#endif
#endif
