/* The segment tree against brute force. Piles lie so far apart that float keys cannot tell the shapes of one apart,
   which leaves them to the tree, and shapes that reach from pile to pile arrive there as guests. */
#include "support/oracle.h"
#include "support/searches.h"

#include <stdlib.h>

typedef struct piles {
    abut_type type; /* one of the wide two */
    abut_shape shape;
    int dimensions;
    uint64_t width;       /* of a pile */
    uint64_t long_one_in; /* how rare a shadow is that covers much of a pile, or reaches the next */
    uint64_t idle_axes;   /* a bit for each axis on which all shadows are the same */
    int64_t within;
    uint32_t groups;
} piles;

static const int64_t pile_gap = (int64_t)1 << 50;

static int64_t draw(random_state *random, uint64_t bound) {
    return (int64_t)random_below(random, bound);
}

static void store(abut_type type, void *rows, size_t index, int64_t value) {
    if (type == ABUT_F64)
        ((double *)rows)[index] = (double)value;
    else
        ((int64_t *)rows)[index] = value;
}

static int64_t draw_size(random_state *random, const piles *recipe) {
    if (draw(random, recipe->long_one_in))
        return draw(random, 4);
    return draw(random, recipe->width) + draw(random, 2) * pile_gap;
}

/* The scene's corners hold each shape with its reach. */
static scene make_piles(random_state *random, const piles *recipe, size_t count) {
    size_t dimensions = recipe->dimensions, length = 2 * dimensions;
    void *rows = calloc(count * length, sizeof(int64_t));
    int64_t *corners = calloc(count * length, sizeof *corners);
    uint32_t *groups = recipe->groups ? calloc(count, sizeof *groups) : NULL;
    bool spheres = recipe->shape == ABUT_SPHERES;
    for (size_t i = 0; i < count; i++) {
        int64_t pile = draw(random, 3) * pile_gap, radius = spheres ? draw(random, 4) : 0;
        for (size_t axis = 0, at = i * length; axis < dimensions; axis++, at++) {
            bool idle = recipe->idle_axes >> axis & 1;
            int64_t low = idle ? 0 : pile + draw(random, recipe->width), size = idle ? 1 : draw_size(random, recipe);
            store(recipe->type, rows, at, low);
            store(recipe->type, rows, at + dimensions, spheres ? radius : low + size);
            corners[at] = low - radius;
            corners[at + dimensions] = low + (spheres ? radius : size) + recipe->within;
        }
        /* Neighbouring numbers this far from the others share a key. */
        if (groups)
            groups[i] = (uint32_t)(draw(random, 2) << 31 | draw(random, recipe->groups));
    }
    abut_set set = {rows, count, recipe->dimensions, recipe->type, recipe->shape, length * sizeof(int64_t), groups};
    return (scene){set, corners, rows};
}

static abut_pairs expected_pairs(const scene *a, const scene *b, const abut_search *search) {
    if (a->set.shape == ABUT_BOXES && search->within == 0)
        return brute_force_pairs(a, b, search->strict);
    abut_pairs pairs = brute_force_pairs(a, b, false);
    size_t kept = 0;
    for (size_t i = 0; i < pairs.count; i++)
        if (oracle_touch(&a->set, pairs.items[i].a, b ? &b->set : &a->set, pairs.items[i].b, search->within,
                         search->strict))
            pairs.items[kept++] = pairs.items[i];
    pairs.count = kept;
    return pairs;
}

/* One set and two, closed and strict. */
static void check_piles(random_state *random, piles recipe, size_t count) {
    recipe.type = draw(random, 2) ? ABUT_F64 : ABUT_I64;
    abut_context *context = abut_context_create(&(abut_context_options){.threads = 1 + (int)draw(random, 2)});
    scene a = make_piles(random, &recipe, count), b = make_piles(random, &recipe, count / 2);
    for (int mode = 0; mode < 4; mode++) {
        abut_search search = {
            .a = &a.set, .b = mode / 2 ? &b.set : NULL, .within = (double)recipe.within, .strict = mode % 2};
        abut_pairs expected = expected_pairs(&a, search.b ? &b : NULL, &search);
        assert_search_gives(context, search, &expected);
        free(expected.items);
    }
    free_scene(&a);
    free_scene(&b);
    abut_context_destroy(context);
}

static void boxes_of_all_sizes(void **state) {
    (void)state;
    random_state random = random_start(1);
    for (int round = 0; round < 12; round++)
        check_piles(
            &random,
            (piles){.dimensions = 1 + round % 4, .width = 40 << round / 4 * 2, .long_one_in = 3 + round % 3 * 6}, 2400);
}

static void axes_that_part_nothing(void **state) {
    (void)state;
    random_state random = random_start(2);
    check_piles(&random, (piles){.dimensions = 3, .width = 500, .long_one_in = 20, .idle_axes = 5}, 2400);
    check_piles(&random, (piles){.dimensions = 4, .width = 50, .long_one_in = 10, .idle_axes = 6}, 2400);
    check_piles(&random, (piles){.dimensions = 11, .width = 50, .long_one_in = 10, .idle_axes = 0x3BE}, 3600);
}

static void groups(void **state) {
    (void)state;
    random_state random = random_start(3);
    for (int round = 0; round < 4; round++)
        check_piles(&random,
                    (piles){.dimensions = 1 + round % 2, .width = 60, .long_one_in = 6, .groups = 2 + round / 2 * 40},
                    3600);
}

static void reaches(void **state) {
    (void)state;
    random_state random = random_start(4);
    piles recipe = {.dimensions = 2, .width = 200, .long_one_in = 300, .within = 5};
    check_piles(&random, recipe, 2400);
    recipe.shape = ABUT_SPHERES;
    check_piles(&random, recipe, 2400);
    check_piles(&random, (piles){.shape = ABUT_SPHERES, .dimensions = 3, .width = 40, .long_one_in = 1, .groups = 2},
                4000);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(boxes_of_all_sizes), cmocka_unit_test(axes_that_part_nothing),
                                       cmocka_unit_test(groups), cmocka_unit_test(reaches)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
