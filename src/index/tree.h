/* A packed tree over float boxes, which knows nothing of types or shapes. Searches only read it, allocate nothing, and
   visit items in the same order on every instruction set. */
#ifndef ABUT_INDEX_TREE_H
#define ABUT_INDEX_TREE_H

#include "core/context.h"

/* A node holds this many children, so that one or two vectors test them all. */
#define ABUT_TREE_WIDTH 8

/* A node is a row of floats for each of `low, high` on each axis, then a row of uint32 links: node numbers, or in a
   leaf, items. Any lane may be empty, which is NaN in all its floats. Searches assume nothing else but that all leaves
   are at one depth, so an owner may edit the nodes. A zeroed tree is empty. */
typedef struct abut_tree {
    const struct abut_tree_kernels *kernels;
    float *nodes;
    uint32_t root;
    int height; /* 1 if the root is a leaf, and at most ABUT_TREE_MAX_HEIGHT */
    int axes;
} abut_tree;

#define ABUT_TREE_MAX_HEIGHT 24

static inline float *abut_tree_node(const float *nodes, int axes, size_t number) {
    return (float *)nodes + number * ABUT_TREE_WIDTH * (2 * (size_t)axes + 1);
}

static inline uint32_t *abut_tree_links(const float *node, int axes) {
    return (uint32_t *)node + (size_t)axes * 2 * ABUT_TREE_WIDTH;
}

/* A build numbers its leaves from 0 and its root last, and fills all but the last node of each level. */
size_t abut_tree_node_count(size_t count);

/* The bytes that a tree of up to `count` items needs. Nodes start at the first multiple of 32 in them. */
size_t abut_tree_size(size_t count, int axes);

/* Builds in `memory`, which stays the caller's and may be that of the tree's last build. A record is `low, high` for
   each of 1 to ABUT_MAX_KEY_AXES axes, neither NaN, then any uint32 that names the item (see geometry/keys.h). The
   records need ABUT_OVERRUN spare bytes, and are not kept. Returns false, with the tree and its memory untouched, if
   the context cannot get scratch. */
bool abut_tree_build(abut_context *context, const float *records, size_t count, int axes, void *memory,
                     abut_tree *tree);

/* Box boxes[i] meets item items[i]. Return false to stop. */
typedef bool abut_tree_batch(void *user, const uint32_t *boxes, const uint32_t *items, size_t count);

/* Hands over, in batches and in the order of the boxes, exactly the items that meet each box. The boxes are records
   too, known by their place among the `count`. Many at once are far faster than one at a time. Returns false if it
   was stopped. */
bool abut_tree_overlap(const abut_tree *tree, const float *boxes, size_t count, bool strict, abut_tree_batch *batch,
                       void *user);

/* Tests one item, and returns the limit from now on: the last one, or less. A negative limit stops the search. */
typedef double abut_tree_visit(void *user, uint32_t item);

/* Visits, roughly nearest first, every item whose box is within `limit` of `box`, and perhaps some a rounding error
   farther. The box is `low, high` for each axis. The limit is a distance, and may be INFINITY. */
void abut_tree_nearest(const abut_tree *tree, const float *box, double limit, abut_tree_visit *visit, void *user);

#define ABUT_SHORTLIST_LENGTH 64
#define ABUT_MOST_SHORTLISTS 32

/* The few items nearest to a box, by the distance between boxes. */
typedef struct abut_shortlist {
    const abut_tree *tree; /* not empty */
    const float *box;
    double limit, blur;

    int count;
    const float *lanes[ABUT_SHORTLIST_LENGTH]; /* where each item's lane starts in its leaf, roughly nearest first */
    double horizon;                            /* no item that is left out is nearer than this */
} abut_shortlist;

/* Tries to fill each list with the `k` (below ABUT_SHORTLIST_LENGTH) nearest within its limit, and a horizon more than
   its blur past the last. Many ties or an extreme scale defeat it, so the horizon is the only promise. The trees have
   the same axes. Many lists at once, up to ABUT_MOST_SHORTLISTS, are far faster than one at a time. */
void abut_tree_shortlists(abut_shortlist *lists, size_t count, int k);

/* The points origin + t * direction, for t from 0 to the limit. Each array has a finite value for each axis. */
typedef struct abut_tree_ray {
    const double *origin, *direction;
    const double *padding; /* how far to grow every box on each side, as for a moving box; NULL = not at all */
} abut_tree_ray;

/* Visits, roughly in order along the ray, every item whose box the ray meets by t = `limit`, and perhaps some that it
   misses by a rounding error. */
void abut_tree_cast(const abut_tree *tree, const abut_tree_ray *ray, double limit, abut_tree_visit *visit, void *user);

#endif
