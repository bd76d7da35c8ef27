/* Compiles every family for the instruction set that the including file picked, as the table KERNEL_TABLE. */
#include "kernels/kernels.h"
#include "kernels/simd.h"
#include "kernels/sweep.inc"

#include "kernels/tree.inc"

#include "kernels/lengths.inc"

#include "kernels/tracks.inc"

const abut_kernel_table KERNEL_TABLE = {
    .sweep = &sweep_kernels,

    .lengths = &length_kernels,

    .tree = &tree_kernels,

    .tracks = &track_kernels,
};
