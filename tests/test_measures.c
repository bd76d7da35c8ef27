/* Overlap, IoU and distance, against GMP. */
#include "support/extremes.h"
#include "support/oracle.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { ROWS = 8, PAIRS = ROWS * ROWS };

typedef struct measured {
    double overlap, iou, distance;
} measured;

static measured measure_rows(const void *rows, int dimensions, abut_type type, abut_shape shape) {
    abut_set set = {.data = rows, .count = 2, .dimensions = dimensions, .type = type, .shape = shape};
    measured values = {0};
    abut_measures wanted = {&values.overlap, &values.iou, &values.distance};
    if (shape != ABUT_BOXES)
        wanted.overlap = wanted.iou = NULL;
    assert_int_equal(abut_measure_pairs(NULL, &(abut_search){.a = &set}, &(abut_pair){0, 1}, 1, &wanted), ABUT_OK);
    return values;
}

static void measure_all(const abut_search *search, abut_pair pairs[PAIRS], const abut_measures *measures) {
    for (uint32_t i = 0; i < PAIRS; i++)
        pairs[i] = (abut_pair){i / ROWS, i % ROWS};
    assert_int_equal(abut_measure_pairs(NULL, search, pairs, PAIRS, measures), ABUT_OK);
}

static void assert_near(double value, double truth, double error) {
    if (!(fabs(fmin(value, DBL_MAX) - fmin(truth, DBL_MAX)) <= error * fmin(truth, DBL_MAX) + DBL_TRUE_MIN) ||
        isnan(value))
        fail_msg("%a is not %a", value, truth);
}

static void distances_agree_with_the_oracle(void **state) {
    (void)state;
    random_state random = random_start(1);
    for (int round = 0; round < 720; round++) {
        lattice grid = random_lattice(&random, (abut_type)(ABUT_F32 + round % 4));
        abut_set a = lattice_set(&random, &grid, (abut_shape)(round % 3), ROWS);
        abut_set b = lattice_set(&random, &grid, (abut_shape)(round / 3 % 3), ROWS);
        double within = lattice_within(&random, &grid), distances[PAIRS];
        abut_pair pairs[PAIRS];
        measure_all(&(abut_search){.a = &a, .b = &b, .within = within}, pairs, &(abut_measures){.distance = distances});
        for (size_t i = 0; i < PAIRS; i++) {
            assert_near(distances[i], oracle_distance(&a, pairs[i].a, &b, pairs[i].b), 1e-12);
            assert_int_equal(distances[i] == 0, oracle_touch(&a, pairs[i].a, &b, pairs[i].b, 0, false));
            assert_true(distances[i] <= within || !oracle_touch(&a, pairs[i].a, &b, pairs[i].b, within, false));
        }
        free_set(&a);
        free_set(&b);
    }
}

static void volumes_agree_with_the_oracle(void **state) {
    (void)state;
    random_state random = random_start(2);
    mpq_t shared, covered;
    mpq_inits(shared, covered, NULL);
    int overlapping = 0;
    for (int round = 0; round < 400; round++) {
        lattice grid = random_lattice(&random, (abut_type)(ABUT_F32 + round % 4));
        grid.infinite_corners = false;
        abut_set set = lattice_set(&random, &grid, ABUT_BOXES, ROWS);
        double overlaps[PAIRS], ious[PAIRS];
        abut_pair pairs[PAIRS];
        measure_all(&(abut_search){.a = &set}, pairs, &(abut_measures){.overlap = overlaps, .iou = ious});
        for (size_t i = 0; i < PAIRS; i++) {
            oracle_volumes(&set, pairs[i].a, &set, pairs[i].b, shared, covered);
            assert_near(overlaps[i], mpq_get_d(shared), DBL_EPSILON);
            assert_true(ious[i] >= 0 && ious[i] <= 1 && (pairs[i].a != pairs[i].b || ious[i] == 1));
            if (mpq_sgn(covered) == 0)
                continue;
            overlapping += mpq_sgn(shared);
            mpq_div(shared, shared, covered);
            assert_near(ious[i], mpq_get_d(shared), DBL_EPSILON);
        }
        free_set(&set);
    }
    assert_true(overlapping > 2000);
    mpq_clears(shared, covered, NULL);
}

static void simple_ratios_come_out_as_written(void **state) {
    (void)state;
    random_state random = random_start(3);
    for (int round = 0; round < 5000; round++) {
        int percent = 1 + round % 100;
        double y = random_between(&random, -1, 1), z = ldexp(random_between(&random, 0.5, 1), round % 2000 - 1000);
        double rows[] = {0, 0.1, 0, percent, y, z, 0, 0.1, 0, 100, y, z};
        assert_true(measure_rows(rows, 3, ABUT_F64, ABUT_BOXES).iou == percent / 100.0);
    }
    const int64_t unit = INT64_MAX / 10 - 1,
                  wide[] = {0, INT64_MIN, 7 * unit, INT64_MAX, 0, INT64_MIN, 10 * unit, INT64_MAX};
    assert_true(measure_rows(wide, 2, ABUT_I64, ABUT_BOXES).iou == 0.7);
}

static void flat_infinite_and_extreme_boxes(void **state) {
    (void)state;
    static const struct {
        double rows[8];
        measured expected;
    } cases[] = {
        {{9, 9, 5, 5, 6, 6, 7, 7}, {1, 1.0 / 16, 0}},
        {{0, 0, 5, 5, 5, 0, 9, 5}, {0, 0, 0}},
        {{0, 0, 1, 1, 4, 5, 6, 6}, {0, 0, 5}},
        {{2, 2, 2, 2, 2, 2, 2, 2}, {0, 1, 0}},
        {{0, 4, 3, 4, 2, 4, 4, 4}, {0, 0.25, 0}},
        {{0, 4, 3, 4, 0, 5, 3, 5}, {0, 0, 1}},
        {{3, 0, 3, 8, 0, 4, 8, 4}, {0, 0, 0}},
        {{0, 0, INFINITY, 1, 5, 0, INFINITY, 2}, {INFINITY, 0.5, 0}},
        {{-INFINITY, -INFINITY, INFINITY, INFINITY, 0, 0, INFINITY, INFINITY}, {INFINITY, 0.25, 0}},
        {{-INFINITY, -INFINITY, INFINITY, INFINITY, 0, 0, 2, 3}, {6, 0, 0}},
        {{-INFINITY, 0, INFINITY, 1, -INFINITY, 1, INFINITY, 2}, {0, 0, 0}},
        {{INFINITY, 0, INFINITY, 1, 0, 0, 1, 1}, {0, 0, INFINITY}},
        {{0, 0, 1e300, 1e300, 0, 0, 2e300, 1e300}, {INFINITY, 0.5, 0}},
        {{0, 0, 1e-300, 1e-320, 0, 0, 2e-300, 1e-320}, {0, 0.5, 0}},
        {{-0x1p1023, 0, 0x1p1023, 0x1p-1074, -0x1p1023, 0, 0x1p1023, 0x1p-1073}, {0x1p-50, 0.5, 0}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        measured values = measure_rows(cases[i].rows, 2, ABUT_F64, ABUT_BOXES);
        assert_memory_equal(&values, &cases[i].expected, sizeof values);
    }
    assert_true(measure_rows((int64_t[]){INT64_MAX, INT64_MAX - 3}, 1, ABUT_I64, ABUT_POINTS).distance == 3);
    assert_true(measure_rows((double[]){-0x1p1023, 0x1p1023, 0x1p1023, 0x1p1022}, 1, ABUT_F64, ABUT_SPHERES).distance ==
                0x1p1022);
}

static void assert_refused(const abut_search *search, const abut_pair *pair, const abut_measures *measures,
                           const char *cause) {
    abut_context *context = abut_context_create(NULL);
    assert_int_equal(abut_measure_pairs(context, search, pair, 1, measures), ABUT_INVALID);
    if (!strstr(abut_context_error(context), cause))
        fail_msg("'%s' lacks '%s'", abut_context_error(context), cause);
    abut_context_destroy(context);
}

static void bad_arguments_are_refused(void **state) {
    (void)state;
    double rows[] = {0, 1, 2, NAN}, value = -1;
    abut_set boxes = {.data = rows, .count = 2, .dimensions = 1, .type = ABUT_F64}, points = boxes, singles = boxes;
    points.shape = ABUT_POINTS;
    singles.type = ABUT_F32;
    abut_search search = {.a = &boxes}, mixed = {.a = &boxes, .b = &points};
    abut_measures distance = {.distance = &value};
    abut_pair first = {0, 0};
    assert_refused(NULL, &first, &distance, "search is NULL");
    assert_refused(&search, NULL, &distance, "pairs is NULL");
    assert_refused(&search, &first, NULL, "measures is NULL");
    assert_refused(&(abut_search){.a = &boxes, .b = &singles}, &first, &distance, "differ in number type");
    assert_refused(&mixed, &first, &(abut_measures){.iou = &value}, "for boxes");
    assert_refused(&mixed, &(abut_pair){0, 2}, &distance, "pair 0 names row 2, but set b has 2 rows");
    assert_refused(&search, &(abut_pair){UINT32_MAX, 0}, &distance, "row 4294967295, but set a");
    assert_refused(&search, &(abut_pair){0, 1}, &distance, "set a, row 1: a coordinate is NaN");
    assert_true(value == -1);
    assert_int_equal(abut_measure_pairs(NULL, &search, NULL, 0, &distance), ABUT_OK);
}

static bool refuse(void *user, double fraction) {
    (void)user, (void)fraction;
    return false;
}

static void long_work_can_be_stopped(void **state) {
    (void)state;
    enum { MANY = 100000 };
    static abut_pair pairs[MANY];
    static double distances[MANY];
    abut_set set = {.data = (float[]){0, 1}, .count = 1, .dimensions = 1, .type = ABUT_F32};
    abut_context *context = abut_context_create(&(abut_context_options){.progress.report = refuse});
    assert_int_equal(
        abut_measure_pairs(context, &(abut_search){.a = &set}, pairs, MANY, &(abut_measures){.distance = distances}),
        ABUT_STOPPED);
    abut_context_destroy(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distances_agree_with_the_oracle),   cmocka_unit_test(volumes_agree_with_the_oracle),
        cmocka_unit_test(simple_ratios_come_out_as_written), cmocka_unit_test(flat_infinite_and_extreme_boxes),
        cmocka_unit_test(bad_arguments_are_refused),         cmocka_unit_test(long_work_can_be_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
