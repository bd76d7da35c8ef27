/* From keys to cells: the kernels that survey a column and prepare it for the sweep. */
#include "geometry/keys.h"
#include "kernels/sweep.h"
#include "kernels/sweep_simd.h"

/* Compiles the statement once for each number of key axes, which it knows as AXES. */
#define AXES_CASE(count, statement)                                                                                    \
    case count: {                                                                                                      \
        enum { AXES = (count) };                                                                                       \
        statement;                                                                                                     \
    } break
#define WITH_CONSTANT_AXES(axes, statement)                                                                            \
    switch (axes) {                                                                                                    \
        AXES_CASE(1, statement);                                                                                       \
        AXES_CASE(2, statement);                                                                                       \
        AXES_CASE(3, statement);                                                                                       \
        AXES_CASE(4, statement);                                                                                       \
        AXES_CASE(5, statement);                                                                                       \
        AXES_CASE(6, statement);                                                                                       \
        AXES_CASE(7, statement);                                                                                       \
        AXES_CASE(ABUT_MAX_KEY_AXES, statement);                                                                       \
    default:                                                                                                           \
        break;                                                                                                         \
    }

static void count_at_most(const float *values, size_t value_count, const float *bounds, size_t bound_count,
                          uint32_t *counts) {
    enum { VECTORS = ABUT_ROUND / LANES };
    for (size_t first = 0; first < bound_count; first += ABUT_ROUND) {
        vint sums[VECTORS] = {{0}};
        for (size_t i = 0; i < value_count; i++)
#pragma GCC unroll 8
            for (size_t v = 0; v < VECTORS; v++)
                sums[v] -= splat_float(values[i]) <= load_floats(bounds + first + v * LANES);
        memcpy(counts + first, sums, sizeof sums);
    }
}

typedef struct cell_range {
    vint low, high;
} cell_range;

KERNEL_INLINE vint cell_of(vfloat keys, abut_grid grid) {
    vfloat clamped = min_floats(max_floats(keys, splat_float(grid.low)), splat_float(grid.high));
    return __builtin_convertvector((clamped - grid.origin) * grid.scale, vint);
}

KERNEL_INLINE cell_range cells_at(abut_ends ends, size_t first, abut_grid grid) {
    vfloat lows, highs;
    load_neighbours(ends.low_key + first * ends.record_floats, ends.record_floats, &lows, &highs);
    return (cell_range){cell_of(lows, grid), cell_of(highs, grid)};
}

static void find_cells(abut_ends ends, abut_grid grid, uint32_t *low_cells, uint32_t *high_cells) {
    for (size_t i = 0; i < ends.count; i += LANES) {
        cell_range found = cells_at(ends, i, grid);
        memcpy(low_cells + i, &found.low, sizeof(vint));
        memcpy(high_cells + i, &found.high, sizeof(vint));
    }
}

KERNEL_INLINE void place_axes(abut_placing placing, int axes, abut_sorted sorted) {
    size_t floats = abut_record_floats(axes), sorted_floats = abut_sorted_floats(axes);
    for (size_t place = 0; place < sorted.count; place++) {
        size_t i = placing.order[place];
        const float *record = placing.records + i * floats;
        for (size_t key = 0; key < sorted_floats; key += LANES) {
            vint keys = (vint)load_floats(record + key) ^ alternate(0, INT32_MIN);
            memcpy(sorted.keys + place * sorted_floats + key, &keys,
                   (sorted_floats < LANES ? sorted_floats : LANES) * sizeof(float));
        }
        memcpy(sorted.ids + place, record + floats - 1, sizeof *sorted.ids);
        sorted.candidates[place].first = placing.firsts ? placing.firsts[placing.buckets[i]] : (uint32_t)place + 1;
        sorted.candidates[place].end = placing.ends[i];
    }
}

static void place_records(const abut_placing *placing, int axes, const abut_sorted *sorted) {
    WITH_CONSTANT_AXES(axes, place_axes(*placing, AXES, *sorted));
}

static void fill_bytes(abut_ends ends, abut_grid grid, uint8_t *lows, uint8_t *widths) {
    for (size_t i = 0; i < ends.count; i += VECTOR_BYTES) {
        vint low[4], width[4];
#pragma GCC unroll 4
        for (size_t part = 0; part < 4; part++) {
            vfloat low_keys, negated_highs;
            load_neighbours(ends.low_key + (i + part * LANES) * ends.record_floats, ends.record_floats, &low_keys,
                            &negated_highs);
            vint low_cell = cell_of(low_keys, grid);
            low[part] = low_cell & 255;
            width[part] = cell_of(-negated_highs, grid) - low_cell;
        }
        vbyte low_bytes = narrow_to_bytes(low), width_bytes = narrow_to_bytes(width);
        memcpy(lows + i, &low_bytes, sizeof low_bytes);
        memcpy(widths + i, &width_bytes, sizeof width_bytes);
    }
}
