/* The swept test. */
#include "support/figures.h"
#include "support/testing.h"

#include <math.h>
#include <string.h>

static abut_impact sweep_2d(abut_figure a, float x, float y, abut_figure b) {
    abut_impact impact;
    assert_int_equal(abut_sweep(NULL, 2, &a, (float[]){x, y}, &b, NULL, &impact), ABUT_OK);
    return impact;
}

static void assert_impact(abut_impact impact, float time, float x, float y) {
    assert_true(impact.hit && impact.time == time && impact.normal[0] == x && impact.normal[1] == y);
}

static void known_impacts(void **state) {
    (void)state;
    const abut_figure unit = {{0, 0}, {1, 1}, 0}, ball = {.radius = 2};
    assert_impact(sweep_2d(unit, 100, 0, (abut_figure){{50, -5}, {50.1F, 5}, 0}), 0.49F, -1, 0);
    assert_impact(sweep_2d(unit, 10, 0, (abut_figure){{7, 2}, {6, 1}, 0}), 0.5F, -1, 0); /* along an edge */
    assert_impact(sweep_2d(unit, 4, 0, (abut_figure){{5, 0}, {6, 1}, 0}), 1, -1, 0);
    assert_impact(sweep_2d(unit, 0, 0, (abut_figure){{-5, 0.75F}, {5, 9}, 0}), 0, 0, -1);
    assert_impact(sweep_2d(ball, 10, 0, (abut_figure){{8, 4}, {8, 4}, 3}), 0.5F, -0.6F, -0.8F);
    assert_impact(sweep_2d(ball, 10, 0, (abut_figure){{5, 5}, {5, 5}, 3}), 0.5F, 0, -1); /* a graze */
    assert_impact(sweep_2d(ball, 0, -8, (abut_figure){{-INFINITY, -INFINITY}, {INFINITY, -4}, 0}), 0.25F, 0, 1);
    assert_false(sweep_2d(ball, 2, 2, (abut_figure){{3.5F, 3.5F}, {9, 9}, 0}).hit);
    assert_false(sweep_2d(unit, -1, 0, (abut_figure){{2, 0}, {3, 1}, 0}).hit);
    /* From far off, a small target is still told from a near miss. */
    assert_true(sweep_2d((abut_figure){{-1e9F}, {-1e9F}, 0}, 2e9F, 0, (abut_figure){{0, 0.9F}, {0, 0.9F}, 1}).hit);
    assert_false(
        sweep_2d((abut_figure){{-1e9F, -1e9F}, {-1e9F, -1e9F}, 0}, 2e9F, 2e9F, (abut_figure){{0, 1.5F}, {0, 1.5F}, 1})
            .hit);
}

static abut_figure any_figure(random_state *random) {
    uint64_t kind = random_below(random, 3);
    abut_figure figure = {.radius = kind ? (float)random_between(random, 0, 2) : 0};
    for (int axis = 0; axis < 3; axis++) {
        figure.min[axis] = (float)random_between(random, -4, 4);
        figure.max[axis] = figure.min[axis] + (kind == 1 ? 0 : (float)random_between(random, 0, 2));
    }
    return figure;
}

static void sweeps_agree_with_the_gap_along_the_way(void **state) {
    (void)state;
    random_state random = random_start(0);
    int hits = 0;
    for (int round = 0; round < 60000; round++) {
        int dimensions = 2 + round % 2;
        abut_figure a = any_figure(&random), b = any_figure(&random);
        float motions[2][3];
        double motion[3];
        for (int axis = 0; axis < 3; axis++) {
            for (int i = 0; i < 2; i++)
                motions[i][axis] = random_below(&random, 3) ? (float)random_between(&random, -9, 9) : 0;
            motion[axis] = (double)motions[0][axis] - motions[1][axis];
        }
        abut_impact impact;
        assert_int_equal(abut_sweep(NULL, dimensions, &a, motions[0], &b, motions[1], &impact), ABUT_OK);
        if (!impact.hit) {
            assert_true(least_gap(&a, &b, dimensions, motion, 1) > -1e-9);
            continue;
        }
        double gap = gap_between(&a, &b, dimensions, motion, impact.time);
        hits += impact.time > 0;
        assert_true(gap < 1e-5 && (impact.time == 0 || least_gap(&a, &b, dimensions, motion, impact.time) > -1e-5));
        /* The gap grows along the normal at the full rate. */
        for (int axis = 0; axis < 3; axis++)
            motion[axis] = motion[axis] * impact.time + impact.normal[axis];
        assert_true(fabs(gap_between(&a, &b, dimensions, motion, 1) - gap - 1) < 1e-4);
    }
    assert_true(hits > 3000);
}

static void bad_input_is_named(void **state) {
    (void)state;
    abut_context *context = abut_context_create(NULL);
    const abut_figure good = {0};
    abut_impact impact;
    assert_int_equal(abut_sweep(context, 1, &good, NULL, &good, NULL, &impact), ABUT_INVALID);
    assert_non_null(strstr(abut_context_error(context), "not 1"));
    assert_int_equal(abut_sweep(context, 2, &good, NULL, &(abut_figure){.radius = NAN}, NULL, &impact), ABUT_INVALID);
    assert_non_null(strstr(abut_context_error(context), "figure b has a radius"));
    assert_int_equal(abut_sweep(context, 3, &good, (float[]){0, 0, NAN}, &good, NULL, &impact), ABUT_INVALID);
    assert_non_null(strstr(abut_context_error(context), "motion of a is NaN"));
    assert_false(impact.hit);
    abut_context_destroy(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_impacts),
        cmocka_unit_test(sweeps_agree_with_the_gap_along_the_way),
        cmocka_unit_test(bad_input_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
