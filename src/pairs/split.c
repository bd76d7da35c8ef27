/* A counting sort. A record goes to its home, the column of its low corner, and as a guest to each other column that
   it reaches. Two shapes that meet share exactly one column in which they are not both guests on any one axis: that
   of the low corner of their intersection. So no pair is lost or found twice.

   Threads take stripes of whole batches, and a batch is always dealt in one order, so the number of stripes does not
   change the order within a column. */
#include "pairs/split.h"

#include "core/parallel.h"

typedef struct split {
    abut_engine *engine;
    const abut_column *column;
    abut_cuts cuts;
    abut_dealing dealing;
    size_t columns, stripes; /* stripes per side */
    size_t tally_size;       /* the columns, and spare room for differences past the last */
    size_t *tallies;         /* for each stripe: sizes, and later cursors */
    float *kept[2];          /* if not NULL, where the count loads a set for the deal to find */
    float *records;
    atomic_bool bad_row;
} split;

static size_t stripe_start(const split *job, int side, size_t stripe) {
    size_t count = job->column->sides[side].count;
    return stripe == job->stripes ? count : count / ABUT_BATCH * stripe / job->stripes * ABUT_BATCH;
}

/* Counts the stripe's records or, once there is room for them, deals them. */
static void pass_over_stripe(split *job, size_t index, size_t *tallies) {
    abut_engine *engine = job->engine;
    int side = (int)(index / job->stripes);
    size_t end = stripe_start(job, side, index % job->stripes + 1);
    float loaded[ABUT_BATCH * (2 * ABUT_MAX_KEY_AXES + 1)];
    abut_dealing batch = job->dealing;
    for (size_t first = stripe_start(job, side, index % job->stripes); first < end; first += ABUT_BATCH) {
        batch.count = end - first < ABUT_BATCH ? end - first : ABUT_BATCH;
        float *buffer = job->kept[side] ? job->kept[side] + first * engine->record_floats : loaded;
        batch.records = job->kept[side] && job->records
                            ? buffer
                            : abut_fetch(engine, job->column, side, first, batch.count, buffer);
        if (!batch.records) {
            job->bad_row = true;
            return;
        }
        if (job->records)
            engine->kernels->deal_batch(&batch, tallies, job->records);
        else
            engine->kernels->count_batch(&batch, tallies, tallies + job->columns);
    }
}

static void count_stripe(void *shared, size_t index, int worker) {
    (void)worker;
    split *job = shared;
    size_t inner_cells = job->cuts.cells[1];
    size_t *sizes = job->tallies + index * job->tally_size, *differences = sizes + job->columns;
    memset(sizes, 0, job->tally_size * sizeof *sizes);
    pass_over_stripe(job, index, sizes);
    for (size_t column = 0, along = 0; column < job->columns; column++) {
        along += differences[column];
        differences[column] = along + (column >= inner_cells ? differences[column - inner_cells] : 0);
        sizes[column] += differences[column];
    }
}

static void deal_stripe(void *shared, size_t index, int worker) {
    (void)worker;
    split *job = shared;
    pass_over_stripe(job, index, job->tallies + index * job->tally_size);
}

static void for_each_stripe(const abut_solver *solver, split *job, abut_step *step) {
    size_t count = job->stripes * solver->engine->sides;
    if (job->stripes > 1)
        abut_parallel_for(solver->engine->context, count, step, job);
    else
        for (size_t index = 0; index < count; index++)
            step(job, index, 0);
}

/* Turns the sizes into cursors, gives each child its counts, and returns the records of all. */
static size_t lay_out(split *job, abut_column *children) {
    size_t start = 0;
    for (size_t column = 0; column < job->columns; column++) {
        children[column] = (abut_column){.depth = job->column->depth + 1};
        for (size_t index = 0; index < job->stripes * job->engine->sides; index++) {
            size_t *tally = &job->tallies[index * job->tally_size + column], size = *tally;
            *tally = start;
            start += size;
            children[column].sides[index >= job->stripes].count += size;
        }
    }
    return start;
}

static bool parts_enough(const split *job, const abut_column *children) {
    double left = 0;
    for (size_t column = 0; column < job->columns; column++)
        left += abut_possible_pairs(job->engine, &children[column]);
    return left <= SPLIT_PROGRESS * abut_possible_pairs(job->engine, job->column);
}

/* Points the children at their records. Lists those that can hold a pair, roughly the largest first: threads then end
   on small ones, and so at about the same time. */
static size_t list_children(const split *job, double copies, abut_column *children, abut_column *listed) {
    const float *next = job->records;
    size_t starts[64 + 1] = {0}; /* by the leading zeros of the size */
    for (size_t column = 0; column < job->columns; column++) {
        abut_column *child = &children[column];
        child->copies = job->column->copies * copies;
        for (int side = 0; side < 2; side++) {
            child->sides[side].keys = next;
            next += child->sides[side].count * job->engine->record_floats;
        }
        if (abut_possible_pairs(job->engine, child) > 0)
            starts[__builtin_clzll(abut_column_size(child)) + 1]++;
    }
    for (int zeros = 1; zeros <= 64; zeros++)
        starts[zeros] += starts[zeros - 1];
    for (size_t column = 0; column < job->columns; column++)
        if (abut_possible_pairs(job->engine, &children[column]) > 0)
            listed[starts[__builtin_clzll(abut_column_size(&children[column]))]++] = children[column];
    return starts[64];
}

/* Counts the records that the job's cuts would give. */
static abut_status count_records(abut_solver *solver, const abut_plan *plan, split *job, abut_column **children,
                                 size_t *total) {
    job->dealing = (abut_dealing){.axes = job->engine->frame.count, .inner_cells = job->cuts.cells[1]};
    for (int i = 0; i < 2; i++) {
        job->dealing.cut_axes[i] = job->cuts.axes[i];
        job->dealing.grids[i] = abut_even_grid(&plan->axes[job->cuts.axes[i]], job->cuts.cells[i]);
    }
    job->columns = (size_t)job->cuts.cells[0] * job->cuts.cells[1];
    job->tally_size = (2 * job->columns + job->cuts.cells[1] + 16) / 8 * 8;
    job->tallies = abut_take(solver->scratch, job->stripes * job->engine->sides, job->tally_size * sizeof(size_t));
    *children = job->tallies ? abut_take(solver->scratch, 2 * job->columns, sizeof **children) : NULL;
    if (!*children)
        return ABUT_NO_MEMORY;
    for_each_stripe(solver, job, count_stripe);
    *total = lay_out(job, *children);
    return job->bad_row ? ABUT_INVALID : ABUT_OK;
}

abut_status abut_split(abut_solver *solver, const abut_column *column, const abut_plan *plan, abut_children *children) {
    size_t size = abut_column_size(column), threads = solver->engine->context->options.threads;
    split job = {.engine = solver->engine, .column = column, .cuts = plan->cuts, .stripes = 1};
    if (solver->leader && threads > 1 && size >= SHARED_RECORDS)
        job.stripes =
            (size_t)abut_min(abut_min(16.0 * (double)threads, MAX_STRIPES), 2.0 * (double)size / SHARED_RECORDS);

    *children = (abut_children){0};
    if (job.cuts.cells[0] > 1 && size <= LARGE_RECORDS && !column->sides[0].keys) {
        for (int side = 0; side < solver->engine->sides; side++)
            job.kept[side] = abut_take_records(solver, column->sides[side].count);
        if (!job.kept[0] || !job.kept[solver->engine->sides - 1])
            return ABUT_NO_MEMORY;
    }
    while (job.cuts.cells[0] * job.cuts.cells[1] > 1) {
        abut_column *columns;
        size_t total;
        abut_status status = count_records(solver, plan, &job, &columns, &total);
        if (status != ABUT_OK)
            return status;
        double copies = (double)total / (double)size;
        if (copies > abut_allowed_copies(solver->engine, column)) {
            for (int i = 0; i < 2; i++)
                job.cuts.cells[i] = (job.cuts.cells[i] + 1) / 2;
            continue;
        }
        if (!parts_enough(&job, columns))
            return ABUT_OK;
        job.records = abut_take_records(solver, total);
        if (!job.records)
            return ABUT_NO_MEMORY;
        for_each_stripe(solver, &job, deal_stripe);
        *children = (abut_children){columns + job.columns, list_children(&job, copies, columns, columns + job.columns)};
        break;
    }
    return ABUT_OK;
}
