/* The struct ABUT_BOX, with ABUT_AXES axes, by way of rows. An optimising compiler drops the copies. */

static inline const float *ABUT_PRIVATE(row)(ABUT_BOX box, float *row) {
    ABUT_PRIVATE(spread)(box.min, row);
    ABUT_PRIVATE(spread)(box.max, row + ABUT_AXES);
    return row;
}

static inline ABUT_BOX ABUT_PRIVATE(box)(const float *row) {
    ABUT_BOX box = {ABUT_PRIVATE(gather)(row), ABUT_PRIVATE(gather)(row + ABUT_AXES)};
    return box;
}

static inline bool ABUT_PUBLIC(overlap)(ABUT_BOX a, ABUT_BOX b) {
    float rows[2][2 * ABUT_AXES];
    return abut_boxes_overlap_f32(ABUT_PRIVATE(row)(a, rows[0]), ABUT_PRIVATE(row)(b, rows[1]), ABUT_AXES);
}

static inline bool ABUT_PUBLIC(overlap_strict)(ABUT_BOX a, ABUT_BOX b) {
    float rows[2][2 * ABUT_AXES];
    return abut_boxes_overlap_strict_f32(ABUT_PRIVATE(row)(a, rows[0]), ABUT_PRIVATE(row)(b, rows[1]), ABUT_AXES);
}

static inline bool ABUT_PUBLIC(contains)(ABUT_BOX outer, ABUT_BOX inner) {
    return ABUT_PUBLIC(contains_point)(outer, inner.min) && ABUT_PUBLIC(contains_point)(outer, inner.max);
}

static inline bool ABUT_PUBLIC(contains_point)(ABUT_BOX box, ABUT_VECTOR point) {
    ABUT_BOX dot = {point, point};
    return ABUT_PUBLIC(overlap)(box, dot);
}

static inline bool ABUT_PUBLIC(intersection)(ABUT_BOX a, ABUT_BOX b, ABUT_BOX *shared) {
    float rows[3][2 * ABUT_AXES];
    if (!abut_boxes_intersection_f32(ABUT_PRIVATE(row)(a, rows[0]), ABUT_PRIVATE(row)(b, rows[1]), ABUT_AXES, rows[2]))
        return false;
    *shared = ABUT_PRIVATE(box)(rows[2]);
    return true;
}

static inline ABUT_BOX ABUT_PUBLIC(union)(ABUT_BOX a, ABUT_BOX b) {
    float rows[3][2 * ABUT_AXES];
    abut_boxes_union_f32(ABUT_PRIVATE(row)(a, rows[0]), ABUT_PRIVATE(row)(b, rows[1]), ABUT_AXES, rows[2]);
    return ABUT_PRIVATE(box)(rows[2]);
}

static inline ABUT_VECTOR ABUT_PUBLIC(push)(ABUT_BOX a, ABUT_BOX b) {
    float rows[2][2 * ABUT_AXES], push[ABUT_AXES];
    abut_boxes_push_f32(ABUT_PRIVATE(row)(a, rows[0]), ABUT_PRIVATE(row)(b, rows[1]), ABUT_AXES, push);
    return ABUT_PRIVATE(gather)(push);
}

#undef ABUT_AXES
#undef ABUT_VECTOR
#undef ABUT_BOX
#undef ABUT_PUBLIC
#undef ABUT_PRIVATE
