/* On one thread, answers go straight to the result. On several, each round's tasks fill buffers of a fixed size, which
   the caller then copies in order; it does again, by itself, a task whose buffer was too small. So no thread allocates,
   and what comes out does not depend on how the work was cut. */
#include "index/batch.h"

#include "core/parallel.h"

enum {
    TASK_BYTES = 128 << 10,   /* a task's buffer: larger suits queries with many answers, smaller the cache */
    TASKS_PER_THREAD = 16,    /* in a round: more spread the cost of waking the threads, fewer need less memory */
    FEWEST_FOR_THREADS = 512, /* fewer queries are done before the threads wake */
    /* With more dimensions than the keys have, a query may test every row. Tasks stay short enough to be stopped. */
    TESTS_PER_TASK = 1 << 18
};

bool abut_grow_answers(abut_answers *answers, size_t more) {
    if (more > answers->limit - answers->count) {
        answers->status = ABUT_TOO_MANY;
        return false;
    }
    void *items = abut_grow(answers->allocator, answers->items, &answers->capacity, answers->count,
                            answers->count + more, answers->size);
    if (items)
        answers->items = items;
    else
        answers->status = ABUT_NO_MEMORY;
    return items;
}

abut_status abut_fail_null(abut_context *context, const void *index, const void *request, const char *request_name) {
    return abut_fail(context, ABUT_INVALID, "%s is NULL",
                     !index     ? "the index"
                     : !request ? request_name
                                : "the result");
}

abut_status abut_start_batch(abut_context *context, const abut_index *index, const abut_set *shapes, uint64_t max_pairs,
                             abut_batch *batch) {
    batch->index = index;
    batch->max_pairs = max_pairs;
    batch->expected = 0;
    batch->check_rows = abut_check_rows;
    batch->name = "the query set";
    abut_status status = abut_check_set(context, shapes, batch->name, &batch->rows);
    if (status != ABUT_OK)
        return status;
    batch->groups = batch->rows.groups;
    batch->rows.groups = NULL;
    return abut_check_match(context, &index->set, shapes);
}

typedef struct task {
    abut_answers answers;
    size_t first, count;
    char padding[64]; /* keeps neighbours off each other's cache lines */
} task;

typedef struct round_of_tasks {
    const abut_batch *batch;
    task *tasks;
    char *buffers;
    size_t most_tasks;
} round_of_tasks;

static void run_task(void *job, size_t number, int worker) {
    (void)worker;
    const round_of_tasks *round = job;
    task *own = &round->tasks[number];
    round->batch->answer(round->batch, own->first, own->count, &own->answers);
}

/* Returns the first query that is left. */
static size_t run_round(abut_context *context, round_of_tasks *round, size_t next, size_t step, abut_answers *answers) {
    const abut_batch *batch = round->batch;
    size_t count = 0, capacity = TASK_BYTES / answers->size;
    for (; count < round->most_tasks && next < batch->rows.count; next += round->tasks[count++].count) {
        task *added = &round->tasks[count];
        added->answers = (abut_answers){.items = round->buffers + count * TASK_BYTES,
                                        .size = answers->size,
                                        .capacity = capacity,
                                        .limit = capacity};
        added->first = next;
        added->count = batch->rows.count - next < step ? batch->rows.count - next : step;
    }
    abut_parallel_for(context, count, run_task, round);
    for (const task *done = round->tasks; done < round->tasks + count && answers->status == ABUT_OK; done++) {
        void *room;
        if (done->answers.status != ABUT_OK)
            batch->answer(batch, done->first, done->count, answers);
        else if (done->answers.count && (room = abut_add_answers(answers, done->answers.count)))
            memcpy(room, done->answers.items, done->answers.count * answers->size);
    }
    return next;
}

/* How many queries like the `done` so far fill half a task's buffer. 0 if one would not fit. */
static size_t queries_per_task(const abut_batch *batch, size_t done, const abut_answers *answers) {
    const abut_set *rows = &batch->index->rows;
    size_t most = rows->dimensions > ABUT_MAX_KEY_AXES ? TESTS_PER_TASK / (rows->count + 1) + 1 : ABUT_BATCH_QUERIES;
    most = most < ABUT_BATCH_QUERIES ? most : ABUT_BATCH_QUERIES;
    if (answers->count == 0)
        return most;
    uint64_t fitting = (uint64_t)done * (TASK_BYTES / 2) / (answers->count * answers->size);
    return fitting < most ? (size_t)fitting : most;
}

static abut_status explain_failure(abut_context *context, const abut_batch *batch, const abut_answers *answers) {
    if (answers->status == ABUT_NO_MEMORY)
        return abut_fail_memory(context);
    if (answers->status == ABUT_INVALID)
        return batch->check_rows(context, &batch->rows, batch->name);
    return abut_fail(context, ABUT_TOO_MANY,
                     "the result has more than %zu rows: raise max_pairs, or ask fewer queries at a time",
                     answers->limit);
}

static abut_status answer_all(abut_context *context, const abut_batch *batch, abut_answers *answers) {
    size_t total = batch->rows.count;
    round_of_tasks round = {batch, NULL, NULL, 0};
    if (context->options.threads > 1 && total >= FEWEST_FOR_THREADS) {
        round.most_tasks = (size_t)context->options.threads * TASKS_PER_THREAD;
        round.tasks = abut_take(&context->scratch, round.most_tasks, sizeof *round.tasks);
        round.buffers = abut_take(&context->scratch, round.most_tasks, TASK_BYTES);
        if (!round.tasks || !round.buffers)
            return abut_fail_memory(context);
    }
    if (batch->expected)
        abut_grow_answers(answers, batch->expected);
    for (size_t done = 0; done < total && answers->status == ABUT_OK;) {
        if (done && abut_report_progress(context, (double)done / (double)total) != ABUT_OK)
            return ABUT_STOPPED;
        size_t step = queries_per_task(batch, done, answers);
        if (round.tasks && done && step) {
            done = run_round(context, &round, done, step, answers);
        } else {
            step = total - done < step ? total - done : step + !step;
            batch->answer(batch, done, step, answers);
            done += step;
        }
    }
    return answers->status == ABUT_OK ? ABUT_OK : explain_failure(context, batch, answers);
}

static abut_answers start_answers(abut_context *context, const abut_batch *batch, void *items, size_t size,
                                  size_t capacity, abut_allocator *allocator) {
    if (!items)
        *allocator = context->options.allocator;
    uint64_t limit = batch->max_pairs ? batch->max_pairs : ABUT_DEFAULT_MAX_PAIRS;
    return (abut_answers){items, size, 0, capacity, limit < SIZE_MAX ? (size_t)limit : SIZE_MAX, allocator, ABUT_OK};
}

abut_status abut_answer_with_pairs(abut_context *context, const abut_batch *batch, abut_pairs *pairs) {
    abut_answers answers =
        start_answers(context, batch, pairs->items, sizeof *pairs->items, pairs->capacity, &pairs->allocator);
    abut_status status = answer_all(context, batch, &answers);
    *pairs = (abut_pairs){answers.items, status == ABUT_OK ? answers.count : 0, answers.capacity, pairs->allocator};
    return status;
}

abut_status abut_answer_with_hits(abut_context *context, const abut_batch *batch, abut_hits *hits) {
    abut_answers answers =
        start_answers(context, batch, hits->items, sizeof *hits->items, hits->capacity, &hits->allocator);
    abut_status status = answer_all(context, batch, &answers);
    *hits = (abut_hits){answers.items, status == ABUT_OK ? answers.count : 0, answers.capacity, hits->allocator};
    return status;
}

void abut_hits_free(abut_hits *hits) {
    if (!hits)
        return;
    abut_release(&hits->allocator, hits->items, hits->capacity, sizeof *hits->items);
    *hits = (abut_hits){0};
}
