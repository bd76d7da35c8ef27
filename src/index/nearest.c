/* The k nearest. Keys give a distance that is never more than a known blur above the true one, so the tree can rule
   items out; the order of those that are left comes from their rows. */
#include "geometry/measure.h"
#include "index/ranking.h"

#include <math.h>

typedef struct nearest_job {
    abut_batch batch;
    abut_set cores; /* the queries, less any radius */
    abut_rule rule; /* pairs what is within the greatest distance */
    size_t k;
    double max_distance;
} nearest_job;

/* One query, in one part. */
typedef struct part_search {
    const nearest_job *job;
    const abut_part *part;
    abut_ranking *ranking;
    uint32_t query;
    const float *keys;
    double radius, blur;
} part_search;

static double keys_blur(const abut_set *rows, const abut_frame *frame, const float *keys) {
    double blur = 0;
    if (rows->type == ABUT_F32 && rows->shape != ABUT_SPHERES)
        return 0;
    for (int k = 0; k < frame->count; k++) {
        /* Nothing lies beyond a side at the end of the range, so it has no gap to blur. */
        float low = keys[2 * k] > -FLT_MAX ? fabsf(keys[2 * k]) : 0;
        float high = keys[2 * k + 1] < FLT_MAX ? fabsf(keys[2 * k + 1]) : 0;
        blur += abut_key_blur(&frame->axes[k], low > high ? low : high);
    }
    return blur;
}

/* An item that is farther by its keys is farther than `distance`. */
static double key_distance(const part_search *search, double distance) {
    double gap = abut_distance_above(distance) + search->radius;
    return gap * (1 + 0x1p-20) * abut_frame_scale(search->part->frame) + search->blur;
}

static bool is_near_enough(const nearest_job *job, abut_hit hit) {
    if (abut_distance_above(hit.distance) <= job->max_distance)
        return true;
    return hit.distance <= abut_distance_above(job->max_distance) && abut_rows_touch(&job->rule, hit.query, hit.item);
}

/* ---- The sure way: each item that the tree cannot rule out is measured and ranked ---- */

static double search_limit(const part_search *search) {
    double cutoff = abut_ranking_cutoff(search->ranking), most = search->job->max_distance;
    return search->ranking->answers->status == ABUT_OK ? key_distance(search, cutoff < most ? cutoff : most) : -1;
}

static bool rank_row(const part_search *search, uint32_t row) {
    abut_hit hit = {search->query, row, abut_rows_distance(&search->job->rule, search->query, row)};
    return is_near_enough(search->job, hit) && abut_rank_hit(search->ranking, hit);
}

static double visit_item(void *user, uint32_t item) {
    const part_search *search = user;
    const abut_index *index = search->job->batch.index;
    const abut_crowd *crowd = abut_crowd_of(index, search->part, item);
    if (!crowd) {
        rank_row(search, item);
    } else if (crowd->equal_rows) {
        for (size_t i = 0; i < crowd->count && rank_row(search, crowd->equal_rows[i]);)
            i++;
    } else {
        float keys[2 * ABUT_MAX_KEY_AXES + 1];
        abut_load_records(&search->job->cores, &crowd->frame, 0, search->query, 1, keys);
        part_search inner = *search;
        inner.part = &crowd->part;
        inner.blur = keys_blur(&index->rows, &crowd->frame, keys);
        abut_tree_nearest(&crowd->part.tree, keys, search_limit(&inner), visit_item, &inner);
    }
    return search_limit(search);
}

/* ---- The quick way: the tree lists the nearest by their keys, which then prove to be the nearest ---- */

static bool keys_give_distances(const nearest_job *job) {
    const abut_set *rows = &job->batch.index->rows;
    return rows->shape != ABUT_SPHERES && rows->dimensions <= ABUT_MAX_KEY_AXES;
}

/* Returns false, with nothing added, if the list may lack one of the nearest. */
static bool answer_from_shortlist(const part_search *search, abut_answers *answers) {
    const nearest_job *job = search->job;
    abut_shortlist list;
    abut_tree_shortlist(&search->part->tree, search->keys, (int)job->k, key_distance(search, job->max_distance),
                        2 * search->blur, &list);
    abut_hit hits[ABUT_SHORTLIST_LENGTH];
    for (int i = 0; i < list.count; i++) {
        if (abut_crowd_of(job->batch.index, search->part, list.items[i]))
            return false;
        hits[i] =
            (abut_hit){search->query, list.items[i], abut_rows_distance(&job->rule, search->query, list.items[i])};
    }
    size_t count = 0;
    for (int i = 0; i < list.count; i++) {
        abut_hit hit = hits[i];
        if (!is_near_enough(job, hit))
            continue;
        size_t place = count++;
        for (; place > 0 && abut_hit_precedes(&job->rule, &hit, &hits[place - 1]); place--)
            hits[place] = hits[place - 1];
        hits[place] = hit;
    }
    if (!(key_distance(search, count < job->k ? job->max_distance : hits[job->k - 1].distance) < list.horizon))
        return false;
    count = count < job->k ? count : job->k;
    abut_hit *room = count ? abut_add_answers(answers, count) : NULL;
    if (room)
        memcpy(room, hits, count * sizeof *hits);
    return true;
}

/* ---- The call ---- */

/* The order is exact, so rounding must not make the distances contradict it, or the limit. */
static void tidy_distances(const nearest_job *job, abut_answers *answers, size_t first) {
    abut_hit *hits = answers->items;
    double last = 0;
    for (size_t i = first; i < answers->count; i++) {
        last = hits[i].distance > last ? hits[i].distance : last;
        hits[i].distance = last < job->max_distance ? last : job->max_distance;
    }
}

static void answer_query(const nearest_job *job, const abut_part *part, size_t query, const float *keys,
                         abut_answers *answers) {
    const abut_set *rows = &job->batch.rows;
    abut_ranking ranking = {&job->rule, answers, answers->count, job->k};
    part_search search = {job, part, &ranking, (uint32_t)query, keys, 0, keys_blur(job->rule.b, part->frame, keys)};
    if (rows->shape == ABUT_SPHERES)
        search.radius = abut_read_double(rows->type, abut_row(rows, query), rows->dimensions);
    bool quick = job->k < ABUT_SHORTLIST_LENGTH && keys_give_distances(job);
    if (!quick || !answer_from_shortlist(&search, answers)) {
        abut_tree_nearest(&part->tree, keys, search_limit(&search), visit_item, &search);
        abut_finish_ranking(&ranking);
    }
    tidy_distances(job, answers, ranking.first);
}

static void answer_queries(const abut_batch *batch, size_t first, size_t count, abut_answers *answers) {
    const nearest_job *job = (const nearest_job *)batch;
    const abut_frame *frame = &batch->index->frame;
    float records[ABUT_BATCH_FLOATS];
    if (abut_load_records(&job->cores, frame, 0, first, count, records) == ABUT_KEYS_BAD ||
        (batch->rows.shape == ABUT_SPHERES && abut_any_bad_row(&batch->rows, first, count)))
        answers->status = ABUT_INVALID;
    for (size_t i = 0; i < count && answers->status == ABUT_OK; i++) {
        const abut_part *part = abut_part_for(batch->index, &batch->queries, first + i);
        if (part)
            answer_query(job, part, first + i, records + i * abut_record_floats(frame->count), answers);
    }
}

static abut_status find_nearest(abut_context *context, const abut_index *index, const abut_nearest *nearest,
                                abut_hits *hits) {
    if (hits)
        hits->count = 0;
    if (!index || !nearest || !hits)
        return abut_fail_null(context, index, nearest, "the query");
    nearest_job job;
    abut_status status = abut_start_batch(context, index, nearest->shapes, nearest->max_pairs, &job.batch);
    if (status != ABUT_OK)
        return status;
    if (!(nearest->max_distance >= 0))
        return abut_fail(context, ABUT_INVALID, "max_distance is %g; expected a distance, or 0 for no limit",
                         nearest->max_distance);
    job.batch.answer = answer_queries;
    job.cores = job.batch.rows;
    if (job.cores.shape == ABUT_SPHERES)
        job.cores.shape = ABUT_POINTS;
    job.max_distance = nearest->max_distance > 0 ? nearest->max_distance : INFINITY;
    job.rule = (abut_rule){&job.batch.rows, &index->rows, job.max_distance, false};
    job.k = nearest->k ? nearest->k : 1;
    job.k = job.k < index->rows.count ? job.k : index->rows.count;
    if (job.max_distance == INFINITY && !index->set.groups)
        job.batch.expected = job.k * job.batch.rows.count;
    return abut_answer_with_hits(context, &job.batch, hits);
}

abut_status abut_index_nearest(abut_context *context, const abut_index *index, const abut_nearest *nearest,
                               abut_hits *hits) {
    abut_call call;
    return abut_call_end(&call, find_nearest(abut_call_begin(&call, context), index, nearest, hits));
}
