/* The k nearest. Keys give a distance that is never more than a known blur above the true one, so the tree can rule
   items out; the order of those that are left comes from their rows. */
#include "geometry/gap.h"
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

/* The search goes depth first, so it may come upon a mass of items at one distance before it finds nearer ones. After
   this many ties it passes over the rest, and then starts again with what it has learned of the distance. */
enum { TIE_FLOOD = 64 };
#define CLEARLY_NEARER (1 - 0x1p-8)

typedef struct best_so_far {
    abut_ranking ranking;
    double ceiling; /* no answer is farther */
    size_t ties, tie_limit;
} best_so_far;

/* One query, in one part. */
typedef struct part_search {
    const nearest_job *job;
    const abut_part *part;
    best_so_far *best;
    uint32_t query;
    bool exact; /* the distance between keys is that between rows */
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
    const best_so_far *best = search->best;
    double cutoff = abut_ranking_cutoff(&best->ranking);
    bool flooded = best->ties > best->tie_limit;
    if (best->ranking.answers->status != ABUT_OK || (flooded && cutoff == 0))
        return -1;
    cutoff *= flooded ? CLEARLY_NEARER : 1;
    return key_distance(search, cutoff < best->ceiling ? cutoff : best->ceiling);
}

static bool rank_row(const part_search *search, uint32_t row) {
    best_so_far *best = search->best;
    abut_hit hit = {search->query, row, abut_rows_distance(&search->job->rule, search->query, row)};
    best->ties += hit.distance == abut_ranking_cutoff(&best->ranking);
    return is_near_enough(search->job, hit) && abut_rank_hit(&best->ranking, hit);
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

static void answer_by_visits(part_search search, abut_answers *answers) {
    const nearest_job *job = search.job;
    best_so_far best = {{&job->rule, answers, answers->count, job->k}, job->max_distance, 0, TIE_FLOOD};
    search.best = &best;
    abut_tree_nearest(&search.part->tree, search.keys, search_limit(&search), visit_item, &search);
    if (best.ties > best.tie_limit) {
        best.ceiling = fmin(best.ceiling, abut_distance_above(abut_ranking_cutoff(&best.ranking)));
        best.tie_limit = SIZE_MAX;
        answers->count = best.ranking.first;
        abut_tree_nearest(&search.part->tree, search.keys, search_limit(&search), visit_item, &search);
    }
    abut_finish_ranking(&best.ranking);
}

/* ---- The quick way: the tree lists the nearest by their keys, which then prove to be the nearest ---- */

/* How many to list, or 0 if a list is unlikely to hold the answer. A sphere is farther than its box, by an amount that
   varies, so its list needs some to spare. */
static size_t listed_count(const nearest_job *job) {
    const abut_set *rows = &job->batch.index->rows;
    size_t count = rows->shape == ABUT_SPHERES ? 2 * job->k + 4 : job->k;
    return count < ABUT_SHORTLIST_LENGTH && rows->dimensions <= ABUT_MAX_KEY_AXES ? count : 0;
}

static uint32_t listed_item(const abut_shortlist *list, int place) {
    return *abut_tree_links(list->lanes[place], list->tree->axes);
}

/* Exact keys are the rows over again, and are in the cache already. */
SPECIALISED void measure_by_keys(const part_search *search, const abut_shortlist *list, abut_hit *hits, int axes) {
    for (int i = 0; i < list->count; i++) {
        const float *lane = list->lanes[i];
        double square = 0;
        for (int k = 0; k < axes; k++) {
            float low = lane[2 * k * ABUT_TREE_WIDTH], high = lane[(2 * k + 1) * ABUT_TREE_WIDTH];
            low = low > search->keys[2 * k] ? low : search->keys[2 * k];
            high = high < search->keys[2 * k + 1] ? high : search->keys[2 * k + 1];
            double gap = (double)(low > high ? low : high) - high;
            square += gap * gap;
        }
        hits[i] = (abut_hit){search->query, *abut_tree_links(lane, axes), sqrt(square)};
    }
}

static void measure_shortlist(const part_search *search, const abut_shortlist *list, abut_hit *hits) {
    int axes = list->tree->axes;
    if (!search->exact)
        for (int i = 0; i < list->count; i++) {
            uint32_t row = listed_item(list, i);
            hits[i] = (abut_hit){search->query, row, abut_rows_distance(&search->job->rule, search->query, row)};
        }
    else if (axes == 2)
        measure_by_keys(search, list, hits, 2);
    else if (axes == 3)
        measure_by_keys(search, list, hits, 3);
    else
        measure_by_keys(search, list, hits, axes);
}

/* Returns false, with nothing added, if the list may lack one of the nearest. */
static bool answer_from_shortlist(const part_search *search, const abut_shortlist *list, abut_answers *answers) {
    const nearest_job *job = search->job;
    for (int i = 0; search->part->crowds && i < list->count; i++)
        if (abut_crowd_of(job->batch.index, search->part, listed_item(list, i)))
            return false;
    abut_hit hits[ABUT_SHORTLIST_LENGTH];
    measure_shortlist(search, list, hits);
    size_t count = 0;
    for (int i = 0; i < list->count; i++) {
        abut_hit hit = hits[i];
        if (!is_near_enough(job, hit))
            continue;
        size_t place = count++;
        for (; place > 0 && abut_hit_precedes(&job->rule, &hit, &hits[place - 1]); place--)
            hits[place] = hits[place - 1];
        hits[place] = hit;
    }
    count = count < job->k ? count : job->k;
    double farthest = count && count == job->k ? hits[count - 1].distance : job->max_distance;
    if (key_distance(search, farthest) >= list->horizon)
        return false;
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

static void fetch_rows(const part_search *search, const abut_shortlist *list) {
    for (int i = 0; !search->exact && i < list->count; i++)
        if (!abut_crowd_of(search->job->batch.index, search->part, listed_item(list, i)))
            __builtin_prefetch(abut_row(search->job->rule.b, listed_item(list, i)));
}

static void answer_searches(const nearest_job *job, const part_search *searches, size_t count, abut_answers *answers) {
    abut_shortlist lists[ABUT_MOST_SHORTLISTS];
    size_t listed = listed_count(job);
    bool quick = listed > 0;
    for (size_t i = 0; quick && i < count; i++) {
        lists[i].tree = &searches[i].part->tree;
        lists[i].box = searches[i].keys;
        lists[i].limit = key_distance(&searches[i], job->max_distance);
        lists[i].blur = 2 * searches[i].blur;
    }
    if (quick)
        abut_tree_shortlists(lists, count, (int)listed);
    for (size_t i = 0; i < count && answers->status == ABUT_OK; i++) {
        if (quick && i + 1 < count)
            fetch_rows(&searches[i + 1], &lists[i + 1]);
        size_t first = answers->count;
        if (!quick || !answer_from_shortlist(&searches[i], &lists[i], answers))
            answer_by_visits(searches[i], answers);
        tidy_distances(job, answers, first);
    }
}

static void answer_queries(const abut_batch *batch, size_t first, size_t count, abut_answers *answers) {
    const nearest_job *job = (const nearest_job *)batch;
    const abut_set *rows = &batch->rows;
    const abut_frame *frame = &batch->index->frame;
    float records[ABUT_BATCH_FLOATS];
    abut_key_quality quality = abut_load_records(&job->cores, frame, 0, first, count, records);
    bool spheres = rows->shape == ABUT_SPHERES;
    if (quality == ABUT_KEYS_BAD || (spheres && abut_any_bad_row(rows, first, count))) {
        answers->status = ABUT_INVALID;
        return;
    }
    part_search searches[ABUT_MOST_SHORTLISTS];
    for (size_t i = 0, waiting = 0; i < count; i++) {
        const float *keys = records + i * abut_record_floats(frame->count);
        const abut_part *part = abut_part_for(batch->index, batch->groups, first + i);
        if (part)
            searches[waiting++] = (part_search){
                .job = job,
                .part = part,
                .query = (uint32_t)(first + i),
                .exact = part->exact && quality == ABUT_KEYS_EXACT && !spheres,
                .keys = keys,
                .radius = spheres ? abut_read_double(rows->type, abut_row(rows, first + i), rows->dimensions) : 0,
                .blur = keys_blur(job->rule.b, frame, keys)};
        if (waiting == ABUT_MOST_SHORTLISTS || i + 1 == count) {
            answer_searches(job, searches, waiting, answers);
            waiting = 0;
        }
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
