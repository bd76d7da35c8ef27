/* The best few hits of one query, kept at the end of the answers as a heap with the worst on top. */
#ifndef ABUT_INDEX_RANKING_H
#define ABUT_INDEX_RANKING_H

#include "geometry/nearer.h"
#include "index/batch.h"

#include <float.h>
#include <math.h>

/* Well above the relative error of abut_rows_distance. */
#define ABUT_DISTANCE_ERROR 0x1p-35

typedef struct abut_ranking {
    const abut_rule *rule; /* settles near ties exactly; NULL to go by the rounded distances */
    abut_answers *answers;
    size_t first, wanted; /* where its hits start among the answers, and the most to keep */
} abut_ranking;

/* No less than the exact distance, nor than any rounding of it. */
static inline double abut_distance_above(double rounded) {
    return rounded * (1 + ABUT_DISTANCE_ERROR) + 4 * DBL_TRUE_MIN;
}

bool abut_wins_near_tie(const abut_rule *rule, const abut_hit *a, const abut_hit *b);

static inline bool abut_hit_precedes(const abut_rule *rule, const abut_hit *a, const abut_hit *b) {
    if (abut_distance_above(b->distance) < a->distance)
        return false;
    return abut_distance_above(a->distance) < b->distance || abut_wins_near_tie(rule, a, b);
}

/* Returns whether the hit is among the best so far. If there is no room for it, the answers' status says why. */
bool abut_rank_hit(abut_ranking *ranking, abut_hit hit);

/* The distance of the worst hit once there are enough, or else infinity. */
static inline double abut_ranking_cutoff(const abut_ranking *ranking) {
    const abut_hit *hits = ranking->answers->items;
    return ranking->answers->count - ranking->first == ranking->wanted ? hits[ranking->first].distance : INFINITY;
}

/* Leaves the hits in order. */
void abut_finish_ranking(abut_ranking *ranking);

#endif
