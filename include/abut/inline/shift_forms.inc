/* The 2D forms by shifts and adds, on ABUT_UNSIGNED, which may be a vector. The includer gives ABUT_PRIVATE(lesser)
   and ABUT_PRIVATE(greater).

   x and y are magnitudes of signed numbers, so the top bit leaves room for each sum. The shifts are nested, smallest
   term first, so that a whole product loses about as little as one shift does. */

static inline ABUT_UNSIGNED ABUT_PRIVATE(classic)(ABUT_UNSIGNED x, ABUT_UNSIGNED y) {
    return x + y - (ABUT_PRIVATE(lesser)(x, y) >> 1); /* the half that stays is rounded up */
}

/* hi + 1291/4096 lo */
static inline ABUT_UNSIGNED ABUT_PRIVATE(linear)(ABUT_UNSIGNED x, ABUT_UNSIGNED y) {
    ABUT_UNSIGNED lo = ABUT_PRIVATE(lesser)(x, y), part = (lo + (lo >> 1)) >> 2;
    part = (lo + part) >> 5;
    part = (lo + part) >> 2;
    return ABUT_PRIVATE(greater)(x, y) + ((lo + part) >> 2);
}

/* max(hi, 181/256 (hi + lo)) */
static inline ABUT_UNSIGNED ABUT_PRIVATE(lower)(ABUT_UNSIGNED x, ABUT_UNSIGNED y) {
    ABUT_UNSIGNED mean = (x & y) + ((x ^ y) >> 1), part = (mean + (mean >> 2)) >> 2;
    part = (mean + part) >> 1;
    return ABUT_PRIVATE(greater)(ABUT_PRIVATE(greater)(x, y), mean + ((mean + part) >> 2));
}

/* 1967/2048 hi + 3259/8192 lo */
static inline ABUT_UNSIGNED ABUT_PRIVATE(minimax)(ABUT_UNSIGNED x, ABUT_UNSIGNED y) {
    ABUT_UNSIGNED hi = ABUT_PRIVATE(greater)(x, y), lo = ABUT_PRIVATE(lesser)(x, y);
    ABUT_UNSIGNED excess = (hi + (hi >> 4)) >> 2, part = (lo + (lo >> 2)) >> 4;
    part = (lo - part) >> 1;
    part = (lo + part) >> 3;
    part = (lo + part) >> 1;
    return hi - ((hi + excess) >> 5) + ((lo + part) >> 2);
}

/* max(hi, 3679/4096 hi + 1991/4096 lo) */
static inline ABUT_UNSIGNED ABUT_PRIVATE(two_lines)(ABUT_UNSIGNED x, ABUT_UNSIGNED y) {
    ABUT_UNSIGNED hi = ABUT_PRIVATE(greater)(x, y), lo = ABUT_PRIVATE(lesser)(x, y);
    ABUT_UNSIGNED excess = (hi + (hi >> 5)) >> 2, part = (lo - (lo >> 3)) >> 3;
    excess = (hi + excess) >> 1;
    part = (lo - part) >> 5;
    return ABUT_PRIVATE(greater)(hi, hi - ((hi + excess + 8) >> 4) + ((lo - part) >> 1));
}

#undef ABUT_UNSIGNED
#undef ABUT_PRIVATE
