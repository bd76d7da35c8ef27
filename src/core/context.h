/* The inside of a context, and the frame that each public call runs in. */
#ifndef ABUT_CORE_CONTEXT_H
#define ABUT_CORE_CONTEXT_H

#include "core/memory.h"

typedef struct abut_pool abut_pool;

/* What one thread of a parallel-for may use without a lock. */
typedef struct abut_worker {
    abut_arena scratch; /* given up by the end of each task */
    abut_arena output;  /* results that wait for their turn */
    char padding[64];   /* keeps neighbours off each other's cache lines */
} abut_worker;

struct abut_context {
    abut_context_options options; /* threads is at least 1 */
    abut_arena scratch;           /* the calling thread's */
    abut_worker *workers;         /* one per thread; NULL with a single thread */
    abut_pool *pool;              /* started by the first parallel-for that needs it */
    char error[256];
};

/* Calls may nest: each gives up only the scratch that was taken since it began. */
typedef struct abut_call {
    abut_context *context;
    abut_mark mark;
    abut_context temporary;
} abut_call;

/* Returns `context`, or a temporary one in place of NULL. */
abut_context *abut_call_begin(abut_call *call, abut_context *context);
/* Returns `status`. */
abut_status abut_call_end(abut_call *call, abut_status status);

/* To GCC for Windows, plain `printf` means an old dialect without %zu, which MinGW's C11 does not use. */
#if defined(__MINGW32__) && !defined(__clang__)
#define ABUT_PRINTF gnu_printf
#else
#define ABUT_PRINTF printf
#endif

/* Sets the message and returns `status`. Only the calling thread may. */
abut_status abut_fail(abut_context *context, abut_status status, const char *format, ...)
    __attribute__((format(ABUT_PRINTF, 3, 4)));
abut_status abut_fail_memory(abut_context *context);

/* Asks the progress hook, if any: ABUT_OK or ABUT_STOPPED. Only the calling thread may. */
abut_status abut_report_progress(abut_context *context, double fraction);

#endif
