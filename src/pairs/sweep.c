/* Of two shadows that overlap, the one in the earlier bucket finds the other. Within a bucket, that falls to the
   earlier record, or between two sets, to the one from set a. */
#include "pairs/sweep.h"

#include "core/sample.h"
#include "pairs/collect.h"
#include "pairs/team.h"

/* A float tells no more cells than this apart. */
enum { MAX_BUCKETS = 1 << 24 };

static bool fill_buckets(abut_solver *solver, abut_ends ends, abut_grid grid, size_t bucket_count,
                         abut_buckets *buckets) {
    size_t cell_room = ends.count + ABUT_ROUND;
    uint32_t *cells = abut_take(solver->scratch, 2 * cell_room + bucket_count + 1, sizeof *cells);
    if (!cells)
        return false;
    uint32_t *starts = cells + 2 * cell_room;
    *buckets = (abut_buckets){cells, cells + cell_room, starts};
    solver->engine->kernels->find_cells(ends, grid, buckets->low_cells, buckets->high_cells);
    memset(starts, 0, (bucket_count + 1) * sizeof *starts);
#pragma GCC unroll 4
    for (size_t i = 0; i < ends.count; i++)
        starts[cells[i] + (size_t)1]++;
    uint32_t sum = 0;
#pragma GCC unroll 4
    for (size_t bucket = 1; bucket <= bucket_count; bucket++)
        starts[bucket] = sum += starts[bucket];
    return true;
}

/* Replaces each cell by the start of that bucket, and returns their sum. */
static uint64_t look_up(uint32_t *restrict cells, size_t count, const uint32_t *restrict starts) {
    uint64_t sum = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        sum += cells[i] = starts[cells[i]];
    return sum;
}

abut_status abut_count_candidates(abut_solver *solver, const abut_column *column, const abut_plan *plan,
                                  abut_sweep *sweep) {
    const abut_engine *engine = solver->engine;
    size_t buckets = abut_column_size(column) * (engine->frame.count == 1 ? LINE_BUCKETS : 1);
    sweep->bucket_count = abut_at_most(buckets, MAX_BUCKETS);
    abut_grid grid = abut_even_grid(&plan->axes[plan->sweep_axis], sweep->bucket_count);
    for (int side = 0; side < engine->sides; side++) {
        abut_ends ends = {column->sides[side].keys + 2 * (size_t)plan->sweep_axis, engine->record_floats,
                          column->sides[side].count};
        if (!fill_buckets(solver, ends, grid, sweep->bucket_count, &sweep->buckets[side]))
            return ABUT_NO_MEMORY;
    }
    /* From here on a high cell holds where the record's candidates end. Where they begin adds up to the same sum for
       any input: each possible pair is counted in it once, and within one set each record too. */
    uint64_t a = column->sides[0].count, b = column->sides[1].count;
    sweep->candidates = -(b ? a * b : a * (a + 1) / 2);
    for (int side = 0; side < engine->sides; side++)
        sweep->candidates += look_up(sweep->buckets[side].high_cells, column->sides[side].count,
                                     sweep->buckets[abut_target_side(engine, side)].starts + 1);
    return ABUT_OK;
}

/* Only positions are scattered. The records then follow by reads, whose cache misses overlap where those of writes
   would not. Leaves each bucket's start at its end. */
static void order_records(abut_buckets buckets, size_t count, uint32_t *order) {
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        order[buckets.starts[buckets.low_cells[i]]++] = (uint32_t)i;
}

static void fill_filter(const abut_engine *engine, const abut_plan *plan, const abut_sorted *sorted) {
    uint8_t *bytes = sorted->bytes;
    for (int k = 0; k < engine->frame.count; k++)
        if (k != plan->sweep_axis) {
            abut_ends ends = {sorted->keys + 2 * (size_t)k, abut_sorted_floats(engine->frame.count), sorted->count};
            engine->kernels->fill_bytes(ends, abut_filter_grid(&plan->axes[k]), bytes, bytes + sorted->pitch);
            bytes += 2 * sorted->pitch;
        }
}

abut_status abut_sort_column(abut_solver *solver, const abut_column *column, const abut_plan *plan, abut_sweep *sweep) {
    const abut_engine *engine = solver->engine;
    int axes = engine->frame.count;
    for (int side = 0; side < engine->sides; side++) {
        size_t count = column->sides[side].count, pitch = (count / ABUT_BLOCK + 2) * ABUT_BLOCK;
        abut_sorted *sorted = &sweep->sorted[side];
        *sorted = (abut_sorted){
            .keys = abut_take(solver->scratch, count + ABUT_ROUND, abut_sorted_floats(axes) * sizeof(float)),
            .ids = abut_take(solver->scratch, count, sizeof *sorted->ids),
            .candidates = abut_take(solver->scratch, count, sizeof *sorted->candidates),
            .bytes = abut_take(solver->scratch, 2 * pitch, axes - 1),
            .count = count,
            .pitch = pitch};
        if (!sorted->keys || !sorted->ids || !sorted->candidates || !sorted->bytes)
            return ABUT_NO_MEMORY;

        /* Set a's candidates begin at the start of the bucket, and set b's, with set a ordered by then, at its end.
           Each id overwrites the position that led to it. */
        abut_buckets buckets = sweep->buckets[side];
        abut_placing placing = {.records = column->sides[side].keys,
                                .order = sorted->ids,
                                .buckets = buckets.low_cells,
                                .ends = buckets.high_cells,
                                .firsts = engine->sides == 2 ? sweep->buckets[1 - side].starts : NULL};
        order_records(buckets, count, sorted->ids);
        engine->kernels->place_records(&placing, axes, sorted);
        fill_filter(engine, plan, sorted);
    }
    return ABUT_OK;
}

typedef struct scans {
    abut_scan common;
    const uint32_t *task_starts;
} scans;

static abut_status run_scan(abut_solver *solver, const void *job, size_t index) {
    const scans *all = job;
    abut_scan scan = all->common;
    scan.remaining = (abut_range){all->task_starts[index], all->task_starts[index + 1]};
    size_t room = abut_waiting_room(scan.targets->count);
    uint32_t *words = abut_take(solver->scratch, room, 3 * sizeof *words);
    if (!words)
        return ABUT_NO_MEMORY;
    scan.waiting = (abut_survivors){.bits = words, .rows = words + room, .firsts = words + 2 * room};
    abut_status status = ABUT_OK;
    while (status == ABUT_OK && (scan.remaining.first < scan.remaining.end || scan.waiting.count)) {
        size_t found = solver->engine->kernels->scan(&scan, abut_sink_end(solver));
        status = abut_collect(solver, found, solver->engine->rounded_keys);
    }
    return status;
}

/* Cuts the rows into tasks of about equal work, whatever the number of threads, and returns how many. */
static size_t cut_tasks(const abut_sorted *rows, uint64_t candidates, uint32_t *starts) {
    size_t count = 0;
    starts[0] = 0;
    if (candidates > 4 * (uint64_t)TASK_CANDIDATES) {
        uint64_t work = 0;
        for (size_t row = 0; row + 1 < rows->count; row++) {
            work += rows->candidates[row].end - rows->candidates[row].first;
            if (work >= TASK_CANDIDATES) {
                starts[++count] = (uint32_t)row + 1;
                work = 0;
            }
        }
    }
    starts[++count] = (uint32_t)rows->count;
    return count;
}

abut_status abut_run_sweep(abut_solver *solver, const abut_column *column, const abut_sweep *sweep) {
    const abut_engine *engine = solver->engine;
    bool narrow = sweep->candidates < NARROW_CANDIDATES * (uint64_t)abut_column_size(column);
    abut_status status = ABUT_OK;
    for (int side = 0; status == ABUT_OK && side < engine->sides; side++) {
        uint32_t *task_starts = sweep->buckets[side].low_cells; /* no longer needed, and long enough */
        scans all = {.common = {.rows = &sweep->sorted[side],
                                .targets = &sweep->sorted[abut_target_side(engine, side)],
                                .axes = engine->frame.count,
                                .strict = engine->rule.strict && !engine->rounded_keys,
                                .narrow = narrow,
                                .guests = column->depth > 0,
                                .order = abut_order_from(engine, side)},
                     .task_starts = task_starts};
        size_t tasks = cut_tasks(all.common.rows, sweep->candidates, task_starts);
        status = abut_run_in_order(solver, tasks, true, run_scan, &all);
    }
    return status;
}
