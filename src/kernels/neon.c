#include "kernels/kernels.h"

#ifdef __aarch64__
#define SIMD_NEON
#define KERNEL_TABLE abut_neon_kernels
#include "kernels/table.inc"
#endif
