/* Choosing between the sweep and the fallback, from a sample of the sweep's candidates. */
#include "core/sample.h"
#include "pairs/fallback.h"

typedef struct verdicts {
    int axes;
    size_t survivors, hits;                                 /* of the keys, and of all the shadows */
    bool apart[CANDIDATE_SAMPLES][ABUT_MAX_DIMENSIONS + 1]; /* which axes part each candidate */
} verdicts;

typedef struct candidate {
    const float *keys[2]; /* by side, as in a sorted list */
    uint32_t rows[2];
} candidate;

static void judge(const abut_engine *engine, candidate pair, verdicts *all, bool *apart) {
    const float *a = pair.keys[0], *b = pair.keys[1];
    const abut_rule *rule = &engine->rule;
    for (int axis = 0; axis < all->axes; axis++)
        apart[axis] =
            !abut_shadows_meet(abut_row_shadow(rule->a, pair.rows[0], axis, rule->within),
                               abut_row_shadow(rule->b, pair.rows[1], axis, rule->within), abut_strict_shadows(engine));
    bool survives = true, hits = true;
    for (int k = 0; k < engine->frame.count; k++, a += 2, b += 2) {
        survives &= a[0] <= -b[1] && b[0] <= -a[1];
        apart[engine->frame.axes[k].axis] |= a[0] == ABUT_GUEST && b[0] == ABUT_GUEST;
    }
    for (int axis = 0; axis < all->axes; axis++)
        hits &= !apart[axis];
    all->survivors += survives;
    all->hits += hits;
}

static void judge_sample(const abut_engine *engine, const abut_sweep *sweep, verdicts *all) {
    size_t judged = 0, floats = abut_sorted_floats(engine->frame.count);
    uint64_t passed = 0, wanted = abut_sample(0, CANDIDATE_SAMPLES, sweep->candidates);
    for (int side = 0; side < engine->sides; side++) {
        const abut_sorted *rows = &sweep->sorted[side], *targets = &sweep->sorted[abut_target_side(engine, side)];
        for (size_t i = 0; i < rows->count; i++) {
            abut_range range = rows->candidates[i];
            while (judged < CANDIDATE_SAMPLES && wanted - passed < range.end - range.first) {
                size_t target = range.first + (size_t)(wanted - passed);
                candidate pair;
                pair.keys[side] = rows->keys + i * floats;
                pair.rows[side] = rows->ids[i];
                pair.keys[1 - side] = targets->keys + target * floats;
                pair.rows[1 - side] = targets->ids[target];
                judge(engine, pair, all, all->apart[judged]);
                wanted = abut_sample(++judged, CANDIDATE_SAMPLES, sweep->candidates);
            }
            passed += range.end - range.first;
        }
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

/* A record passes through about (levels + d - 1 choose d - 1) nodes of the nested trees. */
static double tree_cost(size_t records, int all_axes, int needed_axes) {
    int levels = 64 - __builtin_clzll(records / SCANNED_RECORDS + 1);
    double nodes = 1;
    for (int nested = 1; nested < needed_axes; nested++)
        nodes *= (double)(levels + nested) / nested;
    return (double)records * (RANK_COST * all_axes + TREE_COST * nodes);
}

bool abut_fallback_pays(const abut_engine *engine, const abut_plan *plan, const abut_sweep *sweep,
                        abut_axis_order *order) {
    size_t records = sweep->sorted[0].count + (engine->sides == 2 ? sweep->sorted[1].count : 0);
    int axes = abut_axis_count(engine->rule.a);
    double candidates = (double)sweep->candidates, filter_cost = candidates * abut_block_cost(engine) / ABUT_BLOCK;
    double confirm_cost = CONFIRM_COST + (engine->rounded_keys ? EXACT_COST : 0);
    double judging_cost = CANDIDATE_SAMPLES * axes * TREE_COST;
    if (sweep->candidates <= FEW_CANDIDATES * (uint64_t)records ||
        filter_cost + candidates * confirm_cost < 8 * judging_cost + tree_cost(records, axes, 1))
        return false;

    verdicts all = {.axes = axes};
    judge_sample(engine, sweep, &all);
    int needed_axes = order_axes(&all, engine->frame.axes[plan->sweep_axis].axis, order);
    double per_sample = confirm_cost * candidates / CANDIDATE_SAMPLES;
    double hit_cost = abut_counts_ranges(engine) ? 0 : per_sample * (double)all.hits;
    return tree_cost(records, axes, needed_axes) + hit_cost < filter_cost + per_sample * (double)all.survivors;
}
