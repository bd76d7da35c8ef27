/* A packed tree over float boxes, which knows nothing of types or shapes. Searches only read it, allocate nothing, and
   visit items in the same order on every instruction set. */
#ifndef ABUT_INDEX_TREE_H
#define ABUT_INDEX_TREE_H

#include "core/context.h"

/* A zeroed tree is empty. */
typedef struct abut_tree {
    const struct abut_tree_kernels *kernels;
    const float *nodes; /* level by level, the root first */
    uint32_t first_leaf;
    int axes;
} abut_tree;

/* The bytes that a tree of up to `count` items needs. */
size_t abut_tree_size(size_t count, int axes);

/* Builds in `memory`, which stays the caller's and may be that of the tree's last build. A record is `low, high` for
   each of 1 to ABUT_MAX_KEY_AXES axes, neither NaN, then any uint32 that names the item (see geometry/keys.h). The
   records need ABUT_OVERRUN spare bytes, and are not kept. Returns false, with the tree and its memory untouched, if
   the context cannot get scratch. */
bool abut_tree_build(abut_context *context, const float *records, size_t count, int axes, void *memory,
                     abut_tree *tree);

/* Return false to stop. */
typedef bool abut_tree_batch(void *user, const uint32_t *items, size_t count);

/* Hands over, in batches, exactly the items whose boxes meet `box`, which is `low, high` for each axis. Returns false
   if it was stopped. */
bool abut_tree_overlap(const abut_tree *tree, const float *box, bool strict, abut_tree_batch *batch, void *user);

/* Tests one item, and returns the limit from now on: the last one, or less. A negative limit stops the search. */
typedef double abut_tree_visit(void *user, uint32_t item);

/* Visits, roughly nearest first, every item whose box is within `limit` of `box`, and perhaps some a rounding error
   farther. The limit is a distance, and may be INFINITY. */
void abut_tree_nearest(const abut_tree *tree, const float *box, double limit, abut_tree_visit *visit, void *user);

/* The points origin + t * direction, for t from 0 to the limit. Each array has a finite value for each axis. */
typedef struct abut_tree_ray {
    const double *origin, *direction;
    const double *padding; /* how far to grow every box on each side, as for a moving box; NULL = not at all */
} abut_tree_ray;

/* Visits, roughly in order along the ray, every item whose box the ray meets by t = `limit`, and perhaps some that it
   misses by a rounding error. */
void abut_tree_cast(const abut_tree *tree, const abut_tree_ray *ray, double limit, abut_tree_visit *visit, void *user);

#endif
