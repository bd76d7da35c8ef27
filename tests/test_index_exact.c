/* The index against brute force in exact arithmetic, on ties, extreme scales and crowds. */
#include "support/extremes.h"
#include "support/index_oracle.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { QUERIES = 4, MOST_ROWS = 700 };

/* How many answers each kind gave, to show that the checks were not idle. */
typedef struct tally {
    size_t pairs, neighbours, ray_hits;
} tally;

static abut_context *random_context(random_state *random) {
    abut_kernels kernels[4];
    size_t count = available_kernels(kernels);
    return abut_context_create(&(abut_context_options){.kernels = kernels[random_below(random, count)]});
}

static abut_shape random_shape(random_state *random) {
    return (abut_shape)random_below(random, 3);
}

static void fill_groups(random_state *random, uint32_t *groups, size_t count, uint64_t choices) {
    static const uint32_t names[] = {7, UINT32_MAX, 0, 1U << 24 | 1};
    for (size_t i = 0; i < count; i++)
        groups[i] = names[random_below(random, choices)];
}

/* `within` is a distance that suits the sets. */
static void check_every_kind(random_state *random, abut_set items, abut_set shapes, abut_set rays, double within,
                             tally *found) {
    static const size_t ks[] = {0, 1, 2, 5, 10, 15, 16, 40, 63, 64, SIZE_MAX};
    uint32_t item_groups[MOST_ROWS], query_groups[QUERIES];
    if (random_below(random, 4) == 0) {
        fill_groups(random, item_groups, items.count, 3);
        fill_groups(random, query_groups, QUERIES, 4);
        items.groups = item_groups;
        shapes.groups = rays.groups = query_groups;
    }
    abut_context *context = random_context(random);
    abut_index *index = make_index(context, &items);
    abut_query query = {&shapes, .within = random_below(random, 2) ? within : 0, .strict = random_below(random, 2)};
    found->pairs += check_query(context, index, query);
    abut_nearest nearest = {&shapes, .k = ks[random_below(random, COUNT_OF(ks))],
                            .max_distance = random_below(random, 3) ? 0 : within};
    found->neighbours += check_nearest(context, index, nearest);
    found->ray_hits += check_cast(context, index, &rays, random_below(random, 2));
    abut_index_destroy(index);
    abut_context_destroy(context);
    free_set(&items);
    free_set(&shapes);
    free_set(&rays);
}

static void assert_busy(tally found) {
    assert_true(found.pairs > 1000 && found.neighbours > 1000 && found.ray_hits > 1000);
}

static void check_lattice(random_state *random, lattice grid, size_t count, tally *found) {
    abut_set items = lattice_set(random, &grid, random_shape(random), count);
    abut_set shapes = lattice_set(random, &grid, random_shape(random), QUERIES);
    lattice for_rays = random_below(random, 4) ? grid : random_lattice(random, ABUT_F32 + random_below(random, 4));
    for_rays.dimensions = grid.dimensions;
    for_rays.infinite_corners = false;
    abut_set rays = lattice_set(random, &for_rays, ABUT_BOXES, QUERIES);
    check_every_kind(random, items, shapes, rays, lattice_within(random, &grid), found);
}

static void ties_at_every_scale(void **state) {
    (void)state;
    random_state random = random_start(1);
    tally found = {0};
    for (int trial = 0; trial < 400; trial++) {
        lattice grid = random_lattice(&random, ABUT_F32 + trial % 4);
        size_t most = grid.dimensions > 4 ? 20 : trial % 9 == 0 ? MOST_ROWS : 80;
        check_lattice(&random, grid, random_below(&random, most), &found);
    }
    assert_busy(found);
}

static void every_dimension(void **state) {
    (void)state;
    random_state random = random_start(2);
    tally found = {0};
    for (int dimensions = 1; dimensions <= ABUT_MAX_DIMENSIONS; dimensions++) {
        lattice grid = random_lattice(&random, ABUT_F32 + random_below(&random, 4));
        grid.dimensions = dimensions;
        check_lattice(&random, grid, dimensions <= 10 ? 150 : 20, &found);
    }
    assert_true(found.pairs > 0 && found.neighbours > 0 && found.ray_hits > 0);
}

/* Rows lie around a few hubs, which may be so far apart that keys cannot tell a hub's rows apart. */
typedef struct scatter {
    abut_type type;
    int dimensions;
    double hubs[3][3], spread, size;
} scatter;

static scatter random_scatter(random_state *random, abut_type type) {
    static const double far[] = {1e4, 1e300, 1e9, 4e18}; /* by type */
    scatter plan = {.type = type, .dimensions = 1 + (int)random_below(random, 3), .spread = 500};
    plan.size = random_below(random, 2) ? 30 : 300;
    double reach = type == ABUT_F64 && random_below(random, 4) ? 1e13 : far[type - ABUT_F32];
    reach = random_below(random, 3) ? reach : 0;
    for (int hub = 0; hub < 3; hub++)
        for (int axis = 0; axis < 3; axis++)
            plan.hubs[hub][axis] = random_below(random, 3) ? random_between(random, -reach, reach) : 0;
    return plan;
}

static void store(abut_type type, char *to, double hub, double offset) {
    if (type == ABUT_F32)
        memcpy(to, &(float){(float)(hub + offset)}, 4);
    else if (type == ABUT_F64)
        memcpy(to, &(double){hub + offset}, 8);
    else if (type == ABUT_I32)
        memcpy(to, &(int32_t){(int32_t)(hub + offset)}, 4);
    else
        memcpy(to, &(int64_t){(int64_t)hub + (int64_t)offset}, 8);
}

/* Rows are an odd number of bytes apart, and a sixth of them may repeat the first. */
static abut_set scatter_set(random_state *random, const scatter *plan, abut_shape shape, size_t count) {
    size_t size = plan->type == ABUT_F32 || plan->type == ABUT_I32 ? 4 : 8, stride = 6 * size + 3;
    char *data = calloc(count, stride);
    bool repeats = random_below(random, 2);
    for (char *row = data; row < data + count * stride; row += stride) {
        const double *hub = plan->hubs[random_below(random, 3)];
        for (int axis = 0; axis < plan->dimensions; axis++) {
            double offset = random_between(random, -plan->spread, plan->spread);
            store(plan->type, row + axis * size, hub[axis], offset);
            store(plan->type, row + (plan->dimensions + axis) * size, hub[axis],
                  offset + random_between(random, -plan->size, plan->size));
        }
        if (shape == ABUT_SPHERES)
            store(plan->type, row + plan->dimensions * size, 0, random_between(random, 0, plan->size));
        if (repeats && random_below(random, 6) == 0)
            memmove(row, data, stride);
    }
    return (abut_set){data, count, plan->dimensions, plan->type, shape, stride, NULL};
}

static void clusters_and_crowds(void **state) {
    (void)state;
    random_state random = random_start(3);
    tally found = {0};
    for (int trial = 0; trial < 60; trial++) {
        scatter plan = random_scatter(&random, ABUT_F32 + trial % 4);
        abut_set items = scatter_set(&random, &plan, random_shape(&random), MOST_ROWS - random_below(&random, 300));
        abut_set shapes = scatter_set(&random, &plan, random_shape(&random), QUERIES);
        abut_set rays = scatter_set(&random, &plan, ABUT_BOXES, QUERIES);
        check_every_kind(&random, items, shapes, rays, random_between(&random, 0, 200), &found);
    }
    assert_busy(found);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ties_at_every_scale),
        cmocka_unit_test(every_dimension),
        cmocka_unit_test(clusters_and_crowds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
