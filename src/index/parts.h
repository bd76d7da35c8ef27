/* The inside of an index: a copy of the rows, and for each group a tree over their keys.

   Keys are floats, so they cannot tell apart rows that are close together and far from the frame's origin, nor rows
   that are equal. Such a crowd is one item in its tree. Behind it is a part with a frame of its own, or, for equal
   rows, a list that one test settles. */
#ifndef ABUT_INDEX_PARTS_H
#define ABUT_INDEX_PARTS_H

#include "geometry/keys.h"
#include "index/tree.h"

#include <abut/index.h>

typedef struct abut_crowd abut_crowd;

typedef struct abut_part {
    abut_tree tree;          /* its items are rows, and from the index's row count on, crowds */
    const abut_frame *frame; /* with one scale for all axes, so that keys measure distance */
    abut_crowd *crowds;
    uint32_t crowd_count, group;
    bool exact; /* its keys are ABUT_KEYS_EXACT */
} abut_part;

struct abut_crowd {
    const uint32_t *equal_rows; /* ascending; NULL if the rows differ, and are in `part` */
    size_t count;
    abut_part part;
    abut_frame frame;
    void *memory;
    size_t size;
};

/* One block holds this, the rows, the groups, the parts and their trees. Only crowds are allocated apart. */
struct abut_index {
    abut_set set, rows; /* with groups and without: the parts see to those */
    abut_frame frame;   /* of every part that is not in a crowd */
    abut_part *parts;   /* by ascending group */
    size_t part_count, size;
    abut_allocator allocator;
};

/* The part that a query of this row searches, or NULL. */
const abut_part *abut_part_for(const abut_index *index, const uint32_t *groups, size_t row);

/* NULL if the item is a row. */
static inline const abut_crowd *abut_crowd_of(const abut_index *index, const abut_part *part, uint32_t item) {
    return item < index->rows.count ? NULL : &part->crowds[item - index->rows.count];
}

static inline double abut_frame_scale(const abut_frame *frame) {
    return frame->axes[0].scale;
}

/* Rounding can widen the gap from a key to any other by this much at most, besides a few ulps of the gap itself. */
static inline double abut_key_blur(const abut_key_axis *axis, double key) {
    double magnitude = key < 0 ? -key : key, origin = axis->origin < 0 ? -axis->origin : axis->origin;
    return magnitude * 0x1p-22 + origin * 0x1p-51 * axis->scale + 0x1p-126;
}

/* Builds `part`, whose frame and exactness are set, from the records of its rows, which it may overwrite. `memory` has
   abut_tree_size bytes. `fitted` says that the frame was chosen for these rows alone. After a failure, which can only
   be for memory, the part must still be freed. */
bool abut_build_part(abut_context *context, const abut_index *index, abut_part *part, float *records, size_t count,
                     void *memory, bool fitted);
void abut_free_part(const abut_index *index, abut_part *part);

/* `rows` has no groups. */
void abut_choose_index_frame(const abut_set *rows, abut_frame *frame);

#endif
