/* Choosing between the sweep and the fallback, from a sample of the sweep's candidates. */
#include "core/sample.h"
#include "pairs/fallback.h"

typedef struct verdicts {
    int axes;
    size_t past_bytes, past_keys, hits;
    bool apart[CANDIDATE_SAMPLES][ABUT_MAX_DIMENSIONS + 1]; /* which axes part each candidate */
} verdicts;

/* A record of a sorted list. */
typedef struct entry {
    const abut_sorted *list;
    size_t place;
} entry;

/* The test of the filter kernel, on one candidate. */
static bool passes_bytes(entry row, entry target, int filter_axes) {
    for (size_t k = 0; k < (size_t)filter_axes; k++) {
        const uint8_t *ours = row.list->bytes + 2 * k * row.list->pitch + row.place;
        const uint8_t *theirs = target.list->bytes + 2 * k * target.list->pitch + target.place;
        if ((uint8_t)(*ours + ours[row.list->pitch] - *theirs) > ours[row.list->pitch] + theirs[target.list->pitch])
            return false;
    }
    return true;
}

static void judge(const abut_engine *engine, entry of_a, entry of_b, verdicts *all, bool *apart) {
    const abut_rule *rule = &engine->rule;
    for (int axis = 0; axis < all->axes; axis++)
        apart[axis] = !abut_shadows_meet(abut_row_shadow(rule->a, of_a.list->ids[of_a.place], axis, rule->within),
                                         abut_row_shadow(rule->b, of_b.list->ids[of_b.place], axis, rule->within),
                                         abut_strict_shadows(engine));
    size_t floats = abut_sorted_floats(engine->frame.count);
    const float *a = of_a.list->keys + of_a.place * floats, *b = of_b.list->keys + of_b.place * floats;
    bool keys_meet = true, hits = true;
    for (int k = 0; k < engine->frame.count; k++, a += 2, b += 2) {
        keys_meet &= a[0] <= -b[1] && b[0] <= -a[1];
        apart[engine->frame.axes[k].axis] |= a[0] == ABUT_GUEST && b[0] == ABUT_GUEST;
    }
    for (int axis = 0; axis < all->axes; axis++)
        hits &= !apart[axis];
    all->past_bytes += passes_bytes(of_a, of_b, engine->frame.count - 1);
    all->past_keys += keys_meet;
    all->hits += hits;
}

static void judge_sample(const abut_engine *engine, const abut_sweep *sweep, verdicts *all) {
    size_t judged = 0;
    uint64_t passed = 0, wanted = abut_sample(0, CANDIDATE_SAMPLES, sweep->candidates);
    for (int side = 0; side < engine->sides; side++)
        for (entry row = {&sweep->sorted[side], 0}; row.place < row.list->count; row.place++) {
            abut_range range = row.list->candidates[row.place];
            while (judged < CANDIDATE_SAMPLES && wanted - passed < range.end - range.first) {
                entry target = {&sweep->sorted[abut_target_side(engine, side)],
                                range.first + (size_t)(wanted - passed)};
                judge(engine, side ? target : row, side ? row : target, all, all->apart[judged]);
                wanted = abut_sample(++judged, CANDIDATE_SAMPLES, sweep->candidates);
            }
            passed += range.end - range.first;
        }
}

/* The sweep axis first, then each time the axis that parts the most candidates that none before it did. Returns how
   many axes that takes: the tree passes over the others quickly. */
static int order_axes(verdicts *all, int sweep_axis, abut_axis_order *order) {
    bool settled[CANDIDATE_SAMPLES] = {0}, taken[ABUT_MAX_DIMENSIONS + 1] = {0};
    int needed = 1;
    order->count = all->axes;
    for (int place = 0, best = sweep_axis; place < all->axes; place++) {
        order->axes[place] = best;
        taken[best] = true;
        for (int i = 0; i < CANDIDATE_SAMPLES; i++)
            settled[i] |= all->apart[i][best];
        int most = -1;
        for (int axis = 0; axis < all->axes; axis++) {
            int parted = 0;
            for (int i = 0; i < CANDIDATE_SAMPLES && !taken[axis] && needed > place; i++)
                parted += !settled[i] && all->apart[i][axis];
            if (!taken[axis] && parted > most) {
                most = parted;
                best = axis;
            }
        }
        needed += most > 0;
    }
    return needed;
}

/* A record passes through about (levels + d - 1 choose d - 1) nodes of the nested trees. Measured, the
   first trees nested in another are a third of that: their lists are short, or need no parting. */
static double tree_cost(size_t records, int all_axes, int needed_axes) {
    int levels = 64 - __builtin_clzll(records / SCANNED_RECORDS + 1);
    double nodes = 1;
    for (int nested = 1; nested < needed_axes; nested++)
        nodes *= (double)(levels + nested) / (nested == 2 ? 6 : nested);
    return (double)records * (RANK_COST * all_axes + TREE_COST * nodes);
}

bool abut_fallback_pays(const abut_engine *engine, const abut_plan *plan, const abut_sweep *sweep,
                        abut_axis_order *order) {
    size_t records = sweep->sorted[0].count + (engine->sides == 2 ? sweep->sorted[1].count : 0);
    int axes = abut_axis_count(engine->rule.a);
    double candidates = (double)sweep->candidates, filter_cost = candidates * abut_block_cost(engine) / ABUT_BLOCK;
    double exact_cost = engine->rounded_keys ? EXACT_COST : 0, confirm_cost = CONFIRM_COST + exact_cost;
    double judging_cost = CANDIDATE_SAMPLES * axes * TREE_COST;
    if (records > UINT32_MAX) /* the tree numbers both sides together, in 32 bits */
        return false;
    if (sweep->candidates <= FEW_CANDIDATES * (uint64_t)records ||
        filter_cost + candidates * confirm_cost < 8 * judging_cost + tree_cost(records, axes, 1))
        return false;

    verdicts all = {.axes = axes};
    judge_sample(engine, sweep, &all);
    int needed_axes = order_axes(&all, engine->frame.axes[plan->sweep_axis].axis, order);
    double hit_cost = abut_counts_ranges(engine) ? 0 : (TREE_HIT_COST + exact_cost) * (double)all.hits;
    double survivor_cost = CONFIRM_COST * (double)all.past_bytes + exact_cost * (double)all.past_keys;
    return tree_cost(records, axes, needed_axes) <
           filter_cost + (survivor_cost - hit_cost) * candidates / CANDIDATE_SAMPLES;
}
