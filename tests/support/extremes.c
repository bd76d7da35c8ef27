#include "support/extremes.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Wide enough for 3, 4, 5 and for 2, 3, 6, 7. */
enum { STEPS = 7 };

#define PICK(random, array) (array)[random_below(random, COUNT_OF(array))]

static bool one_in(random_state *random, uint64_t chances) {
    return random_below(random, chances) == 0;
}

static bool is_integer(abut_type type) {
    return type == ABUT_I32 || type == ABUT_I64;
}

static int64_t largest_integer(abut_type type) {
    return type == ABUT_I32 ? INT32_MAX : INT64_MAX;
}

lattice random_lattice(random_state *random, abut_type type) {
    static const int dimensions[] = {1, 2, 2, 2, 3, 3, 3, 4, 9, 64};
    static const double singles[] = {1, 0.1, 1.0 / 3, FLT_TRUE_MIN, 1e-42, 1e-23, 1e19, 1e30, FLT_MAX / 8};
    static const double doubles[] = {1,      0.1,   1.0 / 3, 0x1p26 + 1, DBL_TRUE_MIN, 1e-310,     1e-200,
                                     1e-160, 1e-75, 1e75,    3e153,      1e300,        DBL_MAX / 8};
    lattice grid = {.type = type, .dimensions = PICK(random, dimensions), .infinite_corners = true};
    if (is_integer(type)) {
        int64_t largest = largest_integer(type), steps[] = {1, 1, 4097, largest >> 10 | 1, largest / STEPS};
        grid.integer_step = PICK(random, steps);
        int64_t origins[] = {0, -largest - 1, largest - STEPS * grid.integer_step};
        grid.integer_origin = PICK(random, origins);
        grid.step = (double)grid.integer_step;
        return grid;
    }
    grid.step = type == ABUT_F32 ? PICK(random, singles) : PICK(random, doubles);
    grid.origin = one_in(random, 3) && grid.step < 1e20 ? 1e5 * grid.step : -3 * grid.step;
    return grid;
}

static int64_t integer_value(random_state *random, const lattice *grid, int steps, bool radius) {
    int64_t largest = largest_integer(grid->type), wild[] = {largest, largest - 1, 0, radius ? 1 : -largest - 1};
    if (one_in(random, 20 * grid->dimensions))
        return PICK(random, wild);
    int64_t value = (radius ? 0 : grid->integer_origin) + steps * grid->integer_step;
    return value + (value < largest && one_in(random, 4 * grid->dimensions));
}

static double real_value(random_state *random, const lattice *grid, int steps, bool radius, bool infinite) {
    bool single = grid->type == ABUT_F32;
    double largest = single ? FLT_MAX : DBL_MAX;
    double wild[] = {0, single ? FLT_TRUE_MIN : DBL_TRUE_MIN, 1, largest, infinite ? INFINITY : largest};
    if (one_in(random, 15 * grid->dimensions))
        return PICK(random, wild) * (radius || one_in(random, 2) ? 1 : -1);
    double value = (radius ? 0 : grid->origin) + steps * grid->step, towards = one_in(random, 2) ? 0 : largest;
    if (one_in(random, 4 * grid->dimensions))
        return single ? nextafterf((float)value, (float)towards) : nextafter(value, towards);
    return value;
}

abut_set lattice_set(random_state *random, const lattice *grid, abut_shape shape, size_t count) {
    int columns = shape == ABUT_BOXES ? 2 * grid->dimensions : grid->dimensions + (shape == ABUT_SPHERES);
    size_t size = grid->type == ABUT_F32 || grid->type == ABUT_I32 ? 4 : 8;
    char *data = malloc(count * columns * size);
    for (size_t i = 0; i < count * columns; i++) {
        int column = (int)(i % columns);
        bool radius = shape == ABUT_SPHERES && column == grid->dimensions;
        /* Later axes seldom differ, or nothing in many dimensions would touch. */
        bool second = column >= grid->dimensions;
        bool varied = column - second * grid->dimensions < 3 || one_in(random, grid->dimensions);
        int steps = varied ? (int)random_below(random, radius ? 4 : STEPS) : 2 * second;
        if (is_integer(grid->type)) {
            int64_t value = integer_value(random, grid, steps, radius);
            memcpy(data + i * size, size == 4 ? (void *)&(int32_t){(int32_t)value} : &value, size);
        } else {
            double value = real_value(random, grid, steps, radius, shape == ABUT_BOXES && grid->infinite_corners);
            memcpy(data + i * size, size == 4 ? (void *)&(float){(float)value} : &value, size);
        }
    }
    return (abut_set){.data = data, .count = count, .dimensions = grid->dimensions, .type = grid->type, .shape = shape};
}

void free_set(abut_set *set) {
    free((void *)set->data);
}

double lattice_within(random_state *random, const lattice *grid) {
    static const double squares[] = {0, 0, 0, 1, 1, 2, 3, 4, 9, 25, 49};
    static const double wild[] = {DBL_TRUE_MIN, 0.5, 0x1p32, 0x1p63, 0x1p64, DBL_MAX};
    if (one_in(random, 12))
        return PICK(random, wild);
    double within = sqrt(PICK(random, squares)) * grid->step;
    return one_in(random, 4) ? nextafter(within, 0) : within;
}
