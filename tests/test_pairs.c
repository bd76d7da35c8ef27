/* The pair engine against brute force, and its one order on every kernel, thread count and platform. */
#include "support/scenes.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_CONTEXTS = 8 };
static abut_context *contexts[MAX_CONTEXTS];
static size_t context_count;

static void run_backwards(void *user, abut_task *task, void *job, int count) {
    (void)user;
    while (count-- > 0)
        task(job, count);
}

static int create_contexts(void **state) {
    (void)state;
    abut_kernels kernels[4];
    for (size_t i = available_kernels(kernels); i-- > 0;)
        contexts[context_count++] = abut_context_create(&(abut_context_options){.kernels = kernels[i]});
    contexts[context_count++] = abut_context_create(&(abut_context_options){.threads = 2});
    contexts[context_count++] =
        abut_context_create(&(abut_context_options){.threads = 5, .kernels = ABUT_KERNELS_PLAIN});
    contexts[context_count++] =
        abut_context_create(&(abut_context_options){.threads = 3, .scheduler = {.run = run_backwards}});
    return 0;
}

static int destroy_contexts(void **state) {
    (void)state;
    while (context_count > 0)
        abut_context_destroy(contexts[--context_count]);
    return 0;
}

/* `user` is what is left of the expected pairs. */
static bool expect_next(void *user, const abut_pair *pairs, size_t count) {
    abut_pairs *left = user;
    assert_in_range(count, 1, left->count);
    assert_true(memcmp(pairs, left->items, count * sizeof *pairs) == 0);
    left->items += count;
    left->count -= count;
    return true;
}

/* Finds, counts and visits in every context, and returns the unsorted pairs on which they all agree. */
static abut_pairs agreed_pairs(const abut_search *search) {
    abut_pairs first = {0}, again = {0};
    assert_int_equal(abut_find_pairs(NULL, search, &first), ABUT_OK);
    for (size_t i = 0; i < context_count; i++) {
        assert_int_equal(abut_find_pairs(contexts[i], search, &again), ABUT_OK);
        assert_same_pairs(&again, &first);
        if (i > 0 && i + 3 < context_count)
            continue; /* the kernels do not know what becomes of the pairs */
        uint64_t count;
        assert_int_equal(abut_count_pairs(contexts[i], search, &count), ABUT_OK);
        assert_int_equal(count, first.count);
        abut_pairs left = first;
        assert_int_equal(abut_visit_pairs(contexts[i], search, expect_next, &left), ABUT_OK);
        assert_int_equal(left.count, 0);
    }
    abut_pairs_free(&again);
    return first;
}

static scene_recipe random_recipe(random_state *random, int round, int dimensions, size_t count) {
    scene_recipe recipe = {.layout = round % LAYOUT_COUNT, .dimensions = dimensions};
    recipe.type = ABUT_F32 + random_below(random, 4);
    recipe.world = roomy_world(dimensions, count >> random_below(random, 4));
    if (random_below(random, 4) == 0) {
        recipe.groups = 2 + (uint32_t)random_below(random, random_below(random, 2) ? 6 : count + 1);
        recipe.group_gap = random_below(random, 2) ? 2 : UINT32_MAX / recipe.groups;
    }
    return recipe;
}

/* `b` may be NULL. */
static void check_scenes(const scene *a, const scene *b, bool strict, int round) {
    abut_search search = {.a = &a->set, .b = b ? &b->set : NULL, .strict = strict};
    abut_pairs expected = brute_force_pairs(a, b, strict), found = agreed_pairs(&search);
    search.sorted = true;
    assert_int_equal(abut_find_pairs(contexts[round % context_count], &search, &found), ABUT_OK);
    assert_same_pairs(&found, &expected);
    abut_pairs_free(&found);
    free(expected.items);
}

static void check_round(random_state *random, int round, int dimensions, size_t count) {
    scene_recipe recipe = random_recipe(random, round, dimensions, count);
    bool two_sets = random_below(random, 3) == 0, strict = random_below(random, 2);
    size_t a_count = two_sets ? random_below(random, count + 1) >> (random_below(random, 3) ? 0 : 7) : count;
    scene a = make_scene(random, recipe, a_count), b = make_scene(random, recipe, count - a_count);
    check_scenes(&a, two_sets ? &b : NULL, strict, round);
    free_scene(&a);
    free_scene(&b);
}

static void every_small_size(void **state) {
    (void)state;
    random_state random = random_start(1);
    for (int round = 0; round < 600; round++)
        check_round(&random, round, 1 + (int)random_below(&random, 4), (size_t)round / 2);
}

static void every_dimension(void **state) {
    (void)state;
    random_state random = random_start(2);
    for (int round = 0; round < 2 * ABUT_MAX_DIMENSIONS; round++)
        check_round(&random, round, 1 + round / 2, 100 + random_below(&random, round < 24 ? 2000 : 300));
}

static void sets_that_are_split(void **state) {
    (void)state;
    random_state random = random_start(3);
    for (int round = 0; round < 10 * LAYOUT_COUNT; round++)
        check_round(&random, round, 1 + round % 4, 1000 + random_below(&random, 4000));
}

static void sets_that_threads_share(void **state) {
    (void)state;
    random_state random = random_start(4);
    for (int round = 0; round < LAYOUT_COUNT; round++)
        check_round(&random, round, 1 + (int)random_below(&random, 3), 17000 + random_below(&random, 2000));
}

static void few_against_many(void **state) {
    (void)state;
    random_state random = random_start(6);
    for (int round = 0; round < 2 * LAYOUT_COUNT; round++) {
        scene_recipe recipe = random_recipe(&random, round, 1 + round % 4, 2000);
        scene few = make_scene(&random, recipe, 1 + random_below(&random, 16));
        scene many = make_scene(&random, recipe, 33000 + random_below(&random, 300));
        check_scenes(round % 2 ? &few : &many, round % 2 ? &many : &few, round % 3 == 0, round);
        free_scene(&few);
        free_scene(&many);
    }
}

/* From tracks that seldom meet to ones so tangled that their order is no help, also against a set in no order. */
static void rows_in_order(void **state) {
    (void)state;
    random_state random = random_start(7);
    for (int round = 0; round < 60; round++) {
        size_t count = round % 12 == 0 ? 17000 + random_below(&random, 9000) : 1000 + random_below(&random, 4000);
        scene_recipe recipe = random_recipe(&random, LAYOUT_TRACKS, 1 + round % 5 + 5 * (round % 10 == 9), count);
        recipe.world = round % 7 == 0 ? 10 : round % 2 ? recipe.world : 4 * recipe.world % (1 << 20);
        scene a = make_scene(&random, recipe, count);
        if (round % 2 == 0)
            recipe = (scene_recipe){LAYOUT_EVEN,      recipe.type,   recipe.dimensions,
                                    8 * recipe.world, recipe.groups, recipe.group_gap};
        scene b = make_scene(&random, recipe, round % 8 < 4 ? 100 + random_below(&random, count) : count - 1);
        check_scenes(&a, round % 3 == 1 ? &b : NULL, random_below(&random, 2), round);
        free_scene(&a);
        free_scene(&b);
    }
}

/* Many more pairs than a worker's buffer holds. */
static void dense_sets(void **state) {
    (void)state;
    random_state random = random_start(5);
    for (int round = 0; round < 4; round++) {
        scene_recipe recipe = {.type = ABUT_F32 + round, .dimensions = 1 + round % 3, .world = 10};
        scene a = make_scene(&random, recipe, 1500), b = make_scene(&random, recipe, 800);
        check_scenes(&a, round % 2 ? &b : NULL, round > 1, 2 + round);
        free_scene(&a);
        free_scene(&b);
    }
}

/* The hash changes with the engine's tuning. What matters is that x86-64 and Arm give the same one. */
static void order_is_the_same_on_every_platform(void **state) {
    (void)state;
    random_state random = {2027};
    uint64_t hash = 0;
    for (int round = 0; round < 2 * LAYOUT_COUNT; round++) {
        size_t count = round <= LAYOUT_MIXED_SIZES ? 40000 : 3000;
        scene boxes = make_scene(&random, random_recipe(&random, round, 2 + round % 3, count), count);
        abut_pairs pairs = agreed_pairs(&(abut_search){.a = &boxes.set, .within = round % 3 ? 0 : 0x1p-699});
        for (size_t i = 0; i < pairs.count; i++)
            hash = (hash ^ ((uint64_t)pairs.items[i].a << 32 | pairs.items[i].b)) * 0x100000001B3U;
        abut_pairs_free(&pairs);
        free_scene(&boxes);
    }
    assert_int_equal(hash, 0x5c6613dab0203805U);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_small_size),    cmocka_unit_test(every_dimension),
        cmocka_unit_test(sets_that_are_split), cmocka_unit_test(sets_that_threads_share),
        cmocka_unit_test(rows_in_order),       cmocka_unit_test(dense_sets),
        cmocka_unit_test(few_against_many),    cmocka_unit_test(order_is_the_same_on_every_platform),
    };
    return cmocka_run_group_tests(tests, create_contexts, destroy_contexts);
}
