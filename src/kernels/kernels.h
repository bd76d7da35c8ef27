/* The vector loops of one instruction set, by family. Each family is written once, in its .inc file. */
#ifndef ABUT_KERNELS_KERNELS_H
#define ABUT_KERNELS_KERNELS_H

#include "core/context.h"

typedef struct abut_kernel_table {
    const struct abut_sweep_kernels *sweep;
    const struct abut_length_kernels *lengths;
    const struct abut_tree_kernels *tree;
    const struct abut_track_kernels *tracks;
} abut_kernel_table;

extern const abut_kernel_table abut_plain_kernels, abut_sse2_kernels, abut_avx2_kernels, abut_avx512_kernels,
    abut_neon_kernels;
extern const struct abut_length_kernels abut_avx512_lengths;

const abut_kernel_table *abut_kernels_of(const abut_context *context);

#endif
