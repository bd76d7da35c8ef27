/* From keys to cells: the kernels that survey, split and prepare a column. */
#include "kernels/sweep.h"
#include "kernels/sweep_simd.h"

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

static void find_columns(const abut_ends ends[2], const abut_grid grids[2], uint32_t inner_cells, uint32_t *homes,
                         uint32_t *spans) {
    const abut_ends outer_ends = ends[0], inner_ends = ends[1];
    const abut_grid outer_grid = grids[0], inner_grid = grids[1];
    for (size_t i = 0; i < outer_ends.count; i += LANES) {
        cell_range outer = cells_at(outer_ends, i, outer_grid);
        vuint home = (vuint)outer.low, span = (vuint)(outer.high - outer.low) << 16;
        if (inner_cells > 1) {
            cell_range inner = cells_at(inner_ends, i, inner_grid);
            home = home * inner_cells + (vuint)inner.low;
            span |= (vuint)(inner.high - inner.low);
        }
        memcpy(homes + i, &home, sizeof home);
        memcpy(spans + i, &span, sizeof span);
    }
}

static void fill_bytes(abut_ends ends, abut_grid grid, uint8_t *highs, uint8_t *widths) {
    for (size_t i = 0; i < ends.count; i += VECTOR_BYTES) {
        vint high[4], width[4];
#pragma GCC unroll 4
        for (size_t part = 0; part < 4; part++) {
            cell_range found = cells_at(ends, i + part * LANES, grid);
            high[part] = found.high & 255;
            width[part] = (vint)((vuint)found.high - (vuint)found.low);
        }
        vbyte high_bytes = narrow_to_bytes(high), width_bytes = narrow_to_bytes(width);
        memcpy(highs + i, &high_bytes, sizeof high_bytes);
        memcpy(widths + i, &width_bytes, sizeof width_bytes);
    }
}
