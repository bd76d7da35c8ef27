/* The one parallel-for. */
#ifndef ABUT_CORE_PARALLEL_H
#define ABUT_CORE_PARALLEL_H

#include "core/context.h"

/* `worker` is below the context's thread count, and no two steps run at once with the same one. */
typedef void abut_step(void *job, size_t index, int worker);

/* Runs step(job, i, worker) for each i below count, handing them out in ascending order. It cannot fail: without
   threads, the caller does it all. Steps must not call it. */
void abut_parallel_for(abut_context *context, size_t count, abut_step *step, void *job);

void abut_pool_destroy(abut_context *context);

/* Whether that worker is known to be the calling thread. */
static inline bool abut_worker_is_caller(const abut_context *context, int worker) {
    return worker == 0 && (context->options.threads == 1 || !context->options.scheduler.run);
}

#endif
