/* Searches that are refused, pass their limit or are stopped. */
#include "support/extremes.h"
#include "support/searches.h"

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void assert_message(const abut_context *context, const char *words) {
    if (!strstr(abut_context_error(context), words))
        fail_msg("'%s' lacks '%s'", abut_context_error(context), words);
}

static bool ignore_pairs(void *user, const abut_pair *pairs, size_t count) {
    (void)user, (void)pairs, (void)count;
    return true;
}

/* By all three calls, and with an earlier result emptied. */
static void assert_refused(abut_context *context, const abut_search *search, const char *words) {
    abut_set two = duplicate_boxes(ABUT_I32, 2);
    abut_pairs pairs = {0};
    assert_int_equal(abut_find_pairs(context, &(abut_search){.a = &two}, &pairs), ABUT_OK);
    assert_int_equal(abut_find_pairs(context, search, &pairs), ABUT_INVALID);
    assert_message(context, words);
    assert_int_equal(pairs.count, 0);
    uint64_t count = 1;
    assert_int_equal(abut_count_pairs(context, search, &count), ABUT_INVALID);
    assert_message(context, words);
    assert_int_equal(count, 0);
    assert_int_equal(abut_visit_pairs(context, search, ignore_pairs, NULL), ABUT_INVALID);
    assert_message(context, words);
    abut_pairs_free(&pairs);
    free_set(&two);
}

static const float zeros[16];
static const abut_set good = {.data = zeros, .count = 2, .dimensions = 2, .type = ABUT_F32};

static void bad_sets(void **state) {
    (void)state;
    static const struct {
        abut_set set;
        const char *words;
    } cases[] = {
        {{.dimensions = 2}, ": type is 0; expected ABUT_F32"},
        {{.dimensions = 2, .type = ABUT_I64 + 1}, ": type is 5"},
        {{.dimensions = 2, .type = ABUT_F32, .shape = ABUT_SPHERES + 1}, ": shape is 3; expected ABUT_BOXES"},
        {{.type = ABUT_F32}, " has 0 dimensions; expected 1 to 64"},
        {{.dimensions = 65, .type = ABUT_F32}, " has 65 dimensions"},
        {{.count = 3, .dimensions = 2, .type = ABUT_F32}, " has 3 rows, but its data is NULL"},
        {{.dimensions = 2, .type = ABUT_F32, .stride = 15}, ": the stride is 15 bytes, but a row takes 16"},
#if SIZE_MAX > UINT32_MAX
        {{.data = zeros, .count = (size_t)1 << 32, .dimensions = 2, .type = ABUT_F32},
         " has 4294967296 rows; the limit"},
#endif
    };
    abut_context *context = abut_context_create(NULL);
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        const abut_set *bad = &cases[i / 2].set;
        char words[80];
        snprintf(words, sizeof words, "set %c%s", i % 2 ? 'b' : 'a', cases[i / 2].words);
        assert_refused(context, &(abut_search){.a = i % 2 ? &good : bad, .b = i % 2 ? bad : NULL}, words);
    }
    abut_context_destroy(context);
}

static void bad_searches(void **state) {
    (void)state;
    abut_set integers = good, solids = good, grouped = good, points = good;
    integers.type = ABUT_I32;
    solids.dimensions = 3;
    grouped.groups = (uint32_t[]){0, 0};
    points.shape = ABUT_POINTS;
    abut_context *context = abut_context_create(NULL);
    assert_string_equal(abut_context_error(context), "");
    assert_refused(context, NULL, "search is NULL");
    assert_refused(context, &(abut_search){.b = &good}, "set a is NULL");
    assert_refused(context, &(abut_search){.a = &good, .b = &integers}, "number type: float32 and int32");
    assert_refused(context, &(abut_search){.a = &good, .b = &solids}, "dimensions: 2 and 3");
    assert_refused(context, &(abut_search){.a = &good, .b = &grouped}, "one set has groups and the other has none");
    assert_refused(context, &(abut_search){.a = &good, .within = NAN}, "expected a finite distance");
    assert_refused(context, &(abut_search){.a = &good, .min_iou = 1.5}, "min_iou is 1.5; expected 0 to 1");
    assert_refused(context, &(abut_search){.a = &good, .min_iou = -1}, "min_iou is -1");
    assert_refused(context, &(abut_search){.a = &good, .min_iou = NAN}, "expected 0 to 1");
    assert_refused(context, &(abut_search){.a = &good, .b = &points, .min_iou = 0.5}, "min_iou needs boxes");

    abut_search search = {.a = &good, .sorted = true};
    assert_int_equal(abut_find_pairs(context, &search, NULL), ABUT_INVALID);
    assert_message(context, "pairs is NULL");
    assert_int_equal(abut_count_pairs(context, &search, NULL), ABUT_INVALID);
    assert_message(context, "count is NULL");
    assert_int_equal(abut_visit_pairs(context, &search, NULL, NULL), ABUT_INVALID);
    assert_message(context, "the visitor is NULL");
    assert_int_equal(abut_visit_pairs(context, &search, ignore_pairs, NULL), ABUT_INVALID);
    assert_message(context, "cannot be sorted");
    abut_context_destroy(context);
}

static void bad_contexts(void **state) {
    (void)state;
    abut_allocator half = heap_allocator(NULL);
    half.release = NULL;
    assert_null(abut_context_create(&(abut_context_options){.allocator = half}));
    assert_null(abut_context_create(&(abut_context_options){.threads = -1}));
    abut_kernels foreign = abut_kernels_available(ABUT_KERNELS_NEON) ? ABUT_KERNELS_SSE2 : ABUT_KERNELS_NEON;
    assert_null(abut_context_create(&(abut_context_options){.kernels = foreign}));
}

static void spoil(const abut_set *set, size_t row, size_t column, double value) {
    size_t size = set->type == ABUT_F32 ? sizeof(float) : sizeof(double);
    char *place = (char *)set->data + row * set->stride + column * size;
    memcpy(place, set->type == ABUT_F32 ? (void *)&(float){(float)value} : &value, size);
}

/* Puts the fault in a random row and perhaps a later one, and expects the first to be named. */
static void check_bad_row(random_state *random, abut_context *context, scene_recipe recipe, size_t count) {
    scene bad = make_scene(random, recipe, count),
          other = make_scene(random, recipe, count >> random_below(random, 20));
    if (!bad.set.stride)
        bad.set.stride = (recipe.type == ABUT_F32 ? 8 : 16) * (size_t)recipe.dimensions;
    bool points = random_below(random, 3) == 0, infinite = points && random_below(random, 2);
    bad.set.shape = points ? ABUT_POINTS : ABUT_BOXES;
    size_t row = random_below(random, 4) ? random_below(random, count) : count - 1;
    size_t column = random_below(random, (points ? 1 : 2) * (size_t)recipe.dimensions);
    spoil(&bad.set, row + random_below(random, 2) * random_below(random, count - row), column, NAN);
    spoil(&bad.set, row, column, infinite ? -INFINITY : NAN);

    const abut_search searches[] = {
        {.a = &bad.set}, {.a = &bad.set, .b = &other.set}, {.a = &other.set, .b = &bad.set}};
    for (size_t i = 0; i < COUNT_OF(searches); i++) {
        char words[80];
        snprintf(words, sizeof words, "set %c, row %zu: %s", searches[i].b == &bad.set ? 'b' : 'a', row,
                 infinite ? "the point is infinite" : "a coordinate is NaN");
        assert_refused(context, &searches[i], words);
    }
    free_scene(&bad);
    free_scene(&other);
}

/* The other set has any size from none to as many. */
static void the_first_bad_row_is_named(void **state) {
    (void)state;
    static const int dimensions[] = {1, 2, 3, 4, 7, 12};
    static const size_t counts[] = {1, 20, 700, 5000, 20000};
    random_state random = random_start(1);
    abut_context *contexts[] = {abut_context_create(NULL), abut_context_create(&(abut_context_options){.threads = 3})};
    for (int round = 0; round < 120; round++) {
        scene_recipe recipe = {.type = ABUT_F32 + round / 30 % 2, .dimensions = dimensions[round % 6]};
        recipe.layout = round % 7 < 3 ? LAYOUT_TRACKS : LAYOUT_EVEN;
        recipe.world = roomy_world(recipe.dimensions, counts[round % 5]);
        check_bad_row(&random, contexts[round / 60], recipe, counts[round % 5]);
    }
    abut_context_destroy(contexts[0]);
    abut_context_destroy(contexts[1]);
}

static void assert_limit_is_exact(abut_context *context, abut_search search, abut_pairs *pairs) {
    uint64_t count = counted_pairs(context, search);
    search.max_pairs = count - 1;
    assert_int_equal(counted_pairs(context, search), count);
    assert_int_equal(abut_find_pairs(context, &search, pairs), ABUT_TOO_MANY);
    assert_message(context, "raise max_pairs");
    assert_int_equal(pairs->count, 0);
    search.max_pairs = count;
    assert_int_equal(abut_find_pairs(context, &search, pairs), ABUT_OK);
    assert_int_equal(pairs->count, count);
}

static void max_pairs_is_exact(void **state) {
    (void)state;
    random_state random = random_start(2);
    abut_pairs pairs = {0};
    for (int round = 0; round < 2 * LAYOUT_COUNT; round++) {
        abut_context *context = abut_context_create(&(abut_context_options){.threads = 1 + round % 2 * 2});
        scene_recipe recipe = {.layout = round / 2, .type = ABUT_F64, .dimensions = 2, .world = 1000};
        scene boxes = make_scene(&random, recipe, 10000);
        abut_set few = duplicate_boxes(ABUT_F32, 3 + (size_t)round);
        assert_limit_is_exact(context, (abut_search){.a = &few}, &pairs);
        assert_limit_is_exact(context, (abut_search){.a = &boxes.set}, &pairs);
        free_set(&few);
        free_scene(&boxes);
        abut_context_destroy(context);
    }
    abut_pairs_free(&pairs);
}

/* So many pairs a row that they are counted before they are stored. */
static void a_large_result_is_whole(void **state) {
    (void)state;
    const size_t rows = 4200;
    abut_set set = duplicate_boxes(ABUT_F32, rows);
    for (int threads = 1; threads <= 2; threads++) {
        abut_context *context = abut_context_create(&(abut_context_options){.threads = threads});
        abut_pairs pairs = {0};
        if (threads == 1)
            assert_int_equal(abut_find_pairs(context, &(abut_search){.a = &set}, &pairs), ABUT_OK);
        else
            assert_limit_is_exact(context, (abut_search){.a = &set}, &pairs);
        bool *seen = calloc(rows * rows, sizeof *seen);
        size_t distinct = 0;
        for (const abut_pair *pair = pairs.items; pair < pairs.items + pairs.count; pair++) {
            distinct += pair->a < pair->b && pair->b < rows && !seen[pair->a * rows + pair->b];
            seen[pair->a * rows + pair->b] = true;
        }
        assert_int_equal(pairs.count, rows * (rows - 1) / 2);
        assert_int_equal(distinct, pairs.count);
        free(seen);
        abut_pairs_free(&pairs);
        abut_context_destroy(context);
    }
    free_set(&set);
}

typedef struct watcher {
    pthread_t caller;
    size_t calls, stop_at;
    atomic_bool wrong; /* cmocka's assertions must not run on another thread */
} watcher;

static bool watch_progress(void *user, double fraction) {
    watcher *watch = user;
    if (!pthread_equal(pthread_self(), watch->caller) || !(fraction >= 0 && fraction <= 1))
        watch->wrong = true;
    return ++watch->calls != watch->stop_at;
}

static bool watch_pairs(void *user, const abut_pair *pairs, size_t count) {
    (void)pairs, (void)count;
    return watch_progress(user, 0);
}

typedef struct errand {
    abut_task *task;
    void *job;
    int count;
} errand;

static void *run_errand(void *argument) {
    const errand *work = argument;
    for (int i = 0; i < work->count; i++)
        work->task(work->job, i);
    return NULL;
}

static void run_on_another_thread(void *user, abut_task *task, void *job, int count) {
    (void)user;
    pthread_t thread;
    errand work = {task, job, count};
    assert_int_equal(pthread_create(&thread, NULL, run_errand, &work), 0);
    pthread_join(thread, NULL);
}

static void check_stops(const abut_search *search, abut_context_options options) {
    watcher progress = {.caller = pthread_self(), .stop_at = 1}, visitor = {.caller = pthread_self(), .stop_at = 3};
    options.progress = (abut_progress){watch_progress, &progress};
    abut_context *context = abut_context_create(&options);
    abut_pairs pairs = {0};
    assert_int_equal(abut_find_pairs(context, search, &pairs), ABUT_STOPPED);
    assert_message(context, "stopped by the progress hook");
    assert_int_equal(pairs.count, 0);
    assert_int_equal(progress.calls, 1);

    assert_int_equal(abut_visit_pairs(context, search, watch_pairs, &visitor), ABUT_STOPPED);
    assert_message(context, "stopped by the visitor");
    assert_int_equal(visitor.calls, 3);

    assert_int_equal(abut_find_pairs(context, search, &pairs), ABUT_OK);
    assert_int_equal(pairs.count, counted_pairs(NULL, *search));
    assert_true(progress.calls > 1);
    assert_false(progress.wrong || visitor.wrong);
    abut_pairs_free(&pairs);
    abut_context_destroy(context);
}

/* In a split set and in the fallback. */
static void a_hook_or_a_visitor_stops_the_search(void **state) {
    (void)state;
    random_state random = random_start(3);
    for (int round = 0; round < 2; round++) {
        scene_recipe recipe = {.layout = round ? LAYOUT_FAR_PILES : LAYOUT_EVEN,
                               .type = ABUT_I64,
                               .dimensions = 2,
                               .world = round ? 200 : 400};
        scene boxes = make_scene(&random, recipe, 45000);
        abut_search search = {.a = &boxes.set};
        check_stops(&search, (abut_context_options){0});
        check_stops(&search, (abut_context_options){.threads = 2});
        check_stops(&search, (abut_context_options){.threads = 3, .scheduler = {.run = run_on_another_thread}});
        free_scene(&boxes);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_sets),
        cmocka_unit_test(bad_searches),
        cmocka_unit_test(bad_contexts),
        cmocka_unit_test(the_first_bad_row_is_named),
        cmocka_unit_test(max_pairs_is_exact),
        cmocka_unit_test(a_large_result_is_whole),
        cmocka_unit_test(a_hook_or_a_visitor_stops_the_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
