#include "pairs/collect.h"

#include "geometry/measure.h"
#include "pairs/result.h"

/* The leader of a stored search writes straight into the result. */
static abut_status reserve(abut_solver *leader, size_t more) {
    abut_pairs *result = leader->engine->goal.result;
    result->count = leader->sink.count;
    abut_status status = abut_pairs_reserve(leader->engine->context, result, result->count + more + ABUT_SCAN_ROOM);
    leader->sink.pairs = result->items;
    leader->sink.capacity = result->capacity;
    return status;
}

abut_status abut_open_sink(abut_solver *leader, size_t expected_pairs) {
    const abut_goal *goal = &leader->engine->goal;
    leader->sink = (abut_sink){0};
    if (goal->result)
        return reserve(leader, expected_pairs);
    leader->sink.capacity = VISIT_PAIRS;
    leader->sink.pairs = abut_take(leader->scratch, VISIT_PAIRS, sizeof(abut_pair));
    return leader->sink.pairs ? ABUT_OK : ABUT_NO_MEMORY;
}

abut_status abut_close_sink(abut_solver *leader) {
    const abut_goal *goal = &leader->engine->goal;
    if (goal->result)
        goal->result->count = leader->sink.count;
    return goal->visitor ? abut_visit(leader, NULL, 0) : ABUT_OK;
}

abut_status abut_extend_result(abut_solver *leader, size_t count, abut_pair **place) {
    if (leader->sink.count + count > leader->engine->goal.limit)
        return ABUT_TOO_MANY;
    abut_status status = reserve(leader, count);
    *place = abut_sink_end(leader);
    leader->sink.count += count;
    return status;
}

abut_status abut_visit(abut_solver *leader, const abut_pair *pairs, size_t count) {
    const abut_goal *goal = &leader->engine->goal;
    size_t held = leader->sink.count;
    leader->sink.count = 0;
    if ((!held || goal->visitor(goal->user, leader->sink.pairs, held)) &&
        (!count || goal->visitor(goal->user, pairs, count)))
        return ABUT_OK;
    return abut_fail(leader->engine->context, ABUT_STOPPED, "stopped by the visitor");
}

abut_status abut_poll(abut_solver *solver, size_t steps) {
    abut_engine *engine = solver->engine;
    solver->steps += steps;
    if (solver->steps < STEPS_PER_POLL)
        return ABUT_OK;
    solver->steps = 0;
    if (solver->may_report && !engine->stopped && abut_report_progress(engine->context, solver->done) != ABUT_OK)
        engine->stopped = true;
    return engine->stopped ? ABUT_STOPPED : ABUT_OK;
}

abut_status abut_collect_count(abut_solver *solver, uint64_t count) {
    solver->sink.counted += count;
    return solver->sink.counted > solver->engine->goal.limit ? ABUT_TOO_MANY : abut_poll(solver, 1);
}

static abut_status make_room(abut_solver *solver) {
    if (!solver->leader)
        return ABUT_TOO_MANY;
    return solver->engine->goal.result ? reserve(solver, 0) : abut_visit(solver, NULL, 0);
}

abut_status abut_collect(abut_solver *solver, size_t count, bool unconfirmed) {
    const abut_engine *engine = solver->engine;
    abut_sink *sink = &solver->sink;
    if (unconfirmed)
        count = abut_keep_touching(&engine->rule, abut_sink_end(solver), count);
    if (engine->min_iou > 0)
        count = abut_keep_min_iou(&engine->rule, engine->min_iou, abut_sink_end(solver), count);
    if (abut_only_counts(engine))
        return abut_collect_count(solver, count);

    sink->count += count;
    if (sink->count > engine->goal.limit)
        return ABUT_TOO_MANY;
    abut_status status = sink->capacity - sink->count < ABUT_SCAN_ROOM ? make_room(solver) : ABUT_OK;
    return status == ABUT_OK ? abut_poll(solver, 1) : status;
}
