/* The searches that go depth first, nearest child first, until what is left lies past a bound.

   A child's rank is the bits of its distance, which order as integers do, with its lane in the lowest of them. So one
   minimum gives both the nearest child and its distance, and an empty lane's NaN ranks past every bound. */

enum { INFINITE_RANK = 0x7F800000, NO_RANK = INT32_MAX };

typedef struct ranked_node {
    vint ranks[NODE_VECTORS];
    const uint32_t *links;
} ranked_node;

KERNEL_INLINE int32_t rank_of_float(float value) {
    int32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* Dropping the low bits only brings a child nearer. */
KERNEL_INLINE vint rank_lanes(vfloat distances, int32_t tag_mask, int32_t first_tag) {
    return ((vint)distances & (INT32_MAX & ~tag_mask)) | (LANE_NUMBERS + first_tag);
}

KERNEL_INLINE int32_t least_rank(const ranked_node *node) {
    vint least = node->ranks[0];
    for (int part = 1; part < NODE_VECTORS; part++)
        least = min_ints(least, node->ranks[part]);
    return least_lane(least);
}

/* Returns the child's link. */
KERNEL_INLINE uint32_t take_child(ranked_node *node, int32_t rank) {
    for (int part = 0; part < NODE_VECTORS; part++)
        node->ranks[part] |= (vint)((vuint)(node->ranks[part] == rank) >> 1); /* NO_RANK */
    return node->links[rank & (WIDTH - 1)];
}

/* Takes the nearest child of the deepest node on the path that has one within the bound. Returns the depth of that
   node, counted from 1, or 0 if there is none. */
KERNEL_INLINE int take_nearest(ranked_node *path, int depth, int32_t bound, uint32_t *link) {
    for (; depth > 0; depth--) {
        int32_t rank = least_rank(&path[depth - 1]);
        if (rank <= bound) {
            *link = take_child(&path[depth - 1], rank);
            break;
        }
    }
    return depth;
}

/* NaN for an empty lane. */
KERNEL_INLINE vfloat axis_gaps(const float *node, int part, const float *box, int axis) {
    vfloat above = node_sides(node, axis, 0, part) - box[2 * axis + 1];
    vfloat below = box[2 * axis] - node_sides(node, axis, 1, part);
    return max_floats(splat_float(0), max_floats(above, below));
}

KERNEL_INLINE vfloat square_gaps(const float *node, int part, const float *box, int axes) {
    vfloat gap = axis_gaps(node, part, box, 0), sum = gap * gap;
#pragma GCC unroll 2
    for (int axis = 1; axis < axes; axis++) {
        gap = axis_gaps(node, part, box, axis);
        sum += gap * gap;
    }
    return sum;
}

/* Where squares overflow or underflow, the widest gap on one axis stands in: it is never more than the distance. */
KERNEL_INLINE vfloat box_distances(const float *node, int part, const float *box, int axes) {
    vfloat widest = axis_gaps(node, part, box, 0);
    for (int axis = 1; axis < axes; axis++)
        widest = max_floats(widest, axis_gaps(node, part, box, axis));
    vfloat squares = min_floats(square_gaps(node, part, box, axes), splat_float(FLT_MAX)) - FLT_MIN;
    return min_floats(splat_float(FLT_MAX), max_floats(root_floats(max_floats(squares, splat_float(0))), widest));
}

/* When the ray enters each box, or NaN for a miss. A ray that runs along a side gives 0 * infinity there, and the
   order of the operands drops that NaN. */
KERNEL_INLINE vfloat entry_times(const float *node, int part, const abut_slabs *slabs, int axes) {
    vfloat entry = splat_float(0), exit = splat_float(INFINITY);
#pragma GCC unroll 3
    for (int axis = 0; axis < axes; axis++) {
        const struct abut_slab *slab = &slabs->axes[axis];
        vfloat near = node_sides(node, axis, slab->near_side, part),
               far = node_sides(node, axis, !slab->near_side, part);
        entry = max_floats((near - slab->near_origin) * slab->near_inverse, entry);
        exit = min_floats((far - slab->far_origin) * slab->far_inverse, exit);
    }
    entry = min_floats(entry, splat_float(FLT_MAX / 2)); /* its exit may not have overflowed */
    vint filled = node_sides(node, 0, 0, part) <= node_sides(node, 0, 1, part);
    return (vfloat)((vint)entry | ~((entry <= exit) & filled));
}

KERNEL_INLINE int32_t bound_of_limit(double limit, double scale) {
    double loose = limit * scale * (1 + ABUT_TREE_ERROR) + FLT_MIN;
    return limit < 0 ? -1 : (loose < FLT_MAX ? rank_of_float((float)loose) : INFINITE_RANK) | (WIDTH - 1);
}

/* By the distance from `box`, or else along `slabs`. */
KERNEL_INLINE void visit_in_order(const abut_tree *tree, const float *box, const abut_slabs *slabs, double limit,
                                  abut_tree_visit *visit, void *user, int axes) {
    ranked_node path[ABUT_TREE_MAX_HEIGHT];
    double scale = slabs ? slabs->time_scale : 1;
    int32_t bound = bound_of_limit(limit, scale);
    uint32_t link = tree->root;
    int depth = 0;
    do {
        if (depth == tree->height) {
            bound = bound_of_limit(visit(user, link), scale);
            continue;
        }
        const float *node = abut_tree_node(tree->nodes, axes, link);
        for (int part = 0; part < NODE_VECTORS; part++) {
            vfloat distances = slabs ? entry_times(node, part, slabs, axes) : box_distances(node, part, box, axes);
            path[depth].ranks[part] = rank_lanes(distances, WIDTH - 1, part * LANES);
        }
        path[depth++].links = abut_tree_links(node, axes);
    } while ((depth = take_nearest(path, depth, bound, &link)));
}

static void tree_nearest(const abut_tree *tree, const float *box, double limit, abut_tree_visit *visit, void *user) {
    WITH_AXES(tree->axes, visit_in_order, tree, box, NULL, limit, visit, user);
}

__attribute__((nonnull(2))) static void tree_cast(const abut_tree *tree, const abut_slabs *slabs, double limit,
                                                  abut_tree_visit *visit, void *user) {
    WITH_AXES(tree->axes, visit_in_order, tree, NULL, slabs, limit, visit, user);
}
