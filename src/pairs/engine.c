/* One search from start to finish. */
#include "geometry/search.h"
#include "kernels/kernels.h"
#include "pairs/collect.h"
#include "pairs/probe.h"

abut_status abut_start_engine(abut_context *context, const abut_search *search, abut_engine *engine) {
    *engine = (abut_engine){.context = context, .kernels = abut_kernels_of(context)->sweep, .share = 1};
    abut_status status = abut_check_search(context, search, engine->sets, &engine->rule);
    if (status != ABUT_OK)
        return status;
    engine->min_iou = search->min_iou;
    engine->sides = search->b ? 2 : 1;
    abut_choose_frame(engine->rule.a, engine->rule.b, search->within, &engine->frame);
    engine->record_floats = abut_record_floats(engine->frame.count);
    return ABUT_OK;
}

static abut_status check_rows(const abut_engine *engine) {
    abut_status status = abut_check_rows(engine->context, engine->rule.a, "set a");
    return status == ABUT_OK && engine->sides == 2 ? abut_check_rows(engine->context, engine->rule.b, "set b") : status;
}

abut_status abut_run_engine(abut_engine *engine, abut_goal goal, size_t expected_pairs, uint64_t *counted) {
    abut_context *context = engine->context;
    abut_column everything = {.copies = 1};
    for (int side = 0; side < engine->sides; side++)
        everything.sides[side].count = engine->sets[side].count;
    if (abut_possible_pairs(engine, &everything) <= 0)
        return check_rows(engine);

    engine->goal = goal;
    abut_solver leader = {
        .engine = engine, .scratch = &context->scratch, .leader = true, .may_report = true, .share = engine->share};
    abut_mark mark = context->scratch.top;
    abut_status status = abut_open_sink(&leader, expected_pairs);
    if (status == ABUT_OK)
        status = abut_probing_pays(engine, &everything) ? abut_probe(&leader, &everything)
                                                        : abut_solve(&leader, &everything);
    if (status == ABUT_OK)
        status = abut_close_sink(&leader);
    context->scratch.top = mark;
    if (status == ABUT_OK && counted)
        *counted = leader.sink.counted;
    if (status == ABUT_INVALID)
        check_rows(engine);
    return status == ABUT_NO_MEMORY ? abut_fail_memory(context) : status;
}
