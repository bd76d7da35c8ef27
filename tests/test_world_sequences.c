/* Long runs of calls on a world: against brute force, without memory, and on every kernel and thread count. */
#include "support/mirror.h"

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

/* One in `share` bodies moves, one is replaced, and one slides. */
static void play_frame(crowd *scene, size_t share) {
    for (size_t i = 0; i < scene->count; i++)
        if (random_below(&scene->random, share) == 0)
            for (int axis = 0; axis < scene->dimensions; axis++)
                scene->positions[i][axis] += (draw(scene, 1) - 0.5F) * (i % 50 ? 0.5F : 4);
    size_t victim = random_below(&scene->random, scene->count);
    assert_int_equal(abut_world_remove(scene->world, scene->bodies[victim]), ABUT_OK);
    spawn(scene, victim);
    abut_slide slide;
    assert_int_equal(abut_world_slide(scene->world, scene->bodies[victim], (float[]){3, -2, 1}, 2, &slide), ABUT_OK);
    hash_in(scene, slide.blocked_min[1], slide.position[0]);
    assert_int_equal(
        abut_world_place(scene->world, scene->bodies, scene->count, *scene->positions, sizeof *scene->positions),
        ABUT_OK);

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
            const abut_contact *contacts;
            size_t count;
            assert_int_equal(abut_world_contacts(scene.world, &contacts, &count), ABUT_OK);
        }
        assert_int_equal(counted.allocations, settled);
        end_crowd(&scene);
        abut_context_destroy(context);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_calls_agree_with_brute_force),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(events_come_in_the_same_order_everywhere),
        cmocka_unit_test(a_steady_frame_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
