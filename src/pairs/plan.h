/* Deciding from a sample how to treat a column: which axis to sweep, and whether and how to split it first. */
#ifndef ABUT_PAIRS_PLAN_H
#define ABUT_PAIRS_PLAN_H

#include "pairs/engine.h"

typedef struct abut_axis_survey {
    float low, high;       /* the range of the low keys, without outliers */
    float lowest, highest; /* and with them */
    double size;           /* of the mean shadow, as a share of the first range */
    double overlap;        /* the chance that two shadows overlap */
    double crowding;       /* how many times that is more than an even spread would give */
} abut_axis_survey;

/* Columns over one or two axes. */
typedef struct abut_cuts {
    int axes[2];
    uint32_t cells[2];
} abut_cuts;

typedef struct abut_plan {
    abut_axis_survey axes[ABUT_MAX_KEY_AXES];
    int sweep_axis;
    abut_cuts cuts; /* one cell by one: sweep now */
} abut_plan;

abut_status abut_survey(abut_engine *engine, const abut_column *column, abut_plan *plan);

/* Sets the sweep axis and the cuts from the survey. */
void abut_choose_cuts(const abut_engine *engine, const abut_column *column, abut_plan *plan);

/* Sets new cuts if the sweep's count of candidates shows that the sample misled. Returns whether it did. */
bool abut_reconsider(const abut_engine *engine, const abut_column *column, uint64_t candidates, abut_plan *plan);

/* By how much one split may multiply the column's records. */
double abut_allowed_copies(const abut_engine *engine, const abut_column *column);

/* Even cells, numbered from 0, over the range without outliers. */
abut_grid abut_even_grid(const abut_axis_survey *axis, size_t cells);

/* The cells of the sweep's byte filter. */
abut_grid abut_filter_grid(const abut_axis_survey *axis);

static inline double abut_block_cost(const abut_engine *engine) {
    return BLOCK_COST + AXIS_COST * (engine->frame.count - 1);
}

/* No NaN reaches these, and the library's fmin and fmax are calls. */
static inline double abut_min(double a, double b) {
    return a < b ? a : b;
}

static inline double abut_max(double a, double b) {
    return a > b ? a : b;
}

#endif
