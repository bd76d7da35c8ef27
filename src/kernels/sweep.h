/* The vector loops of the pair engine. Records are as the loader makes them (geometry/keys.h). */
#ifndef ABUT_KERNELS_SWEEP_H
#define ABUT_KERNELS_SWEEP_H

#include <abut/pairs.h>

#include <math.h>

/* Replaces the low key of a box that began in an earlier column on that axis. The true key would change no
   comparison with a box that begins in this column, and a pair of two guests belongs to the earlier column. */
#define ABUT_GUEST (-INFINITY)

enum {
    ABUT_ROUND = 32,       /* loops may run on to a multiple of this many items, so arrays need that many spare */
    ABUT_BLOCK = 64,       /* candidates filtered at a time, on every instruction set, so that all keep one order */
    ABUT_SCAN_PAIRS = 256, /* the most pairs that one scan call finds */
    ABUT_SCAN_ROOM = ABUT_SCAN_PAIRS + 8
};

/* A monotone map from keys to whole numbers: clamp to low and high, less origin, times scale, truncated. */
typedef struct abut_grid {
    float low, high, origin, scale;
} abut_grid;

/* One axis of a run of records. */
typedef struct abut_ends {
    const float *low_key; /* of the first record */
    size_t record_floats, count;
} abut_ends;

/* Positions in a sorted list. */
typedef struct abut_range {
    uint32_t first, end;
} abut_range;

/* Records in bucket order on the sweep axis, and two arrays of bytes, `pitch` long, for each other axis: the cell of
   the high key modulo 256, and the width in cells up to 255. Because cells wrap around, they can be much smaller than
   a 256th of the range, and a tight cluster is filtered as well as an even spread. */
typedef struct abut_sorted {
    float *records;
    abut_range *candidates; /* of each record, among the targets */
    uint8_t *bytes;
    size_t count, pitch;
} abut_sorted;

/* Targets that passed the filter against one row: bit i stands for first + i. */
typedef struct abut_survivors {
    uint64_t bits;
    uint32_t row, first;
} abut_survivors;

typedef enum abut_pair_order { ABUT_ROW_FIRST, ABUT_TARGET_FIRST, ABUT_LOWER_FIRST } abut_pair_order;

/* A sweep under way. It is over when `remaining` is empty and nothing waits. */
typedef struct abut_scan {
    const abut_sorted *rows, *targets;
    int axes;
    bool strict;
    abut_pair_order order;
    abut_range remaining;
    abut_survivors *waiting; /* room for ABUT_SCAN_PAIRS and the blocks of one row */
    size_t waiting_count;
} abut_scan;

typedef struct abut_sweep_kernels {
    /* For each bound, how many of the values are at most that. */
    void (*count_at_most)(const float *values, size_t value_count, const float *bounds, size_t bound_count,
                          uint32_t *counts);
    void (*find_cells)(abut_ends ends, abut_grid grid, uint32_t *low_cells, uint32_t *high_cells);
    /* On a grid over two axes, `inner_cells` wide: the column of the low corner, and how many more the box reaches,
       as outer << 16 | inner. */
    void (*find_columns)(const abut_ends ends[2], const abut_grid grids[2], uint32_t inner_cells, uint32_t *homes,
                         uint32_t *spans);
    void (*fill_bytes)(abut_ends ends, abut_grid grid, uint8_t *highs, uint8_t *widths);
    /* Takes one step. Writes pairs whose keys overlap, into room for ABUT_SCAN_ROOM, and returns how many. */
    size_t (*scan)(abut_scan *scan, abut_pair *pairs);
} abut_sweep_kernels;

#endif
