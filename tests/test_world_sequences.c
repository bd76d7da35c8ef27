/* Long runs of calls on a world: against brute force, without memory, and on every kernel and thread count. */
#include "support/mirror.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static uint32_t choose_at_random(void *source, uint32_t bound) {
    return (uint32_t)random_below(source, bound);
}

static void random_calls_agree_with_brute_force(void **state) {
    (void)state;
    static const struct {
        size_t population, calls;
        uint32_t width[2];
        bool boxes_only;
    } runs[] = {{4, 20000, {3, 2}, false},
                {40, 20000, {10, 5}, false},
                {150, 3000, {25, 10}, false},
                {400, 3000, {30, 10}, true}};
    abut_kernels kernels[4];
    size_t kernel_count = available_kernels(kernels);
    for (size_t i = 0; i < 2 * COUNT_OF(runs); i++) {
        random_state random = random_start(i);
        abut_context *context = abut_context_create(&(abut_context_options){.kernels = kernels[i % kernel_count]});
        mirror game = {.choose = choose_at_random,
                       .source = &random,
                       .dimensions = 2 + (int)(i % 2),
                       .population = runs[i / 2].population,
                       .width = runs[i / 2].width[i % 2],
                       .boxes_only = runs[i / 2].boxes_only};
        assert_true(mirror_start(&game, context));
        for (size_t call = 0; call < runs[i / 2].calls; call++)
            mirror_call(&game);
        mirror_finish(&game);
        assert_true(game.refusals == 0 && game.begins > 100 && game.hits > 100 && (game.boxes_only || game.passes > 0));
        abut_context_destroy(context);
    }
}

static void each_allocation_may_fail(void **state) {
    (void)state;
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        size_t refusals = 0;
        for (size_t fail_at = 1;; fail_at++) {
            heap counted = {.fail_at = fail_at};
            abut_context *context = abut_context_create(&(abut_context_options){.allocator = heap_allocator(&counted)});
            random_state random = random_start(dimensions);
            mirror game = {choose_at_random, &random, dimensions, .population = 70, .width = 8};
            if (mirror_start(&game, context)) {
                for (int call = 0; call < 250; call++)
                    mirror_call(&game);
                mirror_finish(&game);
                refusals += game.refusals;
            }
            abut_context_destroy(context);
            assert_int_equal(counted.live_bytes, 0);
            if (counted.allocations < fail_at)
                break;
        }
        assert_true(refusals > 20);
    }
}

/* Bodies that wander. All is drawn in whole numbers and scaled by powers of two, so it is the same on any platform. */
typedef struct crowd {
    abut_world *world;
    random_state random;
    int dimensions;
    size_t count;
    abut_body *bodies;
    float (*positions)[3];
    uint64_t hash;
} crowd;

static float draw(crowd *scene, uint32_t most) {
    return (float)random_below(&scene->random, (uint64_t)most << 10) / 1024;
}

static void spawn(crowd *scene, size_t i) {
    abut_body_def def = {.layer = i % 16 == 0, .fast = i % 50 == 0, .radius = i % 3 ? 0 : draw(scene, 1), .user = i};
    for (int axis = 0; axis < scene->dimensions; axis++) {
        scene->positions[i][axis] = def.position[axis] = draw(scene, scene->dimensions == 2 ? 160 : 32);
        def.max[axis] = draw(scene, 1);
    }
    assert_int_equal(abut_world_add(scene->world, &def, &scene->bodies[i]), ABUT_OK);
}

static crowd start_crowd(abut_context *context, int dimensions, size_t count) {
    crowd scene = {abut_world_create(context, dimensions), {7}, dimensions, count, calloc(count, sizeof *scene.bodies),
                   calloc(count, sizeof *scene.positions), 0};
    for (size_t i = 0; i < count; i++)
        spawn(&scene, i);
    return scene;
}

static void end_crowd(crowd *scene) {
    abut_world_destroy(scene->world);
    free(scene->bodies);
    free(scene->positions);
}

static void hash_in(crowd *scene, uint64_t value, float number) {
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    random_state mixer = {(scene->hash ^ value) + bits};
    scene->hash = random_bits(&mixer);
}

static void hash_contacts(crowd *scene, const abut_contact *contacts, size_t count) {
    for (size_t i = 0; i < count; i++)
        hash_in(scene, contacts[i].a * 3 + contacts[i].b, contacts[i].time);
}

/* One in `share` bodies gets a new position. */
static void wander(crowd *scene, size_t share) {
    for (size_t i = 0; i < scene->count; i++)
        if (random_below(&scene->random, share) == 0)
            for (int axis = 0; axis < scene->dimensions; axis++)
                scene->positions[i][axis] += (draw(scene, 1) - 0.5F) * (i % 50 ? 0.5F : 4);
}

static void place_crowd(crowd *scene) {
    assert_int_equal(
        abut_world_place(scene->world, scene->bodies, scene->count, *scene->positions, sizeof *scene->positions),
        ABUT_OK);
}

/* Some bodies move, one is replaced, and one slides. */
static void play_frame(crowd *scene, size_t share) {
    wander(scene, share);
    size_t victim = random_below(&scene->random, scene->count);
    assert_int_equal(abut_world_remove(scene->world, scene->bodies[victim]), ABUT_OK);
    spawn(scene, victim);
    abut_slide slide;
    assert_int_equal(abut_world_slide(scene->world, scene->bodies[victim], (float[]){3, -2, 1}, 2, &slide), ABUT_OK);
    hash_in(scene, slide.blocked_min[1], slide.position[0]);
    place_crowd(scene);

    abut_events events;
    assert_int_equal(abut_world_step(scene->world, &events), ABUT_OK);
    assert_true(events.began_count > 0);
    hash_contacts(scene, events.began, events.began_count);
    hash_contacts(scene, events.ended, events.ended_count);
}

/* The pinned value is no more right than any other: it holds every platform to one order. It changes whenever the
   order of the pair engine or of the tree does. */
static void events_come_in_the_same_order_everywhere(void **state) {
    (void)state;
    static const uint64_t pinned = 0x45731fba29fecc41U;
    abut_kernels kernels[4];
    for (size_t run = 0, runs = 2 * available_kernels(kernels); run < runs; run++) {
        abut_context *context =
            abut_context_create(&(abut_context_options){.kernels = kernels[run / 2], .threads = run % 2 ? 3 : 1});
        uint64_t hash = 0;
        for (int dimensions = 2; dimensions <= 3; dimensions++) {
            crowd scene = start_crowd(context, dimensions, 20000);
            for (int frame = 0; frame < 8; frame++)
                play_frame(&scene, frame % 4 ? 20 : 1);
            hash += scene.hash;
            end_crowd(&scene);
        }
        abut_context_destroy(context);
        assert_int_equal(hash, pinned);
    }
}

static void ask_around(crowd *scene) {
    const float *at = scene->positions[random_below(&scene->random, scene->count)];
    abut_figure spot = {{at[0], at[1], at[2]}, {at[0], at[1], at[2]}, 1};
    abut_body_hits hits;
    const abut_contact *contacts;
    size_t count;
    assert_int_equal(abut_world_query(scene->world, &spot, 0, ABUT_ALL_LAYERS, &hits), ABUT_OK);
    assert_int_equal(abut_world_nearest(scene->world, &spot, 20, ABUT_ALL_LAYERS, &hits), ABUT_OK);
    assert_int_equal(abut_world_ray(scene->world, at, (float[]){1, 2, 3}, 9, 5, ABUT_ALL_LAYERS, &hits), ABUT_OK);
    assert_int_equal(abut_world_contacts(scene->world, &contacts, &count), ABUT_OK);
}

static void a_steady_frame_allocates_nothing(void **state) {
    (void)state;
    for (int run = 0; run < 4; run++) {
        heap counted = {0};
        abut_context *context = abut_context_create(&(abut_context_options){.allocator = heap_allocator(&counted)});
        crowd scene = start_crowd(context, 2 + run % 2, 10000);
        size_t settled = 0;
        for (int frame = 0; frame < 60; frame++) {
            settled = frame <= 10 ? counted.allocations : settled;
            play_frame(&scene, run < 2 ? 1 : 20);
            ask_around(&scene);
        }
        assert_int_equal(counted.allocations, settled);
        end_crowd(&scene);
        abut_context_destroy(context);
    }
}

static size_t count_impacts(const crowd *scene, abut_figure shot, const float motion[3]) {
    size_t count = 0;
    for (size_t i = 0; i < scene->count; i++) {
        abut_body_def def;
        abut_impact impact;
        assert_int_equal(abut_world_get(scene->world, scene->bodies[i], &def), ABUT_OK);
        abut_figure target = figure_at(&def, def.position);
        assert_int_equal(abut_sweep(NULL, scene->dimensions, &shot, motion, &target, NULL, &impact), ABUT_OK);
        count += impact.hit;
    }
    return count;
}

/* Each shot crosses the whole crowd from corner to corner. */
static void long_shots_hit_what_a_sweep_does(void **state) {
    (void)state;
    for (int dimensions = 2; dimensions <= 3; dimensions++) {
        crowd scene = start_crowd(NULL, dimensions, 3000);
        scene.random = random_start(dimensions);
        assert_int_equal(abut_world_set_layer_pair(scene.world, 2, 2, false), ABUT_OK);
        for (int round = 0; round < 60; round++) {
            abut_body_def def = {.position = {-3, -3, -3}, .radius = round % 2 ? draw(&scene, 1) : 0, .layer = 2};
            float to[3], motion[3];
            for (int axis = 0; axis < 3; axis++) {
                def.max[axis] = draw(&scene, 1);
                to[axis] = dimensions == 2 ? 164 + draw(&scene, 160) : 36 + draw(&scene, 32);
                motion[axis] = to[axis] - def.position[axis];
            }
            def.min[0] = round == 7 ? -INFINITY : 0;
            def.fast = true;
            abut_body shot;
            abut_events events;
            assert_int_equal(abut_world_add(scene.world, &def, &shot), ABUT_OK);
            assert_int_equal(abut_world_step(scene.world, &events), ABUT_OK);
            assert_int_equal(abut_world_place(scene.world, &shot, 1, to, 0), ABUT_OK);
            assert_int_equal(abut_world_step(scene.world, &events), ABUT_OK);
            assert_int_equal(events.began_count, count_impacts(&scene, figure_at(&def, def.position), motion));
            assert_int_equal(events.ended_count, events.began_count);
        }
        end_crowd(&scene);
    }
}

/* A hash that does not depend on the order. */
static uint64_t sum_of(const abut_contact *contacts, size_t count) {
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += random_bits(&(random_state){contacts[i].a * 1000003 + contacts[i].b});
    return sum;
}

/* Hashes the events and contacts of a step with all bodies moved, and one with few. A refused call is made again. */
static uint64_t step_through_refusals(abut_context *context, heap *counted, size_t fail_at, size_t *refusals) {
    crowd scene = start_crowd(context, 2, 20000);
    counted->fail_at = fail_at ? counted->allocations + fail_at : 0;
    uint64_t sum = 0;
    for (int frame = 0; frame < 2; frame++) {
        abut_events events;
        const abut_contact *contacts;
        size_t count;
        wander(&scene, frame ? 20 : 1);
        place_crowd(&scene);
        if (abut_world_step(scene.world, &events) == ABUT_NO_MEMORY) {
            ++*refusals;
            assert_int_equal(abut_world_step(scene.world, &events), ABUT_OK);
        }
        if (abut_world_contacts(scene.world, &contacts, &count) == ABUT_NO_MEMORY) {
            ++*refusals;
            assert_int_equal(abut_world_contacts(scene.world, &contacts, &count), ABUT_OK);
        }
        sum += sum_of(events.began, events.began_count) + 3 * sum_of(events.ended, events.ended_count) +
               5 * sum_of(contacts, count);
    }
    end_crowd(&scene);
    return sum;
}

/* The crowd is large enough for the pair engine to split it and to use threads. */
static void a_large_step_makes_up_for_any_refusal(void **state) {
    (void)state;
    size_t refusals = 0;
    uint64_t wanted = step_through_refusals(NULL, &(heap){0}, 0, &refusals);
    for (size_t fail_at = 1;; fail_at++) {
        heap counted = {0};
        abut_context *context =
            abut_context_create(&(abut_context_options){.threads = 2, .allocator = heap_allocator(&counted)});
        assert_int_equal(step_through_refusals(context, &counted, fail_at, &refusals), wanted);
        abut_context_destroy(context);
        assert_int_equal(counted.live_bytes, 0);
        if (counted.allocations < counted.fail_at)
            break;
    }
    assert_true(refusals > 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_calls_agree_with_brute_force),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(events_come_in_the_same_order_everywhere),
        cmocka_unit_test(a_steady_frame_allocates_nothing),
        cmocka_unit_test(long_shots_hit_what_a_sweep_does),
        cmocka_unit_test(a_large_step_makes_up_for_any_refusal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
