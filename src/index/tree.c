#include "index/tree.h"

#include "index/order.h"
#include "kernels/kernels.h"
#include "kernels/tree.h"

#include <float.h>
#include <math.h>

enum { NODE_ALIGNMENT = 32 };

/* ---- Building ---- */

static size_t nodes_for(size_t children) {
    return children / ABUT_TREE_WIDTH + (children % ABUT_TREE_WIDTH != 0);
}

size_t abut_tree_node_count(size_t count) {
    size_t total = 0;
    do
        total += count = nodes_for(count);
    while (count > 1);
    return total;
}

size_t abut_tree_size(size_t count, int axes) {
    return abut_tree_node_count(count) * ABUT_TREE_WIDTH * abut_record_floats(axes) * sizeof(float) + NODE_ALIGNMENT;
}

/* `parents` has room for a record for each node. */
static void pack_levels(const float *records, const uint32_t *order, size_t count, float *parents, abut_tree *tree) {
    size_t first = 0;
    do {
        float *level = parents + first * abut_record_floats(tree->axes);
        tree->kernels->pack(records, order, count, tree, first, level);
        tree->root = (uint32_t)first;
        tree->height++;
        first += count = nodes_for(count);
        records = level;
        order = NULL;
    } while (count > 1);
}

bool abut_tree_build(abut_context *context, const float *records, size_t count, int axes, void *memory,
                     abut_tree *tree) {
    abut_mark mark = context->scratch.top;
    float *parents =
        abut_take(&context->scratch, abut_tree_node_count(count), abut_record_floats(axes) * sizeof(float));
    bool ordered = count > ABUT_UNORDERED_RECORDS;
    uint32_t *order = ordered ? abut_take(&context->scratch, count, sizeof *order) : NULL;
    bool enough = parents && (!ordered || (order && abut_order_records(context, records, count, axes, order)));
    if (enough) {
        *tree = (abut_tree){.kernels = abut_kernels_of(context)->tree, .axes = axes};
        if (count) {
            tree->nodes = (void *)((char *)memory + -(uintptr_t)memory % NODE_ALIGNMENT);
            pack_levels(records, order, count, parents, tree);
        }
    }
    context->scratch.top = mark;
    return enough;
}

/* ---- Searching ---- */

bool abut_tree_overlap(const abut_tree *tree, const float *boxes, size_t count, bool strict, abut_tree_batch *batch,
                       void *user) {
    return tree->height == 0 || tree->kernels->overlap(tree, boxes, count, strict, batch, user);
}

void abut_tree_nearest(const abut_tree *tree, const float *box, double limit, abut_tree_visit *visit, void *user) {
    if (tree->height)
        tree->kernels->nearest(tree, box, limit, visit, user);
}

void abut_tree_shortlists(abut_shortlist *lists, size_t count, int k) {
    if (count)
        lists->tree->kernels->shortlists(lists, count, k);
}

/* A float that is at least `value`, and a little more. */
static float float_above(double value) {
    value += fabs(value) * ABUT_TREE_ERROR + FLT_MIN;
    return value < -FLT_MAX ? -FLT_MAX : (float)value;
}

/* `speed` is the size of the direction on this axis, at most 1. The margins in the inverses cover the rounding of the
   kernel's difference and product. */
static struct abut_slab make_slab(double origin, double padding, double direction, double speed) {
    padding += padding * ABUT_TREE_ERROR;
    float high = float_above(origin + padding), low = -float_above(padding - origin);
    double inverse = 1 / speed, early = inverse * (1 - ABUT_TREE_ERROR);
    float near = direction == 0 ? INFINITY : early < FLT_MAX ? (float)early : FLT_MAX, far = float_above(inverse);
    return direction < 0 ? (struct abut_slab){1, low, -near, high, -far} : (struct abut_slab){0, high, near, low, far};
}

void abut_tree_cast(const abut_tree *tree, const abut_tree_ray *ray, double limit, abut_tree_visit *visit, void *user) {
    if (tree->height == 0)
        return;
    abut_slabs slabs;
    slabs.time_scale = DBL_MIN;
    for (int axis = 0; axis < tree->axes; axis++)
        if (fabs(ray->direction[axis]) > slabs.time_scale)
            slabs.time_scale = fabs(ray->direction[axis]);
    for (int axis = 0; axis < tree->axes; axis++)
        slabs.axes[axis] = make_slab(ray->origin[axis], ray->padding ? ray->padding[axis] : 0, ray->direction[axis],
                                     fabs(ray->direction[axis]) / slabs.time_scale);
    tree->kernels->cast(tree, &slabs, limit, visit, user);
}
