/* The cost model: what a record costs if its column is swept now, and if it is split first. */
#include "pairs/plan.h"

typedef struct model {
    const abut_axis_survey *axes;
    double records, record_bytes, block_cost, allowed_copies;
    double candidates; /* per record, if swept now */
    int even_axis;     /* the sweep axis, if cutting it would remove no candidates */
} model;

double abut_allowed_copies(const abut_engine *engine, const abut_column *column) {
    double budget = abut_max(COPY_BUDGET, 1 << engine->frame.count >> 2);
    return abut_min(budget / column->copies, abut_column_size(column) > LARGE_RECORDS ? LARGE_COPIES : SPLIT_COPIES);
}

/* A straight line between powers of two. The C library's log2 may differ from one platform to the next. */
static double rough_log2(double value) {
    int64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (double)bits * 0x1p-52 - 1023;
}

static double sweep_cost(const model *costs, double records, double candidates) {
    double blocks = candidates / ABUT_BLOCK;
    double spill = abut_max(rough_log2(records * costs->record_bytes / CACHE_BYTES), 0);
    return SORT_COST + SPILL_COST * spill + costs->block_cost * abut_max(blocks + 0.5, 1) +
           BRANCH_COST * abut_min(blocks * blocks, 1);
}

static double split_cost(const model *costs, abut_cuts cuts) {
    double copies = 1, share = 1, candidates = costs->candidates, columns = cuts.cells[0] * cuts.cells[1];
    for (int i = 0; i < 2; i++) {
        double reached = 1 + costs->axes[cuts.axes[i]].size * (cuts.cells[i] - 1);
        copies *= reached;
        /* Clusters fill only some of the cells, so it takes more cuts to thin them out. */
        double filled = 1 + (cuts.cells[i] - 1) / costs->axes[cuts.axes[i]].crowding;
        share *= reached / filled;
        if (cuts.axes[i] != costs->even_axis)
            candidates *= reached / filled;
    }
    if (columns > MAX_COLUMNS || copies > costs->allowed_copies)
        return INFINITY;
    return SPLIT_COST + GUEST_COST * (copies - 1) + COLUMN_COST * columns / costs->records +
           copies * sweep_cost(costs, costs->records * share, candidates);
}

/* Half as many cells again on the axis, unless two others are cut already. */
static bool cut_finer(abut_cuts *cuts, int axis) {
    for (int i = 0; i < 2; i++)
        if (cuts->cells[i] == 1 || cuts->axes[i] == axis) {
            cuts->axes[i] = axis;
            cuts->cells[i] += (cuts->cells[i] + 1) / 2;
            return true;
        }
    return false;
}

/* Cuts finer along whichever axis gains most, for as long as that gains. */
static abut_cuts cheapest_cuts(const model *costs, int axes) {
    const abut_cuts none = {.cells = {1, 1}};
    double unsplit = sweep_cost(costs, costs->records, costs->candidates), least = INFINITY;
    abut_cuts best = none;
    for (bool gained = unsplit > SPLIT_COST + sweep_cost(costs, 1, 0); gained;) {
        gained = false;
        const abut_cuts before = best;
        for (int axis = 0; axis < axes; axis++) {
            abut_cuts finer = before;
            double cost = cut_finer(&finer, axis) ? split_cost(costs, finer) : INFINITY;
            if (cost < least) {
                least = cost;
                best = finer;
                gained = true;
            }
        }
    }
    return least < unsplit ? best : none;
}

static void plan_cuts(const abut_engine *engine, const abut_column *column, double candidates, int even_axis,
                      abut_plan *plan) {
    double records = (double)abut_column_size(column);
    model costs = {.axes = plan->axes,
                   .records = records,
                   .record_bytes = (double)(engine->record_floats * sizeof(float)),
                   .block_cost = engine->frame.count == 1 ? ABUT_BLOCK * CONFIRM_COST : abut_block_cost(engine),
                   .allowed_copies = abut_allowed_copies(engine, column),
                   .candidates = candidates / records,
                   .even_axis = even_axis};
    plan->cuts = cheapest_cuts(&costs, column->depth < MAX_DEPTH ? engine->frame.count : 0);
}

static double expected_candidates(const abut_engine *engine, const abut_column *column, const abut_plan *plan) {
    return abut_possible_pairs(engine, column) * plan->axes[plan->sweep_axis].overlap;
}

void abut_choose_cuts(const abut_engine *engine, const abut_column *column, abut_plan *plan) {
    plan->sweep_axis = 0;
    for (int k = 1; k < engine->frame.count; k++)
        if (plan->axes[k].overlap < plan->axes[plan->sweep_axis].overlap)
            plan->sweep_axis = k;
    plan_cuts(engine, column, expected_candidates(engine, column, plan), plan->sweep_axis, plan);
}

/* Such a surplus comes from a crowd in a few buckets, which cuts on any axis can thin out, the sweep axis too. */
bool abut_reconsider(const abut_engine *engine, const abut_column *column, uint64_t candidates, abut_plan *plan) {
    uint64_t few = engine->frame.count == 1 ? FEW_LINE_CANDIDATES : FEW_CANDIDATES;
    if (candidates <= few * abut_column_size(column) ||
        (double)candidates <= SURPRISE * expected_candidates(engine, column, plan))
        return false;
    plan_cuts(engine, column, (double)candidates, -1, plan);
    return true;
}
