/* Layouts that turn grids and sweeps quadratic: the count is right, and the scratch memory stays linear. */
#include "support/searches.h"

#include <stdlib.h>

enum { MANY_DIMENSIONS = 16, SCRATCH_FLOOR = 1 << 20, SCRATCH_PER_ROW = 160, SCRATCH_PER_AXIS = 16 };

/* Fills in box `i` of `count`, as its low corner and its sizes. Both start as zeros. */
typedef void placer(int64_t i, int64_t count, int64_t *low, int64_t *size);

static void bars_beside_posts(int64_t i, int64_t count, int64_t *low, int64_t *size) {
    low[i % 2] = 2 * i + 3 * count;
    size[i % 2] = 1;
    size[1 - i % 2] = 2 * count;
}

/* Four sides each, which meet at the corners. */
static void rings(int64_t i, int64_t count, int64_t *low, int64_t *size) {
    (void)count;
    int64_t radius = i / 4 * 4 + 4, along = i % 2;
    low[along] = -radius;
    size[along] = 2 * radius;
    low[1 - along] = i / 2 % 2 ? radius - 1 : -radius;
    size[1 - along] = 1;
}

static void woven_rods(int64_t i, int64_t count, int64_t *low, int64_t *size) {
    int64_t side = 1 + count / 3 / 200;
    size[0] = size[1] = size[2] = 1;
    size[i % 3] = 4 * (side + 200);
    low[(i + 1) % 3] = i / 3 % side * 4;
    low[(i + 2) % 3] = i / 3 / side * 4 + 2;
}

/* Two in each place. */
static void a_tenth_far_away(int64_t i, int64_t count, int64_t *low, int64_t *size) {
    (void)count;
    int64_t offset = i / 2 % 10 ? 0 : (int64_t)1 << 50;
    low[0] = offset + i / 2 % 317 * 2;
    low[1] = offset + i / 2 / 317 * 2;
    size[0] = size[1] = 1;
}

/* Two in each place. */
static void a_burst(int64_t i, int64_t count, int64_t *low, int64_t *size) {
    low[0] = i / 2 % 10 ? (count << 28) + i / 2 * 2 : i / 2 << 30;
    size[0] = 1;
}

static void geometric_sizes(int64_t i, int64_t count, int64_t *low, int64_t *size) {
    (void)count;
    low[0] = (int64_t)2 << i % 40;
    low[1] = i / 40 * low[0];
    size[0] = size[1] = low[0] / 2;
}

static void boxes_between_sheets(int64_t i, int64_t count, int64_t *low, int64_t *size) {
    low[0] = i % 2 ? 0 : i * 7919 % count;
    low[1] = i % 2 ? 0 : i * 104729 % count;
    low[2] = 2 * i;
    size[0] = size[1] = i % 2 ? count : 1;
    size[2] = 1;
}

/* Nanoseconds. Each is the same as one other, and just short of the next. */
static void timestamps(int64_t i, int64_t count, int64_t *low, int64_t *size) {
    int64_t step = 3600000000000 / (count / 2);
    low[0] = 1800000000000000000 + i / 2 * step;
    size[0] = step - 1;
}

static void equal_points(int64_t i, int64_t count, int64_t *low, int64_t *size) {
    (void)i, (void)count;
    low[0] = low[1] = 7;
    size[0] = size[1] = 0;
}

static void two_piles(int64_t i, int64_t count, int64_t *low, int64_t *size) {
    low[0] = i % 97;
    low[1] = i % 89 + (i < count / 2 ? 0 : 190);
    size[0] = size[1] = 100;
}

/* The first ten are strips that share out the points. */
static void strips_and_points(int64_t i, int64_t count, int64_t *low, int64_t *size) {
    low[0] = i < 10 ? 100 * i : i * 7919 % 1000;
    low[1] = i < 10 ? 0 : i;
    size[0] = i < 10 ? 99 : 0;
    size[1] = i < 10 ? count : 0;
}

/* Two in each place. */
static void one_axis_of_many(int64_t i, int64_t count, int64_t *low, int64_t *size) {
    (void)count;
    for (int axis = 0; axis < MANY_DIMENSIONS; axis++)
        size[axis] = 1;
    low[MANY_DIMENSIONS - 3] = i / 2 * 2;
}

typedef struct hard_layout {
    placer *place;
    int dimensions;
    bool strict, in_twos;            /* in_twos: each two rows are a group */
    size_t (*a_count)(size_t count); /* if the rows make two sets */
    double pairs_per_row;
} hard_layout;

static size_t half(size_t count) {
    return count / 2;
}

static size_t ten(size_t count) {
    (void)count;
    return 10;
}

static void check_layout(const hard_layout *hard, size_t count, int threads) {
    size_t dimensions = hard->dimensions, a_count = hard->a_count ? hard->a_count(count) : count;
    int64_t *rows = calloc(count, 2 * dimensions * sizeof *rows);
    uint32_t *groups = hard->in_twos ? calloc(count, sizeof *groups) : NULL;
    for (size_t i = 0; i < count; i++) {
        int64_t *low = rows + 2 * dimensions * i, *high = low + dimensions;
        hard->place((int64_t)i, (int64_t)count, low, high);
        for (size_t axis = 0; axis < dimensions; axis++)
            high[axis] += low[axis];
        if (groups)
            groups[i] = (uint32_t)(i / 2);
    }
    abut_set a = {.data = rows, .count = a_count, .dimensions = hard->dimensions, .type = ABUT_I64, .groups = groups};
    abut_set b = a;
    b.data = rows + 2 * dimensions * a_count;
    b.count = count - a_count;

    heap memory = {0};
    abut_context *context = context_on_heap(&memory, threads);
    assert_int_equal(counted_pairs(context, (abut_search){.a = &a, .b = b.count ? &b : NULL, .strict = hard->strict}),
                     hard->pairs_per_row * (double)(b.count ? b.count : count));
    assert_in_range(memory.peak_bytes, 1, SCRATCH_FLOOR + count * (SCRATCH_PER_ROW + SCRATCH_PER_AXIS * dimensions));
    abut_context_destroy(context);
    free(rows);
    free(groups);
}

static void scratch_stays_linear(void **state) {
    (void)state;
    static const hard_layout layouts[] = {
        {bars_beside_posts, .dimensions = 2},
        {rings, .dimensions = 2, .pairs_per_row = 1},
        {woven_rods, .dimensions = 3},
        {a_tenth_far_away, .dimensions = 2, .pairs_per_row = 0.5},
        {a_burst, .dimensions = 1, .pairs_per_row = 0.5},
        {geometric_sizes, .dimensions = 2},
        {boxes_between_sheets, .dimensions = 3},
        {timestamps, .dimensions = 1, .pairs_per_row = 0.5},
        {equal_points, .dimensions = 2, .strict = true},
        {equal_points, .dimensions = 2, .in_twos = true, .pairs_per_row = 0.5},
        {two_piles, .dimensions = 2, .a_count = half},
        {strips_and_points, .dimensions = 2, .a_count = ten, .pairs_per_row = 1},
        {one_axis_of_many, .dimensions = MANY_DIMENSIONS, .pairs_per_row = 0.5},
    };
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        check_layout(&layouts[i], 20000, 1);
        check_layout(&layouts[i], 200000, 1 + (int)(i % 2));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(scratch_stays_linear)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
