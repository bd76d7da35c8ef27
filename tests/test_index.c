/* The index's stated cases, its refusals, and what it promises about memory. */
#include "support/index_oracle.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static abut_set doubles(const double *data, size_t count, abut_shape shape) {
    return (abut_set){.data = data, .count = count, .dimensions = 2, .type = ABUT_F64, .shape = shape};
}

static void assert_hit(abut_hit hit, uint32_t query, uint32_t item, double distance) {
    assert_int_equal(hit.query, query);
    assert_int_equal(hit.item, item);
    assert_true(hit.distance == distance);
}

static void empty_and_single_sets(void **state) {
    (void)state;
    const double box[] = {0, 0, 1, 1}, through[] = {-1, 0.5, 1, 0};
    abut_set one = doubles(box, 1, ABUT_BOXES), none = doubles(NULL, 0, ABUT_BOXES),
             ray = doubles(through, 1, ABUT_BOXES);
    for (size_t count = 0; count <= 1; count++) {
        abut_index *index = make_index(NULL, count ? &one : &none);
        assert_int_equal(check_query(NULL, index, (abut_query){.shapes = &one}), count);
        assert_int_equal(check_nearest(NULL, index, (abut_nearest){&one, .k = 3}), count);
        assert_int_equal(check_cast(NULL, index, &ray, false), count);
        assert_int_equal(check_query(NULL, index, (abut_query){.shapes = &none}), 0);
        assert_int_equal(check_nearest(NULL, index, (abut_nearest){.shapes = &none}), 0);
        assert_int_equal(check_cast(NULL, index, &none, true), 0);
        abut_index_destroy(index);
    }
}

static void rays_along_an_edge(void **state) {
    (void)state;
    const double box[] = {0, 0, 1, 1};
    const double rows[][4] = {{-1, 0, 1, 0}, {-1, 1, 5, -0.0}, {-1, -0x1p-1074, 1, 0}, {1, 3, 0, -1}, {1, 1, 0, 0}};
    abut_set set = doubles(box, 1, ABUT_BOXES);
    abut_index *index = make_index(NULL, &set);
    abut_hits hits = {0};
    assert_int_equal(abut_index_cast(NULL, index, &(abut_rays){rows, 5, .type = ABUT_F64}, &hits), ABUT_OK);
    assert_int_equal(hits.count, 4);
    assert_hit(hits.items[0], 0, 0, 1);
    assert_hit(hits.items[1], 1, 0, 1);
    assert_hit(hits.items[2], 3, 0, 2);
    assert_hit(hits.items[3], 4, 0, 0);
    abut_hits_free(&hits);
    abut_index_destroy(index);
}

static void infinite_corners(void **state) {
    (void)state;
    double rows[21][4] = {[20] = {0, 0, 1, 1}};
    for (size_t row = 0; row < 20; row++)
        memcpy(rows[row], (double[]){-INFINITY, -INFINITY, INFINITY, INFINITY}, sizeof *rows);
    abut_set set = doubles(*rows, 21, ABUT_BOXES), far_ray = doubles((double[]){1e300, 1e300, 1, 2}, 1, ABUT_BOXES);
    abut_index *index = make_index(NULL, &set);
    assert_int_equal(check_query(NULL, index, (abut_query){.shapes = &set}), 21 * 21);
    assert_int_equal(check_nearest(NULL, index, (abut_nearest){&set, .k = 2}), 21 * 2);
    assert_int_equal(check_cast(NULL, index, &far_ray, false), 20);
    abut_index_destroy(index);
}

static void a_box_at_infinity_comes_last(void **state) {
    (void)state;
    const double rows[][4] = {{INFINITY, 0, INFINITY, 1}, {0, -INFINITY, 1, -INFINITY}, {1e308, 0, 1e308, 1}};
    abut_set set = doubles(*rows, 3, ABUT_BOXES), point = doubles((double[]){-1e308, 0}, 1, ABUT_POINTS);
    abut_set ray = doubles((double[]){0, 0, 1, 0}, 1, ABUT_BOXES);
    abut_index *index = make_index(NULL, &set);
    assert_int_equal(check_nearest(NULL, index, (abut_nearest){&point, .k = 3}), 3);
    assert_int_equal(check_cast(NULL, index, &ray, false), 1);
    abut_index_destroy(index);
}

/* Long bars, each as far as any other from a bar across their ends. */
static void a_mass_of_ties_goes_by_row(void **state) {
    (void)state;
    enum { BARS = 1500 };
    static double rows[BARS][4];
    for (size_t row = 0; row < BARS; row++) {
        double at = (double)(row * 7 % BARS);
        memcpy(rows[row], (double[]){0, at, row == 900 ? BARS + 1 : BARS, at + 0.5}, sizeof *rows);
    }
    abut_set set = doubles(*rows, BARS, ABUT_BOXES);
    abut_set across = doubles((double[]){BARS + 3, 0, BARS + 4, BARS, 5, 0, 6, BARS}, 2, ABUT_BOXES);
    abut_index *index = make_index(NULL, &set);
    assert_int_equal(check_nearest(NULL, index, (abut_nearest){&across, .k = 5}), 10);
    abut_index_destroy(index);
}

/* In each pair, both distances round to the same double, or their squares do not fit one. */
static void the_nearer_wins_where_doubles_cannot_tell(void **state) {
    (void)state;
    const double pairs[][4] = {
        {1, 1e-30, 1, 0}, {3e200, 0, 2e200, 0}, {3e-200, 0, 2e-200, 0}, {1.7e308, 1.7e308, 1.7e308, 1.6e308}};
    abut_set origin = doubles((double[]){0, 0}, 1, ABUT_POINTS);
    abut_hits hits = {0};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        abut_set set = doubles(pairs[i], 2, ABUT_POINTS);
        abut_index *index = make_index(NULL, &set);
        assert_int_equal(abut_index_nearest(NULL, index, &(abut_nearest){.shapes = &origin}, &hits), ABUT_OK);
        assert_int_equal(hits.count, 1);
        assert_int_equal(hits.items[0].item, 1);
        abut_index_destroy(index);
    }
    abut_hits_free(&hits);
}

static void outlives_its_rows_and_context(void **state) {
    (void)state;
    double padded[][3] = {{1, 2, NAN}, {3, 4, NAN}};
    uint32_t groups[] = {9, 5};
    abut_set set = {padded, 2, 2, ABUT_F64, ABUT_POINTS, sizeof *padded, groups};
    abut_context *context = abut_context_create(NULL);
    abut_index *index = make_index(context, &set);
    abut_context_destroy(context);
    memset(padded, 0xFF, sizeof padded);
    memset(groups, 0, sizeof groups);
    const abut_set *copy = abut_index_set(index);
    assert_memory_equal(copy->data, ((double[]){1, 2, 3, 4}), 4 * sizeof(double));
    assert_memory_equal(copy->groups, ((uint32_t[]){9, 5}), sizeof groups);
    assert_int_equal(check_query(NULL, index, (abut_query){copy, .within = 100}), 2);
    abut_index_destroy(index);
}

static void assert_refused(abut_context *context, abut_status status, abut_status wanted, const char *words) {
    assert_int_equal(status, wanted);
    if (!strstr(abut_context_error(context), words))
        fail_msg("\"%s\" does not say \"%s\"", abut_context_error(context), words);
}

static void bad_input_is_named(void **state) {
    (void)state;
    const double rows[] = {0, 0, 1, 0, NAN, 0, 0, 0};
    abut_set good = doubles(rows, 2, ABUT_POINTS), bad = doubles(rows, 3, ABUT_POINTS), other = good;
    abut_set hollow = doubles((double[]){0, 0, -1}, 1, ABUT_SPHERES);
    abut_context *c = abut_context_create(NULL);
    abut_index *index = make_index(c, &good), *refused = index;
    abut_pairs pairs = {0};
    abut_hits hits = {0};
    assert_refused(c, abut_index_create(c, &bad, &refused), ABUT_INVALID, "row 2");
    assert_null(refused);
    abut_index_destroy(refused);
    assert_refused(c, abut_index_create(c, NULL, &refused), ABUT_INVALID, "NULL");
    assert_refused(c, abut_index_create(c, &good, NULL), ABUT_INVALID, "NULL");

    assert_int_equal(abut_index_query(c, index, &(abut_query){.shapes = &good}, &pairs), ABUT_OK);
    assert_refused(c, abut_index_query(c, NULL, &(abut_query){.shapes = &good}, &pairs), ABUT_INVALID,
                   "the index is NULL");
    assert_int_equal(pairs.count, 0);
    assert_refused(c, abut_index_query(c, index, NULL, &pairs), ABUT_INVALID, "the query is NULL");
    assert_refused(c, abut_index_nearest(c, index, &(abut_nearest){.shapes = &good}, NULL), ABUT_INVALID,
                   "result is NULL");
    assert_refused(c, abut_index_query(c, index, &(abut_query){.shapes = &bad}, &pairs), ABUT_INVALID,
                   "query set, row 2");
    assert_refused(c, abut_index_query(c, index, &(abut_query){&good, .within = -1}, &pairs), ABUT_INVALID, "within");
    assert_refused(c, abut_index_nearest(c, index, &(abut_nearest){.shapes = &bad}, &hits), ABUT_INVALID, "row 2");
    assert_refused(c, abut_index_nearest(c, index, &(abut_nearest){.shapes = &hollow}, &hits), ABUT_INVALID,
                   "negative");
    assert_refused(c, abut_index_nearest(c, index, &(abut_nearest){&good, .max_distance = NAN}, &hits), ABUT_INVALID,
                   "max_distance");
    assert_refused(c, abut_index_cast(c, index, &(abut_rays){rows, 2, .type = ABUT_F64}, &hits), ABUT_INVALID,
                   "ray set, row 1");
    assert_int_equal(hits.count, 0);
    assert_refused(c, abut_index_cast(c, index, &(abut_rays){rows, .count = 1}, &hits), ABUT_INVALID, "type");

    assert_refused(c, abut_index_cast(c, index, NULL, &hits), ABUT_INVALID, "the ray set is NULL");

    other.type = ABUT_I64;
    assert_refused(c, abut_index_query(c, index, &(abut_query){.shapes = &other}, &pairs), ABUT_INVALID, "number type");
    other = good;
    other.groups = (uint32_t[]){1, 2};
    assert_refused(c, abut_index_nearest(c, index, &(abut_nearest){.shapes = &other}, &hits), ABUT_INVALID, "groups");
    assert_refused(c, abut_index_cast(c, index, &(abut_rays){rows, 1, ABUT_F64, .groups = other.groups}, &hits),
                   ABUT_INVALID, "groups");
    abut_pairs_free(&pairs);
    abut_hits_free(&hits);
    abut_index_destroy(index);
    abut_context_destroy(c);
}

static void too_many_is_refused_before_memory_fills(void **state) {
    (void)state;
    enum { COUNT = 100000 };
    double *zeros = calloc(COUNT, 4 * sizeof *zeros);
    heap counted = {0};
    abut_context *c = abut_context_create(&(abut_context_options){.allocator = heap_allocator(&counted)});
    abut_set set = doubles(zeros, COUNT, ABUT_BOXES), one = doubles(zeros, 1, ABUT_BOXES);
    abut_index *index = make_index(c, &set);
    abut_pairs pairs = {0};
    abut_hits hits = {0};
    assert_int_equal(abut_index_query(c, index, &(abut_query){&one, .max_pairs = COUNT}, &pairs), ABUT_OK);
    assert_int_equal(pairs.count, COUNT);
    assert_refused(c, abut_index_query(c, index, &(abut_query){&one, .max_pairs = COUNT - 1}, &pairs), ABUT_TOO_MANY,
                   "max_pairs");
    assert_int_equal(pairs.count, 0);
    assert_refused(c, abut_index_query(c, index, &(abut_query){&set, .max_pairs = COUNT}, &pairs), ABUT_TOO_MANY,
                   "max_pairs");
    assert_refused(c, abut_index_nearest(c, index, &(abut_nearest){&set, .k = COUNT}, &hits), ABUT_TOO_MANY,
                   "max_pairs");
    assert_refused(c, abut_index_cast(c, index, &(abut_rays){zeros, 9, ABUT_F64, .all = true, .max_pairs = 50}, &hits),
                   ABUT_TOO_MANY, "max_pairs");
    assert_int_equal(hits.count, 0);
    assert_in_range(counted.peak_bytes, 0, 64 << 20);
    abut_pairs_free(&pairs);
    abut_hits_free(&hits);
    abut_index_destroy(index);
    abut_context_destroy(c);
    free(zeros);
}

/* ---- Memory ---- */

enum { MIXED_ROWS = 1200 };

/* Two groups, each with ordinary rows, a far crowd, and equal rows inside that crowd. */
static abut_set mixed_set(double rows[MIXED_ROWS][4], uint32_t *groups) {
    random_state random = random_start(1);
    for (size_t row = 0; row < MIXED_ROWS; row++) {
        for (int column = 0; column < 2; column++) {
            rows[row][column] = row % 5 == 0 ? 1e13 : (row % 5 == 1) * 1e13 + random_between(&random, 0, 30);
            rows[row][column + 2] = rows[row][column] + 1;
        }
        groups[row] = row % 2;
    }
    abut_set set = doubles(*rows, MIXED_ROWS, ABUT_BOXES);
    set.groups = groups;
    return set;
}

typedef struct results {
    abut_pairs pairs;
    abut_hits nearest, struck;
} results;

static abut_status ask_everything(abut_context *context, const abut_index *index, const abut_set *set, results *got) {
    abut_rays rays = {set->data, set->count, set->type, .groups = set->groups, .segments = true};
    abut_status status = abut_index_query(context, index, &(abut_query){set, .sorted = true}, &got->pairs);
    assert_true((status == ABUT_OK) == (got->pairs.count > 0));
    if (status != ABUT_OK)
        return status;
    status = abut_index_nearest(context, index, &(abut_nearest){set, .k = 3}, &got->nearest);
    assert_true((status == ABUT_OK) == (got->nearest.count > 0));
    if (status != ABUT_OK)
        return status;
    status = abut_index_cast(context, index, &rays, &got->struck);
    assert_true((status == ABUT_OK) == (got->struck.count > 0));
    return status;
}

static void free_results(results *got) {
    abut_pairs_free(&got->pairs);
    abut_hits_free(&got->nearest);
    abut_hits_free(&got->struck);
}

static void assert_same_results(const results *a, const results *b) {
    assert_true(a->pairs.count == b->pairs.count && a->nearest.count == b->nearest.count &&
                a->struck.count == b->struck.count);
    assert_int_equal(memcmp(a->pairs.items, b->pairs.items, a->pairs.count * sizeof(abut_pair)), 0);
    assert_int_equal(memcmp(a->nearest.items, b->nearest.items, a->nearest.count * sizeof(abut_hit)), 0);
    assert_int_equal(memcmp(a->struck.items, b->struck.items, a->struck.count * sizeof(abut_hit)), 0);
}

/* Returns whether the allocation was reached. After a failure, the same context and index must still work. */
static bool survive_failure(const abut_set *set, int threads, size_t fail_at, const results *wanted) {
    heap counted = {0};
    abut_context *context =
        abut_context_create(&(abut_context_options){threads, .allocator = heap_allocator(&counted)});
    counted.fail_at = counted.allocations + fail_at;
    abut_index *index;
    results got = {0};
    abut_status status = abut_index_create(context, set, &index);
    if (status == ABUT_OK)
        status = ask_everything(context, index, set, &got);
    bool reached = counted.allocations >= counted.fail_at;
    if (status != ABUT_OK) {
        assert_refused(context, status, ABUT_NO_MEMORY, "memory");
        index = index ? index : make_index(context, set);
        assert_int_equal(ask_everything(context, index, set, &got), ABUT_OK);
    }
    assert_same_results(&got, wanted);
    abut_context_destroy(context);
    abut_index_destroy(index);
    free_results(&got);
    assert_int_equal(counted.live_bytes, 0);
    return reached;
}

static void each_allocation_fails_in_turn(void **state) {
    (void)state;
    static double rows[MIXED_ROWS][4];
    uint32_t groups[MIXED_ROWS];
    abut_set set = mixed_set(rows, groups);
    abut_index *index = make_index(NULL, &set);
    results wanted = {0};
    assert_int_equal(ask_everything(NULL, index, &set, &wanted), ABUT_OK);
    for (int threads = 1; threads <= 2; threads++) {
        size_t fail_at = 1;
        while (survive_failure(&set, threads, fail_at, &wanted))
            fail_at++;
        assert_true(fail_at > 10);
    }
    free_results(&wanted);
    abut_index_destroy(index);
}

static void steady_use_allocates_nothing(void **state) {
    (void)state;
    static double rows[MIXED_ROWS][4];
    uint32_t groups[MIXED_ROWS];
    abut_set set = mixed_set(rows, groups), one = set;
    one.count = 1;
    for (int threads = 1; threads <= 3; threads += 2) {
        heap counted = {0};
        abut_context *context =
            abut_context_create(&(abut_context_options){threads, .allocator = heap_allocator(&counted)});
        abut_index *index = make_index(NULL, &set);
        results got = {0};
        assert_int_equal(ask_everything(context, index, &set, &got), ABUT_OK);
        size_t allocations = counted.allocations;
        assert_int_equal(ask_everything(context, index, &set, &got), ABUT_OK);
        assert_int_equal(ask_everything(context, index, &one, &got), ABUT_OK);
        assert_int_equal(counted.allocations, allocations);
        free_results(&got);
        abut_index_destroy(index);
        abut_context_destroy(context);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(empty_and_single_sets),
        cmocka_unit_test(rays_along_an_edge),
        cmocka_unit_test(infinite_corners),
        cmocka_unit_test(a_box_at_infinity_comes_last),
        cmocka_unit_test(a_mass_of_ties_goes_by_row),
        cmocka_unit_test(the_nearer_wins_where_doubles_cannot_tell),
        cmocka_unit_test(outlives_its_rows_and_context),
        cmocka_unit_test(bad_input_is_named),
        cmocka_unit_test(too_many_is_refused_before_memory_fills),
        cmocka_unit_test(each_allocation_fails_in_turn),
        cmocka_unit_test(steady_use_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
