/* A run is a few neighbouring rows that lie close together. Two rows can only pair if they are in one run, or in two
   whose boxes meet. So a search among the boxes of the runs, which are far fewer, stands in for splitting and sorting
   the rows. Its result is complete before any pair is found, and if it is large the attempt is given up. */
#include "pairs/runs.h"

#include "core/parallel.h"
#include "core/sample.h"
#include "pairs/collect.h"
#include "pairs/team.h"

/* Threads cut a stripe each, into room of its own. */
enum { STRIPE_ROWS = 16 * ABUT_BATCH, STRIPE_RUNS = STRIPE_ROWS / 2 };

typedef struct cutting {
    abut_engine *engine;
    const abut_column *column;
    float limits[2 * ABUT_MAX_KEY_AXES];
    abut_runs runs[2];
    int side;              /* being cut */
    size_t *stripe_counts; /* of its runs; 0 for too many, or for a bad row, which the usual path will find */
} cutting;

/* A run may take up about the space that each would have, if all were spread evenly. */
static void set_limits(cutting *job, const abut_plan *plan) {
    int axes = job->engine->frame.count;
    int halvings = 63 - __builtin_clzll(abut_column_size(job->column) / ABUT_RUN);
    for (int key = 0; key < 2 * axes; key++)
        job->limits[key] = (plan->axes[key / 2].high - plan->axes[key / 2].low) / (float)(1 << halvings / axes);
}

/* Shuffled rows show themselves in the first window. */
static bool seems_ordered(const cutting *job) {
    int side = job->column->sides[1].count > job->column->sides[0].count;
    size_t windows = job->column->sides[side].count / RUN_WINDOW, runs = 0;
    for (size_t i = 0; i < RUN_WINDOWS; i++) {
        float loaded[(RUN_WINDOW + ABUT_ROUND) * (2 * ABUT_MAX_KEY_AXES + 1)],
            boxes[RUN_WINDOW * 2 * ABUT_MAX_KEY_AXES];
        uint32_t starts[RUN_WINDOW];
        size_t first = (size_t)abut_sample(i, RUN_WINDOWS, windows) * RUN_WINDOW;
        const float *records = abut_fetch(job->engine, job->column, side, first, RUN_WINDOW, loaded);
        if (!records)
            return false;
        runs += job->engine->kernels->cut_runs(records, RUN_WINDOW, job->engine->frame.count, job->limits, 0, boxes,
                                               starts);
        if (runs * MIN_RUN_ROWS > (i + 3) * RUN_WINDOW)
            return false;
    }
    return true;
}

static void cut_stripe(void *shared, size_t stripe, int worker) {
    (void)worker;
    cutting *job = shared;
    abut_engine *engine = job->engine;
    const abut_runs *runs = &job->runs[job->side];
    int axes = engine->frame.count;
    float loaded[(ABUT_BATCH + ABUT_ROUND) * (2 * ABUT_MAX_KEY_AXES + 1)];
    size_t first = stripe * STRIPE_ROWS, left = job->column->sides[job->side].count - first, found = 0;
    for (size_t end = first + abut_at_most(left, STRIPE_ROWS); first < end; first += ABUT_BATCH) {
        size_t count = abut_at_most(end - first, ABUT_BATCH), next = stripe * STRIPE_RUNS + found;
        const float *records = abut_fetch(engine, job->column, job->side, first, count, loaded);
        if (!records || found + count > STRIPE_RUNS) {
            found = 0;
            break;
        }
        engine->kernels->spread_records(records, count, axes,
                                        (abut_spread){runs->spread.keys + first, runs->spread.pitch});
        found += engine->kernels->cut_runs(records, count, axes, job->limits, (uint32_t)first,
                                           runs->boxes + next * 2 * axes, runs->starts + next);
    }
    job->stripe_counts[stripe] = found;
}

static abut_status cut_side(abut_solver *leader, cutting *job, int side) {
    job->side = side;
    size_t rows = job->column->sides[side].count, stripes = (rows - 1) / STRIPE_ROWS + 1;
    size_t keys = 2 * (size_t)job->engine->frame.count, pitch = (rows / ABUT_ROUND + 2) * ABUT_ROUND;
    abut_runs *runs = &job->runs[side];
    *runs = (abut_runs){.spread = {abut_take(leader->scratch, pitch, keys * sizeof(float)), pitch},
                        .boxes = abut_take(leader->scratch, stripes * STRIPE_RUNS, keys * sizeof(float)),
                        .starts = abut_take(leader->scratch, stripes * STRIPE_RUNS + 1, sizeof *runs->starts)};
    job->stripe_counts = abut_take(leader->scratch, stripes, sizeof *job->stripe_counts);
    if (!runs->spread.keys || !runs->boxes || !runs->starts || !job->stripe_counts)
        return ABUT_NO_MEMORY;
    if (rows >= 2 * (size_t)SHARED_RECORDS)
        abut_parallel_for(job->engine->context, stripes, cut_stripe, job);
    else
        for (size_t stripe = 0; stripe < stripes; stripe++)
            cut_stripe(job, stripe, 0);

    for (size_t stripe = 0; stripe < stripes; runs->count += job->stripe_counts[stripe++]) {
        size_t from = stripe * STRIPE_RUNS, count = job->stripe_counts[stripe];
        if (count == 0)
            return ABUT_TOO_MANY;
        memmove(runs->boxes + runs->count * keys, runs->boxes + from * keys, count * keys * sizeof(float));
        memmove(runs->starts + runs->count, runs->starts + from, count * sizeof *runs->starts);
    }
    runs->starts[runs->count] = (uint32_t)rows;
    return ABUT_OK;
}

/* The runs whose boxes meet, and within one set each run with itself. */
static abut_status pair_runs(abut_solver *leader, const cutting *job, abut_pairs *pairs) {
    const abut_engine *engine = job->engine;
    abut_set sets[2];
    for (int side = 0; side < 2; side++)
        sets[side] = (abut_set){.data = job->runs[side].boxes,
                                .count = job->runs[side].count,
                                .dimensions = engine->frame.count,
                                .type = ABUT_F32};
    size_t limit = abut_column_size(job->column) / ROWS_PER_RUN_PAIR, own = engine->sides == 1 ? sets[0].count : 0;
    *pairs = (abut_pairs){.capacity = limit + own + ABUT_SCAN_ROOM}; /* so it never grows */
    pairs->items = abut_take(leader->scratch, pairs->capacity, sizeof *pairs->items);
    if (!pairs->items)
        return ABUT_NO_MEMORY;

    abut_engine inner;
    abut_search search = {.a = &sets[0], .b = engine->sides == 2 ? &sets[1] : NULL};
    abut_status status = abut_start_engine(engine->context, &search, &inner);
    inner.share = 0;
    if (status == ABUT_OK)
        status = abut_run_engine(&inner, (abut_goal){.result = pairs, .limit = limit}, 0, NULL);
    for (uint32_t run = 0; status == ABUT_OK && run < own; run++)
        pairs->items[pairs->count++] = (abut_pair){run, run};
    return status;
}

static abut_status meet_some(abut_solver *solver, const void *job, size_t index) {
    abut_meeting meeting = *(const abut_meeting *)job;
    meeting.next += index * TASK_RUN_PAIRS;
    meeting.end = meeting.next + abut_at_most((size_t)(meeting.end - meeting.next), TASK_RUN_PAIRS);
    uint32_t words[3][ABUT_SCAN_PAIRS + ABUT_ROUND];
    meeting.waiting = (abut_survivors){.bits = words[0], .rows = words[1], .firsts = words[2]};
    const abut_engine *engine = solver->engine;
    abut_status status = ABUT_OK;
    while (status == ABUT_OK && (meeting.next < meeting.end || meeting.waiting.count)) {
        size_t found = engine->kernels->meet_runs(&meeting, abut_sink_end(solver));
        status = abut_collect(solver, found, engine->rounded_keys || engine->rule.strict);
    }
    return status;
}

/* Until it has `solved`, ABUT_TOO_MANY means runs, not pairs. */
static abut_status solve_by_runs(abut_solver *leader, cutting *job, bool *solved) {
    abut_engine *engine = job->engine;
    abut_status status = cut_side(leader, job, 0);
    if (status == ABUT_OK && engine->sides == 2)
        status = cut_side(leader, job, 1);
    abut_pairs pairs;
    if (status == ABUT_OK)
        status = pair_runs(leader, job, &pairs);
    if (status != ABUT_OK)
        return status == ABUT_TOO_MANY ? ABUT_OK : status;

    *solved = true;
    abut_meeting meeting = {.rows = &job->runs[0],
                            .targets = &job->runs[engine->sides - 1],
                            .axes = engine->frame.count,
                            .next = pairs.items,
                            .end = pairs.items + pairs.count};
    size_t tasks = (pairs.count + TASK_RUN_PAIRS - 1) / TASK_RUN_PAIRS;
    return abut_run_in_order(leader, tasks, tasks >= 4, meet_some, &meeting);
}

abut_status abut_try_runs(abut_solver *leader, const abut_column *column, const abut_plan *plan, bool *solved) {
    *solved = false;
    if (abut_column_size(column) < MIN_ORDERED_RECORDS)
        return ABUT_OK;
    cutting job = {.engine = leader->engine, .column = column};
    set_limits(&job, plan);
    if (!seems_ordered(&job))
        return ABUT_OK;
    abut_mark mark = leader->scratch->top;
    abut_status status = solve_by_runs(leader, &job, solved);
    leader->scratch->top = mark;
    return status;
}
