#include "kernels/kernels.h"

#ifdef __x86_64__
#define SIMD_AVX2
#define KERNEL_TABLE abut_avx2_kernels
#include "kernels/table.inc"

const abut_kernel_table abut_avx512_kernels = {&sweep_kernels, &abut_avx512_lengths, &tree_kernels, &track_kernels};
#endif
