/* What every part of the library shares: statuses, sets of shapes, and the context that a call runs in. */
#ifndef ABUT_CORE_H
#define ABUT_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ABUT_VERSION "0.1.0"
#define ABUT_MAX_DIMENSIONS 64
#define ABUT_MAX_THREADS 256

#if defined(_WIN32) && defined(ABUT_EXPORTS)
#define ABUT_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define ABUT_API __attribute__((visibility("default")))
#else
#define ABUT_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Statuses ---- */

typedef enum abut_status {
    ABUT_OK,
    ABUT_INVALID,   /* a bad argument, or a bad value in a set */
    ABUT_NO_MEMORY, /* the allocator refused */
    ABUT_TOO_MANY,  /* the result would pass its limit */
    ABUT_STOPPED,   /* a visitor or the progress hook asked to stop */
    ABUT_STALE      /* the handle names no living body */
} abut_status;

/* A few fixed words. abut_context_error has the place and the cause. */
ABUT_API const char *abut_status_text(abut_status status);

/* ---- Sets ---- */

typedef enum abut_type { ABUT_F32 = 1, ABUT_F64, ABUT_I32, ABUT_I64 } abut_type;

typedef enum abut_shape {
    ABUT_BOXES,  /* x0,y0,...,x1,y1,...: opposite corners, in any order on each axis */
    ABUT_POINTS, /* x,y,... */
    ABUT_SPHERES /* x,y,...,radius */
} abut_shape;

/* Rows of numbers in the caller's memory. They are only read, need no alignment, and must not change during a call. */
typedef struct abut_set {
    const void *data; /* may be NULL if count is 0 */
    size_t count;     /* under 2^32 */
    int dimensions;   /* 1 to ABUT_MAX_DIMENSIONS */
    abut_type type;
    abut_shape shape;
    size_t stride;          /* bytes from one row to the next; 0 = packed */
    const uint32_t *groups; /* one per row, or NULL; rows pair only inside their own group */
} abut_set;

/* ---- Contexts ---- */

/* Both functions or neither. With more than one thread, they are called from several at once. */
typedef struct abut_allocator {
    void *(*allocate)(void *user, size_t size); /* aligned as by malloc; NULL to refuse */
    void (*release)(void *user, void *memory, size_t size);
    void *user;
} abut_allocator;

typedef void abut_task(void *job, int index);

/* The host's job system, in place of abut's threads. `run` calls task(job, i) once for each i below count, on any
   threads and in any order, and returns when all have returned. Tasks never wait for one another. */
typedef struct abut_scheduler {
    void (*run)(void *user, abut_task *task, void *job, int count);
    void *user;
} abut_scheduler;

/* Called on the calling thread every so often in long work, with a rough fraction done. Return false to stop. */
typedef struct abut_progress {
    bool (*report)(void *user, double fraction);
    void *user;
} abut_progress;

/* The instruction set of the vector loops. All give the same results in the same order. */
typedef enum abut_kernels {
    ABUT_KERNELS_BEST,
    ABUT_KERNELS_PLAIN,
    ABUT_KERNELS_SSE2,
    ABUT_KERNELS_AVX2,
    ABUT_KERNELS_AVX512, /* for lengths; the rest is AVX2 */
    ABUT_KERNELS_NEON
} abut_kernels;

/* A zeroed field means the default. */
typedef struct abut_context_options {
    int threads; /* 0 = 1; more than ABUT_MAX_THREADS means that many */
    abut_kernels kernels;
    abut_allocator allocator;
    abut_scheduler scheduler;
    abut_progress progress;
} abut_context_options;

/* Scratch memory, threads and the last error. It serves one call at a time. Where a call takes a context, NULL stands
   for a temporary one with the defaults. */
typedef struct abut_context abut_context;

/* `options` may be NULL. Returns NULL without memory, for negative threads, half an allocator, or kernels that this
   processor lacks. */
ABUT_API abut_context *abut_context_create(const abut_context_options *options);
ABUT_API void abut_context_destroy(abut_context *context);

/* Why the last failed call failed; "" if none has. Valid until the next call with this context. */
ABUT_API const char *abut_context_error(const abut_context *context);

ABUT_API bool abut_kernels_available(abut_kernels kernels);

/* The cores that this process may run on: the value of `threads` that uses them all. */
ABUT_API int abut_available_cores(void);

#ifdef __cplusplus
}
#endif
#endif
