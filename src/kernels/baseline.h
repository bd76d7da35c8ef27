/* Four-lane vectors in the instruction set that every processor of the platform has, for code outside the kernels. */
#ifndef ABUT_KERNELS_BASELINE_H
#define ABUT_KERNELS_BASELINE_H

#if defined(__x86_64__)
#define SIMD_SSE2
#elif defined(__aarch64__)
#define SIMD_NEON
#endif
#include "kernels/simd.h"

#endif
