/* Sliding: never into a solid, never caught on a seam, and steady at rest, at coordinates that do not round well. */
#include "support/figures.h"
#include "support/worlds.h"

#include <math.h>

enum { MOVER, SOLID };

static abut_slide slide_by(abut_world *world, abut_body body, float x, float y, float z) {
    abut_slide result;
    assert_int_equal(abut_world_slide(world, body, (float[]){x, y, z}, ABUT_LAYER(SOLID), &result), ABUT_OK);
    return result;
}

/* `sides` lists what is blocked: lower case for the min side of an axis, upper case for the max. */
static void assert_ends(abut_slide result, float x, float y, const char *sides) {
    char blocked[7] = "", *next = blocked;
    for (int axis = 0; axis < 3; axis++) {
        if (result.blocked_min[axis])
            *next++ = "xyz"[axis];
        if (result.blocked_max[axis])
            *next++ = "XYZ"[axis];
    }
    if (result.position[0] != x || result.position[1] != y)
        fail_msg("ends at %.9g, %.9g, not %.9g, %.9g", result.position[0], result.position[1], x, y);
    assert_string_equal(blocked, sides);
}

static void seams_corners_and_walls(void **state) {
    (void)state;
    abut_world *world = abut_world_create(NULL, 2);
    add_box(world, 0, -1, 1, 0, SOLID);
    add_box(world, 1, -1, 2, 0, SOLID);
    abut_body body = add_box(world, 0, 0, 1, 1, MOVER);
    assert_ends(slide_by(world, body, 1, -0.5F, 0), 1, 0, "y");
    assert_ends(slide_by(world, body, -1, -0.5F, 0), 0, 0, "y");
    add_box(world, 2, 0, 2, 9, SOLID);
    assert_ends(slide_by(world, body, 1000, -1, 0), 1, 0, "Xy");
    assert_ends(slide_by(world, body, 1, 2, 0), 1, 2, "X");
    abut_world_destroy(world);

    world = abut_world_create(NULL, 2);
    add_box(world, 2, 2, 4, 4, SOLID);
    assert_ends(slide_by(world, add_box(world, 0, 0, 2, 2, SOLID), -1, 1, 0), -1, 1, "");
    abut_world_destroy(world);
}

static void a_point_does_not_fall_through_a_seam(void **state) {
    (void)state;
    abut_world *world = abut_world_create(NULL, 2);
    add_box(world, -1, -1, 0, 0, SOLID);
    add_box(world, 0, -1, 1, 0, SOLID);
    add_box(world, 5, 0, 9, 0, SOLID);
    abut_body point = add_body(world, (abut_body_def){.position = {0, 3}});
    assert_ends(slide_by(world, point, 0, -9, 0), 0, 0, "y");
    place_body(world, point, 7, 3);
    assert_ends(slide_by(world, point, 0, -9, 0), 7, 0, "y");
    assert_ends(slide_by(world, point, 1, -9, 0), 8, 0, "y");
    abut_world_destroy(world);
}

static void the_way_out_is_the_shortest(void **state) {
    (void)state;
    abut_world *world = abut_world_create(NULL, 2);
    for (int x = -40; x < 40; x++)
        for (int y = -60; y < (x < 10 ? 0 : 30); y++)
            add_box(world, (float)x, (float)y, (float)x + 1, (float)y + 1, SOLID);
    abut_body body = add_box(world, 0, 0, 1, 1, MOVER);
    place_body(world, body, 0.125F, -0.5F);
    assert_ends(slide_by(world, body, 0, 0, 0), 0.125F, 0, "y");
    place_body(world, body, 9.25F, -0.5F);
    assert_ends(slide_by(world, body, -1, 0, 0), 8, 0, "y");
    place_body(world, body, -5.5F, -25.5F);
    assert_ends(slide_by(world, body, 0, 0, 0), -5.5F, 0, "y");

    add_body(world, (abut_body_def){.position = {-100, 0}, .radius = 4, .layer = SOLID});
    abut_body ball = add_body(world, (abut_body_def){.position = {-99.4F, 0.8F}, .radius = 1});
    abut_slide result = slide_by(world, ball, 0, 0, 0);
    assert_true(fabsf(result.position[0] + 97) < 1e-3 && fabsf(result.position[1] - 4) < 1e-3);

    add_box(world, -INFINITY, -INFINITY, INFINITY, 50, SOLID);
    assert_ends(slide_by(world, body, 1, -1, 0), -4.5F, 50, "y");
    add_box(world, -INFINITY, 50, INFINITY, INFINITY, SOLID);
    assert_int_equal(abut_world_slide(world, body, (float[]){0, 0}, ABUT_LAYER(SOLID), NULL), ABUT_INVALID);
    abut_world_destroy(world);
}

static void a_corridor_that_just_fits_is_passed(void **state) {
    (void)state;
    random_state random = random_start(1);
    for (int round = 0; round < 2000; round++) {
        abut_world *world = abut_world_create(NULL, 2);
        abut_body_def def = {.position = {0, (float)random_between(&random, -3, 3)},
                             .min = {0, (float)random_between(&random, -2, 0)},
                             .max = {1, (float)random_between(&random, 0.1, 2)}};
        abut_figure core = figure_at(&def, def.position);
        add_box(world, -5, -9, 20, core.min[1], SOLID);
        add_box(world, 3, core.max[1], 20, 9, SOLID);
        abut_body body = add_body(world, def);
        abut_slide result = slide_by(world, body, 10, -1, 0);
        assert_true(result.position[0] == 10 && result.blocked_min[1] && !result.blocked_max[0]);
        assert_true(fabsf(result.position[1] - def.position[1]) < 1e-6);
        abut_world_destroy(world);
    }
}

static float between(random_state *random, double low, double high) {
    return (float)random_between(random, low, high);
}

/* A floor of tiles whose edges and, if `uneven`, tops agree only as far as rounding lets them. */
static void lay_floor(abut_world *world, random_state *random, int dimensions, const float corner[3], float tile,
                      bool uneven) {
    for (int x = -2; x < 30; x++)
        for (int z = -2; z < (dimensions == 3 ? 12 : -1); z++) {
            float depth = uneven ? between(random, 0.1, 1) * tile : 0;
            add_body(world, (abut_body_def){.position = {corner[0] + (float)x * tile, corner[1] - depth,
                                                         corner[2] + (float)z * tile},
                                            .min = {0, -tile, 0},
                                            .max = {tile, depth, tile},
                                            .layer = SOLID});
        }
}

static void walking_on_tiles_is_smooth_and_steady(void **state) {
    (void)state;
    random_state random = random_start(2);
    for (int round = 0; round < 600; round++) {
        int dimensions = round % 4 == 3 ? 3 : 2;
        bool uneven = round % 5 == 0;
        double far = pow(10, random_between(&random, -1, 3.5));
        float corner[3] = {between(&random, -far, far), between(&random, -far, far), between(&random, -far, far)};
        float tile = between(&random, 0.3, 3), size = between(&random, 0.5, 1.5) * tile;
        abut_world *world = abut_world_create(NULL, dimensions);
        lay_floor(world, &random, dimensions, corner, tile, uneven);
        float core = round % 3 == 1 ? 0 : size / 2;
        abut_body_def def = {.position = {corner[0], corner[1] + 3 * size, corner[2]},
                             .min = {-core, -core, -core},
                             .max = {core, core, core},
                             .radius = round % 3 ? size / 3 : 0};
        abut_body body = add_body(world, def);
        abut_slide last = slide_by(world, body, 0, -9 * size, 0);
        for (int frame = 0; frame < 100; frame++) {
            float x = frame % 7 ? between(&random, 0, 0.3) * tile : 0, z = dimensions == 3 ? x / 3 : 0;
            abut_slide next =
                slide_by(world, body, x, -(float)pow(10, random_between(&random, uneven ? -2 : -7, 0)), z);
            assert_true(next.blocked_min[1] && !next.blocked_max[0] && !next.blocked_max[2]);
            if (uneven)
                assert_true(fabsf(next.position[0] - (last.position[0] + x)) < 0.05 * tile &&
                            fabsf(next.position[1] - last.position[1]) < 1e-5 * (far + size));
            else
                assert_ends(next, last.position[0] + x, last.position[1], "y");
            last = next;
        }
        abut_world_destroy(world);
    }
}

/* On a grid, a body meets the wall exactly at its seams and corners. */
static void every_side_slides_alike(void **state) {
    (void)state;
    random_state random = random_start(5);
    for (int round = 0; round < 2000; round++) {
        int across = round % 2, along = !across;
        float toward = round % 4 < 2 ? 1 : -1, onward = round % 8 < 4 ? 1 : -1;
        float tile = round % 3 ? between(&random, 0.01, 9) : 1, start = round % 3 ? between(&random, -99, 99) : 0;
        abut_world *world = abut_world_create(NULL, 2);
        abut_body_def def = {.max = {tile, tile}, .layer = SOLID};
        for (int i = -12; i <= 12; i++) {
            def.position[across] = start + 2 * toward * tile;
            def.position[along] = start + (float)i * tile;
            add_body(world, def);
        }
        abut_body body = add_body(world, (abut_body_def){.position = {start, start}, .max = {tile, tile}});
        float motion[2], reached = start;
        motion[across] = 1.5F * toward * tile;
        motion[along] = 1.5F * onward * tile;
        for (int frame = 0; frame < 6; frame++) {
            abut_slide result = slide_by(world, body, motion[0], motion[1], 0);
            reached += motion[along];
            assert_true(result.position[along] == reached && !result.blocked_min[along] && !result.blocked_max[along]);
            assert_true((toward > 0 ? result.blocked_max : result.blocked_min)[across]);
        }
        abut_world_destroy(world);
    }
}

/* A box, a circle or a rounded box, as wide as a tile. */
static abut_body add_walker(abut_world *world, int kind, float tile, float x, float y) {
    float core = tile / 4 * (float)kind;
    return add_body(
        world,
        (abut_body_def){.position = {x, y}, .min = {-core, -core}, .max = {core, core}, .radius = tile / 2 - core});
}

/* A tunnel one tile high, then a shaft one tile wide that goes down from its end. */
static void every_shape_passes_a_gap_of_its_own_size(void **state) {
    (void)state;
    random_state random = random_start(6);
    for (int round = 0; round < 300; round++) {
        /* Tiles of a size that floats cannot hold leave gaps that are a rounding error too small. */
        float tile = round % 2 ? 16 : between(&random, 0.1, 3), size = round % 2 ? tile : 0.999F * tile;
        abut_world *world = abut_world_create(NULL, 2);
        for (int x = -3; x <= 10; x++)
            for (int y = -10; y <= 1; y++)
                if (x == 10 || y == -10 || (y == 1 && x >= 0) || (y < 0 && x != 9))
                    add_body(world, (abut_body_def){.position = {(float)x * tile, (float)y * tile},
                                                    .max = {tile, tile},
                                                    .layer = SOLID});
        abut_body body = add_walker(world, round % 3, size, -2 * tile, tile);
        abut_slide result = slide_by(world, body, 0, -tile, 0);
        float speed = between(&random, 0.1, 0.7) * tile, gravity = between(&random, 0.1, 0.7) * tile;
        for (int frame = 0; frame < 230; frame++)
            result = slide_by(world, body, speed, -gravity, 0);
        assert_true(fabsf(result.position[0] / tile - 9.5F) < 0.01 && fabsf(result.position[1] / tile + 8.5F) < 0.01);
        assert_true(result.blocked_min[1] && result.blocked_max[0] && !result.blocked_max[1]);
        abut_world_destroy(world);
    }
}

static abut_body_def any_def(random_state *random, const float centre[3], int dimensions, int layer) {
    abut_body_def def = {.layer = layer};
    uint64_t kind = random_below(random, 3);
    for (int axis = 0; axis < dimensions; axis++) {
        def.position[axis] = centre[axis] + between(random, -5, 5);
        def.min[axis] = kind == 1 ? 0 : between(random, -1, 0);
        def.max[axis] = kind == 1 ? 0 : between(random, 0, 1);
    }
    def.radius = kind ? between(random, 0.05, 1) : 0;
    return def;
}

/* Six walls of no thickness. */
static void build_cage(abut_world *world, const float centre[3], int dimensions) {
    for (int side = 0; side < 2 * dimensions; side++) {
        abut_body_def wall = {
            .position = {centre[0], centre[1], centre[2]}, .min = {-12, -12, -12}, .max = {12, 12, 12}, .layer = SOLID};
        wall.min[side / 2] = wall.max[side / 2] = side % 2 ? 12 : -12;
        add_body(world, wall);
    }
}

static void a_slide_never_ends_in_a_solid_or_beyond_one(void **state) {
    (void)state;
    random_state random = random_start(3);
    for (int round = 0; round < 400; round++) {
        int dimensions = 2 + round % 2;
        float offset = round % 3 ? 0 : 3000, centre[3] = {offset, -offset / 7, 0};
        abut_world *world = abut_world_create(NULL, dimensions);
        build_cage(world, centre, dimensions);
        abut_figure solids[60];
        size_t count = dimensions == 2 ? 15 : COUNT_OF(solids);
        for (size_t i = 0; i < count; i++) {
            abut_body_def def = any_def(&random, centre, dimensions, SOLID);
            solids[i] = figure_at(&def, def.position);
            add_body(world, def);
        }
        abut_body_def def = any_def(&random, centre, dimensions, MOVER);
        abut_body body = add_body(world, def);
        for (int frame = 0; frame < 150; frame++) {
            float scale = (float)pow(10, random_between(&random, -5, 0.5)) * (frame % 50 == 49 ? 100.0F : 1), motion[3];
            for (int axis = 0; axis < 3; axis++)
                motion[axis] =
                    axis < dimensions ? scale * (between(&random, -1, 1) + (centre[axis] - def.position[axis]) / 4) : 0;
            abut_slide result = slide_by(world, body, motion[0], motion[1], motion[2]);
            abut_figure figure = figure_at(&def, result.position);
            for (size_t i = 0; i < count; i++)
                assert_true(gap_between(&figure, &solids[i], dimensions, NULL, 0) >= 0);
            double gone = 0, asked = 0;
            for (int axis = 0; axis < dimensions; axis++) {
                assert_true(fabsf(result.position[axis] - centre[axis]) < 12);
                gone = hypot(gone, result.position[axis] - def.position[axis]);
                asked = hypot(asked, motion[axis]);
                def.position[axis] = result.position[axis];
            }
            assert_true(frame == 0 || gone <= 2 * asked + 1e-5 * (offset + 12));
        }
        abut_world_destroy(world);
    }
}

static void a_ball_rolls_off_one_post_and_rests_between_two(void **state) {
    (void)state;
    random_state random = random_start(4);
    for (int round = 0; round < 300; round++) {
        abut_world *world = abut_world_create(NULL, 2);
        float x = between(&random, -50, 50), y = between(&random, -50, 50), half = between(&random, 1, 1.3);
        for (int side = -1; side <= 1; side += 2)
            add_body(world, (abut_body_def){.position = {x + (float)side * half, y}, .radius = 1, .layer = SOLID});
        abut_body ball =
            add_body(world, (abut_body_def){.position = {x + between(&random, -0.8, 0.8), y + 3}, .radius = 0.7F});
        abut_slide last = {0};
        for (int frame = 0; frame < 120; frame++) {
            abut_slide next = slide_by(world, ball, 0, -0.2F, 0);
            assert_true(frame < 100 || (next.position[0] == last.position[0] && next.position[1] == last.position[1]));
            last = next;
        }
        assert_true(fabsf(last.position[0] - x) < 1e-3 &&
                    fabs(last.position[1] - y - sqrt(1.7 * 1.7 - half * half)) < 1e-3);
        assert_true(last.blocked_min[1]);
        abut_world_destroy(world);
    }
}

/* Neither corner faces sideways, but a game that turns its walkers at walls has to hear of them. */
static void a_ball_that_cannot_go_on_is_blocked(void **state) {
    (void)state;
    static const struct {
        float bottom, top, gravity;
        bool passes;
    } obstacles[] = {{0.95F, 3, 0.5F, false}, {0, 0.1F, 0.5F, false}, {0, 0.1F, 0.05F, true}};
    for (size_t i = 0; i < COUNT_OF(obstacles); i++) {
        abut_world *world = abut_world_create(NULL, 2);
        add_box(world, -9, -1, 9, 0, SOLID);
        add_box(world, 3, obstacles[i].bottom, 9, obstacles[i].top, SOLID);
        abut_body ball = add_body(world, (abut_body_def){.position = {0, 0.5F}, .radius = 0.5F});
        abut_slide result;
        for (int frame = 0; frame < 60; frame++) {
            result = slide_by(world, ball, 0.1F, -obstacles[i].gravity, 0);
            assert_true(result.blocked_min[1] && !(obstacles[i].passes && result.blocked_max[0]));
        }
        assert_true(obstacles[i].passes ? result.position[0] > 5 : result.position[0] < 3 && result.blocked_max[0]);
        abut_world_destroy(world);
    }
}

static void a_solid_cannot_turn_a_body_out_of_range(void **state) {
    (void)state;
    abut_world *world = abut_world_create(NULL, 2);
    add_body(world, (abut_body_def){.position = {9e29F, 0}, .radius = 2e29F, .layer = SOLID});
    abut_body body = add_body(world, (abut_body_def){.position = {ABUT_MAX_COORDINATE, 3e29F}});
    assert_true(slide_by(world, body, 0, -4e29F, 0).position[0] <= ABUT_MAX_COORDINATE);
    assert_int_equal(abut_world_slide(world, body, (float[]){1e29F, 0}, 0, NULL), ABUT_INVALID);
    abut_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seams_corners_and_walls),
        cmocka_unit_test(a_point_does_not_fall_through_a_seam),
        cmocka_unit_test(the_way_out_is_the_shortest),
        cmocka_unit_test(a_corridor_that_just_fits_is_passed),
        cmocka_unit_test(walking_on_tiles_is_smooth_and_steady),
        cmocka_unit_test(every_side_slides_alike),
        cmocka_unit_test(every_shape_passes_a_gap_of_its_own_size),
        cmocka_unit_test(a_slide_never_ends_in_a_solid_or_beyond_one),
        cmocka_unit_test(a_ball_rolls_off_one_post_and_rests_between_two),
        cmocka_unit_test(a_ball_that_cannot_go_on_is_blocked),
        cmocka_unit_test(a_solid_cannot_turn_a_body_out_of_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
