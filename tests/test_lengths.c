/* The forms of distance.h keep their bounds, and lengths in bulk agree with them. */
#include "support/forms.h"
#include "support/testing.h"

#include <math.h>
#include <string.h>

#define TURN 6.283185307179586

/* A bound is to be reached this closely, so that a loose one fails too. */
#define TIGHT 5e-4

typedef struct range {
    double min, max;
} range;

static void widen(range *errors, double length, double truth) {
    assert_false(isnan(length));
    *errors = (range){fmin(errors->min, length / truth - 1), fmax(errors->max, length / truth - 1)};
}

static void assert_fills(const char *name, range errors, double min, double max, double epsilon) {
    double rounding = 2 * epsilon;
    if (errors.min < min - rounding || errors.max > max + rounding || errors.min > min + TIGHT ||
        errors.max < max - TIGHT)
        fail_msg("%s: errors run from %.9g to %.9g, not %g to %g", name, errors.min, errors.max, min, max);
}

static void floats_fill_their_bounds(void **state) {
    (void)state;
    static const double singles[] = {1e-33, 1e-20, 0.3, 1, 77, 1e20, FLT_MAX / 1.12};
    static const double doubles[] = {1e-300, 1e-170, 0.3, 1, 77, 1e170, DBL_MAX / 1.12};
    enum { DIRECTIONS = 40000 };
    for (const length_form *form = length_forms; form < length_forms + FORM_COUNT; form++) {
        for (size_t size = 0; size < COUNT_OF(singles); size++) {
            range f32 = {1, -1}, f64 = f32;
            for (int i = 0; i < DIRECTIONS; i++) {
                double x = cos(TURN * i / DIRECTIONS), y = sin(TURN * i / DIRECTIONS);
                float dx = (float)(x * singles[size]), dy = (float)(y * singles[size]);
                widen(&f32, form->f32(dx, dy), hypot((double)dx, (double)dy));
                x *= doubles[size];
                y *= doubles[size];
                widen(&f64, form->f64(x, y), hypot(x, y));
            }
            assert_fills(form->name, f32, form->min_error, form->max_error, FLT_EPSILON);
            assert_fills(form->name, f64, form->min_error, form->max_error, DBL_EPSILON);
        }
    }
}

static void forms_are_their_formulas(void **state) {
    (void)state;
    const double expected[] = {55, 49.4556475, 51.25, 49.8217225, 49.49747468305833, 50.3520967, 50.5072};
    for (const length_form *form = length_forms; form < length_forms + FORM_COUNT; form++) {
        assert_true(fabs(form->f64(-30, 40) - expected[form - length_forms]) < 1e-12);
        assert_true(form->f32(0, 0) == 0 && !signbit(form->f32(-0.0F, -0.0F)));
        assert_true(form->f32(INFINITY, -INFINITY) == INFINITY && form->f64(1, -INFINITY) == INFINITY);
        assert_true(isnan(form->f32(NAN, 1)) && isnan(form->f32(1, NAN)) && isnan(form->f64(0, NAN)));
        assert_true(form->f32(0, FLT_TRUE_MIN) == FLT_TRUE_MIN);
    }
    assert_int_equal(abut_length_classic_i32(1, 1), 2);
    assert_int_equal(abut_length_classic_i32(INT32_MIN, INT32_MIN), 3221225472U);
}

static void bounds_in_3d_are_filled(void **state) {
    (void)state;
    enum { STEPS = 120 };
    range upper[2] = {{1, -1}, {1, -1}}, lower[2] = {{1, -1}, {1, -1}};
    for (int face = 0; face < 3; face++)
        for (int i = -STEPS; i <= STEPS; i++)
            for (int j = -STEPS; j <= STEPS; j++) {
                double v[3], scale = ldexp(face == 1 ? -1.1 : 1.1, (i + j) / 3);
                v[face] = (float)(STEPS * scale);
                v[(face + 1) % 3] = (float)(i * scale);
                v[(face + 2) % 3] = (float)(j * scale);
                double truth = sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
                widen(&upper[0], abut_length_upper3((float)v[0], (float)v[1], (float)v[2]), truth);
                widen(&lower[0], abut_length_lower3((float)v[0], (float)v[1], (float)v[2]), truth);
                widen(&upper[1], abut_length_upper3_f64(v[0], v[1], v[2]), truth);
                widen(&lower[1], abut_length_lower3_f64(v[0], v[1], v[2]), truth);
            }
    widen(&lower[0], abut_length_lower3(1, 0.4142136F, 0.3178372F), 1.1280928); /* the worst direction */
    widen(&lower[1], abut_length_lower3_f64(1, 0.4142136, 0.3178372), 1.1280928);
    for (int wide = 0; wide < 2; wide++) {
        double epsilon = wide ? DBL_EPSILON : FLT_EPSILON;
        assert_fills("upper3", upper[wide], ABUT_UPPER3_MIN_ERROR, ABUT_UPPER3_MAX_ERROR, epsilon);
        assert_fills("lower3", lower[wide], ABUT_LOWER3_MIN_ERROR, ABUT_LOWER3_MAX_ERROR, epsilon);
    }
    for (int axis = 0; axis < 3; axis++) {
        float v[3] = {1, 2, 3};
        v[axis] = NAN;
        assert_true(isnan(abut_length_upper3(v[0], v[1], v[2])) && isnan(abut_length_lower3(v[0], v[1], v[2])));
    }
}

static void check_integers(int32_t x, int32_t y, int32_t z) {
    uint64_t square = (uint64_t)((int64_t)x * x) + (uint64_t)((int64_t)y * y);
    double root = sqrt((double)square);
    for (const length_form *form = length_forms; form < length_forms + FORM_COUNT; form++) {
        if (form->i32 && !integer_length_holds(form->i32(x, y), square, root, form->min_error, form->max_error))
            fail_msg("%s at %d, %d", form->name, (int)x, (int)y);
    }
    square += (uint64_t)((int64_t)z * z);
    root = sqrt((double)square);
    if (!integer_length_holds(abut_length_upper3_i32(x, y, z), square, root, 0, ABUT_UPPER3_MAX_ERROR) ||
        !integer_length_holds(abut_length_lower3_i32(x, y, z), square, root, ABUT_LOWER3_MIN_ERROR, 0))
        fail_msg("3D at %d, %d, %d", (int)x, (int)y, (int)z);
}

static void integers_keep_their_bounds(void **state) {
    (void)state;
    static const int32_t edges[] = {INT32_MIN, INT32_MIN + 1, -1, 0, 1, 1 << 30, INT32_MAX - 1, INT32_MAX};
    for (size_t i = 0; i < 512; i++)
        check_integers(edges[i % 8], edges[i / 8 % 8], edges[i / 64]);
    for (int32_t x = 0; x < 160; x++)
        for (int32_t y = 0; y <= x; y++)
            for (int32_t z = 0; z <= y; z++)
                check_integers(z, -x, y);
    /* Rounding could only hurt where a bound is nearly reached. */
    for (int32_t x = 0; x < 5000; x++)
        for (int32_t i = 0; i < 64; i++) {
            check_integers(x, x * 4143 / 10000 + i % 8 - 4, x * 3185 / 10000 + i / 8 - 4);
            check_integers(x, x + i % 8, x + i / 8);
        }
    random_state random = random_start(1);
    for (int i = 0; i < 500000; i++) {
        int shift = i % 24;
        check_integers((int32_t)random_bits(&random) >> shift, (int32_t)random_bits(&random) >> shift,
                       (int32_t)random_bits(&random) >> shift);
    }
}

static void int16_in_bulk_keeps_its_bounds(void **state) {
    (void)state;
    random_state random = random_start(2);
    abut_kernels kernels[4];
    for (size_t i = available_kernels(kernels); i-- > 0;) {
        abut_context *context = abut_context_create(&(abut_context_options){.kernels = kernels[i]});
        int16_t columns[] = {INT16_MIN, -1, 0, 7, INT16_MAX, (int16_t)random_bits(&random)};
        for (size_t column = 0; column < COUNT_OF(columns); column++)
            assert_null(check_int16_column(context, columns[column]));
        abut_context_destroy(context);
    }
}

enum { MOST = 100 }; /* past five of the widest vectors */

static bool same(double a, double b) {
    return a == b || (isnan(a) && isnan(b));
}

static void check_bulk(abut_context *context, random_state *random, size_t count) {
    static const double scales[] = {1, 1, 1, 1, 0, 1e-43, 1e-22, 1e25, 2e38, INFINITY, NAN};
    float singles[2 * MOST], single_lengths[MOST + 1];
    double doubles[2 * MOST], double_lengths[MOST + 1];
    int16_t shorts[2 * MOST];
    uint16_t short_lengths[MOST + 1];
    for (size_t i = 0; i < COUNT_OF(singles); i++) {
        double scale = scales[random_below(random, COUNT_OF(scales))];
        singles[i] = (float)(random_between(random, -1, 1) * scale);
        doubles[i] = singles[i] * pow(scale, 6);
        shorts[i] = (int16_t)random_bits(random);
    }
    double_lengths[count] = single_lengths[count] = short_lengths[count] = 12345;
    for (const length_form *form = length_forms; form < length_forms + FORM_COUNT; form++) {
        assert_int_equal(abut_lengths(context, form->bulk, singles, count, single_lengths), ABUT_OK);
        assert_int_equal(abut_lengths_f64(context, form->bulk, doubles, count, double_lengths), ABUT_OK);
        assert_int_equal(abut_lengths_i16(context, form->bulk, shorts, count, short_lengths), ABUT_OK);
        for (size_t i = 0; i < count; i++) {
            assert_true(same(single_lengths[i], form->f32(singles[2 * i], singles[2 * i + 1])));
            assert_true(same(double_lengths[i], form->f64(doubles[2 * i], doubles[2 * i + 1])));
            assert_true(!form->i32 || short_lengths[i] == form->i32(shorts[2 * i], shorts[2 * i + 1]));
        }
    }
    assert_int_equal(abut_lengths(context, ABUT_LENGTH_EXACT, singles, count, single_lengths), ABUT_OK);
    assert_int_equal(abut_lengths_f64(context, ABUT_LENGTH_EXACT, doubles, count, double_lengths), ABUT_OK);
    for (size_t i = 0; i < count; i++) {
        double x = singles[2 * i], y = singles[2 * i + 1], truth = isnan(x) || isnan(y) ? NAN : hypot(x, y);
        assert_true(same(single_lengths[i], (float)truth) || fabs(single_lengths[i] - truth) <= truth * FLT_EPSILON);
        truth = isnan(doubles[2 * i]) || isnan(doubles[2 * i + 1]) ? NAN : hypot(doubles[2 * i], doubles[2 * i + 1]);
        assert_true(same(double_lengths[i], truth) || fabs(double_lengths[i] - truth) <= truth * 2 * DBL_EPSILON);
    }
    assert_true(single_lengths[count] == 12345 && double_lengths[count] == 12345 && short_lengths[count] == 12345);
}

static void bulk_agrees_with_inline_at_every_size(void **state) {
    (void)state;
    random_state random = random_start(3);
    abut_kernels kernels[4];
    for (size_t i = available_kernels(kernels); i-- > 0;) {
        heap counted = {0};
        abut_context *context =
            abut_context_create(&(abut_context_options){.kernels = kernels[i], .allocator = heap_allocator(&counted)});
        size_t allocations = counted.allocations;
        for (size_t count = 0; count <= MOST; count++)
            check_bulk(context, &random, count);
        assert_int_equal(counted.allocations, allocations);
        abut_context_destroy(context);
    }
}

static void bad_arguments_are_refused(void **state) {
    (void)state;
    abut_context *context = abut_context_create(NULL);
    float vector[] = {3, 4}, length = 0;
    assert_int_equal(abut_lengths(context, (abut_length_form)8, vector, 1, &length), ABUT_INVALID);
    assert_non_null(strstr(abut_context_error(context), "form is 8"));
    assert_int_equal(abut_lengths_f64(context, ABUT_LENGTH_EXACT, NULL, 1, &(double){0}), ABUT_INVALID);
    assert_non_null(strstr(abut_context_error(context), "vectors is NULL"));
    assert_int_equal(abut_lengths_i16(context, ABUT_LENGTH_EXACT, (int16_t[]){3, 4}, 1, NULL), ABUT_INVALID);
    assert_non_null(strstr(abut_context_error(context), "lengths is NULL"));
    assert_int_equal(abut_lengths(NULL, ABUT_LENGTH_EXACT, NULL, 0, NULL), ABUT_OK);
    assert_int_equal(abut_lengths(NULL, ABUT_LENGTH_EXACT, vector, 1, &length), ABUT_OK);
    assert_true(length == 5);
    abut_context_destroy(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floats_fill_their_bounds),       cmocka_unit_test(forms_are_their_formulas),
        cmocka_unit_test(bounds_in_3d_are_filled),        cmocka_unit_test(integers_keep_their_bounds),
        cmocka_unit_test(int16_in_bulk_keeps_its_bounds), cmocka_unit_test(bulk_agrees_with_inline_at_every_size),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
