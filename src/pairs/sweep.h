/* Sweeping a column: its records go into buckets by their low key on one axis, and each is tested against those in
   the buckets that its shadow covers. */
#ifndef ABUT_PAIRS_SWEEP_H
#define ABUT_PAIRS_SWEEP_H

#include "pairs/plan.h"

/* One side's records before they are sorted. */
typedef struct abut_buckets {
    uint32_t *low_cells, *high_cells; /* of each record */
    uint32_t *starts;                 /* of each bucket in the sorted list, and the end of the last */
} abut_buckets;

typedef struct abut_sweep {
    abut_buckets buckets[2];
    abut_sorted sorted[2];
    size_t bucket_count;
    uint64_t candidates;
} abut_sweep;

/* The cheap first half of the sort, which already tells how many candidates there are. The column is loaded. */
abut_status abut_count_candidates(abut_solver *solver, const abut_column *column, const abut_plan *plan,
                                  abut_sweep *sweep);

abut_status abut_sort_column(abut_solver *solver, const abut_column *column, const abut_plan *plan, abut_sweep *sweep);

abut_status abut_run_sweep(abut_solver *solver, const abut_column *column, const abut_sweep *sweep);

/* The side whose records are the candidates of this side's. */
static inline int abut_target_side(const abut_engine *engine, int side) {
    return engine->sides - 1 - side;
}

#endif
