/* Large sets and batches: the same answers on every path, from many threads at once, and stoppable. */
#include "support/index_oracle.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { ITEMS = 20000, QUERIES = 1500, K = 10, SHARERS = 4 };

/* Whole-numbered boxes in 3D, so that plain integers give the right answers. Half are in a tight cluster, and a few
   queries hold everything, so that their answers outgrow what the others need. */
typedef struct scene {
    float items[ITEMS][6], queries[QUERIES][6];
    abut_set item_set, query_set;
} scene;

static void fill_boxes(random_state *random, float (*rows)[6], size_t count) {
    for (size_t row = 0; row < count; row++)
        for (int axis = 0; axis < 3; axis++) {
            rows[row][axis] = (float)random_below(random, row % 2 ? 3000 : 200);
            rows[row][3 + axis] = rows[row][axis] + (float)random_below(random, row % 2 ? 150 : 10);
        }
}

static scene *make_scene(random_state random) {
    scene *made = malloc(sizeof *made);
    fill_boxes(&random, made->items, ITEMS);
    fill_boxes(&random, made->queries, QUERIES);
    for (size_t row = 700; row < 703; row++)
        memcpy(made->queries[row], (float[]){0, 0, 0, 4000, 4000, 4000}, sizeof *made->queries);
    made->item_set = (abut_set){.data = made->items, .count = ITEMS, .dimensions = 3, .type = ABUT_F32};
    made->query_set = (abut_set){.data = made->queries, .count = QUERIES, .dimensions = 3, .type = ABUT_F32};
    return made;
}

static uint64_t square_gap(const float *a, const float *b) {
    uint64_t sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        int64_t above = (int64_t)(a[axis] - b[3 + axis]), below = (int64_t)(b[axis] - a[3 + axis]);
        sum += above > 0 ? above * above : below > 0 ? below * below : 0;
    }
    return sum;
}

/* The query's pairs and neighbours are next in the results. Returns where the next query's pairs start. */
static const abut_pair *check_one_query(const scene *world, uint32_t query, const abut_pair *pair, const abut_pair *end,
                                        const abut_hit *hits) {
    uint64_t ranks[K];
    for (int i = 0; i < K; i++) {
        ranks[i] = square_gap(world->queries[query], world->items[hits[i].item]) << 32 | hits[i].item;
        assert_true(hits[i].query == query && (i == 0 || ranks[i - 1] < ranks[i]));
    }
    size_t as_near = 0;
    for (uint32_t item = 0; item < ITEMS; item++) {
        uint64_t square = square_gap(world->queries[query], world->items[item]);
        as_near += (square << 32 | item) <= ranks[K - 1];
        if (square == 0)
            assert_true(pair < end && pair->a == query && pair++->b == item);
    }
    assert_int_equal(as_near, K);
    return pair;
}

static void a_deep_tree_agrees_with_brute_force(void **state) {
    (void)state;
    scene *world = make_scene(random_start(1));
    abut_context *context = abut_context_create(&(abut_context_options){.threads = 2});
    abut_index *index = make_index(context, &world->item_set);
    abut_pairs pairs = {0};
    abut_hits hits = {0};
    assert_int_equal(abut_index_query(context, index, &(abut_query){&world->query_set, .sorted = true}, &pairs),
                     ABUT_OK);
    assert_int_equal(abut_index_nearest(context, index, &(abut_nearest){&world->query_set, .k = K}, &hits), ABUT_OK);
    assert_int_equal(hits.count, QUERIES * K);
    const abut_pair *pair = pairs.items, *end = pair + pairs.count;
    for (uint32_t query = 0; query < QUERIES; query++)
        pair = check_one_query(world, query, pair, end, hits.items + (size_t)query * K);
    assert_ptr_equal(pair, end);
    abut_set few = world->query_set;
    few.count = 4;
    assert_true(check_cast(context, index, &few, false) > 0);
    abut_pairs_free(&pairs);
    abut_hits_free(&hits);
    abut_index_destroy(index);
    abut_context_destroy(context);
    free(world);
}

/* ---- The same everywhere ---- */

typedef struct asker {
    abut_context *context;
    const abut_index *index;
    const abut_set *queries;
    uint64_t hash; /* of all answers in order; 0 if a call failed */
} asker;

static uint64_t mix(uint64_t hash, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const unsigned char *)data)[i]) * 0x100000001B3U;
    return hash;
}

static void *hash_answers(void *user) {
    asker *job = user;
    const abut_set *queries = job->queries;
    abut_pairs pairs = {0};
    abut_hits hits = {0};
    bool failed = abut_index_query(job->context, job->index, &(abut_query){queries, .within = 2}, &pairs);
    uint64_t hash = mix(1, pairs.items, pairs.count * sizeof *pairs.items);
    for (size_t k = K; k <= 2 * K; k += K) {
        failed |= abut_index_nearest(job->context, job->index, &(abut_nearest){queries, .k = k}, &hits) != ABUT_OK;
        hash = mix(hash, hits.items, hits.count * sizeof *hits.items);
    }
    abut_rays rays = {queries->data, queries->count, queries->type, .all = true};
    failed |= abut_index_cast(job->context, job->index, &rays, &hits) != ABUT_OK;
    job->hash = failed ? 0 : mix(hash, hits.items, hits.count * sizeof *hits.items);
    abut_pairs_free(&pairs);
    abut_hits_free(&hits);
    return NULL;
}

/* Of the scene with seed 1, on every platform. It changes only with the order in which the tree is packed. */
#define FIXED_HASH 0xD294AACA3BD8EC99U

static void the_same_order_on_every_path(void **state) {
    (void)state;
    scene *world = make_scene((random_state){1});
    abut_kernels kernels[4];
    for (size_t i = 0, count = available_kernels(kernels); i < count; i++)
        for (int threads = 1; threads <= 5; threads += 2) {
            abut_context *context = abut_context_create(&(abut_context_options){threads, .kernels = kernels[i]});
            abut_index *index = make_index(context, &world->item_set);
            asker job = {context, index, &world->query_set, 0};
            hash_answers(&job);
            assert_int_equal(job.hash, FIXED_HASH);
            abut_index_destroy(index);
            abut_context_destroy(context);
        }
    free(world);
}

static void many_threads_share_one_index(void **state) {
    (void)state;
    scene *world = make_scene((random_state){1});
    abut_index *index = make_index(NULL, &world->item_set);
    pthread_t threads[SHARERS];
    asker jobs[SHARERS];
    for (int i = 0; i < SHARERS; i++) {
        jobs[i] = (asker){NULL, index, &world->query_set, 0};
        assert_int_equal(pthread_create(&threads[i], NULL, hash_answers, &jobs[i]), 0);
    }
    for (int i = 0; i < SHARERS; i++)
        pthread_join(threads[i], NULL);
    for (int i = 0; i < SHARERS; i++)
        assert_int_equal(jobs[i].hash, FIXED_HASH);
    abut_index_destroy(index);
    free(world);
}

/* One query at a time takes other paths than a batch does. */
static void single_queries_match_the_batch(void **state) {
    (void)state;
    scene *world = make_scene(random_start(2));
    abut_index *index = make_index(NULL, &world->item_set);
    abut_hits all = {0}, few = {0};
    assert_int_equal(abut_index_nearest(NULL, index, &(abut_nearest){&world->query_set, .k = K}, &all), ABUT_OK);
    abut_set one = world->query_set;
    one.count = 1;
    for (size_t query = 0; query < QUERIES; query++) {
        one.data = world->queries[query];
        assert_int_equal(abut_index_nearest(NULL, index, &(abut_nearest){&one, .k = K}, &few), ABUT_OK);
        assert_int_equal(few.count, K);
        for (size_t i = 0; i < K; i++)
            assert_true(few.items[i].item == all.items[query * K + i].item &&
                        few.items[i].distance == all.items[query * K + i].distance);
    }
    abut_hits_free(&all);
    abut_hits_free(&few);
    abut_index_destroy(index);
    free(world);
}

/* So many queries against so many items are a join of two sets, while a quarter of them go through the tree. */
static void a_huge_batch_matches_its_quarters(void **state) {
    (void)state;
    enum { COUNT = 80000 };
    random_state random = random_start(5);
    float(*rows)[6] = malloc(COUNT * sizeof *rows);
    fill_boxes(&random, rows, COUNT);
    abut_set set = {.data = rows, .count = COUNT, .dimensions = 3, .type = ABUT_F32}, quarter = set;
    abut_context *context = abut_context_create(NULL);
    abut_index *index = make_index(context, &set);
    abut_pairs all = {0}, some = {0};
    abut_query query = {&set, .within = 1, .strict = true, .sorted = true};
    assert_int_equal(abut_index_query(context, index, &query, &all), ABUT_OK);
    size_t next = 0;
    quarter.count = COUNT / 4;
    query.shapes = &quarter;
    for (size_t first = 0; first < COUNT; first += quarter.count) {
        quarter.data = rows[first];
        assert_int_equal(abut_index_query(context, index, &query, &some), ABUT_OK);
        assert_in_range(some.count, quarter.count, all.count - next);
        for (size_t i = 0; i < some.count; i++, next++)
            assert_true(all.items[next].a == first + some.items[i].a && all.items[next].b == some.items[i].b);
    }
    assert_int_equal(next, all.count);
    rows[70000][2] = strtof("nan", NULL);
    assert_int_equal(abut_index_query(context, index, &(abut_query){.shapes = &set}, &all), ABUT_INVALID);
    assert_non_null(strstr(abut_context_error(context), "the query set, row 70000"));
    abut_pairs_free(&all);
    abut_pairs_free(&some);
    abut_index_destroy(index);
    abut_context_destroy(context);
    free(rows);
}

/* ---- Stopping, and late failures ---- */

static bool refuse_to_go_on(void *user, double fraction) {
    *(double *)user = fraction;
    return false;
}

static void the_progress_hook_stops_a_batch(void **state) {
    (void)state;
    scene *world = make_scene(random_start(3));
    abut_index *index = make_index(NULL, &world->item_set);
    abut_hits hits = {0};
    for (int threads = 1; threads <= 2; threads++) {
        double fraction = -1;
        abut_context *context =
            abut_context_create(&(abut_context_options){threads, .progress = {refuse_to_go_on, &fraction}});
        assert_int_equal(abut_index_nearest(context, index, &(abut_nearest){.shapes = &world->item_set}, &hits),
                         ABUT_STOPPED);
        assert_int_equal(hits.count, 0);
        assert_true(fraction > 0 && fraction < 1);
        abut_context_destroy(context);
    }
    abut_hits_free(&hits);
    abut_index_destroy(index);
    free(world);
}

static void threads_name_the_first_bad_row(void **state) {
    (void)state;
    scene *world = make_scene(random_start(4));
    abut_context *context = abut_context_create(&(abut_context_options){.threads = 3});
    abut_index *index = make_index(context, &world->item_set);
    abut_pairs pairs = {0};
    world->queries[1000][4] = world->queries[1400][0] = strtof("nan", NULL);
    assert_int_equal(abut_index_query(context, index, &(abut_query){.shapes = &world->query_set}, &pairs),
                     ABUT_INVALID);
    assert_non_null(strstr(abut_context_error(context), "the query set, row 1000"));
    assert_int_equal(pairs.count, 0);
    abut_pairs_free(&pairs);
    abut_index_destroy(index);
    abut_context_destroy(context);
    free(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_deep_tree_agrees_with_brute_force), cmocka_unit_test(the_same_order_on_every_path),
        cmocka_unit_test(many_threads_share_one_index),        cmocka_unit_test(single_queries_match_the_batch),
        cmocka_unit_test(the_progress_hook_stops_a_batch),     cmocka_unit_test(threads_name_the_first_bad_row),
        cmocka_unit_test(a_huge_batch_matches_its_quarters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
