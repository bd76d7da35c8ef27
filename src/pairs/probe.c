#include "pairs/probe.h"

#include "core/sample.h"
#include "pairs/collect.h"
#include "pairs/team.h"

typedef struct probing {
    const abut_column *column;
    int many_side;
    abut_probing common;
} probing;

static int smaller_side(const abut_engine *engine, const abut_column *column) {
    return engine->sides == 2 && column->sides[1].count < column->sides[0].count;
}

bool abut_probing_pays(const abut_engine *engine, const abut_column *column) {
    return abut_column_size(column) <= PROBED_RECORDS ||
           column->sides[smaller_side(engine, column)].count <= (size_t)(PROBE_KEYS / engine->frame.count);
}

static abut_status probe_stretch(abut_solver *solver, const void *shared, size_t index) {
    const probing *job = shared;
    abut_engine *engine = solver->engine;
    float *loaded = abut_take_records(solver, ABUT_BATCH), *keys = abut_take_records(solver, ABUT_BATCH);
    if (!loaded || !keys)
        return ABUT_NO_MEMORY;
    abut_probing batch = job->common;
    batch.spread = (abut_spread){keys, ABUT_BATCH};
    batch.first = index * PROBE_TASK_RECORDS;
    size_t end = batch.first + abut_at_most(job->column->sides[job->many_side].count - batch.first, PROBE_TASK_RECORDS);
    abut_status status = ABUT_OK;
    for (; status == ABUT_OK && batch.first < end; batch.first += ABUT_BATCH) {
        batch.count = abut_at_most(end - batch.first, ABUT_BATCH);
        const float *many = engine->sides == 1
                                ? batch.few
                                : abut_fetch(engine, job->column, job->many_side, batch.first, batch.count, loaded);
        if (!many)
            return ABUT_INVALID;
        engine->kernels->spread_records(many, batch.count, engine->frame.count, batch.spread);
        for (batch.next = 0; status == ABUT_OK && batch.next < batch.few_count;) {
            size_t found = engine->kernels->probe(&batch, engine->frame.count, abut_sink_end(solver));
            status = abut_collect(solver, found, found && (engine->rounded_keys || engine->rule.strict));
        }
    }
    return status;
}

abut_status abut_probe(abut_solver *solver, const abut_column *column) {
    _Static_assert((int)PROBED_RECORDS <= (int)ABUT_BATCH, "one set is a single batch");
    abut_engine *engine = solver->engine;
    int side = smaller_side(engine, column);
    size_t count = column->sides[side].count;
    float *loaded = abut_take_records(solver, count);
    if (!loaded)
        return ABUT_NO_MEMORY;
    probing job = {column,
                   engine->sides - 1 - side,
                   {abut_fetch(engine, column, side, 0, count, loaded), count, .order = abut_order_from(engine, side)}};
    size_t tasks = (column->sides[job.many_side].count - 1) / PROBE_TASK_RECORDS + 1;
    return job.common.few ? abut_run_in_order(solver, tasks, tasks >= 4, probe_stretch, &job) : ABUT_INVALID;
}
