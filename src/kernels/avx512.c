/* Only the lengths fill vectors this wide. The other families are those of AVX2. */
#include "kernels/kernels.h"

#ifdef __x86_64__
#define SIMD_AVX512
#include "kernels/lengths.inc"

const abut_length_kernels abut_avx512_lengths = {lengths_of_floats, lengths_of_shorts};
#endif
