#define _GNU_SOURCE /* NOLINT: the C library's name, for sched_getaffinity */
#include "core/parallel.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

/* How long a thread polls before it sleeps. The phases of a search follow each other faster than a thread wakes;
   a longer wait would burn the host's time after each call. */
enum { POLLS_BEFORE_SLEEP = 8000 };

typedef struct loop {
    abut_step *step;
    void *job;
    size_t count;
    atomic_size_t next;
} loop;

typedef struct helper {
    abut_pool *pool;
    pthread_t thread;
} helper;

struct abut_pool {
    pid_t process; /* a forked child has the pool's memory but not its threads */
    pthread_mutex_t mutex;
    pthread_cond_t posted, finished;
    _Atomic(loop *) open_loop;
    atomic_uint posts; /* helpers wait for this to change */
    atomic_int inside; /* helpers that may hold open_loop */
    atomic_bool closing;
    int helper_count;
    helper helpers[ABUT_MAX_THREADS];
};

static void run_steps(void *shared, int worker) {
    loop *work = shared;
    for (size_t index; (index = atomic_fetch_add(&work->next, 1)) < work->count;)
        work->step(work->job, index, worker);
}

static void relax(void) {
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("isb");
#endif
}

/* Passing through the mutex puts a change before any sleeper's last check, or after it has gone to sleep. */
static void wake(abut_pool *pool, pthread_cond_t *condition) {
    pthread_mutex_lock(&pool->mutex);
    pthread_mutex_unlock(&pool->mutex);
    pthread_cond_broadcast(condition);
}

static bool has_news(const abut_pool *pool, unsigned seen) {
    return pool->posts != seen;
}

static bool has_inside(const abut_pool *pool, unsigned count) {
    return pool->inside == (int)count;
}

static void wait_until(abut_pool *pool, pthread_cond_t *condition, bool (*ready)(const abut_pool *, unsigned),
                       unsigned value) {
    for (int poll = 0; poll < POLLS_BEFORE_SLEEP; poll++) {
        if (ready(pool, value))
            return;
        relax();
    }
    pthread_mutex_lock(&pool->mutex);
    while (!ready(pool, value))
        pthread_cond_wait(condition, &pool->mutex);
    pthread_mutex_unlock(&pool->mutex);
}

static void *help(void *argument) {
    helper *self = argument;
    abut_pool *pool = self->pool;
    for (unsigned seen = 0;;) {
        wait_until(pool, &pool->posted, has_news, seen);
        seen = pool->posts;
        if (pool->closing)
            return NULL;
        pool->inside++;
        loop *work = pool->open_loop;
        if (work)
            run_steps(work, (int)(self - pool->helpers) + 1);
        if (--pool->inside == 0)
            wake(pool, &pool->finished);
    }
}

/* With as many helpers as the system grants. They block all signals, which are the host's to handle. */
static abut_pool *create_pool(abut_context *context) {
    abut_pool *pool = abut_allocate(&context->options.allocator, 1, sizeof *pool);
    if (!pool)
        return NULL;
    *pool = (abut_pool){.process = getpid(),
                        .mutex = PTHREAD_MUTEX_INITIALIZER,
                        .posted = PTHREAD_COND_INITIALIZER,
                        .finished = PTHREAD_COND_INITIALIZER};
#ifndef _WIN32
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
#endif
    for (; pool->helper_count < context->options.threads - 1; pool->helper_count++) {
        helper *next = &pool->helpers[pool->helper_count];
        next->pool = pool;
        if (pthread_create(&next->thread, NULL, help, next) != 0)
            break;
    }
#ifndef _WIN32
    pthread_sigmask(SIG_SETMASK, &before, NULL);
#endif
    return pool;
}

void abut_pool_destroy(abut_context *context) {
    abut_pool *pool = context->pool;
    if (pool && pool->process == getpid()) {
        pool->closing = true;
        pool->posts++;
        wake(pool, &pool->posted);
        for (int i = 0; i < pool->helper_count; i++)
            pthread_join(pool->helpers[i].thread, NULL);
        pthread_cond_destroy(&pool->posted);
        pthread_cond_destroy(&pool->finished);
        pthread_mutex_destroy(&pool->mutex);
    }
    abut_release(&context->options.allocator, pool, 1, sizeof *pool);
    context->pool = NULL;
}

/* The caller starts at once, and in the end waits only for helpers that took part. */
static void run_on_pool(abut_context *context, loop *work) {
    if (context->pool && context->pool->process != getpid())
        abut_pool_destroy(context);
    if (!context->pool)
        context->pool = create_pool(context);
    abut_pool *pool = context->pool;
    if (!pool) {
        run_steps(work, 0);
        return;
    }
    pool->open_loop = work;
    pool->posts++;
    wake(pool, &pool->posted);
    run_steps(work, 0);
    pool->open_loop = NULL;
    wait_until(pool, &pool->finished, has_inside, 0);
}

void abut_parallel_for(abut_context *context, size_t count, abut_step *step, void *job) {
    const abut_scheduler *scheduler = &context->options.scheduler;
    int threads = count < (size_t)context->options.threads ? (int)count : context->options.threads;
    loop work = {.step = step, .job = job, .count = count};
    if (threads > 1 && scheduler->run)
        scheduler->run(scheduler->user, run_steps, &work, threads);
    else if (threads > 1)
        run_on_pool(context, &work);
    else
        for (size_t index = 0; index < count; index++)
            step(job, index, 0);
}

int abut_available_cores(void) {
#if defined(_WIN32)
    return pthread_num_processors_np();
#else
#if defined(__linux__)
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 1 ? (int)online : 1;
#endif
}
