#include "kernels/kernels.h"

#ifdef __x86_64__
#define SIMD_SSE2
#define KERNEL_TABLE abut_sse2_kernels
#include "kernels/table.inc"
#endif
