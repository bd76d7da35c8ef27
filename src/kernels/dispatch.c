#include "kernels/kernels.h"

#ifdef __x86_64__
/* The compiler's checks also ask whether the system saves the wide registers. */
static bool has_avx2(void) {
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
}

/* VBMI2 is not used. It marks the processors that no longer slow their clock for wide vectors. */
static bool has_avx512(void) {
    return has_avx2() && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
           __builtin_cpu_supports("avx512vbmi2");
}
#endif

/* NULL if this processor cannot run them. */
static const abut_kernel_table *find_kernels(abut_kernels kernels) {
    switch (kernels) {
#if defined(__x86_64__)
    case ABUT_KERNELS_BEST:
        return has_avx512() ? &abut_avx512_kernels : has_avx2() ? &abut_avx2_kernels : &abut_sse2_kernels;
    case ABUT_KERNELS_SSE2:
        return &abut_sse2_kernels;
    case ABUT_KERNELS_AVX2:
        return has_avx2() ? &abut_avx2_kernels : NULL;
    case ABUT_KERNELS_AVX512:
        return has_avx512() ? &abut_avx512_kernels : NULL;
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
