/* The hit tests of distance.h, against GMP. */
#include "support/extremes.h"
#include "support/oracle.h"

#include <math.h>
#include <string.h>

enum { ROWS = 12 };

/* The exact answer and the rough one. A test without a rough form has the exact answer in both. */
typedef struct answers {
    bool exact, rough;
} answers;

static answers both(bool exact) {
    return (answers){exact, exact};
}

static answers test_floats(const float *a, const float *b, int dimensions, abut_shape shape) {
    if (dimensions == 2) {
        abut_circle circle = {{a[0], a[1]}, a[2]}, other = {{b[0], b[1]}, b[2]};
        if (shape == ABUT_SPHERES)
            return (answers){abut_circles_touch(circle, other), abut_circles_touch_rough(circle, other)};
        return both(shape == ABUT_POINTS ? abut_circle_touches_point(circle, other.centre)
                                         : abut_circle_touches_box(circle, (abut_box2){other.centre, {b[2], b[3]}}));
    }
    abut_sphere sphere = {{a[0], a[1], a[2]}, a[3]}, other = {{b[0], b[1], b[2]}, b[3]};
    if (shape == ABUT_SPHERES)
        return (answers){abut_spheres_touch(sphere, other), abut_spheres_touch_rough(sphere, other)};
    return both(shape == ABUT_POINTS ? abut_sphere_touches_point(sphere, other.centre)
                                     : abut_sphere_touches_box(sphere, (abut_box3){other.centre, {b[3], b[4], b[5]}}));
}

static answers test_i32(const int32_t *a, const int32_t *b, int dimensions, abut_shape shape) {
    if (shape == ABUT_SPHERES)
        return dimensions == 2 ? (answers){abut_circles_touch_i32(a, b), abut_circles_touch_rough_i32(a, b)}
                               : (answers){abut_spheres_touch_i32(a, b), abut_spheres_touch_rough_i32(a, b)};
    if (shape == ABUT_POINTS)
        return both(dimensions == 2 ? abut_circle_touches_point_i32(a, b) : abut_sphere_touches_point_i32(a, b));
    return both(dimensions == 2 ? abut_circle_touches_box_i32(a, b) : abut_sphere_touches_box_i32(a, b));
}

static answers test_i16(const int32_t *wide_a, const int32_t *wide_b, int dimensions, abut_shape shape) {
    int16_t a[6], b[6];
    for (int i = 0; i < 6; i++) {
        a[i] = (int16_t)wide_a[i];
        b[i] = (int16_t)wide_b[i];
    }
    if (shape == ABUT_SPHERES)
        return dimensions == 2 ? (answers){abut_circles_touch_i16(a, b), abut_circles_touch_rough_i16(a, b)}
                               : (answers){abut_spheres_touch_i16(a, b), abut_spheres_touch_rough_i16(a, b)};
    if (shape == ABUT_POINTS)
        return both(dimensions == 2 ? abut_circle_touches_point_i16(a, b) : abut_sphere_touches_point_i16(a, b));
    return both(dimensions == 2 ? abut_circle_touches_box_i16(a, b) : abut_sphere_touches_box_i16(a, b));
}

typedef union row {
    float f32[6];
    int32_t i32[6];
} row;

static double value_of(abut_type type, const row *values, int column) {
    return type == ABUT_F32 ? (double)values->f32[column] : (double)values->i32[column];
}

/* Whether the two spheres overlap by more than the rough test may forgive. */
static bool deep_hit(abut_type type, const row *a, const row *b, int dimensions) {
    double gap = 0, reach = value_of(type, a, dimensions) + value_of(type, b, dimensions);
    for (int axis = 0; axis < dimensions; axis++)
        gap = hypot(gap, value_of(type, a, axis) - value_of(type, b, axis));
    return gap <= reach * (dimensions == 2 ? 0.894 : 0.872) - (type == ABUT_I32);
}

/* Returns whether they touch. */
static bool check_rows(abut_type type, bool narrow, const row *a, const row *b, int dimensions, abut_shape shape) {
    abut_set set_a = {.data = a, .count = 1, .dimensions = dimensions, .type = type, .shape = ABUT_SPHERES};
    abut_set set_b = {.data = b, .count = 1, .dimensions = dimensions, .type = type, .shape = shape};
    bool truth = oracle_touch(&set_a, 0, &set_b, 0, 0, false);
    answers given = type == ABUT_F32 ? test_floats(a->f32, b->f32, dimensions, shape)
                                     : (narrow ? test_i16 : test_i32)(a->i32, b->i32, dimensions, shape);
    assert_int_equal(given.exact, truth);
    assert_true(truth || !given.rough);
    assert_true(given.rough || shape != ABUT_SPHERES || !deep_hit(type, a, b, dimensions));
    return truth;
}

static row row_of(const abut_set *set, size_t index) {
    size_t bytes =
        4 * (size_t)(set->shape == ABUT_BOXES ? 2 * set->dimensions : set->dimensions + (set->shape == ABUT_SPHERES));
    row copy = {{0}};
    memcpy(&copy, (const char *)set->data + index * bytes, bytes);
    return copy;
}

static void ties_at_every_scale(void **state) {
    (void)state;
    random_state random = random_start(1);
    for (int round = 0; round < 720; round++) {
        lattice grid = random_lattice(&random, round % 2 ? ABUT_F32 : ABUT_I32);
        grid.dimensions = 2 + round / 2 % 2;
        abut_set spheres = lattice_set(&random, &grid, ABUT_SPHERES, ROWS);
        abut_set others = lattice_set(&random, &grid, (abut_shape)(round % 3), ROWS);
        for (size_t i = 0; i < (size_t)ROWS * ROWS; i++) {
            row a = row_of(&spheres, i / ROWS), b = row_of(&others, i % ROWS);
            check_rows(grid.type, false, &a, &b, grid.dimensions, others.shape);
        }
        free_set(&spheres);
        free_set(&others);
    }
}

/* The radius is grown or shrunk to within a unit of just touching, in any direction and up to the type's limits. */
static void integer_grazes(void **state) {
    (void)state;
    random_state random = random_start(2);
    int hits = 0, rounds = 120000;
    for (int round = 0; round < rounds; round++) {
        int dimensions = 2 + round % 2,
            bits = round % 5 < 2 ? (round % 5 ? 16 : 32) : 3 + (int)random_below(&random, 29);
        abut_shape shape = (abut_shape)(round % 3);
        row a, b;
        for (int i = 0; i < 6; i++) {
            a.i32[i] = (int32_t)random_bits(&random) >> (32 - bits);
            b.i32[i] = (int32_t)random_bits(&random) >> (32 - bits);
        }
        double reach = (double)random_below(&random, 3) - 1, gap = 0, largest = bits <= 16 ? INT16_MAX : INT32_MAX;
        for (int axis = 0; axis < dimensions; axis++) {
            double end = b.i32[axis], other = b.i32[axis + (shape == ABUT_BOXES ? dimensions : 0)];
            gap = hypot(gap, fmax(0, fmax(fmin(end, other) - a.i32[axis], a.i32[axis] - fmax(end, other))));
        }
        reach = fmax(0, reach + floor(gap * (round % 7 ? 1 : random_between(&random, 0.8, 1.2)) + 0.5));
        if (shape == ABUT_SPHERES)
            reach -= b.i32[dimensions] = (int32_t)fmin(reach / 2, largest);
        a.i32[dimensions] = (int32_t)fmin(reach, largest);
        hits += check_rows(ABUT_I32, bits <= 16, &a, &b, dimensions, shape);
    }
    assert_in_range(hits, rounds / 4, rounds * 3 / 4);
}

static void tangency_counts_and_a_hair_more_does_not(void **state) {
    (void)state;
    abut_circle circle = {{0, 0}, 5};
    assert_true(abut_circle_touches_point(circle, (abut_vec2){3, -4}));
    assert_false(abut_circle_touches_point(circle, (abut_vec2){5, FLT_TRUE_MIN}));
    assert_false(abut_circles_touch_rough(circle, (abut_circle){{5, FLT_TRUE_MIN}, 0}));
    assert_true(abut_circles_touch(circle, (abut_circle){{5, FLT_TRUE_MIN}, FLT_TRUE_MIN}));
    assert_true(abut_circles_touch((abut_circle){{-FLT_MAX, 0}, FLT_MAX}, (abut_circle){{FLT_MAX, 0}, FLT_MAX}));
    assert_true(abut_circles_touch_i16((int16_t[]){INT16_MIN, 0, INT16_MAX}, (int16_t[]){INT16_MAX - 1, 0, INT16_MAX}));
    assert_false(abut_circles_touch_i16((int16_t[]){INT16_MIN, 0, INT16_MAX}, (int16_t[]){INT16_MAX, 0, INT16_MAX}));
    assert_false(abut_circles_touch_rough_i16((int16_t[]){0, 0, 1}, (int16_t[]){1, 1, 0}));
}

static void bad_shapes_touch_nothing(void **state) {
    (void)state;
    static const float faults[] = {NAN, INFINITY, -INFINITY};
    for (int dimensions = 2; dimensions <= 3; dimensions++)
        for (abut_shape shape = ABUT_BOXES; shape <= ABUT_SPHERES; shape++) {
            const row ones = {.f32 = {1, 1, 1, 1, 1, 1}}, whole_ones = {.i32 = {1, 1, 1, 1, 1, 1}};
            assert_true(test_floats(ones.f32, ones.f32, dimensions, shape).rough);
            for (int column = 0; column <= dimensions; column++)
                for (size_t fault = 0; fault < COUNT_OF(faults); fault++) {
                    row bad = ones;
                    bad.f32[column] = faults[fault];
                    answers given = test_floats(bad.f32, ones.f32, dimensions, shape);
                    assert_false(given.exact || given.rough || test_floats(bad.f32, bad.f32, dimensions, shape).exact);
                }
            row negative = whole_ones;
            negative.i32[dimensions] = -1;
            assert_false(test_i16(negative.i32, whole_ones.i32, dimensions, shape).exact);
            assert_false(test_i32(negative.i32, whole_ones.i32, dimensions, shape).rough);
        }
    assert_false(abut_circles_touch((abut_circle){{0, 0}, 9}, (abut_circle){{0, 0}, -1}));
    assert_false(abut_circles_touch_i16((int16_t[]){0, 0, 9}, (int16_t[]){0, 0, -1}));
    assert_false(abut_circle_touches_box((abut_circle){{0, 0}, 9}, (abut_box2){{NAN, 1}, {2, 2}}));
    assert_false(abut_circle_touches_box((abut_circle){{0, 0}, 9}, (abut_box2){{1, 1}, {2, NAN}}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ties_at_every_scale),
        cmocka_unit_test(integer_grazes),
        cmocka_unit_test(tangency_counts_and_a_hair_more_does_not),
        cmocka_unit_test(bad_shapes_touch_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
