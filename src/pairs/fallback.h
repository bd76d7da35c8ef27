/* The worst-case guarantee: a segment tree for columns that no split parts and whose candidates are mostly misses. */
#ifndef ABUT_PAIRS_FALLBACK_H
#define ABUT_PAIRS_FALLBACK_H

#include "pairs/sweep.h"

/* Every axis of the sets, the most separating first. */
typedef struct abut_axis_order {
    int count;
    int axes[ABUT_MAX_DIMENSIONS + 1];
} abut_axis_order;

/* Tests a sample of the sorted column's candidates. If the tree would beat the sweep, says so and orders the axes. */
bool abut_fallback_pays(const abut_engine *engine, const abut_plan *plan, const abut_sweep *sweep,
                        abut_axis_order *order);

abut_status abut_run_fallback(abut_solver *solver, const abut_column *column, const abut_axis_order *order);

/* Whether the tree may count a range of pairs without looking at each. */
static inline bool abut_counts_ranges(const abut_engine *engine) {
    return abut_only_counts(engine) && abut_shadows_decide(engine) && engine->min_iou == 0;
}

/* Whether shadows that only touch are apart. With a reach, that is for the exact test to say. */
static inline bool abut_strict_shadows(const abut_engine *engine) {
    return engine->rule.strict && abut_shadows_decide(engine);
}

#endif
