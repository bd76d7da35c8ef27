/* Boxes that are often got wrong, the ends of each number type, and the IoU filter. */
#include "support/extremes.h"
#include "support/searches.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void assert_two_boxes(const int32_t boxes[8], uint64_t closed, uint64_t strict) {
    float f32[8];
    double f64[8];
    int64_t i64[8];
    for (int i = 0; i < 8; i++) {
        f32[i] = (float)boxes[i];
        f64[i] = boxes[i];
        i64[i] = boxes[i];
    }
    const void *const rows[] = {[ABUT_F32] = f32, [ABUT_F64] = f64, [ABUT_I32] = boxes, [ABUT_I64] = i64};
    for (abut_type type = ABUT_F32; type <= ABUT_I64; type++) {
        abut_set set = {.data = rows[type], .count = 2, .dimensions = 2, .type = type};
        assert_int_equal(counted_pairs(NULL, (abut_search){.a = &set}), closed);
        assert_int_equal(counted_pairs(NULL, (abut_search){.a = &set, .strict = true}), strict);
    }
}

static void touching_and_flat_boxes(void **state) {
    (void)state;
    assert_two_boxes((int32_t[]){0, 0, 5, 5, 5, 0, 9, 5}, 1, 0); /* a shared edge */
    assert_two_boxes((int32_t[]){3, 0, 3, 8, 0, 4, 8, 4}, 1, 1); /* crossing segments */
    assert_two_boxes((int32_t[]){0, 0, 5, 5, 2, 2, 2, 2}, 1, 1); /* a point inside */
    assert_two_boxes((int32_t[]){2, 2, 2, 2, 2, 2, 2, 2}, 1, 0); /* equal points */
    assert_two_boxes((int32_t[]){0, 4, 6, 4, 3, 4, 9, 4}, 1, 0); /* collinear segments */
    assert_two_boxes((int32_t[]){9, 9, 5, 5, 6, 6, 7, 7}, 1, 1); /* a negative size */
    assert_two_boxes((int32_t[]){0, 0, 5, 5, 6, 0, 9, 5}, 0, 0);
}

static void infinite_boxes(void **state) {
    (void)state;
    float f32[21][4] = {[20] = {0, 0, 1, 1}};
    double f64[21][4] = {[20] = {0, 0, 1, 1}};
    for (int i = 0; i < 20 * 4; i++)
        f64[i / 4][i % 4] = f32[i / 4][i % 4] = i % 4 < 2 ? -INFINITY : INFINITY;
    for (int round = 0; round < 4; round++) {
        abut_set set = {.data = round % 2 ? (void *)f64 : f32, .count = 21, .dimensions = 2};
        set.type = round % 2 ? ABUT_F64 : ABUT_F32;
        assert_int_equal(counted_pairs(NULL, (abut_search){.a = &set, .strict = round / 2}), 210);
    }
}

static void numbers_that_a_narrower_type_would_lose(void **state) {
    (void)state;
    const int64_t past_int32[] = {2147483600, 0, 2147483700, 1, 2147483610, 0, 2147483615, 1};
    abut_set boxes = {.data = past_int32, .count = 2, .dimensions = 2, .type = ABUT_I64};
    assert_int_equal(counted_pairs(NULL, (abut_search){.a = &boxes}), 1);

    abut_set interval = {.data = (double[]){5000000.1, 5000000.2}, .count = 1, .dimensions = 1, .type = ABUT_F64};
    abut_set points = {.data = (double[]){5000000.15, 5000000.25},
                       .count = 2,
                       .dimensions = 1,
                       .type = ABUT_F64,
                       .shape = ABUT_POINTS};
    assert_search_gives(NULL, (abut_search){.a = &interval, .b = &points},
                        &(abut_pairs){.items = &(abut_pair){0, 0}, .count = 1});
}

static void no_box_or_one(void **state) {
    (void)state;
    abut_set none = {.dimensions = 2, .type = ABUT_F32}, one = duplicate_boxes(ABUT_F32, 1);
    const abut_search searches[] = {
        {.a = &none}, {.a = &one}, {.a = &none, .b = &none}, {.a = &none, .b = &one}, {.a = &one, .b = &none}};
    for (size_t i = 0; i < COUNT_OF(searches); i++)
        assert_search_gives(NULL, searches[i], &(abut_pairs){0});
    assert_int_equal(counted_pairs(NULL, (abut_search){.a = &one, .b = &one}), 1);
    free_set(&one);
}

static void duplicates_are_counted_but_not_stored(void **state) {
    (void)state;
    for (abut_type type = ABUT_F32; type <= ABUT_I64; type++) {
        heap memory = {0};
        abut_context *context = context_on_heap(&memory, type <= ABUT_F64 ? 1 : 3);
        abut_set set = duplicate_boxes(type, 100000);
        assert_int_equal(counted_pairs(context, (abut_search){.a = &set}), 4999950000);
        assert_int_equal(counted_pairs(context, (abut_search){.a = &set, .b = &set, .strict = true}), 10000000000);
        abut_pairs pairs = {0};
        if (type == ABUT_F32 || type == ABUT_I64) {
            assert_int_equal(abut_find_pairs(context, &(abut_search){.a = &set}, &pairs), ABUT_TOO_MANY);
            assert_non_null(strstr(abut_context_error(context), "more than 268435456 pairs"));
        }
        assert_in_range(memory.peak_bytes, 1, ABUT_DEFAULT_MAX_PAIRS * sizeof(abut_pair) / 8);
        abut_pairs_free(&pairs);
        abut_context_destroy(context);
        free_set(&set);
    }
}

/* Runs of neighbouring values, at some of a type's landmarks. Values rise with their position on the ladder, so
   brute force on the positions gives the pairs. */
enum { LANDMARKS = 7 };
typedef struct ladder {
    abut_type type;
    int64_t run, starts[LANDMARKS]; /* integers, or the bits of floats with the sign of their value */
    size_t runs;
} ladder;

static ladder random_ladder(random_state *random, abut_type type, int64_t positions) {
    static const int64_t ends[] = {
        [ABUT_F32] = 0x7F800000, [ABUT_F64] = 0x7FF0000000000000, [ABUT_I32] = INT32_MAX, [ABUT_I64] = INT64_MAX};
    uint64_t chosen = 1 + random_below(random, (1 << LANDMARKS) - 1);
    chosen = random_below(random, 4) ? chosen : chosen & -chosen;
    ladder rungs = {.type = type, .run = positions / __builtin_popcountll(chosen) + 1};
    int64_t end = ends[type], half = rungs.run / 2, least = -end - (type >= ABUT_I32);
    const int64_t starts[LANDMARKS] = {least,   -end / 2,           -end / 128 - half, -half, end / 128 - half,
                                       end / 2, end - rungs.run + 1};
    for (int i = 0; i < LANDMARKS; i++)
        if (chosen >> i & 1)
            rungs.starts[rungs.runs++] = starts[i];
    return rungs;
}

static void store_rung(random_state *random, const ladder *rungs, int64_t position, void *rows, size_t index) {
    int64_t value = rungs->starts[position / rungs->run] + position % rungs->run;
    uint64_t bits = (uint64_t)value;
    int width = rungs->type == ABUT_F32 || rungs->type == ABUT_I32 ? 32 : 64;
    if (rungs->type <= ABUT_F64 && (value < 0 || (value == 0 && random_below(random, 2))))
        bits = -bits | (uint64_t)1 << (width - 1);
    if (width == 32)
        ((uint32_t *)rows)[index] = (uint32_t)bits;
    else
        ((uint64_t *)rows)[index] = bits;
}

static scene ladder_scene(random_state *random, const ladder *rungs, int dimensions, size_t count) {
    int64_t last = rungs->run * (int64_t)rungs->runs - 1;
    void *rows = calloc(2 * count * dimensions, sizeof(int64_t));
    int64_t *corners = calloc(2 * count * dimensions, sizeof *corners);
    for (size_t i = 0; i < count * dimensions; i++) {
        size_t first = i / dimensions * 2 * dimensions + i % dimensions, second = first + dimensions;
        int64_t low = (int64_t)random_below(random, last + 5) - 4, high = low + (int64_t)random_below(random, 12);
        if (random_below(random, 500) == 0) {
            low = 0;
            high = last;
        }
        corners[first] = low < 0 ? 0 : low;
        corners[second] = high < 0 ? 0 : high;
        corners[second] = high > last ? last : corners[second];
        bool flipped = random_below(random, 2);
        store_rung(random, rungs, corners[first], rows, flipped ? second : first);
        store_rung(random, rungs, corners[second], rows, flipped ? first : second);
    }
    return (scene){{.data = rows, .count = count, .dimensions = dimensions, .type = rungs->type}, corners, rows};
}

/* Infinities, the largest finite values, subnormals, both zeros, and the least and greatest integers. */
static void extremes_in_sets_that_are_split(void **state) {
    (void)state;
    random_state random = random_start(1);
    abut_kernels kernels[4];
    size_t kernel_count = available_kernels(kernels);
    for (int round = 0; round < 96; round++) {
        abut_context *context = abut_context_create(
            &(abut_context_options){.threads = 1 + round % 3, .kernels = kernels[random_below(&random, kernel_count)]});
        int dimensions = 1 + (int)random_below(&random, 3);
        bool two_sets = round % 5 == 0, strict = random_below(&random, 2);
        ladder rungs = random_ladder(&random, ABUT_F32 + round % 4, roomy_world(dimensions, 3000));
        scene a = ladder_scene(&random, &rungs, dimensions, two_sets ? 17000 : 3000);
        scene b = ladder_scene(&random, &rungs, dimensions, round % 3 ? 400 : 20);
        abut_pairs expected = brute_force_pairs(&a, two_sets ? &b : NULL, strict);
        assert_search_gives(context, (abut_search){.a = &a.set, .b = two_sets ? &b.set : NULL, .strict = strict},
                            &expected);
        free(expected.items);
        free_scene(&a);
        free_scene(&b);
        abut_context_destroy(context);
    }
}

/* For boxes that meet. An axis on which both are flat is left out. */
static bool share_a_quarter(const int64_t *a, const int64_t *b) {
    int64_t shared = 1, of_a = 1, of_b = 1;
    for (int low = 0, high = 2; low < 2; low++, high++) {
        if (a[low] == a[high] && b[low] == b[high])
            continue;
        shared *= (a[high] < b[high] ? a[high] : b[high]) - (a[low] > b[low] ? a[low] : b[low]);
        of_a *= a[high] - a[low];
        of_b *= b[high] - b[low];
    }
    return shared > 0 && 4 * shared >= of_a + of_b - shared;
}

static void min_iou_in_sets_that_are_split(void **state) {
    (void)state;
    random_state random = random_start(2);
    for (int round = 0; round < 8; round++) {
        abut_context *context = abut_context_create(&(abut_context_options){.threads = 1 + round % 3});
        scene_recipe recipe = {.layout = round % 3 ? LAYOUT_EVEN : LAYOUT_FAR_PILES,
                               .type = ABUT_F32 + round % 4,
                               .dimensions = 2,
                               .world = 300};
        scene a = make_scene(&random, recipe, 8200), b = make_scene(&random, recipe, 2000);
        const scene *other = round < 4 ? &a : &b;
        abut_pairs expected = brute_force_pairs(&a, other == &b ? &b : NULL, false);
        size_t kept = 0;
        for (const abut_pair *pair = expected.items; pair < expected.items + expected.count; pair++)
            if (share_a_quarter(a.corners + 4 * (size_t)pair->a, other->corners + 4 * (size_t)pair->b))
                expected.items[kept++] = *pair;
        assert_in_range(kept, 100, expected.count / 2);
        expected.count = kept;
        assert_search_gives(
            context, (abut_search){.a = &a.set, .b = other == &b ? &b.set : NULL, .min_iou = 0.25, .max_pairs = kept},
            &expected);
        free(expected.items);
        free_scene(&a);
        free_scene(&b);
        abut_context_destroy(context);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(touching_and_flat_boxes),
        cmocka_unit_test(infinite_boxes),
        cmocka_unit_test(numbers_that_a_narrower_type_would_lose),
        cmocka_unit_test(no_box_or_one),
        cmocka_unit_test(duplicates_are_counted_but_not_stored),
        cmocka_unit_test(extremes_in_sets_that_are_split),
        cmocka_unit_test(min_iou_in_sets_that_are_split),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
