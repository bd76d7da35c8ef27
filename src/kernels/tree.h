/* The vector loops of the packed tree: see index/tree.h for its nodes, and for what the searches promise. */
#ifndef ABUT_KERNELS_TREE_H
#define ABUT_KERNELS_TREE_H

#include "geometry/keys.h"
#include "index/tree.h"

/* A grid over the centres of boxes, in which a Hilbert curve visits every cell. */
typedef struct abut_curve {
    int axes, bits; /* each axis has 2^bits cells, at most 2^24 */
    /* A code is the last so many bits of a cell's place along the curve. All cells share the bits before those, and
       `odd` is the last of them. */
    int code_bits;
    bool odd;
    int rows[ABUT_MAX_KEY_AXES];                              /* of the centres */
    float start[ABUT_MAX_KEY_AXES], scale[ABUT_MAX_KEY_AXES]; /* cell = (centre - start) * scale, clamped */
} abut_curve;

/* A ray in floats, with every rounding made in favour of a hit. */
typedef struct abut_slabs {
    struct abut_slab {
        int near_side; /* 0 if the ray comes to the low side of a box first, or else 1 */
        float near_origin, near_inverse, far_origin, far_inverse;
    } axes[ABUT_MAX_KEY_AXES];
    double time_scale; /* from the caller's t to the kernel's */
} abut_slabs;

/* Well above the relative error of a float distance or time, as the kernels compute it. */
#define ABUT_TREE_ERROR 0x1p-20

typedef struct abut_tree_kernels {
    /* Writes the centres of the records that `order` names (NULL = the first `count`) in rows `pitch` floats apart,
       one for each axis, and the least and greatest of each row to `bounds`. */
    void (*centres)(const float *records, const uint32_t *order, size_t count, int axes, float *centres, size_t pitch,
                    float *bounds);
    /* Writes whole vectors. */
    void (*codes)(const abut_curve *curve, const float *centres, size_t pitch, size_t count, uint32_t *codes);
    /* Packs records into nodes from number `first` on, and writes a record for each node to `parents`. */
    void (*pack)(const float *records, const uint32_t *order, size_t count, const abut_tree *tree, size_t first,
                 float *parents);

    bool (*overlap)(const abut_tree *tree, const float *boxes, size_t count, bool strict, abut_tree_batch *batch,
                    void *user);
    void (*nearest)(const abut_tree *tree, const float *box, double limit, abut_tree_visit *visit, void *user);
    void (*shortlists)(abut_shortlist *lists, size_t count, int k);
    void (*cast)(const abut_tree *tree, const abut_slabs *slabs, double limit, abut_tree_visit *visit, void *user);
} abut_tree_kernels;

#endif
