/* Hit tests on rows of ABUT_INTEGER. ABUT_SQUARE holds the square of any gap between two of those. */

/* Coarse, then exact. z is 0 in 2D. */
static inline bool ABUT_PRIVATE(in_reach)(uint32_t x, uint32_t y, uint32_t z, uint32_t reach, bool rough) {
    if (x > reach || y > reach || z > reach)
        return false;
    if (sizeof(ABUT_INTEGER) > 2 && reach > INT32_MAX) {
        /* The bounds need a spare bit. Halves, with the gaps rounded up, still prove a hit. */
        if (abut_private_upper3_u32(x - x / 2, y - y / 2, z - z / 2) <= reach / 2)
            return true;
    } else if ((z ? abut_private_upper3_u32(x, y, z) : abut_private_classic_u32(x, y)) <= reach) {
        return true;
    } else if (!rough && (z ? abut_private_lower3_u32(x, y, z) : abut_private_lower_u32(x, y)) > reach) {
        return false;
    }
    if (rough)
        return false;
    /* Counting down, since the sum of the squares may not fit. */
    ABUT_SQUARE room = ABUT_PRIVATE(square)(reach) - ABUT_PRIVATE(square)(x), square_y = ABUT_PRIVATE(square)(y);
    return square_y <= room && ABUT_PRIVATE(square)(z) <= room - square_y;
}

static inline bool ABUT_PRIVATE(near_centre)(const ABUT_INTEGER *sphere, const ABUT_INTEGER *centre, int32_t radius,
                                             int dimensions, bool rough) {
    return sphere[dimensions] >= 0 && radius >= 0 &&
           ABUT_PRIVATE(in_reach)(abut_private_gap(sphere[0], centre[0]), abut_private_gap(sphere[1], centre[1]),
                                  dimensions == 3 ? abut_private_gap(sphere[2], centre[2]) : 0,
                                  (uint32_t)sphere[dimensions] + (uint32_t)radius, rough);
}

static inline bool ABUT_PRIVATE(near_box)(const ABUT_INTEGER *sphere, const ABUT_INTEGER *box, int dimensions) {
    ABUT_INTEGER nearest[3];
    for (int axis = 0; axis < dimensions; axis++) {
        int32_t low = abut_private_lesser_i32(box[axis], box[dimensions + axis]);
        int32_t high = abut_private_greater_i32(box[axis], box[dimensions + axis]);
        nearest[axis] = (ABUT_INTEGER)abut_private_lesser_i32(abut_private_greater_i32(sphere[axis], low), high);
    }
    return ABUT_PRIVATE(near_centre)(sphere, nearest, 0, dimensions, false);
}

static inline bool ABUT_PUBLIC(abut_circles_touch)(const ABUT_INTEGER a[3], const ABUT_INTEGER b[3]) {
    return ABUT_PRIVATE(near_centre)(a, b, b[2], 2, false);
}

static inline bool ABUT_PUBLIC(abut_circles_touch_rough)(const ABUT_INTEGER a[3], const ABUT_INTEGER b[3]) {
    return ABUT_PRIVATE(near_centre)(a, b, b[2], 2, true);
}

static inline bool ABUT_PUBLIC(abut_circle_touches_point)(const ABUT_INTEGER circle[3], const ABUT_INTEGER point[2]) {
    return ABUT_PRIVATE(near_centre)(circle, point, 0, 2, false);
}

static inline bool ABUT_PUBLIC(abut_circle_touches_box)(const ABUT_INTEGER circle[3], const ABUT_INTEGER box[4]) {
    return ABUT_PRIVATE(near_box)(circle, box, 2);
}

static inline bool ABUT_PUBLIC(abut_spheres_touch)(const ABUT_INTEGER a[4], const ABUT_INTEGER b[4]) {
    return ABUT_PRIVATE(near_centre)(a, b, b[3], 3, false);
}

static inline bool ABUT_PUBLIC(abut_spheres_touch_rough)(const ABUT_INTEGER a[4], const ABUT_INTEGER b[4]) {
    return ABUT_PRIVATE(near_centre)(a, b, b[3], 3, true);
}

static inline bool ABUT_PUBLIC(abut_sphere_touches_point)(const ABUT_INTEGER sphere[4], const ABUT_INTEGER point[3]) {
    return ABUT_PRIVATE(near_centre)(sphere, point, 0, 3, false);
}

static inline bool ABUT_PUBLIC(abut_sphere_touches_box)(const ABUT_INTEGER sphere[4], const ABUT_INTEGER box[6]) {
    return ABUT_PRIVATE(near_box)(sphere, box, 3);
}

#undef ABUT_INTEGER
#undef ABUT_SQUARE
#undef ABUT_PUBLIC
#undef ABUT_PRIVATE
