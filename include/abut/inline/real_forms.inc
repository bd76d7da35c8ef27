/* The 2D forms on ABUT_REAL, which is ABUT_SCALAR or a vector of those. The includer gives ABUT_PRIVATE(sides), which
   sorts the magnitudes, ABUT_PRIVATE(slope), which is lo / hi, and ABUT_PRIVATE(greater).
   No step here overflows unless the result does. */

static inline ABUT_REAL ABUT_PRIVATE(line)(ABUT_REAL dx, ABUT_REAL dy, double hi_weight, double lo_weight) {
    ABUT_REAL hi, lo;
    ABUT_PRIVATE(sides)(dx, dy, &hi, &lo);
    return (ABUT_SCALAR)hi_weight * hi + (ABUT_SCALAR)lo_weight * lo;
}

static inline ABUT_REAL ABUT_PRIVATE(line_or_hi)(ABUT_REAL dx, ABUT_REAL dy, double hi_weight, double lo_weight) {
    ABUT_REAL hi, lo;
    ABUT_PRIVATE(sides)(dx, dy, &hi, &lo);
    return ABUT_PRIVATE(greater)(ABUT_PRIVATE(line)(dx, dy, hi_weight, lo_weight), hi);
}

static inline ABUT_REAL ABUT_PRIVATE(parabola)(ABUT_REAL dx, ABUT_REAL dy, double weight) {
    ABUT_REAL hi, lo;
    ABUT_PRIVATE(sides)(dx, dy, &hi, &lo);
    return hi + (ABUT_SCALAR)weight * lo * ABUT_PRIVATE(slope)(hi, lo);
}

static inline ABUT_REAL ABUT_PUBLIC(abut_length_classic)(ABUT_REAL dx, ABUT_REAL dy) {
    return ABUT_PRIVATE(line)(dx, dy, 1, 0.5);
}

static inline ABUT_REAL ABUT_PUBLIC(abut_length_linear)(ABUT_REAL dx, ABUT_REAL dy) {
    return ABUT_PRIVATE(line)(dx, dy, 1, 0.31518825);
}

static inline ABUT_REAL ABUT_PUBLIC(abut_length_taylor)(ABUT_REAL dx, ABUT_REAL dy) {
    return ABUT_PRIVATE(parabola)(dx, dy, 0.5);
}

static inline ABUT_REAL ABUT_PUBLIC(abut_length_quadratic)(ABUT_REAL dx, ABUT_REAL dy) {
    return ABUT_PRIVATE(parabola)(dx, dy, 0.436521);
}

static inline ABUT_REAL ABUT_PUBLIC(abut_length_lower)(ABUT_REAL dx, ABUT_REAL dy) {
    const double inverse_root_2 = 0.7071067811865475;
    return ABUT_PRIVATE(line_or_hi)(dx, dy, inverse_root_2, inverse_root_2);
}

static inline ABUT_REAL ABUT_PUBLIC(abut_length_minimax)(ABUT_REAL dx, ABUT_REAL dy) {
    return ABUT_PRIVATE(line)(dx, dy, 0.96043387, 0.39782473);
}

static inline ABUT_REAL ABUT_PUBLIC(abut_length_two_lines)(ABUT_REAL dx, ABUT_REAL dy) {
    return ABUT_PRIVATE(line_or_hi)(dx, dy, 0.898204, 0.485968);
}

#undef ABUT_REAL
#undef ABUT_SCALAR
#undef ABUT_PUBLIC
#undef ABUT_PRIVATE
