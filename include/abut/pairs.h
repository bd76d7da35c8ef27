/* Every pair of shapes that touch, within one set or between two. */
#ifndef ABUT_PAIRS_H
#define ABUT_PAIRS_H

#include "core.h"

#define ABUT_DEFAULT_MAX_PAIRS ((uint64_t)1 << 28)

#ifdef __cplusplus
extern "C" {
#endif

/* A zeroed field means the default. Two sets share their type and dimensions, and both or neither have groups. */
typedef struct abut_search {
    const abut_set *a;
    const abut_set *b;  /* NULL = pairs within a */
    double within;      /* also pair shapes whose gap is at most this */
    double min_iou;     /* boxes only: keep pairs whose intersection over union is at least this; 0 = all */
    bool strict;        /* touching does not count */
    bool sorted;        /* by a, then b. Otherwise in an order that depends on the input alone */
    uint64_t max_pairs; /* the most that abut_find_pairs stores; 0 = ABUT_DEFAULT_MAX_PAIRS */
} abut_search;

/* Row numbers. Within one set, a < b. */
typedef struct abut_pair {
    uint32_t a, b;
} abut_pair;

/* Start it zeroed. Pass it again to reuse its memory. It may outlive the context. */
typedef struct abut_pairs {
    abut_pair *items;
    size_t count;
    size_t capacity;          /* the library's */
    abut_allocator allocator; /* the library's */
} abut_pairs;

/* Replaces the contents of `pairs`. A failure leaves it empty, still to be freed. */
ABUT_API abut_status abut_find_pairs(abut_context *context, const abut_search *search, abut_pairs *pairs);
ABUT_API void abut_pairs_free(abut_pairs *pairs);

/* Stores no pairs, so max_pairs does not apply. */
ABUT_API abut_status abut_count_pairs(abut_context *context, const abut_search *search, uint64_t *count);

/* `pairs` lives until it returns. Return false to stop, which gives ABUT_STOPPED. It must not use the context. */
typedef bool abut_visitor(void *user, const abut_pair *pairs, size_t count);

/* Hands over the pairs in batches, on the calling thread, in bounded memory and in the order of an unsorted
   abut_find_pairs. Refuses `sorted`. A bad row may come to light after some batches have been handed over. */
ABUT_API abut_status abut_visit_pairs(abut_context *context, const abut_search *search, abut_visitor *visitor,
                                      void *user);

/* Arrays with room for one value per pair. Those left NULL are not computed. */
typedef struct abut_measures {
    double *overlap;  /* boxes only: the length, area or volume that the two share */
    double *iou;      /* boxes only: intersection over union */
    double *distance; /* the gap between the two surfaces; 0 if they touch */
} abut_measures;

/* Measures any pairs of rows of the search's sets. The values are rounded doubles. */
ABUT_API abut_status abut_measure_pairs(abut_context *context, const abut_search *search, const abut_pair *pairs,
                                        size_t count, const abut_measures *measures);

#ifdef __cplusplus
}
#endif
#endif
