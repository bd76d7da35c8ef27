#include "core/context.h"

#include "core/parallel.h"

#include <stdarg.h>
#include <stdio.h>

const char *abut_status_text(abut_status status) {
    switch (status) {
    case ABUT_OK:
        return "ok";
    case ABUT_INVALID:
        return "invalid input";
    case ABUT_NO_MEMORY:
        return "out of memory";
    case ABUT_TOO_MANY:
        return "too many results";
    case ABUT_STOPPED:
        return "stopped";
    case ABUT_STALE:
        return "stale handle";
    }
    return "unknown status";
}

static void start_context(abut_context *context, const abut_context_options *options) {
    context->options = options ? *options : (abut_context_options){0};
    if (context->options.threads == 0)
        context->options.threads = 1;
    if (context->options.threads > ABUT_MAX_THREADS)
        context->options.threads = ABUT_MAX_THREADS;
    context->scratch = (abut_arena){.allocator = &context->options.allocator};
    context->workers = NULL;
    context->pool = NULL;
    context->error[0] = '\0';
}

abut_context *abut_context_create(const abut_context_options *options) {
    static const abut_context_options defaults;
    if (!options)
        options = &defaults;
    const abut_allocator *allocator = &options->allocator;
    if (options->threads < 0 || !allocator->allocate != !allocator->release ||
        !abut_kernels_available(options->kernels))
        return NULL;
    abut_context *context = abut_allocate(allocator, 1, sizeof *context);
    if (!context)
        return NULL;
    start_context(context, options);
    if (context->options.threads == 1)
        return context;

    context->workers = abut_allocate(allocator, context->options.threads, sizeof *context->workers);
    if (!context->workers) {
        abut_release(allocator, context, 1, sizeof *context);
        return NULL;
    }
    for (int i = 0; i < context->options.threads; i++)
        context->workers[i] = (abut_worker){.scratch = context->scratch, .output = context->scratch};
    return context;
}

void abut_context_destroy(abut_context *context) {
    if (!context)
        return;
    abut_allocator allocator = context->options.allocator;
    abut_pool_destroy(context);
    for (int i = 0; context->workers && i < context->options.threads; i++) {
        abut_arena_free(&context->workers[i].scratch);
        abut_arena_free(&context->workers[i].output);
    }
    abut_release(&allocator, context->workers, context->options.threads, sizeof *context->workers);
    abut_arena_free(&context->scratch);
    abut_release(&allocator, context, 1, sizeof *context);
}

const char *abut_context_error(const abut_context *context) {
    return context ? context->error : "";
}

abut_context *abut_call_begin(abut_call *call, abut_context *context) {
    if (!context) {
        context = &call->temporary;
        start_context(context, NULL);
    }
    call->context = context;
    call->mark = context->scratch.top;
    return context;
}

/* Next time any worker may get the largest task, so each gets room for it: a steady frame must not allocate. */
static void level_workers(abut_context *context) {
    size_t peak = 0;
    for (int i = 0; i < context->options.threads; i++) {
        abut_arena *scratch = &context->workers[i].scratch;
        peak = scratch->peak > peak ? scratch->peak : peak;
        scratch->peak = 0;
    }
    for (int i = 0; i < context->options.threads; i++)
        abut_arena_prepare(&context->workers[i].scratch, peak);
}

abut_status abut_call_end(abut_call *call, abut_status status) {
    abut_context *context = call->context;
    context->scratch.top = call->mark;
    if (context == &call->temporary)
        abut_arena_free(&context->scratch);
    else if (context->workers && status == ABUT_OK)
        level_workers(context);
    return status;
}

abut_status abut_fail(abut_context *context, abut_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(context->error, sizeof context->error, format, arguments);
    va_end(arguments);
    return status;
}

abut_status abut_fail_memory(abut_context *context) {
    return abut_fail(context, ABUT_NO_MEMORY, "out of memory");
}

abut_status abut_report_progress(abut_context *context, double fraction) {
    const abut_progress *progress = &context->options.progress;
    if (!progress->report || progress->report(progress->user, fraction))
        return ABUT_OK;
    return abut_fail(context, ABUT_STOPPED, "stopped by the progress hook");
}
