/* Intervals and boxes of the type ABUT_NUMBER. Pushes, if wanted, have the type ABUT_PUSH, which rounds by
   ABUT_EPSILON. */

/* Given the same two numbers, one of these returns any NaN among them, which then fails its comparison. */
static inline ABUT_NUMBER ABUT_PRIVATE(lesser)(ABUT_NUMBER a, ABUT_NUMBER b) {
    return a < b ? a : b;
}

static inline ABUT_NUMBER ABUT_PRIVATE(greater)(ABUT_NUMBER a, ABUT_NUMBER b) {
    return b > a ? b : a;
}

static inline ABUT_NUMBER ABUT_PRIVATE(low)(const ABUT_NUMBER *box, int dimensions, int axis) {
    return ABUT_PRIVATE(lesser)(box[axis], box[dimensions + axis]);
}

static inline ABUT_NUMBER ABUT_PRIVATE(high)(const ABUT_NUMBER *box, int dimensions, int axis) {
    return ABUT_PRIVATE(greater)(box[axis], box[dimensions + axis]);
}

static inline bool ABUT_PUBLIC(abut_intervals_overlap)(ABUT_NUMBER a0, ABUT_NUMBER a1, ABUT_NUMBER b0, ABUT_NUMBER b1) {
    return ABUT_PRIVATE(lesser)(a0, a1) <= ABUT_PRIVATE(greater)(b0, b1) &&
           ABUT_PRIVATE(lesser)(b0, b1) <= ABUT_PRIVATE(greater)(a0, a1);
}

static inline bool ABUT_PUBLIC(abut_intervals_overlap_strict)(ABUT_NUMBER a0, ABUT_NUMBER a1, ABUT_NUMBER b0,
                                                              ABUT_NUMBER b1) {
    return ABUT_PRIVATE(lesser)(a0, a1) < ABUT_PRIVATE(greater)(b0, b1) &&
           ABUT_PRIVATE(lesser)(b0, b1) < ABUT_PRIVATE(greater)(a0, a1);
}

static inline bool ABUT_PUBLIC(abut_boxes_overlap)(const ABUT_NUMBER *a, const ABUT_NUMBER *b, int dimensions) {
    for (int axis = 0; axis < dimensions; axis++)
        if (!ABUT_PUBLIC(abut_intervals_overlap)(a[axis], a[dimensions + axis], b[axis], b[dimensions + axis]))
            return false;
    return true;
}

static inline bool ABUT_PUBLIC(abut_boxes_overlap_strict)(const ABUT_NUMBER *a, const ABUT_NUMBER *b, int dimensions) {
    for (int axis = 0; axis < dimensions; axis++)
        if (!ABUT_PUBLIC(abut_intervals_overlap_strict)(a[axis], a[dimensions + axis], b[axis], b[dimensions + axis]))
            return false;
    return true;
}

static inline bool ABUT_PUBLIC(abut_box_contains_point)(const ABUT_NUMBER *box, const ABUT_NUMBER *point,
                                                        int dimensions) {
    for (int axis = 0; axis < dimensions; axis++)
        if (!ABUT_PUBLIC(abut_intervals_overlap)(box[axis], box[dimensions + axis], point[axis], point[axis]))
            return false;
    return true;
}

static inline bool ABUT_PUBLIC(abut_box_contains)(const ABUT_NUMBER *outer, const ABUT_NUMBER *inner, int dimensions) {
    return ABUT_PUBLIC(abut_box_contains_point)(outer, inner, dimensions) &&
           ABUT_PUBLIC(abut_box_contains_point)(outer, inner + dimensions, dimensions);
}

static inline bool ABUT_PUBLIC(abut_boxes_intersection)(const ABUT_NUMBER *a, const ABUT_NUMBER *b, int dimensions,
                                                        ABUT_NUMBER *shared) {
    if (!ABUT_PUBLIC(abut_boxes_overlap)(a, b, dimensions))
        return false;
    for (int axis = 0; axis < dimensions; axis++) {
        ABUT_NUMBER a_high = ABUT_PRIVATE(high)(a, dimensions, axis), b_high = ABUT_PRIVATE(high)(b, dimensions, axis);
        shared[axis] =
            ABUT_PRIVATE(greater)(ABUT_PRIVATE(low)(a, dimensions, axis), ABUT_PRIVATE(low)(b, dimensions, axis));
        shared[dimensions + axis] = ABUT_PRIVATE(lesser)(a_high, b_high);
    }
    return true;
}

static inline void ABUT_PUBLIC(abut_boxes_union)(const ABUT_NUMBER *a, const ABUT_NUMBER *b, int dimensions,
                                                 ABUT_NUMBER *around) {
    for (int axis = 0; axis < dimensions; axis++) {
        ABUT_NUMBER a_high = ABUT_PRIVATE(high)(a, dimensions, axis), b_high = ABUT_PRIVATE(high)(b, dimensions, axis);
        around[axis] =
            ABUT_PRIVATE(lesser)(ABUT_PRIVATE(low)(a, dimensions, axis), ABUT_PRIVATE(low)(b, dimensions, axis));
        around[dimensions + axis] = ABUT_PRIVATE(greater)(a_high, b_high);
    }
}

#ifdef ABUT_PUSH
/* A move that takes `from` at least as far as `to`. One more ulp makes up for a difference that was rounded down. */
static inline ABUT_PUSH ABUT_PRIVATE(move)(ABUT_PUSH from, ABUT_PUSH to) {
    ABUT_PUSH move = to - from;
    return (move > 0 ? from + move < to : from + move > to) ? move + move * ABUT_EPSILON : move;
}

static inline bool ABUT_PUBLIC(abut_boxes_push)(const ABUT_NUMBER *a, const ABUT_NUMBER *b, int dimensions,
                                                ABUT_PUSH *push) {
    for (int axis = 0; axis < dimensions; axis++)
        push[axis] = 0;
    if (!ABUT_PUBLIC(abut_boxes_overlap_strict)(a, b, dimensions))
        return false;
    int best_axis = 0;
    ABUT_PUSH shortest = 0;
    for (int axis = 0; axis < dimensions; axis++) {
        ABUT_PUSH up =
            ABUT_PRIVATE(move)(ABUT_PRIVATE(low)(a, dimensions, axis), ABUT_PRIVATE(high)(b, dimensions, axis));
        ABUT_PUSH down =
            ABUT_PRIVATE(move)(ABUT_PRIVATE(high)(a, dimensions, axis), ABUT_PRIVATE(low)(b, dimensions, axis));
        ABUT_PUSH length = up <= -down ? up : -down;
        if (axis == 0 || length < shortest) {
            push[best_axis] = 0;
            push[axis] = up <= -down ? up : down;
            best_axis = axis;
            shortest = length;
        }
    }
    return true;
}
#endif

#undef ABUT_NUMBER
#undef ABUT_PUBLIC
#undef ABUT_PRIVATE
#undef ABUT_PUSH
#undef ABUT_EPSILON
