/* What the stages of the pair engine share. solve.c is the place to start reading. */
#ifndef ABUT_PAIRS_ENGINE_H
#define ABUT_PAIRS_ENGINE_H

#include "geometry/keys.h"
#include "geometry/touch.h"
#include "kernels/sweep.h"
#include "pairs/tuning.h"

#include <stdatomic.h>

/* What becomes of the pairs: stored if `result` is set, visited if `visitor` is, and otherwise only counted. */
typedef struct abut_goal {
    abut_pairs *result;
    abut_visitor *visitor;
    void *user;
    uint64_t limit; /* more pairs than this is ABUT_TOO_MANY */
} abut_goal;

/* One search. Side 0 is set a, and side 1, if there is one, set b. */
typedef struct abut_engine {
    abut_context *context;
    const abut_sweep_kernels *kernels;
    abut_set sets[2];
    abut_rule rule;
    double min_iou;
    abut_goal goal;
    double share; /* of the progress that it reports: none, inside another search */
    int sides;
    abut_frame frame;
    size_t record_floats;
    atomic_bool rounded_keys; /* among the rows loaded so far, which before any sweep is all of them */
    atomic_bool stopped;
} abut_engine;

/* Where one thread puts pairs. */
typedef struct abut_sink {
    abut_pair *pairs;
    size_t count, capacity;
    uint64_t counted; /* if the search only counts */
} abut_sink;

/* One thread's part in a search. The leader is the calling thread outside any parallel-for: it alone may start one,
   call the visitor or grow the result. */
typedef struct abut_solver {
    abut_engine *engine;
    abut_arena *scratch;
    abut_sink sink;
    bool leader, may_report;
    size_t steps;
    double done, share; /* of the whole search: before the task at hand, and in it */
} abut_solver;

typedef struct abut_records {
    const float *keys; /* with ABUT_ROUND spare records; NULL for a whole set that is not loaded */
    size_t count;
} abut_records;

/* The shapes that reach into one part of space. */
typedef struct abut_column {
    abut_records sides[2];
    double copies; /* by how much the splits above it have multiplied the records */
    int depth;
} abut_column;

static inline bool abut_only_counts(const abut_engine *engine) {
    return !engine->goal.result && !engine->goal.visitor;
}

/* Whether shadows that meet on every axis are the whole test. */
static inline bool abut_shadows_decide(const abut_engine *engine) {
    return !abut_has_reach(engine->rule.a, engine->rule.within) && !abut_has_reach(engine->rule.b, 0);
}

/* How to write a pair that a row of this side finds. */
static inline abut_pair_order abut_order_from(const abut_engine *engine, int side) {
    return engine->sides == 1 ? ABUT_LOWER_FIRST : side == 0 ? ABUT_ROW_FIRST : ABUT_TARGET_FIRST;
}

static inline size_t abut_column_size(const abut_column *column) {
    return column->sides[0].count + column->sides[1].count;
}

static inline double abut_possible_pairs(const abut_engine *engine, const abut_column *column) {
    double count = (double)column->sides[0].count;
    return count * (engine->sides == 2 ? (double)column->sides[1].count : (count - 1) / 2);
}

static inline float *abut_take_records(abut_solver *solver, size_t count) {
    return abut_take(solver->scratch, count + ABUT_ROUND, solver->engine->record_floats * sizeof(float));
}

/* Records of one side of a column: in place, or loaded into `buffer`. NULL if one of the rows is bad. */
static inline const float *abut_fetch(abut_engine *engine, const abut_column *column, int side, size_t first,
                                      size_t count, float *buffer) {
    if (column->sides[side].keys)
        return column->sides[side].keys + first * engine->record_floats;
    abut_key_quality quality =
        abut_load_records(&engine->sets[side], &engine->frame, engine->rule.within, first, count, buffer);
    if (quality == ABUT_KEYS_ROUNDED && !engine->rounded_keys)
        engine->rounded_keys = true;
    return quality == ABUT_KEYS_BAD ? NULL : buffer;
}

/* Checks the search, but not its rows. */
abut_status abut_start_engine(abut_context *context, const abut_search *search, abut_engine *engine);

/* ABUT_TOO_MANY alone comes without a message. `counted` may be NULL. */
abut_status abut_run_engine(abut_engine *engine, abut_goal goal, size_t expected_pairs, uint64_t *counted);

/* Sends the pairs that belong to the column to the solver's sink. Here and below, a status comes without a message,
   and ABUT_INVALID means a bad row. */
abut_status abut_solve(abut_solver *solver, const abut_column *given);

#endif
