/* Compiles every family for the instruction set that the including file picked, as the table KERNEL_TABLE. */
#include "kernels/kernels.h"
#include "kernels/lengths.inc"
#include "kernels/sweep.inc"
#include "kernels/tracks.inc"
#include "kernels/tree.inc"

static const abut_length_kernels length_kernels = {lengths_of_floats, lengths_of_shorts};

const abut_kernel_table KERNEL_TABLE = {&sweep_kernels, &length_kernels, &tree_kernels, &track_kernels};
