#include "support/index_oracle.h"

#include "support/oracle.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

abut_index *make_index(abut_context *context, const abut_set *set) {
    abut_index *index;
    assert_int_equal(abut_index_create(context, set, &index), ABUT_OK);
    return index;
}

static bool share_group(const abut_set *queries, size_t query, const abut_set *items, size_t item) {
    return !items->groups || items->groups[item] == queries->groups[query];
}

static void assert_close(double found, double wanted, double error) {
    bool close = fabs(fmin(found, DBL_MAX) - fmin(wanted, DBL_MAX)) <= fmin(wanted, DBL_MAX) * error + 4 * DBL_TRUE_MIN;
    if (!close)
        fail_msg("the distance is %.17g, not %.17g", found, wanted);
}

size_t check_query(abut_context *context, const abut_index *index, abut_query query) {
    const abut_set *items = abut_index_set(index);
    abut_pairs pairs = {0};
    query.sorted = true;
    assert_int_equal(abut_index_query(context, index, &query, &pairs), ABUT_OK);
    size_t next = 0;
    for (size_t a = 0; a < query.shapes->count; a++)
        for (size_t b = 0; b < items->count; b++) {
            bool found = next < pairs.count && pairs.items[next].a == a && pairs.items[next].b == b;
            assert_int_equal(found, oracle_touch(query.shapes, a, items, b, query.within, query.strict));
            next += found;
        }
    assert_int_equal(pairs.count, next);
    abut_pairs_free(&pairs);
    return next;
}

/* ---- Nearest ---- */

typedef struct neighbour {
    mpf_t distance;
    size_t item;
} neighbour;

static int compare_neighbours(const void *left, const void *right) {
    const neighbour *a = left, *b = right;
    int order = mpf_cmp(a->distance, b->distance);
    return order ? order : (a->item > b->item) - (a->item < b->item);
}

static size_t list_neighbours(const abut_nearest *nearest, size_t query, const abut_set *items, neighbour *all) {
    size_t count = 0;
    for (size_t item = 0; item < items->count; item++) {
        if (nearest->max_distance > 0 ? !oracle_touch(nearest->shapes, query, items, item, nearest->max_distance, false)
                                      : !share_group(nearest->shapes, query, items, item))
            continue;
        oracle_long_distance(nearest->shapes, query, items, item, all[count].distance);
        all[count++].item = item;
    }
    qsort(all, count, sizeof *all, compare_neighbours);
    return count;
}

size_t check_nearest(abut_context *context, const abut_index *index, abut_nearest nearest) {
    const abut_set *items = abut_index_set(index);
    abut_hits hits = {0};
    assert_int_equal(abut_index_nearest(context, index, &nearest, &hits), ABUT_OK);
    neighbour *all = malloc((items->count + 1) * sizeof *all);
    size_t next = 0, k = nearest.k ? nearest.k : 1;
    for (size_t query = 0; query < nearest.shapes->count; query++) {
        size_t count = list_neighbours(&nearest, query, items, all);
        for (size_t i = 0; i < count && i < k; i++, next++) {
            assert_true(next < hits.count);
            const abut_hit *hit = &hits.items[next];
            assert_int_equal(hit->query, query);
            assert_int_equal(hit->item, all[i].item);
            assert_close(hit->distance, oracle_round(all[i].distance), 0x1p-36);
            assert_true(i == 0 || hit[-1].distance <= hit->distance);
        }
        while (count)
            mpf_clear(all[--count].distance);
    }
    assert_int_equal(hits.count, next);
    free(all);
    abut_hits_free(&hits);
    return next;
}

/* ---- Rays ---- */

enum { TIME_BITS = 128 };

typedef struct exact_ray {
    mpq_t origin[ABUT_MAX_DIMENSIONS], direction[ABUT_MAX_DIMENSIONS], speed; /* the square of the direction */
    bool segment;
} exact_ray;

static void start_ray(exact_ray *ray, const abut_set *rays, size_t row) {
    mpq_t square;
    mpq_inits(square, ray->speed, NULL);
    for (int axis = 0; axis < rays->dimensions; axis++) {
        mpq_inits(ray->origin[axis], ray->direction[axis], NULL);
        oracle_number(rays, row, axis, ray->origin[axis]);
        oracle_number(rays, row, rays->dimensions + axis, ray->direction[axis]);
        if (ray->segment)
            mpq_sub(ray->direction[axis], ray->direction[axis], ray->origin[axis]);
        mpq_mul(square, ray->direction[axis], ray->direction[axis]);
        mpq_add(ray->speed, ray->speed, square);
    }
    mpq_clear(square);
}

static void end_ray(exact_ray *ray, int dimensions) {
    mpq_clear(ray->speed);
    for (int axis = 0; axis < dimensions; axis++)
        mpq_clears(ray->origin[axis], ray->direction[axis], NULL);
}

static bool is_infinite(const mpq_t number) {
    return mpz_sizeinbase(mpq_numref(number), 2) > mpz_sizeinbase(mpq_denref(number), 2) + DBL_MAX_EXP;
}

/* The first moment at which the ray can be in the box is the latest at which it passes a side on its way in. It hits if
   it is in the box then. */
static bool enters_box(const exact_ray *ray, const abut_set *items, size_t item, mpf_t time) {
    mpq_t low, high, entry, value;
    mpq_inits(low, high, entry, value, NULL);
    for (int axis = 0; axis < items->dimensions; axis++) {
        oracle_shadow(items, item, axis, low, high);
        mpq_ptr side = mpq_sgn(ray->direction[axis]) > 0 ? low : high;
        if (mpq_sgn(ray->direction[axis]) == 0 || is_infinite(side))
            continue;
        mpq_sub(value, side, ray->origin[axis]);
        mpq_div(value, value, ray->direction[axis]);
        if (mpq_cmp(value, entry) > 0)
            mpq_set(entry, value);
    }
    bool inside = !ray->segment || mpq_cmp_ui(entry, 1, 1) <= 0;
    for (int axis = 0; axis < items->dimensions; axis++) {
        oracle_shadow(items, item, axis, low, high);
        mpq_mul(value, entry, ray->direction[axis]);
        mpq_add(value, value, ray->origin[axis]);
        inside &= is_infinite(low) ? mpq_sgn(low) < 0 : mpq_cmp(low, value) <= 0;
        inside &= is_infinite(high) ? mpq_sgn(high) > 0 : mpq_cmp(value, high) <= 0;
    }
    mpf_set_q(time, entry);
    mpq_clears(low, high, entry, value, NULL);
    return inside;
}

/* The square of the distance from the centre at a time, less that of the radius; and half the rate at which it falls.
 */
static void sphere_excess(const exact_ray *ray, const abut_set *items, size_t item, const mpq_t time, mpq_t excess,
                          mpq_t approach) {
    mpq_t offset, term;
    mpq_inits(offset, term, NULL);
    oracle_number(items, item, items->dimensions, excess);
    mpq_mul(excess, excess, excess);
    mpq_neg(excess, excess);
    mpq_set_ui(approach, 0, 1);
    for (int axis = 0; axis < items->dimensions; axis++) {
        oracle_number(items, item, axis, offset);
        mpq_mul(term, time, ray->direction[axis]);
        mpq_sub(offset, offset, term);
        mpq_sub(offset, offset, ray->origin[axis]);
        mpq_mul(term, offset, offset);
        mpq_add(excess, excess, term);
        mpq_mul(term, offset, ray->direction[axis]);
        mpq_add(approach, approach, term);
    }
    mpq_clears(offset, term, NULL);
}

/* It hits if its closest point to the centre is in the sphere. */
static bool enters_sphere(const exact_ray *ray, const abut_set *items, size_t item, mpf_t time) {
    mpq_t closest, outside, approach, least, term;
    mpq_inits(closest, outside, approach, least, term, NULL);
    sphere_excess(ray, items, item, closest, outside, approach);
    if (mpq_sgn(approach) > 0)
        mpq_div(closest, approach, ray->speed);
    if (ray->segment && mpq_cmp_ui(closest, 1, 1) > 0)
        mpq_set_ui(closest, 1, 1);
    sphere_excess(ray, items, item, closest, least, term);
    bool hit = mpq_sgn(least) <= 0;
    mpf_set_ui(time, 0);
    if (hit && mpq_sgn(outside) > 0) { /* outside / (approach + sqrt(approach^2 - speed * outside)) */
        mpf_t part;
        mpf_init2(part, TIME_BITS);
        mpq_mul(term, approach, approach);
        mpq_mul(least, ray->speed, outside);
        mpq_sub(term, term, least);
        mpf_set_q(time, term);
        mpf_sqrt(time, time);
        mpf_set_q(part, approach);
        mpf_add(time, time, part);
        mpf_set_q(part, outside);
        mpf_div(time, part, time);
        mpf_clear(part);
    }
    mpq_clears(closest, outside, approach, least, term, NULL);
    return hit;
}

/* -1 for a miss. */
static double ray_distance(const exact_ray *ray, const abut_set *items, size_t item) {
    mpf_t time, length;
    mpf_init2(time, TIME_BITS);
    mpf_init2(length, TIME_BITS);
    bool hit = (items->shape == ABUT_SPHERES ? enters_sphere : enters_box)(ray, items, item, time);
    mpf_set_q(length, ray->speed);
    mpf_sqrt(length, length);
    mpf_mul(length, length, time);
    double distance = hit ? oracle_round(length) : -1;
    mpf_clears(time, length, NULL);
    return distance;
}

/* Returns how many of the hits, from `first` on, are this ray's. */
static size_t check_ray(const abut_set *items, const abut_set *rays, size_t row, bool segment, const abut_hits *all,
                        size_t first) {
    exact_ray ray = {.segment = segment};
    start_ray(&ray, rays, row);
    size_t count = 0;
    for (size_t item = 0; item < items->count; item++)
        count += share_group(rays, row, items, item) && ray_distance(&ray, items, item) >= 0;
    assert_in_range(count, 0, all->count - first);
    for (size_t i = 0; i < count; i++) {
        const abut_hit *hit = &all->items[first + i];
        assert_int_equal(hit->query, row);
        assert_true(share_group(rays, row, items, hit->item));
        assert_close(hit->distance, ray_distance(&ray, items, hit->item), 0x1p-28);
        assert_true(i == 0 || hit[-1].distance < hit->distance ||
                    (hit[-1].distance == hit->distance && hit[-1].item < hit->item));
    }
    end_ray(&ray, rays->dimensions);
    return count;
}

size_t check_cast(abut_context *context, const abut_index *index, const abut_set *rays, bool segments) {
    abut_rays cast = {rays->data, rays->count, rays->type, rays->stride, rays->groups, segments, false, 0};
    abut_hits first = {0}, all = {0};
    assert_int_equal(abut_index_cast(context, index, &cast, &first), ABUT_OK);
    cast.all = true;
    assert_int_equal(abut_index_cast(context, index, &cast, &all), ABUT_OK);
    size_t next = 0, next_first = 0;
    for (size_t row = 0; row < rays->count; row++) {
        size_t count = check_ray(abut_index_set(index), rays, row, segments, &all, next);
        if (count) {
            assert_true(next_first < first.count);
            assert_memory_equal(&first.items[next_first++], &all.items[next], sizeof(abut_hit));
        }
        next += count;
    }
    assert_int_equal(all.count, next);
    assert_int_equal(first.count, next_first);
    abut_hits_free(&first);
    abut_hits_free(&all);
    return next;
}
