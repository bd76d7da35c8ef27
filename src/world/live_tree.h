/* The index's tree, edited in place as an R-tree is: no edit takes more than a walk from the root to a leaf, so no
   frame waits for a rebuild. */
#ifndef ABUT_WORLD_LIVE_TREE_H
#define ABUT_WORLD_LIVE_TREE_H

#include "index/tree.h"

/* A spot is a lane of a node: number * ABUT_TREE_WIDTH + lane. */
#define ABUT_NO_SPOT UINT32_MAX

typedef struct abut_seat {
    uint32_t spot;
    float leash; /* how much further the item may move before it looks for a better leaf */
} abut_seat;

/* A record as the tree takes it: `low, high` for each axis, then the item. */
typedef struct abut_record {
    float values[7];
} abut_record;

/* A zeroed one is empty, and must be built before it is edited. */
typedef struct abut_live_tree {
    abut_tree tree;
    void *memory;
    uint32_t *parents; /* by node: the spot that links to it; in a free node, the next free one */
    size_t capacity;   /* in nodes */
    uint32_t fresh;    /* the first node that was never used */
    uint32_t first_free, free_count;
} abut_live_tree;

/* In all of these, the tree keeps seats[item] up to date for its items. Those that return false found no memory, and
   changed nothing. A build has at least one record. */
bool abut_live_tree_build(abut_context *context, abut_live_tree *live, const float *records, size_t count, int axes,
                          abut_seat *seats);

/* Inserts the item if its spot is ABUT_NO_SPOT, or else moves it. */
bool abut_live_tree_put(abut_context *context, abut_live_tree *live, const abut_record *record, abut_seat *seats);

void abut_live_tree_remove(abut_live_tree *live, uint32_t item, abut_seat *seats);

void abut_live_tree_free(abut_context *context, abut_live_tree *live);

#endif
