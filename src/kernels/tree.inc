/* The tree's family of kernels. */
#include "kernels/tree.h"
#include "kernels/tree_simd.h"

#include <float.h>

enum { WIDTH = ABUT_TREE_WIDTH, NODE_VECTORS = WIDTH / LANES };

/* Calls `function` with the number of axes as its last argument, which is a constant in 2D and 3D. */
#define WITH_AXES(axes, function, ...)                                                                                 \
    ((axes) == 2 ? function(__VA_ARGS__, 2) : (axes) == 3 ? function(__VA_ARGS__, 3) : function(__VA_ARGS__, axes))

/* Vector `part` of a node's low (0) or high (1) sides on an axis. */
KERNEL_INLINE vfloat node_sides(const float *node, int axis, int side, int part) {
    return load_floats(node + (ptrdiff_t)(2 * axis + side) * WIDTH + (ptrdiff_t)part * LANES);
}

#include "kernels/tree_build.inc"
#include "kernels/tree_nearest.inc"
#include "kernels/tree_overlap.inc"
#include "kernels/tree_shortlist.inc"

static const abut_tree_kernels tree_kernels = {
    .centres = tree_centres,
    .codes = tree_codes,
    .pack = tree_pack,
    .overlap = tree_overlap,
    .nearest = tree_nearest,
    .shortlists = tree_shortlists,
    .cast = tree_cast,
};
