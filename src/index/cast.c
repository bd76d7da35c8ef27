/* What each ray hits: the tree follows it among the keys, and the exact test settles each item on the way. */
#include "geometry/ray.h"
#include "index/ranking.h"

#include <math.h>

/* A heading below this is too coarse to follow, so its axis rules nothing out. */
#define LEAST_HEADING 0x1p-1000

/* An origin is brought in to this, which is still far past every key. */
#define FARTHEST_ORIGIN 0x1p1000

typedef struct cast_job {
    abut_batch batch;
    bool segments, all;
} cast_job;

/* One ray, in one part. */
typedef struct part_search {
    const abut_index *index;
    const abut_part *part;
    const abut_ray *ray;
    abut_ranking *ranking;
    uint32_t query;
} part_search;

/* In the units of the keys. */
static double search_limit(const part_search *search) {
    double limit = abut_ranking_cutoff(search->ranking);
    if (search->ray->segment && search->ray->length < limit)
        limit = search->ray->length;
    limit = abut_distance_above(limit) * (1 + 2 * ABUT_RAY_ERROR) * abut_frame_scale(search->part->frame);
    return search->ranking->answers->status == ABUT_OK ? limit : -1;
}

static void search_part(part_search search, const abut_part *part);

static double visit_item(void *user, uint32_t item) {
    const part_search *search = user;
    const abut_crowd *crowd = abut_crowd_of(search->index, search->part, item);
    const uint32_t *rows = crowd ? crowd->equal_rows : &item;
    size_t count = crowd ? crowd->count : 1;
    double distance;
    if (!rows)
        search_part(*search, &crowd->part);
    else if (abut_ray_hits(search->ray, &search->index->rows, rows[0], &distance))
        for (size_t i = 0; i < count && abut_rank_hit(search->ranking, (abut_hit){search->query, rows[i], distance});)
            i++;
    return search_limit(search);
}

static void search_part(part_search search, const abut_part *part) {
    double origin[ABUT_MAX_KEY_AXES], heading[ABUT_MAX_KEY_AXES], padding[ABUT_MAX_KEY_AXES];
    for (int k = 0; k < part->frame->count; k++) {
        const abut_key_axis *key = &part->frame->axes[k];
        double start = (search.ray->origin[key->axis] - key->origin) * key->scale;
        origin[k] = fabs(start) < FARTHEST_ORIGIN ? start : copysign(FARTHEST_ORIGIN, start);
        heading[k] = search.ray->heading[key->axis];
        padding[k] = heading[k] != 0 && fabs(heading[k]) < LEAST_HEADING ? INFINITY : abut_key_blur(key, origin[k]);
    }
    search.part = part;
    abut_tree_cast(&part->tree, &(abut_tree_ray){origin, heading, padding}, search_limit(&search), visit_item, &search);
}

static void answer_rays(const abut_batch *batch, size_t first, size_t count, abut_answers *answers) {
    const cast_job *job = (const cast_job *)batch;
    for (size_t row = first; row < first + count && answers->status == ABUT_OK; row++) {
        abut_ray ray;
        const abut_part *part = abut_part_for(batch->index, batch->groups, row);
        if (!abut_read_ray(&batch->rows, row, job->segments, &ray)) {
            answers->status = ABUT_INVALID;
        } else if (part) {
            abut_ranking ranking = {NULL, answers, answers->count, job->all ? SIZE_MAX : 1};
            search_part((part_search){batch->index, part, &ray, &ranking, (uint32_t)row}, part);
            abut_finish_ranking(&ranking);
        }
    }
}

static abut_status check_rays(abut_context *context, const abut_set *rays, const char *name) {
    abut_ray ray;
    for (size_t row = 0; row < rays->count; row++)
        if (!abut_read_ray(rays, row, false, &ray))
            return abut_fail(context, ABUT_INVALID, "%s, row %zu: a coordinate is NaN or infinite", name, row);
    return ABUT_OK;
}

static abut_status cast_rays(abut_context *context, const abut_index *index, const abut_rays *rays, abut_hits *hits) {
    if (hits)
        hits->count = 0;
    if (!index || !rays || !hits)
        return abut_fail_null(context, index, rays, "the ray set");
    cast_job job = {{.index = index,
                     .groups = rays->groups,
                     .max_pairs = rays->max_pairs,
                     .answer = answer_rays,
                     .check_rows = check_rays,
                     .name = "the ray set"},
                    rays->segments,
                    rays->all};
    abut_set given = {rays->data, rays->count,  index->set.dimensions, rays->type,
                      ABUT_BOXES, rays->stride, rays->groups};
    abut_status status = abut_check_set(context, &given, job.batch.name, &job.batch.rows);
    if (status != ABUT_OK)
        return status;
    given.type = index->set.type; /* only the groups have to match */
    status = abut_check_match(context, &index->set, &given);
    return status == ABUT_OK ? abut_answer_with_hits(context, &job.batch, hits) : status;
}

abut_status abut_index_cast(abut_context *context, const abut_index *index, const abut_rays *rays, abut_hits *hits) {
    abut_call call;
    return abut_call_end(&call, cast_rays(abut_call_begin(&call, context), index, rays, hits));
}
