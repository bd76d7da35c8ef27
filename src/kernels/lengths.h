/* Lengths in bulk. */
#ifndef ABUT_KERNELS_LENGTHS_H
#define ABUT_KERNELS_LENGTHS_H

#include <abut/lengths.h>

typedef struct abut_length_kernels {
    void (*floats)(abut_length_form form, const float *vectors, size_t count, float *lengths);
    void (*shorts)(abut_length_form form, const int16_t *vectors, size_t count, uint16_t *lengths);
} abut_length_kernels;

#endif
