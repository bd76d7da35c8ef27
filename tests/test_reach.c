/* Pairs of spheres, points and near misses, and the IoU filter, against GMP. */
#include "support/extremes.h"
#include "support/oracle.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ROWS = 160 };

/* Rows whose numbers differ by more than `window` are known not to pair. Returns how many pairs there are. */
static size_t check_window(abut_context *context, abut_search search, uint32_t window) {
    search.sorted = true;
    abut_pairs found = {0};
    assert_int_equal(abut_find_pairs(context, &search, &found), ABUT_OK);
    const abut_set *set_b = search.b ? search.b : search.a;
    size_t next = 0;
    for (uint32_t a = 0; a < search.a->count; a++)
        for (uint32_t b = search.b ? 0 : a + 1; b < set_b->count; b++) {
            bool listed = next < found.count && found.items[next].a == a && found.items[next].b == b;
            bool near = (a < b ? b - a : a - b) <= window;
            if (listed != (near && oracle_touch(search.a, a, set_b, b, search.within, search.strict)))
                fail_msg("rows %u and %u are wrongly %s: type %d, %dD, shapes %d and %d, within %a, strict %d", a, b,
                         listed ? "paired" : "left out", search.a->type, search.a->dimensions, search.a->shape,
                         set_b->shape, search.within, search.strict);
            next += listed;
        }
    assert_int_equal(next, found.count);
    abut_pairs_free(&found);
    return next;
}

static size_t check_search(abut_context *context, abut_search search) {
    return check_window(context, search, UINT32_MAX);
}

static void every_mix_agrees_with_the_oracle(void **state) {
    (void)state;
    random_state random = random_start(1);
    abut_context *context = abut_context_create(NULL);
    uint32_t groups[MOST_ROWS + 1];
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        groups[i] = UINT32_MAX - (uint32_t)random_below(&random, 2);
    size_t pairs = 0;
    for (int round = 0; round < 1440; round++) {
        lattice grid = random_lattice(&random, (abut_type)(ABUT_F32 + round % 4));
        size_t rows = round % 37 == 0 && grid.dimensions < 9 ? MOST_ROWS : 14;
        abut_set a = lattice_set(&random, &grid, (abut_shape)(round % 3), rows);
        abut_set b = lattice_set(&random, &grid, (abut_shape)(round / 3 % 3), rows - 3);
        if (round % 7 == 0) {
            a.groups = groups;
            b.groups = groups + 1;
        }
        pairs += check_search(context, (abut_search){.a = &a,
                                                     .b = round % 5 ? &b : NULL,
                                                     .within = lattice_within(&random, &grid),
                                                     .strict = random_below(&random, 2)});
        free_set(&a);
        free_set(&b);
    }
    assert_true(pairs > 100000);
    abut_context_destroy(context);
}

/* On the first axis, row i lies from 3i to 3i + 2 steps, and its radius is at most 2 steps. */
static abut_set trail(random_state *random, abut_shape shape, int dimensions, size_t count, double step) {
    size_t columns = shape == ABUT_BOXES ? 2 * dimensions : dimensions + (shape == ABUT_SPHERES);
    double *rows = calloc(count, columns * sizeof *rows);
    for (size_t i = 0; i < count; i++)
        for (size_t column = 0; column < columns; column++) {
            bool radius = shape == ABUT_SPHERES && column == columns - 1;
            size_t start = radius ? 0 : column % dimensions == 0 ? 3 * i : i;
            rows[i * columns + column] = (double)(start + random_below(random, 3)) * step;
        }
    return (abut_set){.data = rows, .count = count, .dimensions = dimensions, .type = ABUT_F64, .shape = shape};
}

/* Enough of them to be cut into runs. */
static void every_mix_of_rows_in_order(void **state) {
    (void)state;
    static const double steps[] = {1, 0.1, DBL_TRUE_MIN, 1e300};
    random_state random = random_start(4);
    for (int round = 0; round < 18; round++) {
        double step = steps[round % 4];
        int dimensions = 1 + (int)random_below(&random, 3);
        abut_set a = trail(&random, (abut_shape)(round % 3), dimensions, 1024 + (size_t)round, step);
        abut_set b = trail(&random, (abut_shape)(round / 3 % 3), dimensions, 511 + (size_t)round, step);
        abut_search search = {.a = &a,
                              .b = round < 9 ? &b : NULL,
                              .within = (double)(3 + random_below(&random, 3)) * step,
                              .strict = random_below(&random, 2)};
        assert_true(check_window(NULL, search, 4) > 0);
        free_set(&a);
        free_set(&b);
    }
}

/* Points scattered on a sphere about the first, so that only the last bits of their squares decide. */
static void near_ties_in_any_direction(void **state) {
    (void)state;
    enum { POINTS = 60 };
    static const int dimensions[] = {2, 3, 5, 64};
    static double rows[POINTS * 64];
    static float singles[POINTS * 64];
    random_state random = random_start(2);
    size_t pairs = 0, rounds = 400;
    for (size_t round = 0; round < rounds; round++) {
        int axes = dimensions[round % 4];
        bool single = round / 4 % 2;
        int range = single ? 126 : 1022, exponent = (int)random_below(&random, 2 * range + 16) - range - 16;
        double radius = ldexp(random_between(&random, 1, 2), round % 3 ? exponent : 0);
        for (double *row = rows + axes; row < rows + (size_t)POINTS * axes; row += axes) {
            double length = 0;
            for (int axis = 0; axis < axes; axis++)
                length = hypot(length, row[axis] = random_between(&random, -1, 1));
            for (int axis = 0; axis < axes; axis++) {
                rows[axis] = radius / (axis + 3);
                row[axis] = rows[axis] + row[axis] / length * radius;
            }
        }
        abut_set centre = {.data = rows, .count = 1, .dimensions = axes, .type = ABUT_F64, .shape = ABUT_POINTS};
        if (single) {
            for (size_t i = 0; i < (size_t)POINTS * axes; i++)
                singles[i] = (float)rows[i];
            centre.data = singles;
            centre.type = ABUT_F32;
        }
        abut_set shell = centre;
        shell.count = POINTS;
        pairs += check_search(NULL, (abut_search){.a = &centre, .b = &shell, .within = radius});
    }
    assert_in_range(pairs, rounds * POINTS / 3, rounds * POINTS * 2 / 3);
}

/* Whether the two rows pair: 0 for never, 1 for unless strict, 2 for always. */
static size_t verdict(const void *rows, int dimensions, abut_type type, abut_shape shape, double within) {
    abut_set set = {.data = rows, .count = 2, .dimensions = dimensions, .type = type, .shape = shape};
    return check_search(NULL, (abut_search){.a = &set, .within = within}) +
           check_search(NULL, (abut_search){.a = &set, .within = within, .strict = true});
}

static void tangency_and_the_ends_of_the_ranges(void **state) {
    (void)state;
    static const double scales[] = {DBL_TRUE_MIN, 0x1p-540, 1, 0x1p510, 0x1p1020};
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        double unit = scales[i], spheres[] = {0, 0, 2 * unit, 3 * unit, 4 * unit, 3 * unit};
        assert_int_equal(verdict(spheres, 2, ABUT_F64, ABUT_SPHERES, 0), 1);
        assert_int_equal(verdict(spheres, 2, ABUT_F64, ABUT_SPHERES, DBL_TRUE_MIN), 2);
        spheres[0] = -DBL_TRUE_MIN;
        assert_int_equal(verdict(spheres, 2, ABUT_F64, ABUT_SPHERES, 0), 0);
    }
    assert_int_equal(verdict((double[]){0, 0, 1e200, 3e200, 0, 1e200}, 2, ABUT_F64, ABUT_SPHERES, 0), 0);
    assert_int_equal(verdict((double[]){0, 0, 1e-200, 3e-200, 0, 1e-200}, 2, ABUT_F64, ABUT_SPHERES, 0), 0);
    assert_int_equal(verdict((double[]){-1e300, 1e300, 1e300, 1e300}, 1, ABUT_F64, ABUT_SPHERES, 0), 1);
    assert_int_equal(verdict((double[]){-DBL_MAX, DBL_MAX, DBL_MAX, 0}, 1, ABUT_F64, ABUT_SPHERES, DBL_MAX), 1);
    assert_int_equal(verdict((float[]){0, 0.1F}, 1, ABUT_F32, ABUT_POINTS, 0.1), 0);
    assert_int_equal(verdict((float[]){1, 2, 0, 1, 2, 0}, 2, ABUT_F32, ABUT_SPHERES, 0), 1);
    assert_int_equal(verdict((int32_t[]){INT32_MIN, INT32_MAX}, 1, ABUT_I32, ABUT_POINTS, UINT32_MAX), 1);

    const int64_t ends[] = {INT64_MIN, INT64_MAX, INT64_MAX, INT64_MAX};
    assert_int_equal(verdict(ends, 1, ABUT_I64, ABUT_SPHERES, 0.999), 0);
    assert_int_equal(verdict(ends, 1, ABUT_I64, ABUT_SPHERES, 1), 1);
    assert_int_equal(verdict(ends, 1, ABUT_I64, ABUT_POINTS, 0x1p64), 2);
    assert_int_equal(verdict((double[]){INFINITY, INFINITY, 0, DBL_MAX}, 1, ABUT_F64, ABUT_BOXES, DBL_MAX), 0);
    assert_int_equal(verdict((double[]){INFINITY, INFINITY, 0, INFINITY}, 1, ABUT_F64, ABUT_BOXES, 1), 2);
}

static void assert_refused(const double *rows, abut_shape shape, double within, const char *cause) {
    abut_set set = {
        .data = rows, .count = 3, .dimensions = shape == ABUT_POINTS ? 2 : 1, .type = ABUT_F64, .shape = shape};
    abut_context *context = abut_context_create(NULL);
    uint64_t count;
    assert_int_equal(abut_count_pairs(context, &(abut_search){.a = &set, .within = within}, &count), ABUT_INVALID);
    if (!strstr(abut_context_error(context), cause))
        fail_msg("'%s' lacks '%s'", abut_context_error(context), cause);
    abut_context_destroy(context);
}

static void bad_reaches_are_refused(void **state) {
    (void)state;
    assert_refused((double[]){0, 0, NAN, 0, 1, 0}, ABUT_POINTS, 2, "row 1: a coordinate is NaN");
    assert_refused((double[]){0, 1, 0, 1, 0, -DBL_TRUE_MIN}, ABUT_SPHERES, 2, "row 2: the radius is negative");
    assert_refused((double[]){0, INFINITY, 0, 1, 0, 1}, ABUT_SPHERES, 0, "row 0: the radius is infinite");
    assert_refused((double[]){0, 1, 0, NAN, 0, 1}, ABUT_SPHERES, 0, "row 1: the radius is NaN");
    assert_refused((double[]){0, 1, -INFINITY, 1, 0, 1}, ABUT_SPHERES, 0, "row 1: the centre is infinite");
    assert_refused((double[6]){0}, ABUT_POINTS, -1, "within");
    assert_refused((double[6]){0}, ABUT_POINTS, INFINITY, "within");
}

static uint64_t count_with_iou(const abut_set *set, double min_iou) {
    uint64_t count;
    assert_int_equal(abut_count_pairs(NULL, &(abut_search){.a = set, .min_iou = min_iou}, &count), ABUT_OK);
    return count;
}

/* The thresholds are reported values and their upper neighbours, where any disagreement would show. */
static void the_iou_filter_agrees_with_the_column(void **state) {
    (void)state;
    enum { ROWS = 16 };
    random_state random = random_start(3);
    abut_pairs all = {0};
    for (int round = 0; round < 400; round++) {
        lattice grid = random_lattice(&random, (abut_type)(ABUT_F32 + round % 4));
        abut_set set = lattice_set(&random, &grid, ABUT_BOXES, ROWS);
        abut_search search = {.a = &set};
        double ious[ROWS * ROWS];
        assert_int_equal(abut_find_pairs(NULL, &search, &all), ABUT_OK);
        assert_int_equal(abut_measure_pairs(NULL, &search, all.items, all.count, &(abut_measures){.iou = ious}),
                         ABUT_OK);
        for (size_t pick = 0; pick < all.count && pick < 24; pick++) {
            double threshold = pick % 2 ? nextafter(ious[pick], 1) : ious[pick];
            uint64_t expected = 0;
            for (size_t i = 0; i < all.count; i++)
                expected += ious[i] >= threshold;
            assert_int_equal(count_with_iou(&set, threshold), expected);
        }
        free_set(&set);
    }
    abut_pairs_free(&all);
    abut_set tenths = {
        .data = (double[]){0, 0, 7, 0.37, 0, 0, 10, 0.37}, .count = 2, .dimensions = 2, .type = ABUT_F64};
    assert_int_equal(count_with_iou(&tenths, 0.7), 1);
    assert_int_equal(count_with_iou(&tenths, nextafter(0.7, 1)), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mix_agrees_with_the_oracle),      cmocka_unit_test(near_ties_in_any_direction),
        cmocka_unit_test(tangency_and_the_ends_of_the_ranges),   cmocka_unit_test(bad_reaches_are_refused),
        cmocka_unit_test(the_iou_filter_agrees_with_the_column), cmocka_unit_test(every_mix_of_rows_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
