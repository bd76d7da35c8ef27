#include "kernels/kernels.h"

/* NULL if this processor cannot run them. */
static const abut_kernel_table *find_kernels(abut_kernels kernels) {
    switch (kernels) {
#if defined(__x86_64__)
    case ABUT_KERNELS_BEST:
        return abut_kernels_available(ABUT_KERNELS_AVX2) ? &abut_avx2_kernels : &abut_sse2_kernels;
    case ABUT_KERNELS_SSE2:
        return &abut_sse2_kernels;
    case ABUT_KERNELS_AVX2:
        /* The compiler's check for AVX2 also asks whether the system saves the wide registers. */
        __builtin_cpu_init();
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2")
                   ? &abut_avx2_kernels
                   : NULL;
#elif defined(__aarch64__)
    case ABUT_KERNELS_BEST:
    case ABUT_KERNELS_NEON:
        return &abut_neon_kernels;
#else
    case ABUT_KERNELS_BEST:
#endif
    case ABUT_KERNELS_PLAIN:
        return &abut_plain_kernels;
    default:
        return NULL;
    }
}

bool abut_kernels_available(abut_kernels kernels) {
    return find_kernels(kernels) != NULL;
}

const abut_kernel_table *abut_kernels_of(const abut_context *context) {
    return find_kernels(context->options.kernels);
}
