/* Queries by figure, by distance and by ray. Each ranks what it finds by distance, then slot. */
#include "world/state.h"

#include "geometry/set.h"
#include "pairs/sort.h"

#include <float.h>

static const double unmoved[3];

typedef struct inquiry {
    abut_world *world;
    abut_figure figure; /* for a ray, its origin */
    size_t most;
    double limit; /* the distance beyond which nothing is wanted, which falls as the best are found */
    bool is_ray;
    double direction[3], speed; /* a ray's direction as given, since scaling would round it, and its length */
    abut_status status;
} inquiry;

/* False if the ray misses the body. */
static bool measure(const inquiry *job, uint32_t slot, float *distance, double normal[3]) {
    abut_figure body = abut_figure_at(job->world, slot, ABUT_NOW);
    abut_obstacle obstacle = abut_obstacle_between(&job->figure, &body, job->world->dimensions);
    double length = 0;
    if (!job->is_ray)
        length = abut_clearance(&obstacle, unmoved, normal);
    else if (abut_first_touch(&obstacle, unmoved, job->direction, INFINITY, &length, normal))
        length *= job->speed;
    else
        return false;
    *distance = length > 0 ? (float)length : 0;
    return true;
}

static void keep_best(inquiry *job) {
    abut_world *world = job->world;
    abut_pair_list *ranking = &world->ranking;
    if (job->status == ABUT_OK)
        job->status = abut_sort_pairs(world->context, ranking->items, ranking->count, abut_float_key(INFINITY) + 1,
                                      world->slot_count);
    if (job->status == ABUT_OK && ranking->count >= job->most) {
        ranking->count = job->most;
        job->limit = abut_key_float(ranking->items[job->most - 1].a);
    }
}

/* The limit in the tree's terms. It errs on the far side, as a distance beyond it may round down to it. */
static double tree_limit(const inquiry *job) {
    if (job->status != ABUT_OK)
        return -1;
    double limit = (job->limit + job->figure.radius) * (1 + 0x1p-22) + FLT_MIN;
    return job->is_ray ? limit / job->speed : limit;
}

static double consider(void *user, uint32_t slot) {
    inquiry *job = user;
    abut_pair_list *ranking = &job->world->ranking;
    float distance;
    double normal[3];
    if (!measure(job, slot, &distance, normal) || distance > job->limit)
        return tree_limit(job);
    if (ABUT_RESERVE(job->world, *ranking, 1))
        ranking->items[ranking->count++] = (abut_pair){abut_float_key(distance), slot};
    else
        job->status = abut_fail_memory(job->world->context);
    /* Sorting only after a fixed share more keeps the cost of each hit level, however many are wanted. */
    if (ranking->count == job->most || (ranking->count > job->most && ranking->count - job->most > job->most / 4))
        keep_best(job);
    return tree_limit(job);
}

static abut_status deliver(inquiry *job, abut_body_hits *hits) {
    abut_world *world = job->world;
    keep_best(job);
    world->hits.count = 0;
    if (job->status != ABUT_OK)
        return job->status;
    if (!ABUT_RESERVE(world, world->hits, world->ranking.count))
        return abut_fail_memory(world->context);
    for (size_t i = 0; i < world->ranking.count; i++) {
        uint32_t slot = world->ranking.items[i].b;
        float distance = abut_key_float(world->ranking.items[i].a);
        double normal[3] = {0};
        if (job->is_ray)
            measure(job, slot, &distance, normal);
        world->hits.items[i] = (abut_body_hit){abut_handle_of(world, slot),
                                               world->identities[slot].user,
                                               distance,
                                               {(float)normal[0], (float)normal[1], (float)normal[2]}};
    }
    *hits = (abut_body_hits){world->hits.items, world->ranking.count};
    return ABUT_OK;
}

static abut_status start(inquiry *job, const abut_figure *figure, abut_body_hits *hits) {
    abut_world *world = job->world;
    if (!hits)
        return abut_fail(world->context, ABUT_INVALID, "the place for the hits is NULL");
    *hits = (abut_body_hits){0};
    world->ranking.count = 0;
    const char *fault = abut_check_figure(figure, world->dimensions, &job->figure);
    return fault ? abut_fail(world->context, ABUT_INVALID, "the figure %s", fault) : ABUT_OK;
}

static abut_status walk_trees(inquiry *job, uint64_t layers, abut_body_hits *hits) {
    abut_world *world = job->world;
    if (job->most == 0)
        return ABUT_OK;
    const float *min = job->figure.min, *max = job->figure.max;
    const float box[6] = {min[0], max[0], min[1], max[1], min[2], max[2]};
    const double from[3] = {min[0], min[1], min[2]};
    for (ABUT_EACH_LAYER(number, layers & world->occupied[ABUT_NOW])) {
        const abut_tree *tree = &world->layers[number].tree.tree;
        if (job->status != ABUT_OK || abut_refresh_tree(world, &world->layers[number]) != ABUT_OK)
            return ABUT_NO_MEMORY;
        if (job->is_ray)
            abut_tree_cast(tree, &(abut_tree_ray){from, job->direction, NULL}, tree_limit(job), consider, job);
        else
            abut_tree_nearest(tree, box, tree_limit(job), consider, job);
    }
    return deliver(job, hits);
}

abut_status abut_world_query(abut_world *world, const abut_figure *figure, double within, uint64_t layers,
                             abut_body_hits *hits) {
    inquiry job = {.world = world, .most = SIZE_MAX, .limit = INFINITY};
    if (start(&job, figure, hits) != ABUT_OK || abut_check_within(world->context, within) != ABUT_OK)
        return ABUT_INVALID;
    double reach = (job.figure.radius + within) * (1 + 0x1p-50), low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        low[axis] = job.figure.min[axis] - reach;
        high[axis] = job.figure.max[axis] + reach;
    }
    job.status = abut_find_nearby(world, low, high, layers);
    for (size_t i = 0; i < world->nearby.count && job.status == ABUT_OK; i++) {
        abut_figure body = abut_figure_at(world, world->nearby.items[i], ABUT_NOW);
        if (abut_figures_touch(&job.figure, &body, within, false, world->dimensions))
            consider(&job, world->nearby.items[i]);
    }
    return deliver(&job, hits);
}

abut_status abut_world_nearest(abut_world *world, const abut_figure *figure, size_t k, uint64_t layers,
                               abut_body_hits *hits) {
    inquiry job = {.world = world, .most = k, .limit = INFINITY};
    return start(&job, figure, hits) == ABUT_OK ? walk_trees(&job, layers, hits) : ABUT_INVALID;
}

abut_status abut_world_ray(abut_world *world, const float *origin, const float *direction, float length,
                           size_t max_hits, uint64_t layers, abut_body_hits *hits) {
    inquiry job = {.world = world, .most = max_hits, .limit = length, .is_ray = true};
    if (start(&job, &(abut_figure){0}, hits) != ABUT_OK)
        return ABUT_INVALID;
    float heading[3];
    const char *fault = abut_check_vector(origin, world->dimensions, job.figure.min);
    if (fault)
        return abut_fail(world->context, ABUT_INVALID, "the ray's origin %s", fault);
    fault = abut_check_vector(direction, world->dimensions, heading);
    if (fault)
        return abut_fail(world->context, ABUT_INVALID, "the ray's direction %s", fault);
    for (int axis = 0; axis < 3; axis++) {
        job.figure.max[axis] = job.figure.min[axis];
        job.direction[axis] = heading[axis];
    }
    job.speed = sqrt(abut_dot(job.direction, job.direction));
    if (job.speed == 0)
        return abut_fail(world->context, ABUT_INVALID, "the ray's direction is zero");
    if (!(length >= 0))
        return abut_fail(world->context, ABUT_INVALID, "the ray's length is negative or NaN");
    return walk_trees(&job, layers, hits);
}
