/* What touches each query: the tree finds the items whose keys meet its keys, and the exact test has the last word. */
#include "geometry/touch.h"
#include "index/batch.h"
#include "pairs/sort.h"

#include <math.h>

/* Candidates wait for the exact test in lots of this many, so that the misses of their rows overlap. */
enum { CANDIDATES = 128 };

/* A tree of this many items has outgrown the cache. Against half as many queries or more, the pair engine is then
   quicker, though it starts from the rows, and no layout slows it. */
enum { JOINED_ITEMS = 1 << 16 };

typedef struct query_job {
    abut_batch batch;
    abut_rule rule;
} query_job;

/* Neighbouring queries, in one part. */
typedef struct part_search {
    const query_job *job;
    const abut_part *part;
    size_t first;
    bool exact; /* the keys decide */
    abut_answers *answers;
} part_search;

/* Keys that reach `within` past the shapes on every side. */
static abut_key_quality load_queries(const query_job *job, const abut_frame *frame, size_t first, size_t count,
                                     float *records) {
    abut_key_quality quality = abut_load_records(&job->batch.rows, frame, 0, first, count, records);
    if (job->rule.within == 0 || quality == ABUT_KEYS_BAD)
        return quality;
    double reach = job->rule.within * abut_frame_scale(frame) * (1 + 0x1p-20);
    for (size_t i = 0; i < count; i++, records += abut_record_floats(frame->count))
        for (int k = 0; k < frame->count; k++) {
            float *ends = records + 2 * k;
            ends[0] = (float)(ends[0] - reach - abut_key_blur(&frame->axes[k], ends[0]));
            ends[1] = (float)(ends[1] + reach + abut_key_blur(&frame->axes[k], ends[1]));
        }
    return ABUT_KEYS_ROUNDED;
}

static bool add_pairs(const part_search *search, const uint32_t *boxes, const uint32_t *items, size_t count) {
    abut_pair *pairs = abut_add_answers(search->answers, count);
    uint32_t first = (uint32_t)search->first;
    if (!pairs)
        return false;
    for (size_t i = 0; i < count; i++)
        pairs[i] = (abut_pair){first + boxes[i], items[i]};
    return true;
}

static bool add_touching(const part_search *search, const uint32_t *boxes, const uint32_t *items, size_t count) {
    for (size_t done = 0, lot; done < count; done += lot) {
        abut_pair candidates[CANDIDATES];
        lot = count - done < CANDIDATES ? count - done : CANDIDATES;
        for (size_t i = 0; i < lot; i++)
            candidates[i] = (abut_pair){(uint32_t)search->first + boxes[done + i], items[done + i]};
        size_t kept = abut_keep_touching(&search->job->rule, candidates, lot);
        abut_pair *pairs = kept ? abut_add_answers(search->answers, kept) : candidates;
        if (!pairs)
            return false;
        memmove(pairs, candidates, kept * sizeof *pairs);
    }
    return true;
}

static bool search_part(const query_job *job, const abut_part *part, const float *records, abut_key_quality quality,
                        size_t first, size_t count, abut_answers *answers);

static bool search_crowd(const query_job *job, const abut_crowd *crowd, uint32_t query, abut_answers *answers) {
    if (!crowd->equal_rows) {
        float record[2 * ABUT_MAX_KEY_AXES + 1];
        abut_key_quality quality = load_queries(job, &crowd->frame, query, 1, record);
        return search_part(job, &crowd->part, record, quality, query, 1, answers);
    }
    if (!abut_rows_touch(&job->rule, query, crowd->equal_rows[0]))
        return true;
    abut_pair *pairs = abut_add_answers(answers, crowd->count);
    for (size_t i = 0; pairs && i < crowd->count; i++)
        pairs[i] = (abut_pair){query, crowd->equal_rows[i]};
    return pairs;
}

static bool take_items(void *user, const uint32_t *boxes, const uint32_t *items, size_t count) {
    const part_search *search = user;
    const abut_index *index = search->job->batch.index;
    for (size_t start = 0, end; start < count; start = end + 1) {
        const abut_crowd *crowd = NULL;
        end = search->part->crowds ? start : count;
        while (end < count && !(crowd = abut_crowd_of(index, search->part, items[end])))
            end++;
        if (end > start &&
            !(search->exact ? add_pairs : add_touching)(search, boxes + start, items + start, end - start))
            return false;
        if (crowd && !search_crowd(search->job, crowd, (uint32_t)search->first + boxes[end], search->answers))
            return false;
    }
    return true;
}

static bool search_part(const query_job *job, const abut_part *part, const float *records, abut_key_quality quality,
                        size_t first, size_t count, abut_answers *answers) {
    part_search search = {job, part, first, part->exact && quality == ABUT_KEYS_EXACT, answers};
    return abut_tree_overlap(&part->tree, records, count, search.exact && job->rule.strict, take_items, &search);
}

static void answer_queries(const abut_batch *batch, size_t first, size_t count, abut_answers *answers) {
    const query_job *job = (const query_job *)batch;
    const abut_index *index = batch->index;
    float records[ABUT_BATCH_FLOATS];
    abut_key_quality quality = load_queries(job, &index->frame, first, count, records);
    if (quality == ABUT_KEYS_BAD) {
        answers->status = ABUT_INVALID;
        return;
    }
    const uint32_t *groups = batch->groups;
    for (size_t start = 0, end; start < count; start = end) {
        end = groups ? start + 1 : count;
        while (end < count && groups[first + end] == groups[first + start])
            end++;
        const abut_part *part = abut_part_for(index, batch->groups, first + start);
        const float *keys = records + start * abut_record_floats(index->frame.count);
        if (part && !search_part(job, part, keys, quality, first + start, end - start, answers))
            return;
    }
}

static abut_status join_sets(abut_context *context, const abut_batch *batch, const abut_query *query,
                             abut_pairs *pairs) {
    abut_search search = {.a = query->shapes,
                          .b = &batch->index->set,
                          .within = query->within,
                          .strict = query->strict,
                          .sorted = query->sorted,
                          .max_pairs = query->max_pairs};
    abut_status status = abut_find_pairs(context, &search, pairs);
    if (status == ABUT_INVALID)
        abut_check_rows(context, &batch->rows, batch->name); /* the same row, under the name that the caller knows */
    return status;
}

static abut_status run_query(abut_context *context, const abut_index *index, const abut_query *query,
                             abut_pairs *pairs) {
    if (pairs)
        pairs->count = 0;
    if (!index || !query || !pairs)
        return abut_fail_null(context, index, query, "the query");
    query_job job;
    abut_status status = abut_start_batch(context, index, query->shapes, query->max_pairs, &job.batch);
    if (status != ABUT_OK || (status = abut_check_within(context, query->within)) != ABUT_OK)
        return status;
    if (index->rows.count >= JOINED_ITEMS && job.batch.rows.count >= index->rows.count / 2)
        return join_sets(context, &job.batch, query, pairs);
    job.batch.answer = answer_queries;
    job.rule = (abut_rule){&job.batch.rows, &index->rows, query->within, query->strict};
    status = abut_answer_with_pairs(context, &job.batch, pairs);
    if (status == ABUT_OK && query->sorted)
        status = abut_sort_pairs(context, pairs->items, pairs->count, job.batch.rows.count, index->rows.count);
    if (status != ABUT_OK)
        pairs->count = 0;
    return status;
}

abut_status abut_index_query(abut_context *context, const abut_index *index, const abut_query *query,
                             abut_pairs *pairs) {
    abut_call call;
    return abut_call_end(&call, run_query(abut_call_begin(&call, context), index, query, pairs));
}
