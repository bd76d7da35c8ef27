/* A set that does not change, packed once for many queries: what touches a shape, what is nearest, what a ray hits.

   Each call takes any number of queries; a single query is a set of one row. With a context and a result reused, a
   call like the last allocates nothing. Queries only read the index, so many threads may share one, each with its own
   context and result. Results are the same, in the same order, on every thread count and instruction set. */
#ifndef ABUT_INDEX_H
#define ABUT_INDEX_H

#include "pairs.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct abut_index abut_index;

/* Copies the rows and groups, so the index outlives both the set and the context (but not the context's allocator).
   A failure gives NULL in `*index`. */
ABUT_API abut_status abut_index_create(abut_context *context, const abut_set *set, abut_index **index);
/* `index` may be NULL. */
ABUT_API void abut_index_destroy(abut_index *index);

/* The index's own packed copy of the set, in the original order. It lives as long as the index. */
ABUT_API const abut_set *abut_index_set(const abut_index *index);

/* ---- What touches ---- */

/* In this and the structs below, a zeroed field means the default, and the queries have groups if the index has. */
typedef struct abut_query {
    const abut_set *shapes; /* boxes, points or spheres, of the index's type and dimensions */
    double within;          /* also find items whose gap is at most this */
    bool strict;            /* touching does not count */
    bool sorted;            /* by query, then item. Otherwise in an order that depends on the input alone */
    uint64_t max_pairs;     /* the most to store; 0 = ABUT_DEFAULT_MAX_PAIRS */
} abut_query;

/* Replaces the contents of `pairs`: `a` is the row of a query, `b` that of an item. A failure leaves it empty. */
ABUT_API abut_status abut_index_query(abut_context *context, const abut_index *index, const abut_query *query,
                                      abut_pairs *pairs);

/* ---- What is nearest, and what a ray hits ---- */

typedef struct abut_hit {
    uint32_t query, item; /* row numbers */
    double distance;      /* rounded */
} abut_hit;

/* Ordered by query, then nearest first, then by item. Start it zeroed, and pass it again to reuse its memory. A call
   replaces its contents; a failure leaves it empty, still to be freed. It may outlive the context and the index. */
typedef struct abut_hits {
    abut_hit *items;
    size_t count;
    size_t capacity;          /* the library's */
    abut_allocator allocator; /* the library's */
} abut_hits;

ABUT_API void abut_hits_free(abut_hits *hits);

typedef struct abut_nearest {
    const abut_set *shapes; /* boxes, points or spheres, of the index's type and dimensions */
    size_t k;               /* how many items for each query, or all if there are fewer; 0 = 1 */
    double max_distance;    /* leave out items whose gap is more than this; 0 = no limit */
    uint64_t max_pairs;     /* the most hits to store; 0 = ABUT_DEFAULT_MAX_PAIRS */
} abut_nearest;

/* The distance is the gap between the surfaces, 0 if they touch. Items are chosen and ordered by its exact value. */
ABUT_API abut_status abut_index_nearest(abut_context *context, const abut_index *index, const abut_nearest *nearest,
                                        abut_hits *hits);

typedef struct abut_rays {
    /* Rows of finite numbers in the index's dimensions: an origin, then a direction of any length. A direction of
       zero hits what holds the origin. */
    const void *data;
    size_t count;
    abut_type type;         /* need not be the index's */
    size_t stride;          /* bytes from one row to the next; 0 = packed */
    const uint32_t *groups; /* one per row, or NULL */
    bool segments;          /* each row is a start and an end instead */
    bool all;               /* every hit of each ray, not only the first */
    uint64_t max_pairs;     /* the most hits to store; 0 = ABUT_DEFAULT_MAX_PAIRS */
} abut_rays;

/* Whether a ray hits is exact, and grazing counts. The distance runs from the origin to where the ray enters the item,
   0 if it starts inside; hits are ordered by that rounded value. A ray that hits nothing has no entry. */
ABUT_API abut_status abut_index_cast(abut_context *context, const abut_index *index, const abut_rays *rays,
                                     abut_hits *hits);

#ifdef __cplusplus
}
#endif
#endif
