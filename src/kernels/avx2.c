#include "kernels/kernels.h"

#ifdef __x86_64__
#define SIMD_AVX2
#define KERNEL_TABLE abut_avx2_kernels
#include "kernels/table.inc"
#endif
