#include "pairs/probe.h"

#include "core/sample.h"
#include "pairs/collect.h"
#include "pairs/team.h"

typedef struct probing {
    const abut_column *column;
    int few_side;
    const float *few;
} probing;

static int smaller_side(const abut_column *column) {
    return column->sides[1].count < column->sides[0].count;
}

bool abut_probing_pays(const abut_engine *engine, const abut_column *column) {
    return engine->sides == 2 &&
           column->sides[smaller_side(column)].count <= (size_t)(PROBE_KEYS / engine->frame.count);
}

static abut_status probe_stretch(abut_solver *solver, const void *shared, size_t index) {
    const probing *job = shared;
    abut_engine *engine = solver->engine;
    size_t first = index * PROBE_TASK_RECORDS, left = job->column->sides[1 - job->few_side].count - first;
    size_t end = first + abut_at_most(left, PROBE_TASK_RECORDS);
    float loaded[ABUT_BATCH * (2 * ABUT_MAX_KEY_AXES + 1)];
    float keys[ABUT_BATCH * 2 * ABUT_MAX_KEY_AXES];
    abut_probing batch = {{keys, ABUT_BATCH}, first, .order = job->few_side ? ABUT_TARGET_FIRST : ABUT_ROW_FIRST};
    int axes = engine->frame.count;
    abut_status status = ABUT_OK;
    for (; status == ABUT_OK && batch.first < end; batch.first += ABUT_BATCH) {
        batch.count = abut_at_most(end - batch.first, ABUT_BATCH);
        const float *many = abut_fetch(engine, job->column, 1 - job->few_side, batch.first, batch.count, loaded);
        if (!many)
            return ABUT_INVALID;
        engine->kernels->spread_records(many, batch.count, axes, batch.spread);
        for (size_t i = 0; status == ABUT_OK && i < job->column->sides[job->few_side].count; i++) {
            size_t found =
                engine->kernels->probe(&batch, job->few + i * engine->record_floats, axes, abut_sink_end(solver));
            status = abut_collect(solver, found, found && (engine->rounded_keys || engine->rule.strict));
        }
    }
    return status;
}

abut_status abut_probe(abut_solver *solver, const abut_column *column) {
    float loaded[3 * PROBE_KEYS];
    int side = smaller_side(column);
    probing job = {column, side, abut_fetch(solver->engine, column, side, 0, column->sides[side].count, loaded)};
    size_t tasks = (column->sides[1 - side].count - 1) / PROBE_TASK_RECORDS + 1;
    return job.few ? abut_run_in_order(solver, tasks, tasks >= 4, probe_stretch, &job) : ABUT_INVALID;
}
