/* A column's true shadows, on every axis, as small whole numbers without ties. */
#ifndef ABUT_PAIRS_RANKS_H
#define ABUT_PAIRS_RANKS_H

#include "pairs/fallback.h"

/* `rank` is the place of the shadow's low end among those of the column, and `end` the number of low ends that it
   reaches. Two shadows meet when each one's rank is below the other's end. */
typedef struct abut_span {
    size_t rank, end;
} abut_span;

/* Items are the records of both sides, numbered by their rank on the first axis of the order. */
typedef struct abut_ranks {
    size_t count;
    int axes;
    uint32_t (*spans)[2]; /* by axis, then item */
    uint32_t *rows;
    uint8_t *sides;
    size_t guests[ABUT_MAX_DIMENSIONS + 1]; /* guests begin before all others, so they have the lowest ranks */
} abut_ranks;

abut_status abut_rank_column(abut_solver *solver, const abut_column *column, const abut_axis_order *order,
                             abut_ranks *ranks);

/* How many items ahead a loop asks for what it will need. */
enum { ABUT_FETCH_AHEAD = 24 };

static inline uint32_t *abut_span_place(const abut_ranks *ranks, uint32_t item, int axis) {
    return ranks->spans[axis * ranks->count + item];
}

static inline abut_span abut_span_of(const abut_ranks *ranks, uint32_t item, int axis) {
    const uint32_t *span = abut_span_place(ranks, item, axis);
    return (abut_span){span[0], span[1]};
}

#endif
