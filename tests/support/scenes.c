#include "support/scenes.h"

#include <stdlib.h>
#include <string.h>

enum { SIDE = 16 };

static int64_t below(random_state *random, int64_t bound) {
    return (int64_t)random_below(random, (uint64_t)bound);
}

int64_t roomy_world(int dimensions, size_t count) {
    for (int64_t world = SIDE + 4;; world += world / 16) {
        double neighbours = (double)count;
        for (int axis = 0; axis < dimensions; axis++)
            neighbours *= (double)SIDE / (double)world;
        if (neighbours < 5 || world > 900000)
            return world;
    }
}

/* `kind` is a random number that the axes of one box share. */
static void draw_shadow(random_state *random, scene_recipe recipe, uint64_t kind, int axis, int64_t *low,
                        int64_t *size) {
    *low = below(random, recipe.world);
    *size = below(random, SIDE);
    bool wide = recipe.type == ABUT_F64 || recipe.type == ABUT_I64;
    random_state cluster = {kind % 7 * 100 + (uint64_t)axis};
    switch (recipe.layout) {
    case LAYOUT_CLUSTERS:
        *low = below(&cluster, recipe.world) * 8 + (*low >> kind % 7 / recipe.dimensions);
        break;
    case LAYOUT_MIXED_SIZES:
        *size = kind % 1000 == 0 ? recipe.world : *size << __builtin_ctzll(kind >> 10 | 256) / recipe.dimensions;
        break;
    case LAYOUT_RODS:
        *size = (int)(kind % recipe.dimensions) == axis && recipe.dimensions > 1 ? recipe.world / 2 : *size / 8;
        break;
    case LAYOUT_TIES:
        *low = *low / SIDE * SIDE;
        *size = *size % 2 * SIDE;
        break;
    case LAYOUT_FAR_PILES:
        *low += (int64_t)(kind % 3) << (wide ? 50 : 22);
        break;
    case LAYOUT_TRACKS:
        *low *= 8;
        break;
    case LAYOUT_ONE_AXIS:
        *low = axis == recipe.dimensions - 1 ? below(random, 1 << 14) : -*size;
        *size += axis != recipe.dimensions - 1;
        break;
    default:
        break;
    }
    *low -= recipe.world / 2;
}

/* Tracks drift along the first axis. */
static int64_t draw_step(random_state *random, int axis) {
    return below(random, SIDE) - (axis ? SIDE / 2 : 2);
}

static void store(abut_type type, char *row, int column, int64_t value) {
    union {
        float f32;
        double f64;
        int32_t i32;
        int64_t i64;
    } number = {.i64 = value};
    if (type == ABUT_F32)
        number.f32 = (float)value / 8;
    else if (type == ABUT_F64)
        number.f64 = (double)value * 0x1p-700;
    else if (type == ABUT_I32)
        number.i32 = (int32_t)value * 5;
    size_t size = type == ABUT_F32 || type == ABUT_I32 ? 4 : 8;
    memcpy(row + column * size, &number, size);
}

scene make_scene(random_state *random, scene_recipe recipe, size_t count) {
    int dimensions = recipe.dimensions;
    size_t row_size = (recipe.type == ABUT_F32 || recipe.type == ABUT_I32 ? 8 : 16) * (size_t)dimensions;
    size_t padding = below(random, 4) == 0 ? 3 : 0;
    char *memory = malloc(count * (row_size + padding) + (count == 0));
    int64_t *corners = calloc(count * dimensions + 1, 2 * sizeof *corners);
    uint32_t *groups = recipe.groups ? calloc(count + 1, sizeof *groups) : NULL;
    for (size_t i = 0; i < count; i++) {
        uint64_t kind = random_bits(random);
        bool follows = recipe.layout == LAYOUT_TRACKS && i > 0 && kind % 100 != 0;
        char *row = memory + i * (row_size + padding) + padding;
        for (int axis = 0; axis < dimensions; axis++) {
            int64_t low, size, *ends = corners + 2 * i * dimensions + axis;
            draw_shadow(random, recipe, kind, axis, &low, &size);
            if (follows)
                low = ends[-2 * (ptrdiff_t)dimensions] + draw_step(random, axis);
            ends[0] = low;
            ends[dimensions] = low + size;
            bool flipped = below(random, 2);
            store(recipe.type, row, axis, flipped ? low + size : low);
            store(recipe.type, row, dimensions + axis, flipped ? low : low + size);
        }
        if (groups)
            groups[i] = follows ? groups[i - 1]
                                : (uint32_t)(below(random, recipe.groups) / 2) * recipe.group_gap + (kind >> 63);
    }
    abut_set set = {.data = count ? memory + padding : NULL,
                    .count = count,
                    .dimensions = dimensions,
                    .type = recipe.type,
                    .stride = padding ? row_size + padding : 0,
                    .groups = groups};
    return (scene){set, corners, memory};
}

void free_scene(scene *boxes) {
    free(boxes->memory);
    free(boxes->corners);
    free((void *)boxes->set.groups);
}

static bool boxes_meet(const int64_t *a, const int64_t *b, int dimensions, bool strict) {
    for (int axis = dimensions - 1; axis >= 0; axis--)
        if ((a[axis] + strict > b[dimensions + axis]) | (b[axis] + strict > a[dimensions + axis]))
            return false;
    return true;
}

abut_pairs brute_force_pairs(const scene *a, const scene *b, bool strict) {
    const scene *other = b ? b : a;
    size_t dimensions = a->set.dimensions;
    abut_pairs pairs = {0};
    for (uint32_t i = 0; i < a->set.count; i++)
        for (uint32_t j = b ? 0 : i + 1; j < other->set.count; j++) {
            if (!boxes_meet(a->corners + 2 * dimensions * i, other->corners + 2 * dimensions * j, (int)dimensions,
                            strict) ||
                (a->set.groups && a->set.groups[i] != other->set.groups[j]))
                continue;
            if (pairs.count == pairs.capacity) {
                pairs.capacity = 2 * pairs.capacity + 64;
                abut_pair *items = realloc(pairs.items, pairs.capacity * sizeof *items);
                if (!items)
                    abort();
                pairs.items = items;
            }
            pairs.items[pairs.count++] = (abut_pair){i, j};
        }
    return pairs;
}

void assert_same_pairs(const abut_pairs *found, const abut_pairs *expected) {
    assert_int_equal(found->count, expected->count);
    for (size_t i = 0; i < found->count; i++)
        if (found->items[i].a != expected->items[i].a || found->items[i].b != expected->items[i].b)
            fail_msg("pair %zu is (%u, %u); expected (%u, %u)", i, found->items[i].a, found->items[i].b,
                     expected->items[i].a, expected->items[i].b);
}
