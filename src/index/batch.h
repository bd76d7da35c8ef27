/* Answering many queries in order, on any number of threads, into one result that grows up to its limit. */
#ifndef ABUT_INDEX_BATCH_H
#define ABUT_INDEX_BATCH_H

#include "index/parts.h"

/* Where answers go: the result itself, or a task's buffer, which cannot grow. */
typedef struct abut_answers {
    void *items;
    size_t size, count, capacity;
    size_t limit; /* a task's is its capacity */
    const abut_allocator *allocator;
    abut_status status; /* ABUT_INVALID for a bad row among the queries */
} abut_answers;

bool abut_grow_answers(abut_answers *answers, size_t more);

/* Counts `more` (above 0) answers in, and returns where to write them. NULL sets the status. Earlier ones may move. */
static inline void *abut_add_answers(abut_answers *answers, size_t more) {
    size_t count = answers->count;
    if ((count + more > answers->capacity || count + more > answers->limit) && !abut_grow_answers(answers, more))
        return NULL;
    answers->count += more;
    return (char *)answers->items + count * answers->size;
}

/* The most queries that one call of `answer` gets, so that their keys fit on its stack. */
#define ABUT_BATCH_QUERIES 128
#define ABUT_BATCH_FLOATS (ABUT_BATCH_QUERIES * (2 * ABUT_MAX_KEY_AXES + 1))

/* The start of each kind of job. */
typedef struct abut_batch {
    const abut_index *index;
    abut_set rows; /* the queries, less their groups */
    const uint32_t *groups;
    uint64_t max_pairs;
    size_t expected; /* how many answers there will be, if that is known */
    /* Adds the answers of `count` queries from `first` on, or sets the status. It runs on any thread. */
    void (*answer)(const struct abut_batch *batch, size_t first, size_t count, abut_answers *answers);
    /* Names the first bad row. */
    abut_status (*check_rows)(abut_context *context, const abut_set *queries, const char *name);
    const char *name;
} abut_batch;

/* Checks that the shapes suit the index, and starts a batch of them. */
abut_status abut_start_batch(abut_context *context, const abut_index *index, const abut_set *shapes, uint64_t max_pairs,
                             abut_batch *batch);

abut_status abut_answer_with_pairs(abut_context *context, const abut_batch *batch, abut_pairs *pairs);
abut_status abut_answer_with_hits(abut_context *context, const abut_batch *batch, abut_hits *hits);

/* Says which of a call's arguments is NULL. */
abut_status abut_fail_null(abut_context *context, const void *index, const void *request, const char *request_name);

#endif
