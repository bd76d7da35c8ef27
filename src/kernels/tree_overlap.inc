/* The search by box, a level at a time. It keeps lists of (box, node) to test, and hits go onto the next level's list
   with no branch, so the processor overlaps the tests and the cache misses of many boxes. */

/* Longer lists mean fewer switches between levels, but each level of the tree keeps one on the stack. */
enum { LIST_LENGTH = 256 };

typedef struct overlap_walk {
    const abut_tree *tree;
    const float *boxes;
    bool strict;
    abut_tree_batch *batch;
    void *user;
} overlap_walk;

typedef struct overlap_list {
    size_t count;
    uint32_t boxes[LIST_LENGTH + WIDTH], links[LIST_LENGTH + WIDTH];
} overlap_list;

KERNEL_INLINE uint32_t lanes_that_meet(const float *node, int part, const float *box, bool strict, int axes) {
    vint meet = ~(vint){0};
#pragma GCC unroll 3
    for (int axis = 0; axis < axes; axis++) {
        vfloat low = node_sides(node, axis, 0, part), high = node_sides(node, axis, 1, part);
        meet &= strict ? (low < box[2 * axis + 1]) & (high > box[2 * axis])
                       : (low <= box[2 * axis + 1]) & (high >= box[2 * axis]);
    }
    return lane_bits(meet);
}

/* Tests the list from `next` on, until it ends or `hits` is full. Returns where it stopped. */
KERNEL_INLINE size_t expand_list(const overlap_walk *walk, const overlap_list *list, size_t next,
                                 overlap_list *restrict hits, bool strict, int axes) {
    const float *nodes = walk->tree->nodes, *boxes = walk->boxes;
    size_t count = 0, end = list->count;
    for (; next < end && count <= LIST_LENGTH; next++) {
        const float *node = abut_tree_node(nodes, axes, list->links[next]);
        const float *box = boxes + list->boxes[next] * abut_record_floats(axes);
        vint number = splat_int((int32_t)list->boxes[next]);
#pragma GCC unroll 2
        for (int part = 0; part < NODE_VECTORS; part++) {
            uint32_t lanes = lanes_that_meet(node, part, box, strict, axes);
            memcpy(hits->boxes + count, &number, sizeof number);
            count += store_selected(hits->links + count, (vuint)node_sides(node, axes, 0, part), lanes);
        }
    }
    hits->count = count;
    return next;
}

static bool walk_level(const overlap_walk *walk, const overlap_list *list, int height) {
    overlap_list hits;
    for (size_t next = 0; next < list->count;) {
        next = walk->strict ? WITH_AXES(walk->tree->axes, expand_list, walk, list, next, &hits, true)
                            : WITH_AXES(walk->tree->axes, expand_list, walk, list, next, &hits, false);
        if (hits.count == 0)
            continue;
        if (!(height > 1 ? walk_level(walk, &hits, height - 1)
                         : walk->batch(walk->user, hits.boxes, hits.links, hits.count)))
            return false;
    }
    return true;
}

static bool tree_overlap(const abut_tree *tree, const float *boxes, size_t count, bool strict, abut_tree_batch *batch,
                         void *user) {
    overlap_walk walk = {tree, boxes, strict, batch, user};
    overlap_list roots;
    for (size_t first = 0; first < count; first += roots.count) {
        roots.count = count - first < LIST_LENGTH ? count - first : LIST_LENGTH;
        for (size_t i = 0; i < roots.count; i++) {
            roots.boxes[i] = (uint32_t)(first + i);
            roots.links[i] = tree->root;
        }
        if (!walk_level(&walk, &roots, tree->height))
            return false;
    }
    return true;
}
