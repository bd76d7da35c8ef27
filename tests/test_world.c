/* The world's events, handles, layers and refusals, case by case. */
#include "support/worlds.h"

#include <math.h>
#include <string.h>

static abut_context *context;
static abut_world *world;

static int create_world(void **state) {
    (void)state;
    context = abut_context_create(NULL);
    world = abut_world_create(context, 2);
    return !world;
}

static int destroy_world(void **state) {
    (void)state;
    abut_world_destroy(world);
    abut_context_destroy(context);
    return 0;
}

static void assert_refused(abut_status status, abut_status expected, const char *words) {
    assert_int_equal(status, expected);
    if (!strstr(abut_context_error(context), words))
        fail_msg("\"%s\" lacks \"%s\"", abut_context_error(context), words);
}

static void removal_ends_a_contact(void **state) {
    (void)state;
    abut_body high = add_body(world, (abut_body_def){.max = {2, 2}, .layer = 5, .user = 55});
    abut_body low = add_body(world, (abut_body_def){.position = {3, 1}, .radius = 1, .layer = 1, .user = 11});
    abut_events events = step_expecting(world, 1, 0);
    assert_int_equal(abut_world_remove(world, high), ABUT_OK);
    for (int i = 0; i < 100; i++)
        add_body(world, (abut_body_def){.position = {10.0F + (float)i}});
    assert_true(events.began[0].a == low && events.began[0].b == high);
    abut_contact end = step_expecting(world, 0, 1).ended[0];
    assert_true(end.a == low && end.b == high && end.user_a == 11 && end.user_b == 55);
    step_expecting(world, 0, 0);
}

static void a_change_of_layer_keeps_or_ends_a_contact(void **state) {
    (void)state;
    abut_body a = add_box(world, 0, 0, 2, 2, 1), b = add_box(world, 1, 1, 3, 3, 5);
    assert_int_equal(abut_world_set_layer_pair(world, 9, 5, false), ABUT_OK);
    step_expecting(world, 1, 0);
    assert_int_equal(abut_world_set_layer(world, a, 2), ABUT_OK);
    step_expecting(world, 0, 0);
    assert_int_equal(abut_world_set_layer(world, a, 6), ABUT_OK);
    abut_events events = step_expecting(world, 1, 1);
    assert_true(events.ended[0].a == a && events.began[0].a == b);
    assert_int_equal(abut_world_set_layer(world, a, 9), ABUT_OK);
    assert_true(step_expecting(world, 0, 1).ended[0].a == b);
    assert_int_equal(abut_world_set_layer_pair(world, 5, 9, true), ABUT_OK);
    step_expecting(world, 1, 0);
}

static void stale_handles_are_refused(void **state) {
    (void)state;
    for (int stepped = 0; stepped < 2; stepped++) {
        abut_body gone = add_box(world, 0, 0, 1, 1, 0);
        if (stepped)
            step_expecting(world, 0, 0);
        assert_int_equal(abut_world_remove(world, gone), ABUT_OK);
        assert_refused(abut_world_remove(world, gone), ABUT_STALE, "stale");
        step_expecting(world, 0, 0);
        abut_body fresh[] = {add_box(world, 0, 0, 1, 1, 0), add_box(world, 5, 5, 6, 6, 0)};
        assert_true(fresh[0] != gone && fresh[1] != gone && fresh[0] != fresh[1]);
        assert_refused(abut_world_place(world, (abut_body[]){0, gone}, 2, (float[4]){0}, 0), ABUT_STALE, "row 1");
        assert_int_equal(abut_world_set_layer(world, gone, 1), ABUT_STALE);
        assert_int_equal(abut_world_reshape(world, gone, &(abut_figure){0}), ABUT_STALE);
        assert_int_equal(abut_world_slide(world, gone, (float[]){1, 1}, 1, NULL), ABUT_STALE);
        assert_int_equal(abut_world_remove_many(world, (abut_body[]){fresh[0], 0, fresh[1], fresh[0]}, 4), ABUT_OK);
        assert_int_equal(abut_world_count(world), 0);
    }
    assert_int_equal(abut_world_remove(world, 0), ABUT_STALE);
    assert_int_equal(abut_world_remove(world, UINT64_MAX), ABUT_STALE);
}

static void a_fast_body_cannot_tunnel(void **state) {
    (void)state;
    abut_body far = add_box(world, 70, -5, 70.1F, 5, 1), near = add_box(world, 50, -5, 50.1F, 5, 1);
    abut_body bullet = add_body(world, (abut_body_def){.max = {1, 1}, .fast = true});
    abut_body slow = add_box(world, 0, 2, 1, 3, 0);
    step_expecting(world, 0, 0);
    place_body(world, bullet, 100, 0);
    place_body(world, slow, 100, 0);
    abut_events events = step_expecting(world, 2, 2);
    assert_true(events.began[0].a == bullet && events.began[0].b == near && events.began[0].time == 0.49F);
    assert_true(events.began[1].b == far && events.began[1].time == 0.69F);

    assert_int_equal(abut_world_teleport(world, &bullet, 1, (float[]){0, 0}, 0), ABUT_OK);
    step_expecting(world, 0, 0);
    add_body(world, (abut_body_def){.position = {200, 0}, .max = {1, 1}, .fast = true});
    step_expecting(world, 0, 0);
}

static void a_wall_that_comes_to_meet_a_fast_body_is_hit(void **state) {
    (void)state;
    abut_body wall = add_box(world, 10.5F, -5, 10.5F, 5, 1);
    abut_body bullet = add_body(world, (abut_body_def){.position = {10, 0}, .fast = true});
    step_expecting(world, 0, 0);
    place_body(world, bullet, 17, 0);
    place_body(world, wall, -1, 0);
    assert_true(step_expecting(world, 1, 1).began[0].time == 0.0625F);
}

static void a_pair_that_touched_at_the_last_step_does_not_begin_again(void **state) {
    (void)state;
    add_box(world, 5, -5, 6, 5, 1);
    abut_body bullet = add_body(world, (abut_body_def){.position = {5, 0}, .fast = true});
    step_expecting(world, 1, 0);
    assert_int_equal(abut_world_teleport(world, &bullet, 1, (float[]){0, 0}, 0), ABUT_OK);
    place_body(world, bullet, 9, 0);
    step_expecting(world, 0, 1);
}

/* Were each shot judged against all that the box around its way holds, this would take minutes. */
static void a_long_shot_pays_for_what_is_near_its_way(void **state) {
    (void)state;
    enum { SIDE = 500, SHOTS = 5000 };
    static abut_body shots[SHOTS];
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            add_body(world, (abut_body_def){.position = {(float)column, (float)row}, .layer = 1});
    assert_int_equal(abut_world_set_layer_pair(world, 0, 0, false), ABUT_OK);
    for (int i = 0; i < SHOTS; i++)
        shots[i] = add_body(world, (abut_body_def){.position = {-1, i ? -0.5F : -1}, .fast = true});
    step_expecting(world, 0, 0);
    for (int i = 0; i < SHOTS; i++)
        place_body(world, shots[i], SIDE, i ? SIDE + 0.5F : SIDE);
    step_expecting(world, SIDE, SIDE);
}

static void an_empty_world_answers(void **state) {
    (void)state;
    for (int emptied = 0; emptied < 2; emptied++) {
        abut_body_hits hits[3];
        const abut_contact *contacts;
        size_t count;
        const abut_figure point = {0};
        assert_int_equal(abut_world_query(world, &point, 9, ABUT_ALL_LAYERS, &hits[0]), ABUT_OK);
        assert_int_equal(abut_world_nearest(world, &point, 1, ABUT_ALL_LAYERS, &hits[1]), ABUT_OK);
        assert_int_equal(abut_world_ray(world, point.min, (float[]){1, 0}, 9, 1, ABUT_ALL_LAYERS, &hits[2]), ABUT_OK);
        assert_int_equal(abut_world_place(world, NULL, 0, NULL, 0), ABUT_OK);
        step_expecting(world, 0, 0);
        assert_int_equal(abut_world_contacts(world, &contacts, &count), ABUT_OK);
        assert_int_equal(hits[0].count + hits[1].count + hits[2].count + count, 0);

        abut_body only = add_box(world, 0, 0, 1, 1, 0);
        step_expecting(world, 0, 0);
        assert_int_equal(abut_world_nearest(world, &point, 2, ABUT_ALL_LAYERS, &hits[0]), ABUT_OK);
        assert_true(hits[0].count == 1 && hits[0].items[0].body == only);
        assert_int_equal(abut_world_remove(world, only), ABUT_OK);
    }
}

static void a_crowded_layer_hides_nothing(void **state) {
    (void)state;
    for (int i = 0; i < 5000; i++)
        add_box(world, 0, 0, 1, 1, 2);
    abut_body ship = add_box(world, 0, 0, 1, 1, 1);
    abut_body_hits hits;
    assert_int_equal(abut_world_query(world, &(abut_figure){0}, 0, ABUT_LAYER(1), &hits), ABUT_OK);
    assert_true(hits.count == 1 && hits.items[0].body == ship);
    assert_int_equal(abut_world_nearest(world, &(abut_figure){0}, 3, ABUT_LAYER(1), &hits), ABUT_OK);
    assert_true(hits.count == 1 && hits.items[0].body == ship);
}

/* Were the bullets' own five billion pairs gone through, this would not end. */
static void layers_that_do_not_collide_are_not_searched(void **state) {
    (void)state;
    enum { BULLETS = 100000 };
    abut_body ship = add_box(world, 0, 0, 1, 1, 1);
    for (int i = 0; i < BULLETS; i++)
        add_body(world, (abut_body_def){.radius = 1, .layer = 7});
    abut_events events;
    abut_world_set_max_contacts(world, 200000);
    assert_refused(abut_world_step(world, &events), ABUT_TOO_MANY, "layers 7 and 7");
    assert_int_equal(abut_world_set_layer_pair(world, 7, 7, false), ABUT_OK);
    step_expecting(world, BULLETS, 0);
    place_body(world, ship, 5, 0);
    step_expecting(world, 0, BULLETS);
}

static bool refuse_to_go_on(void *user, double fraction) {
    (void)user, (void)fraction;
    return false;
}

static void a_stopped_step_is_made_up_for(void **state) {
    destroy_world(state);
    context = abut_context_create(&(abut_context_options){.progress = {refuse_to_go_on, NULL}});
    world = abut_world_create(context, 2);
    add_box(world, 5, 5, 6, 6, 0);
    add_box(world, 6, 6, 7, 7, 0);
    for (int i = 0; i < 10000; i++)
        add_box(world, 0, 0, 1, 1, 7);
    abut_world_set_max_contacts(world, SIZE_MAX);
    abut_events events;
    assert_refused(abut_world_step(world, &events), ABUT_STOPPED, "progress hook");
    assert_int_equal(events.began_count, 0);
    assert_int_equal(abut_world_set_layer_pair(world, 7, 7, false), ABUT_OK);
    step_expecting(world, 1, 0);
}

static void the_limit_counts_old_contacts_too(void **state) {
    (void)state;
    abut_world_set_max_contacts(world, 2);
    add_box(world, 0, 0, 9, 1, 3);
    for (int i = 0; i < 2; i++) {
        add_box(world, 2.0F * (float)i, 0, 2.0F * (float)i, 1, 4);
        step_expecting(world, 1, 0);
    }
    add_box(world, 8, 0, 9, 1, 4);
    assert_refused(abut_world_step(world, NULL), ABUT_TOO_MANY, "layers 3 and 4");
    abut_world_set_max_contacts(world, 0);
    step_expecting(world, 1, 0);
}

static void a_ray_along_an_edge_hits(void **state) {
    (void)state;
    add_box(world, 0, 0, 1, 1, 0);
    add_body(world, (abut_body_def){.position = {5, 1}, .radius = 1});
    abut_body_hits hits;
    assert_int_equal(abut_world_ray(world, (float[]){-1, 0}, (float[]){3, 0}, INFINITY, SIZE_MAX, 1, &hits), ABUT_OK);
    assert_int_equal(hits.count, 2);
    assert_true(hits.items[0].distance == 1 && hits.items[0].normal[0] == -1 && hits.items[0].normal[1] == 0);
    assert_true(hits.items[1].distance == 6 && hits.items[1].normal[1] == -1);
}

/* The first two touch only because each sum is rounded; the circle misses the corner by less than a rounding. */
static void contacts_are_exact_on_the_rounded_cores(void **state) {
    (void)state;
    add_body(world, (abut_body_def){.position = {0.1F, 0}, .max = {0.2F, 1}});
    add_box(world, 0.1F + 0.2F, 0, 1, 1, 0);
    step_expecting(world, 1, 0);
    abut_body circle = add_body(world, (abut_body_def){.position = {3, 0}, .radius = 2});
    step_expecting(world, 1, 0);
    place_body(world, circle, 3, -1e-30F);
    step_expecting(world, 0, 1);
}

static void bad_input_is_named(void **state) {
    (void)state;
    abut_body body = add_box(world, 0, 0, 1, 1, 0), unset = 1;
    abut_body_hits hits;
    const float zero[2] = {0}, one[2] = {1, 0};
    assert_refused(abut_world_add(world, &(abut_body_def){.position = {NAN}}, &unset), ABUT_INVALID, "position is NaN");
    assert_int_equal(unset, 0);
    assert_refused(abut_world_add(world, &(abut_body_def){.radius = -1}, &unset), ABUT_INVALID, "radius");
    assert_refused(abut_world_add(world, &(abut_body_def){.max = {0, NAN}}, &unset), ABUT_INVALID, "NaN corner");
    assert_refused(abut_world_add(world, &(abut_body_def){.layer = 64}, &unset), ABUT_INVALID, "layer 64");
    unset = 1;
    assert_refused(abut_world_add(world, NULL, &unset), ABUT_INVALID, "NULL");
    assert_int_equal(unset, 0);
    assert_refused(abut_world_set_layer_pair(world, 0, -1, true), ABUT_INVALID, "layer -1");
    assert_refused(abut_world_place(world, &body, 1, (float[]){0, INFINITY}, 0), ABUT_INVALID, "row 0");
    assert_refused(abut_world_place(world, &body, 1, zero, 4), ABUT_INVALID, "stride");
    assert_refused(abut_world_reshape(world, body, &(abut_figure){{INFINITY}, {INFINITY}, 0}), ABUT_INVALID,
                   "infinity");
    assert_refused(abut_world_slide(world, body, (float[]){NAN, 0}, 1, NULL), ABUT_INVALID, "motion is NaN");
    assert_refused(abut_world_query(world, &(abut_figure){0}, -1, 1, &hits), ABUT_INVALID, "within");
    assert_refused(abut_world_ray(world, zero, zero, 1, 1, 1, &hits), ABUT_INVALID, "direction is zero");
    assert_refused(abut_world_ray(world, zero, one, NAN, 1, 1, &hits), ABUT_INVALID, "length");
    assert_null(abut_world_create(context, 4));
    assert_non_null(strstr(abut_context_error(context), "not 4"));
    assert_int_equal(abut_world_count(world), 1);
    assert_int_equal(abut_world_add(world, &(abut_body_def){.position = {1, 1, NAN}}, &unset), ABUT_OK);
    step_expecting(world, 1, 0);
}

/* Each of these would take minutes if a query after a change went through the whole layer. */
static void changes_and_queries_interleave(void **state) {
    (void)state;
    enum { SIDE = 300, COUNT = SIDE * SIDE };
    static abut_body bodies[COUNT];
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            abut_figure spot = {{(float)column, (float)row}, {(float)column, (float)row}, 0};
            abut_body_hits hits;
            bodies[row * SIDE + column] = add_body(world, (abut_body_def){.position = {spot.min[0], spot.min[1]}});
            assert_int_equal(abut_world_query(world, &spot, 1, 1, &hits), ABUT_OK);
            assert_int_equal(hits.count, 1 + (row > 0) + (column > 0));
        }
    for (int i = 0; i < COUNT; i++) {
        float x = (float)(i * 7 % COUNT);
        abut_body_hits hits;
        place_body(world, bodies[i], x, -5);
        assert_int_equal(abut_world_nearest(world, &(abut_figure){{x, -6}, {x, -6}, 0}, 1, 1, &hits), ABUT_OK);
        assert_true(hits.items[0].body == bodies[i]);
    }
    step_expecting(world, 0, 0);
}

#define WORLD_TEST(test) cmocka_unit_test_setup_teardown(test, create_world, destroy_world)

int main(void) {
    const struct CMUnitTest tests[] = {
        WORLD_TEST(removal_ends_a_contact),
        WORLD_TEST(a_change_of_layer_keeps_or_ends_a_contact),
        WORLD_TEST(stale_handles_are_refused),
        WORLD_TEST(a_fast_body_cannot_tunnel),
        WORLD_TEST(a_wall_that_comes_to_meet_a_fast_body_is_hit),
        WORLD_TEST(a_pair_that_touched_at_the_last_step_does_not_begin_again),
        WORLD_TEST(a_long_shot_pays_for_what_is_near_its_way),
        WORLD_TEST(an_empty_world_answers),
        WORLD_TEST(a_crowded_layer_hides_nothing),
        WORLD_TEST(layers_that_do_not_collide_are_not_searched),
        WORLD_TEST(a_stopped_step_is_made_up_for),
        WORLD_TEST(the_limit_counts_old_contacts_too),
        WORLD_TEST(a_ray_along_an_edge_hits),
        WORLD_TEST(contacts_are_exact_on_the_rounded_cores),
        WORLD_TEST(bad_input_is_named),
        WORLD_TEST(changes_and_queries_interleave),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
