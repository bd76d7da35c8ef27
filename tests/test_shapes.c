/* The box tests of shapes.h. */
#include "support/extremes.h"
#include "support/oracle.h"

#include <math.h>
#include <string.h>

static bool rows_overlap(abut_type type, const void *a, const void *b, int dimensions, bool strict) {
    switch (type) {
    case ABUT_F32:
        return (strict ? abut_boxes_overlap_strict_f32 : abut_boxes_overlap_f32)(a, b, dimensions);
    case ABUT_F64:
        return (strict ? abut_boxes_overlap_strict : abut_boxes_overlap)(a, b, dimensions);
    case ABUT_I32:
        return (strict ? abut_boxes_overlap_strict_i32 : abut_boxes_overlap_i32)(a, b, dimensions);
    default:
        return (strict ? abut_boxes_overlap_strict_i64 : abut_boxes_overlap_i64)(a, b, dimensions);
    }
}

static void overlap_agrees_with_the_oracle(void **state) {
    (void)state;
    random_state random = random_start(1);
    for (int round = 0; round < 400; round++) {
        lattice grid = random_lattice(&random, (abut_type)(ABUT_F32 + round % 4));
        abut_set set = lattice_set(&random, &grid, ABUT_BOXES, 8);
        size_t bytes = (size_t)grid.dimensions * (grid.type == ABUT_F32 || grid.type == ABUT_I32 ? 8 : 16);
        const char *rows = set.data;
        for (size_t i = 0; i < 128; i++) {
            size_t a = i % 8, b = i / 8 % 8;
            assert_int_equal(rows_overlap(grid.type, rows + a * bytes, rows + b * bytes, grid.dimensions, i >= 64),
                             oracle_touch(&set, a, &set, b, 0, i >= 64));
        }
        free_set(&set);
    }
}

static void edges_flats_and_nan(void **state) {
    (void)state;
    assert_true(abut_intervals_overlap(5, 0, 5, 9) && !abut_intervals_overlap_strict(5, 0, 5, 9));
    assert_true(abut_intervals_overlap_f32(-0.0F, -1, 0, 1));
    assert_false(abut_intervals_overlap_i64(INT64_MIN, INT64_MAX - 1, INT64_MAX, INT64_MAX));
    assert_true(abut_boxes_overlap_strict((double[]){3, 0, 3, 8}, (double[]){0, 4, 8, 4}, 2));
    assert_false(abut_boxes_overlap_strict((double[]){0, 4, 5, 4}, (double[]){2, 4, 8, 4}, 2));
    const double everything[] = {-INFINITY, -INFINITY, INFINITY, INFINITY};
    for (int column = 0; column < 4; column++) {
        double box[] = {0, 0, 1, 1}, push[2];
        assert_true(abut_box_contains(everything, box, 2));
        box[column] = NAN;
        assert_false(abut_boxes_overlap(box, everything, 2) || abut_boxes_overlap_strict(everything, box, 2));
        assert_false(abut_box_contains(everything, box, 2) || abut_box_contains_point(box, (double[]){0, 0}, 2));
        assert_false(abut_boxes_push(box, everything, 2, push));
    }
}

/* Small boxes in 2D are sets of lattice points, one bit each. */
enum { SIDE = 6 };

static uint64_t points_of(const int32_t *box) {
    uint64_t points = 0;
    for (int32_t x = 0; x < SIDE; x++)
        for (int32_t y = 0; y < SIDE; y++)
            if ((x - box[0]) * (x - box[2]) <= 0 && (y - box[1]) * (y - box[3]) <= 0)
                points |= (uint64_t)1 << (x * SIDE + y);
    return points;
}

static bool overlaps_after(const int32_t *a, const int32_t *b, int32_t x, int32_t y) {
    return abut_boxes_overlap_strict_i32((int32_t[]){a[0] + x, a[1] + y, a[2] + x, a[3] + y}, b, 2);
}

static void check_push(const int32_t *a, const int32_t *b) {
    int64_t push[2];
    assert_int_equal(abut_boxes_push_i32(a, b, 2, push), overlaps_after(a, b, 0, 0));
    assert_false(overlaps_after(a, b, (int32_t)push[0], (int32_t)push[1]));
    for (int32_t x = -SIDE; x <= SIDE; x++)
        for (int32_t y = -SIDE; y <= SIDE; y++)
            assert_true(x * x + y * y >= push[0] * push[0] + push[1] * push[1] || overlaps_after(a, b, x, y));
}

static void check_union(const int32_t *a, const int32_t *b) {
    int32_t around[4];
    memcpy(around, a, sizeof around);
    abut_boxes_union_i32(around, b, 2, around);
    uint64_t both = points_of(a) | points_of(b);
    assert_int_equal(both & ~points_of(around), 0);
    for (int column = 0; column < 4; column++) {
        const int32_t *values[] = {a + column % 2, b + column % 2};
        int32_t end = around[column];
        assert_true(end == values[0][0] || end == values[0][2] || end == values[1][0] || end == values[1][2]);
    }
    assert_true(around[0] <= around[2] && around[1] <= around[3]);
}

static void boxes_behave_as_sets_of_points(void **state) {
    (void)state;
    random_state random = random_start(2);
    for (int round = 0; round < 20000; round++) {
        int32_t a[4], b[4], shared[4];
        for (int i = 0; i < 4; i++) {
            a[i] = (int32_t)random_below(&random, SIDE);
            shared[i] = b[i] = (int32_t)random_below(&random, SIDE);
        }
        uint64_t common = points_of(a) & points_of(b);
        assert_int_equal(abut_box_contains_i32(a, b, 2), common == points_of(b));
        assert_int_equal(abut_box_contains_point_i32(a, b, 2), points_of(a) >> (b[0] * SIDE + b[1]) & 1);
        assert_int_equal(abut_boxes_intersection_i32(a, shared, 2, shared), common != 0);
        if (common)
            assert_true(points_of(shared) == common && shared[0] <= shared[2] && shared[1] <= shared[3]);
        else
            assert_memory_equal(shared, b, sizeof b);
        check_union(a, b);
        check_push(a, b);
    }
}

static void a_push_parts_boxes_despite_rounding(void **state) {
    (void)state;
    random_state random = random_start(3);
    for (int round = 0; round < 50000; round++) {
        float a[2], b[2], push;
        for (int i = 0; i < 2; i++) {
            a[i] = (float)ldexp(random_between(&random, -1, 1), (int)random_below(&random, 30));
            b[i] = (float)ldexp(random_between(&random, -1, 1), (int)random_below(&random, 30));
        }
        abut_boxes_push_f32(a, b, 1, &push);
        assert_false(abut_intervals_overlap_strict_f32(a[0] + push, a[1] + push, b[0], b[1]));
    }
    int64_t push;
    assert_true(abut_boxes_push_i32((int32_t[]){INT32_MIN, INT32_MAX}, (int32_t[]){INT32_MAX, INT32_MIN}, 1, &push));
    assert_int_equal(push, UINT32_MAX);
}

static void structs_give_what_rows_do(void **state) {
    (void)state;
    abut_box2 player = {{4, 3}, {1, 0.5F}}, ground = {{-INFINITY, -INFINITY}, {INFINITY, 1}}, shared = player;
    abut_vec2 push = abut_box2_push(player, ground);
    assert_true(push.x == 0 && push.y == 0.5F);
    assert_true(abut_box2_overlap_strict(player, ground) && abut_box2_intersection(player, ground, &shared));
    assert_memory_equal(&shared, ((float[]){1, 0.5F, 4, 1}), sizeof shared);
    assert_true(abut_box2_contains(ground, shared) && !abut_box2_contains(ground, player));
    assert_true(abut_box2_contains_point(player, (abut_vec2){4, 1}));
    assert_false(abut_box2_contains_point(player, (abut_vec2){1, 4}));
    shared = abut_box2_union(player, (abut_box2){{7, 0}, {8, 2}});
    assert_memory_equal(&shared, ((float[]){1, 0, 8, 3}), sizeof shared);

    abut_box3 cube = {{0, 0, 0}, {4, 4, 4}}, lid = {{1, 2, 4}, {3, 5, 6}}, face;
    assert_true(abut_box3_overlap(cube, lid) && !abut_box3_overlap_strict(cube, lid));
    assert_true(abut_box3_intersection(cube, lid, &face));
    assert_memory_equal(&face, ((float[]){1, 2, 4, 3, 4, 4}), sizeof face);
    assert_true(abut_box3_contains(abut_box3_union(cube, lid), lid) && !abut_box3_contains(cube, lid));
    assert_false(abut_box3_contains_point(cube, (abut_vec3){1, 1, 5}));
    lid.min.z = 3;
    abut_vec3 down = abut_box3_push(cube, lid);
    assert_true(down.x == 0 && down.y == 0 && down.z == -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overlap_agrees_with_the_oracle), cmocka_unit_test(edges_flats_and_nan),
        cmocka_unit_test(boxes_behave_as_sets_of_points), cmocka_unit_test(a_push_parts_boxes_despite_rounding),
        cmocka_unit_test(structs_give_what_rows_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
