/* The vector loops of the pair engine. Records are as the loader makes them (geometry/keys.h). */
#ifndef ABUT_KERNELS_SWEEP_H
#define ABUT_KERNELS_SWEEP_H

#include "geometry/keys.h"

#include <abut/pairs.h>

#include <math.h>

/* Replaces the low key of a box that began in an earlier column on that axis. The true key would change no
   comparison with a box that begins in this column, and a pair of two guests belongs to the earlier column. */
#define ABUT_GUEST (-INFINITY)

enum {
    ABUT_ROUND = 32,       /* loops may run on to a multiple of this many items, so arrays need that many spare */
    ABUT_BLOCK = 64,       /* candidates filtered at a time, on every instruction set, so that all keep one order */
    ABUT_BATCH = 256,      /* records dealt at a time, within the first-level cache */
    ABUT_RUN = 16,         /* the most rows in a run */
    ABUT_SCAN_PAIRS = 512, /* the most pairs that one scan call finds */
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

/* One side of a column, in bucket order on the sweep axis. For each other axis it has two arrays of bytes, `pitch`
   long: the cell of the low key modulo 256, and the width in cells up to 255. Because cells wrap around, they can be
   much smaller than a 256th of the range, and a tight cluster is filtered as well as an even spread. */
typedef struct abut_sorted {
    float *keys; /* abut_sorted_floats a record, with the high keys negated */
    uint32_t *ids;
    abut_range *candidates; /* of each record, among the targets */
    uint8_t *bytes;
    size_t count, pitch;
} abut_sorted;

/* A power of two, so that no record lies across two cache lines. */
static inline size_t abut_sorted_floats(int axes) {
    return axes <= 2 ? 2 * (size_t)axes : axes <= 4 ? 8 : 16;
}

/* What makes a sorted list: the record at each position, and by record, its bucket and the end of its candidates. */
typedef struct abut_placing {
    const float *records;
    const uint32_t *order, *buckets, *ends;
    const uint32_t *firsts; /* by bucket, where candidates begin; NULL = just after the record itself */
} abut_placing;

/* Targets that passed the filter against a row: bit i of bits[n] stands for firsts[n] + i. */
typedef struct abut_survivors {
    uint32_t *bits, *rows, *firsts;
    size_t count;
} abut_survivors;

typedef enum abut_pair_order { ABUT_ROW_FIRST, ABUT_TARGET_FIRST, ABUT_LOWER_FIRST } abut_pair_order;

/* A sweep under way. It is over when `remaining` is empty and nothing waits. */
typedef struct abut_scan {
    const abut_sorted *rows, *targets;
    int axes;
    bool strict, guests;
    bool narrow; /* most rows have so few candidates that half a block holds them */
    abut_pair_order order;
    abut_range remaining;
    abut_survivors waiting; /* with room for abut_waiting_room */
} abut_scan;

static inline size_t abut_waiting_room(size_t targets) {
    return 2 * (ABUT_SCAN_PAIRS + targets / ABUT_BLOCK + ABUT_ROUND);
}

/* A batch of records on its way into a grid of columns over two axes. */
typedef struct abut_dealing {
    const float *records;
    size_t count;
    int axes, cut_axes[2];
    abut_grid grids[2];
    uint32_t inner_cells;
} abut_dealing;

/* Records laid out by key: that of record i is keys[key * pitch + i]. */
typedef struct abut_spread {
    float *keys;
    size_t pitch;
} abut_spread;

/* All records of a small set against a batch of rows. It is over when `next` reaches `few_count`. */
typedef struct abut_probing {
    const float *few;
    size_t few_count, next;
    abut_spread spread; /* of the batch */
    size_t first, count;
    abut_pair_order order; /* the few are the rows; ABUT_LOWER_FIRST if the batch is the same set */
} abut_probing;

/* All rows of a set, cut into runs of neighbours. */
typedef struct abut_runs {
    abut_spread spread;
    uint32_t *starts; /* the first row of each run, and the end of the last */
    float *boxes;     /* around each run's keys: the low corner, then the high */
    size_t count;
} abut_runs;

/* Pairs of runs being searched. It is over when `next` is at the end and nothing waits. */
typedef struct abut_meeting {
    const abut_runs *rows, *targets;
    int axes;
    const abut_pair *next, *end;
    abut_survivors waiting; /* with room for ABUT_SCAN_PAIRS + ABUT_ROUND */
} abut_meeting;

typedef struct abut_sweep_kernels {
    /* For each bound, how many of the values are at most that. */
    void (*count_at_most)(const float *values, size_t value_count, const float *bounds, size_t bound_count,
                          uint32_t *counts);
    void (*find_cells)(abut_ends ends, abut_grid grid, uint32_t *low_cells, uint32_t *high_cells);
    /* Adds the records that cross no wall to `sizes`. The others go into `differences`, whose running sums along both
       axes count them, so that one which spans the world costs no more than any other. */
    void (*count_batch)(const abut_dealing *batch, size_t *sizes, size_t *differences);
    /* Copies each record to the cursor of every column that it reaches. */
    void (*deal_batch)(const abut_dealing *batch, size_t *cursors, float *columns);
    void (*place_records)(const abut_placing *placing, int axes, const abut_sorted *sorted);
    /* `ends` are those of a sorted list. */
    void (*fill_bytes)(abut_ends ends, abut_grid grid, uint8_t *lows, uint8_t *widths);
    /* Takes one step. Writes pairs whose keys overlap, into room for ABUT_SCAN_ROOM, and returns how many. */
    size_t (*scan)(abut_scan *scan, abut_pair *pairs);
    void (*spread_records)(const float *records, size_t count, int axes, abut_spread spread);
    /* Takes one step, as `scan` does. Keys that only touch count as well. */
    size_t (*probe)(abut_probing *probing, int axes, abut_pair *pairs);
    /* Cuts the records of the rows from `first` on, and returns into how many runs. Within a run, no key varies by more
       than its limit. */
    size_t (*cut_runs)(const float *records, size_t count, int axes, const float *limits, uint32_t first, float *boxes,
                       uint32_t *starts);
    /* Takes one step, as `probe` does. */
    size_t (*meet_runs)(abut_meeting *meeting, abut_pair *pairs);
} abut_sweep_kernels;

#endif
