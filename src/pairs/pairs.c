/* The public calls: find, count and visit. */
#include "pairs/engine.h"
#include "pairs/sort.h"

#include <inttypes.h>

/* Room for a first result, per row. Pages that are never written cost nothing, and growing would copy. */
enum { EXPECTED_PAIRS = 4 };

/* A result far larger than its input is counted first, so that it is refused before it fills the memory, or else gets
   its room in one piece. */
static abut_status store_pairs(abut_engine *engine, uint64_t max_pairs, abut_pairs *pairs) {
    uint64_t rows = engine->rule.a->count + (engine->sides == 2 ? (uint64_t)engine->rule.b->count : 0);
    uint64_t uncounted = UNCOUNTED_PAIRS + UNCOUNTED_PER_ROW * rows;
    uncounted = pairs->capacity > uncounted ? pairs->capacity : uncounted;
    uint64_t expected = pairs->items ? 0 : EXPECTED_PAIRS * rows;
    abut_goal goal = {.result = pairs, .limit = uncounted < max_pairs ? uncounted : max_pairs};
    abut_status status = abut_run_engine(engine, goal, (size_t)(expected < goal.limit ? expected : goal.limit), NULL);
    if (status == ABUT_TOO_MANY && goal.limit < max_pairs) {
        goal.limit = max_pairs;
        status = abut_run_engine(engine, (abut_goal){.limit = max_pairs}, 0, &expected);
        if (status == ABUT_OK)
            status = abut_run_engine(engine, goal, (size_t)expected, NULL);
    }
    if (status != ABUT_TOO_MANY)
        return status;
    return abut_fail(engine->context, status,
                     "more than %" PRIu64 " pairs: count them, visit them in batches, or raise max_pairs", max_pairs);
}

abut_status abut_find_pairs(abut_context *context, const abut_search *search, abut_pairs *pairs) {
    abut_call call;
    context = abut_call_begin(&call, context);
    if (!pairs)
        return abut_call_end(&call, abut_fail(context, ABUT_INVALID, "pairs is NULL"));
    pairs->count = 0;
    abut_engine engine;
    abut_status status = abut_start_engine(context, search, &engine);
    if (status == ABUT_OK)
        status = store_pairs(&engine, search->max_pairs ? search->max_pairs : ABUT_DEFAULT_MAX_PAIRS, pairs);
    if (status == ABUT_OK && search->sorted)
        status = abut_sort_pairs(context, pairs->items, pairs->count, engine.rule.a->count, engine.rule.b->count);
    if (status != ABUT_OK)
        pairs->count = 0;
    return abut_call_end(&call, status);
}

abut_status abut_count_pairs(abut_context *context, const abut_search *search, uint64_t *count) {
    abut_call call;
    context = abut_call_begin(&call, context);
    if (!count)
        return abut_call_end(&call, abut_fail(context, ABUT_INVALID, "count is NULL"));
    *count = 0;
    abut_engine engine;
    abut_status status = abut_start_engine(context, search, &engine);
    if (status == ABUT_OK)
        status = abut_run_engine(&engine, (abut_goal){.limit = UINT64_MAX}, 0, count);
    return abut_call_end(&call, status);
}

abut_status abut_visit_pairs(abut_context *context, const abut_search *search, abut_visitor *visitor, void *user) {
    abut_call call;
    context = abut_call_begin(&call, context);
    if (!visitor)
        return abut_call_end(&call, abut_fail(context, ABUT_INVALID, "the visitor is NULL"));
    abut_engine engine;
    abut_status status = abut_start_engine(context, search, &engine);
    if (status == ABUT_OK && search->sorted)
        status = abut_fail(context, ABUT_INVALID, "visited pairs cannot be sorted: use abut_find_pairs");
    if (status == ABUT_OK)
        status = abut_run_engine(&engine, (abut_goal){.visitor = visitor, .user = user, .limit = UINT64_MAX}, 0, NULL);
    return abut_call_end(&call, status);
}
