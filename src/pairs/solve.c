/* The engine's one recursion: plan a column, then split it and solve the parts, or sweep it, or fall back. */
#include "pairs/fallback.h"
#include "pairs/runs.h"
#include "pairs/split.h"
#include "pairs/team.h"

typedef struct family {
    abut_children children;
    size_t too_large; /* for one worker: the others would wait for it */
} family;

static abut_status solve_child(abut_solver *solver, const void *job, size_t index) {
    const family *all = job;
    const abut_column *child = &all->children.columns[index];
    if (!solver->leader && abut_column_size(child) > all->too_large)
        return ABUT_TOO_MANY;
    return abut_solve(solver, child);
}

/* Sets `solved` unless the plan has no split that works. */
static abut_status try_split(abut_solver *solver, const abut_column *column, const abut_plan *plan, bool *solved) {
    size_t size = abut_column_size(column), fair_share = size / 8 / solver->engine->context->options.threads;
    family all = {.too_large = solver->leader ? fair_share + 4 * (size_t)SHARED_RECORDS : SIZE_MAX};
    abut_status status = abut_split(solver, column, plan, &all.children);
    *solved = status != ABUT_OK || all.children.columns;
    if (status != ABUT_OK)
        return status;
    return abut_run_in_order(solver, all.children.count, size >= SHARED_RECORDS, solve_child, &all);
}

static abut_status load(abut_solver *solver, abut_column *column) {
    for (int side = 0; side < solver->engine->sides; side++) {
        abut_records *records = &column->sides[side];
        if (records->keys)
            continue;
        float *buffer = abut_take_records(solver, records->count);
        if (!buffer)
            return ABUT_NO_MEMORY;
        records->keys = abut_fetch(solver->engine, column, side, 0, records->count, buffer);
        if (!records->keys)
            return ABUT_INVALID;
    }
    return ABUT_OK;
}

/* The count of candidates comes before the work that it stands for, so no layout can make a sweep quadratic. */
static abut_status try_sweep(abut_solver *solver, const abut_column *column, abut_plan *plan) {
    abut_mark mark = solver->scratch->top;
    abut_sweep sweep;
    bool solved = false;
    abut_status status = abut_count_candidates(solver, column, plan, &sweep);
    if (status == ABUT_OK && abut_reconsider(solver->engine, column, sweep.candidates, plan))
        status = try_split(solver, column, plan, &solved);
    if (status != ABUT_OK || solved || sweep.candidates == 0)
        return status;

    status = abut_sort_column(solver, column, plan, &sweep);
    if (status != ABUT_OK)
        return status;
    abut_axis_order order;
    if (!abut_fallback_pays(solver->engine, plan, &sweep, &order))
        return abut_run_sweep(solver, column, &sweep);
    solver->scratch->top = mark;
    return abut_run_fallback(solver, column, &order);
}

abut_status abut_solve(abut_solver *solver, const abut_column *given) {
    abut_column column = *given;
    abut_plan plan;
    abut_status status = abut_column_size(&column) < STREAMED_RECORDS ? load(solver, &column) : ABUT_OK;
    if (status == ABUT_OK)
        status = abut_survey(solver->engine, &column, &plan);
    bool solved = false;
    if (status == ABUT_OK && column.depth == 0)
        status = abut_try_runs(solver, &column, &plan, &solved);
    if (status != ABUT_OK || solved)
        return status;

    abut_choose_cuts(solver->engine, &column, &plan);
    status = try_split(solver, &column, &plan, &solved);
    if (solved)
        return status;
    status = load(solver, &column);
    return status == ABUT_OK ? try_sweep(solver, &column, &plan) : status;
}
