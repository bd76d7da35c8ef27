/* What a search allocates, how it bears a refusal, and what a forked child inherits. */
#define _POSIX_C_SOURCE 200809L
#include "support/searches.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static bool tally(void *total, const abut_pair *pairs, size_t count) {
    (void)pairs;
    *(uint64_t *)total += count;
    return true;
}

typedef enum call { FIND, COUNT, VISIT, CALLS } call;

/* Checks the answer of a call that succeeds, and that one which fails leaves none. */
static abut_status attempt(abut_context *context, call kind, abut_search search, abut_pairs *pairs,
                           const abut_pairs *expected) {
    search.sorted = kind == FIND;
    if (kind == FIND) {
        abut_status status = abut_find_pairs(context, &search, pairs);
        assert_same_pairs(pairs, status == ABUT_OK ? expected : &(abut_pairs){0});
        return status;
    }
    uint64_t count = 0;
    abut_status status =
        kind == COUNT ? abut_count_pairs(context, &search, &count) : abut_visit_pairs(context, &search, tally, &count);
    if (status == ABUT_OK || kind == COUNT)
        assert_int_equal(count, status == ABUT_OK ? expected->count : 0);
    return status;
}

/* With several threads a call may succeed all the same: the calling thread does what a worker could not. */
static void fail_each_allocation(int threads, call kind, abut_search search, const abut_pairs *expected) {
    size_t failures = 0;
    for (size_t turn = 1, made = 1; turn <= made + 1; turn++) {
        heap memory = {.fail_at = turn};
        abut_context *context = context_on_heap(&memory, threads);
        abut_pairs pairs = {0};
        abut_status status = context ? attempt(context, kind, search, &pairs, expected) : ABUT_OK;
        made = memory.allocations;
        if (status != ABUT_OK) {
            failures++;
            assert_int_equal(status, ABUT_NO_MEMORY);
            assert_non_null(strstr(abut_context_error(context), "out of memory"));
            assert_int_equal(attempt(context, kind, search, &pairs, expected), ABUT_OK);
        }
        abut_context_destroy(context);
        abut_pairs_free(&pairs);
        assert_int_equal(memory.live_bytes, 0);
    }
    assert_true(failures > 0);
}

/* Swept whole, split, split as it is loaded, left to the fallback, probed, and cut into runs. */
static const struct {
    scene_recipe recipe;
    size_t a_count, b_count;
} jobs[] = {
    {{.layout = LAYOUT_EVEN, .type = ABUT_F32, .dimensions = 2, .world = 60}, 300, 0},
    {{.layout = LAYOUT_CLUSTERS, .type = ABUT_I32, .dimensions = 3, .world = 500}, 9000, 0},
    {{.layout = LAYOUT_EVEN, .type = ABUT_F64, .dimensions = 2, .world = 1000}, 14000, 6000},
    {{.layout = LAYOUT_FAR_PILES, .type = ABUT_I64, .dimensions = 2, .world = 400}, 9000, 0},
    {{.layout = LAYOUT_EVEN, .type = ABUT_F32, .dimensions = 2, .world = 3000}, 20000, 10},
    {{.layout = LAYOUT_TRACKS, .type = ABUT_F64, .dimensions = 2, .world = 9000}, 20000, 0},
};

static void every_allocation_may_fail(void **state) {
    (void)state;
    random_state random = random_start(1);
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        scene a = make_scene(&random, jobs[i].recipe, jobs[i].a_count);
        scene b = make_scene(&random, jobs[i].recipe, jobs[i].b_count);
        abut_pairs expected = brute_force_pairs(&a, b.set.count ? &b : NULL, false);
        for (int round = 0; round < 2 * CALLS; round++)
            fail_each_allocation(round < CALLS ? 1 : 3, round % CALLS,
                                 (abut_search){.a = &a.set, .b = b.set.count ? &b.set : NULL}, &expected);
        free(expected.items);
        free_scene(&a);
        free_scene(&b);
    }
}

/* Each frame has the same boxes, less a few more. */
static void a_like_frame_allocates_nothing(void **state) {
    (void)state;
    enum { WARM_FRAMES = 1, FRAMES = 8 };
    random_state random = random_start(2);
    for (size_t round = 0; round < 2 * COUNT_OF(jobs); round++) {
        scene a = make_scene(&random, jobs[round / 2].recipe, jobs[round / 2].a_count);
        scene b = make_scene(&random, jobs[round / 2].recipe, jobs[round / 2].b_count);
        abut_search search = {.a = &a.set, .b = b.set.count ? &b.set : NULL, .sorted = true};
        heap memory = {0};
        abut_context *context = context_on_heap(&memory, round % 2 ? 3 : 1);
        abut_pairs pairs = {0};
        for (int frame = 0; frame < FRAMES; frame++, a.set.count--) {
            size_t before = memory.allocations;
            assert_int_equal(abut_find_pairs(context, &search, &pairs), ABUT_OK);
            if (frame >= WARM_FRAMES && memory.allocations != before)
                fail_msg("round %zu allocates in frame %d", round, frame);
        }
        abut_pairs_free(&pairs);
        abut_context_destroy(context);
        free_scene(&a);
        free_scene(&b);
    }
}

#if defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define __SANITIZE_THREAD__ 1 /* NOLINT: GCC's name for it */
#endif
#endif

static void a_forked_child_can_use_the_context(void **state) {
    (void)state;
#if defined(__SANITIZE_THREAD__) || defined(EMULATED)
    skip(); /* neither the sanitizer nor qemu-user allows a new thread in a child */
#endif
    random_state random = random_start(3);
    scene boxes = make_scene(&random, jobs[2].recipe, 20000);
    abut_search search = {.a = &boxes.set};
    abut_context *context = abut_context_create(&(abut_context_options){.threads = 3});
    uint64_t expected = counted_pairs(context, search);
    for (int searches = 0; searches < 2; searches++) {
        pid_t child = fork();
        if (child == 0) {
            alarm(120); /* a wait for the parent's threads would never end */
            uint64_t count = expected;
            bool right = !searches || (abut_count_pairs(context, &search, &count) == ABUT_OK && count == expected);
            abut_context_destroy(context);
            _exit(!right);
        }
        int status;
        assert_int_equal(waitpid(child, &status, 0), child);
        assert_int_equal(status, 0);
        assert_int_equal(counted_pairs(context, search), expected);
    }
    abut_context_destroy(context);
    free_scene(&boxes);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_allocation_may_fail),
                                       cmocka_unit_test(a_like_frame_allocates_nothing),
                                       cmocka_unit_test(a_forked_child_can_use_the_context)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
