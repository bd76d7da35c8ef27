/* Tasks run in waves. Workers take them in ascending order and keep the pairs in buffers of their own, until a buffer
   fills or a task fails. The leader then delivers what is finished, up to the first gap, and starts the next wave
   there. So memory stays bounded, and nobody waits for a turn. */
#include "pairs/team.h"

#include "core/parallel.h"
#include "pairs/collect.h"

typedef struct outcome {
    bool finished;
    int worker;
    const abut_pair *pairs;
    uint64_t count;
} outcome;

typedef struct member {
    abut_solver solver;
    char padding[64]; /* keeps neighbours off each other's cache lines */
} member;

typedef struct run {
    abut_ordered_task *task;
    const void *job;
    double done, share; /* of the whole search: before the run, and in each task */
} run;

typedef struct wave {
    run tasks;
    member *members;
    outcome *outcomes;
    size_t first, finished;
    atomic_size_t end; /* tasks from here on, counted from `first`, need not start */
    abut_pair *destination;
} wave;

static abut_status run_task(abut_solver *solver, const run *tasks, size_t index) {
    abut_mark mark = solver->scratch->top;
    solver->done = tasks->done + tasks->share * (double)index;
    solver->share = tasks->share;
    abut_status status = tasks->task(solver, tasks->job, index);
    solver->scratch->top = mark;
    return status;
}

static void work(void *shared, size_t index, int worker) {
    wave *current = shared;
    abut_solver *solver = &current->members[worker].solver;
    abut_sink *sink = &solver->sink;
    outcome *result = &current->outcomes[index];
    *result = (outcome){.worker = worker, .pairs = abut_sink_end(solver)};
    if (index >= current->end)
        return;
    size_t before = sink->count;
    sink->counted = 0;
    result->finished =
        before <= sink->capacity / 4 * 3 && run_task(solver, &current->tasks, current->first + index) == ABUT_OK;
    result->count = sink->counted + (sink->count - before);
    if (!result->finished) {
        sink->count = before;
        current->end = index;
    }
}

/* Split by worker, so that each thread is likely to copy from its own cache. */
static void copy_out(void *shared, size_t owner, int worker) {
    (void)worker;
    const wave *current = shared;
    abut_pair *place = current->destination;
    for (const outcome *each = current->outcomes; each < current->outcomes + current->finished; each++) {
        if ((size_t)each->worker == owner)
            memcpy(place, each->pairs, (size_t)each->count * sizeof *place);
        place += each->count;
    }
}

static abut_status deliver(abut_solver *leader, wave *current) {
    abut_engine *engine = leader->engine;
    abut_status status = ABUT_OK;
    uint64_t total = 0;
    for (size_t i = 0; status == ABUT_OK && i < current->finished; i++) {
        total += current->outcomes[i].count;
        if (engine->goal.visitor)
            status = abut_visit(leader, current->outcomes[i].pairs, (size_t)current->outcomes[i].count);
    }
    if (!engine->goal.result)
        return engine->goal.visitor ? status : abut_collect_count(leader, total);
    status = abut_extend_result(leader, (size_t)total, &current->destination);
    if (status == ABUT_OK)
        abut_parallel_for(engine->context, engine->context->options.threads, copy_out, current);
    return status;
}

static abut_status run_wave(abut_solver *leader, wave *current, size_t count) {
    abut_engine *engine = leader->engine;
    for (int worker = 0; worker < engine->context->options.threads; worker++)
        current->members[worker].solver.sink.count = 0;
    current->end = count;
    abut_parallel_for(engine->context, count, work, current);
    current->finished = 0;
    while (current->finished < count && current->outcomes[current->finished].finished)
        current->finished++;
    if (engine->stopped)
        return ABUT_STOPPED;
    if (current->finished > 0)
        return deliver(leader, current);
    current->finished = 1;
    return run_task(leader, &current->tasks, current->first);
}

/* The buffers serve the whole search: a wave is over before the leader starts another. */
static abut_status form_team(abut_solver *leader, wave *current) {
    abut_engine *engine = leader->engine;
    abut_context *context = engine->context;
    current->members = abut_take(leader->scratch, context->options.threads, sizeof *current->members);
    current->outcomes = abut_take(leader->scratch, WAVE_TASKS, sizeof *current->outcomes);
    if (!current->members || !current->outcomes)
        return ABUT_NO_MEMORY;
    for (int worker = 0; worker < context->options.threads; worker++) {
        abut_arena *output = &context->workers[worker].output;
        size_t capacity =
            abut_only_counts(engine) ? ABUT_SCAN_ROOM : WORKER_PAIRS + engine->rule.a->count / context->options.threads;
        abut_sink sink = {.pairs = abut_take(output, capacity, sizeof(abut_pair)), .capacity = capacity};
        output->top = (abut_mark){0};
        if (!sink.pairs)
            return ABUT_NO_MEMORY;
        current->members[worker].solver = (abut_solver){.engine = engine,
                                                        .scratch = &context->workers[worker].scratch,
                                                        .sink = sink,
                                                        .may_report = abut_worker_is_caller(context, worker)};
    }
    return ABUT_OK;
}

static abut_status run_waves(abut_solver *leader, const run *tasks, size_t count) {
    wave current = {.tasks = *tasks};
    abut_status status = form_team(leader, &current);
    for (; status == ABUT_OK && current.first < count; current.first += current.finished) {
        status = run_wave(leader, &current, count - current.first < WAVE_TASKS ? count - current.first : WAVE_TASKS);
        if (status == ABUT_OK && current.first + current.finished < count)
            status = abut_report_progress(leader->engine->context,
                                          tasks->done + tasks->share * (double)(current.first + current.finished));
    }
    return status;
}

abut_status abut_run_in_order(abut_solver *solver, size_t count, bool worth_sharing, abut_ordered_task *task,
                              const void *job) {
    if (count == 0)
        return ABUT_OK;
    run tasks = {task, job, solver->done, solver->share / (double)count};
    if (worth_sharing && count > 1 && solver->leader && solver->engine->context->options.threads > 1)
        return run_waves(solver, &tasks, count);
    abut_status status = ABUT_OK;
    for (size_t index = 0; status == ABUT_OK && index < count; index++)
        status = run_task(solver, &tasks, index);
    return status;
}
