/* Building a tree: the centres of boxes, their places along a Hilbert curve, and the packing of nodes. */

KERNEL_INLINE const float *ordered_record(const float *records, const uint32_t *order, size_t place, int axes) {
    return records + (order ? order[place] : place) * abut_record_floats(axes);
}

/* `count` is at least LANES. */
KERNEL_INLINE void bound_row(const float *row, size_t count, float *bounds) {
    vfloat low = load_floats(row + count - LANES), high = low;
    for (size_t i = 0; i + LANES < count; i += LANES) {
        low = min_floats(load_floats(row + i), low);
        high = max_floats(load_floats(row + i), high);
    }
    float least = low[0], greatest = high[0];
    for (int lane = 1; lane < LANES; lane++) {
        least = low[lane] < least ? low[lane] : least;
        greatest = high[lane] > greatest ? high[lane] : greatest;
    }
    bounds[0] = least;
    bounds[1] = greatest;
}

KERNEL_INLINE void centres_of(const float *records, const uint32_t *order, size_t count, float *restrict centres,
                              size_t pitch, float *bounds, int axes) {
    for (size_t i = 0; i < count; i++) {
        const float *record = ordered_record(records, order, i, axes);
#pragma GCC unroll 3
        for (int axis = 0; axis < axes; axis++)
            centres[axis * pitch + i] = record[2 * axis] + record[2 * axis + 1];
    }
    for (int axis = 0; axis < axes; axis++) {
        float *row = centres + axis * pitch;
        for (size_t i = 0; i < count; i += LANES) {
            vfloat finite = max_floats(min_floats(load_floats(row + i), splat_float(FLT_MAX)), splat_float(-FLT_MAX));
            finite *= 0.5F;
            memcpy(row + i, &finite, sizeof finite);
        }
        bound_row(row, count, bounds + 2 * axis);
    }
}

static void tree_centres(const float *records, const uint32_t *order, size_t count, int axes, float *centres,
                         size_t pitch, float *bounds) {
    if (order)
        WITH_AXES(axes, centres_of, records, order, count, centres, pitch, bounds);
    else
        WITH_AXES(axes, centres_of, records, NULL, count, centres, pitch, bounds);
}

/* Skilling's transform, from the top bit down. Each bit of a cell turns or mirrors the bits below it, which leaves the
   Gray code of the cell's place along the curve. The bit at hand is kept in the sign, where one shift spreads it. */
KERNEL_INLINE vuint hilbert_codes(vuint *cells, const abut_curve *curve, int axes) {
    uint32_t kept = (1U << curve->code_bits) - 1;
    if (axes == 1)
        return cells[0] >> (32 - curve->bits) & kept;
    vuint code = {0};
    for (int bit = 0; bit < curve->bits; bit++) {
        vint set[ABUT_MAX_KEY_AXES] = {{0}};
#pragma GCC unroll 3
        for (int axis = 0; axis < axes; axis++) {
            set[axis] = (vint)cells[axis] >> 31;
            cells[axis] += cells[axis];
            code += code - (vuint)set[axis];
        }
        cells[0] ^= (vuint)set[0];
#pragma GCC unroll 3
        for (int axis = 1; axis < axes; axis++) {
            vuint swap = (cells[0] ^ cells[axis]) & ~(vuint)set[axis];
            cells[0] ^= swap | (vuint)set[axis];
            cells[axis] ^= swap;
        }
    }
    code &= kept;
#pragma GCC unroll 5
    for (int shift = 1; shift < 32; shift *= 2)
        code ^= code >> shift;
    return code ^ (curve->odd ? kept : 0);
}

KERNEL_INLINE void codes_of(const abut_curve *curve, const float *centres, size_t pitch, size_t count,
                            uint32_t *restrict codes, int axes) {
    vfloat last_cell = splat_float((float)((1U << curve->bits) - 1));
    for (size_t i = 0; i < count; i += LANES) {
        vuint cells[ABUT_MAX_KEY_AXES] = {{0}};
#pragma GCC unroll 3
        for (int axis = 0; axis < axes; axis++) {
            vfloat cell =
                (load_floats(centres + curve->rows[axis] * pitch + i) - curve->start[axis]) * curve->scale[axis];
            cell = min_floats(max_floats(cell, splat_float(0)), last_cell);
            cells[axis] = (vuint) __builtin_convertvector(cell, vint) << (32 - curve->bits);
        }
        vuint code = hilbert_codes(cells, curve, axes);
        memcpy(codes + i, &code, sizeof code);
    }
}

static void tree_codes(const abut_curve *curve, const float *centres, size_t pitch, size_t count, uint32_t *codes) {
    WITH_AXES(curve->axes, codes_of, curve, centres, pitch, count, codes);
}

/* Fills the first `count` lanes of a node, and writes the box around them. */
KERNEL_INLINE void pack_node(const float *records, const uint32_t *order, size_t first, int count, float *restrict node,
                             float *restrict parent, int axes) {
    enum { MOST_VECTORS = 2 * ABUT_MAX_KEY_AXES / LANES };
    int vectors = (2 * axes + LANES - 1) / LANES;
    vfloat low[MOST_VECTORS], high[MOST_VECTORS];
    for (int v = 0; v < MOST_VECTORS; v++)
        high[v] = -(low[v] = splat_float(INFINITY));
#pragma GCC unroll 8
    for (int lane = 0; lane < count; lane++) {
        const float *record = ordered_record(records, order, first + lane, axes);
#pragma GCC unroll 7
        for (int row = 0; row <= 2 * axes; row++)
            memcpy(node + row * WIDTH + lane, record + row, sizeof *node);
#pragma GCC unroll 2
        for (int v = 0; v < vectors; v++) {
            low[v] = min_floats(load_floats(record + v * LANES), low[v]);
            high[v] = max_floats(load_floats(record + v * LANES), high[v]);
        }
    }
    for (int v = 0; v < vectors; v++) {
        vfloat box = select_floats((LANE_NUMBERS & 1) == 0, low[v], high[v]);
        memcpy(parent + v * LANES, &box, sizeof box);
    }
}

KERNEL_INLINE void pack_nodes(const float *records, const uint32_t *order, size_t count, float *nodes, size_t number,
                              float *parent, int axes) {
    enum { FETCH_AHEAD = 4 * WIDTH }; /* records are gathered from anywhere, so their addresses are asked for early */
    for (size_t first = 0; first < count; first += WIDTH, number++, parent += abut_record_floats(axes)) {
        float *node = abut_tree_node(nodes, axes, number);
        if (order && first + FETCH_AHEAD + WIDTH <= count) {
#pragma GCC unroll 8
            for (int lane = 0; lane < WIDTH; lane++)
                __builtin_prefetch(ordered_record(records, order, first + FETCH_AHEAD + lane, axes) + axes);
        }
        if (count - first >= WIDTH) {
            pack_node(records, order, first, WIDTH, node, parent, axes);
        } else {
            memset(node, 0xFF, WIDTH * abut_record_floats(axes) * sizeof *node); /* NaN */
            pack_node(records, order, first, (int)(count - first), node, parent, axes);
        }
        uint32_t link = (uint32_t)number;
        memcpy(parent + 2 * axes, &link, sizeof link);
    }
}

static void tree_pack(const float *records, const uint32_t *order, size_t count, const abut_tree *tree, size_t first,
                      float *parents) {
    if (order)
        WITH_AXES(tree->axes, pack_nodes, records, order, count, tree->nodes, first, parents);
    else
        WITH_AXES(tree->axes, pack_nodes, records, NULL, count, tree->nodes, first, parents);
}
