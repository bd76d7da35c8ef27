/* Lengths in the floating-point type ABUT_REAL: what the 2D forms stand on, the 3D bounds, and then those forms. */

static inline ABUT_REAL ABUT_PRIVATE(magnitude)(ABUT_REAL value) {
    return ABUT_PRIVATE(greater)(0 - value, value); /* unlike -value, this is never -0 */
}

static inline void ABUT_PRIVATE(sides)(ABUT_REAL dx, ABUT_REAL dy, ABUT_REAL *hi, ABUT_REAL *lo) {
    ABUT_REAL x = ABUT_PRIVATE(magnitude)(dx), y = ABUT_PRIVATE(magnitude)(dy);
    *hi = ABUT_PRIVATE(greater)(x, y);
    *lo = ABUT_PRIVATE(lesser)(x, y);
}

/* Two zeros, or two infinities, count as a diagonal. */
static inline ABUT_REAL ABUT_PRIVATE(slope)(ABUT_REAL hi, ABUT_REAL lo) {
    return lo < hi ? lo / hi : 1;
}

static inline void ABUT_PRIVATE(sides3)(ABUT_REAL dx, ABUT_REAL dy, ABUT_REAL dz, ABUT_REAL sides[3]) {
    ABUT_PRIVATE(sides)(dx, dy, &sides[0], &sides[1]);
    ABUT_PRIVATE(sides)(sides[1], dz, &sides[1], &sides[2]);
    ABUT_PRIVATE(sides)(sides[0], sides[1], &sides[0], &sides[1]);
}

static inline ABUT_REAL ABUT_PUBLIC(abut_length_upper3)(ABUT_REAL dx, ABUT_REAL dy, ABUT_REAL dz) {
    ABUT_REAL sides[3];
    ABUT_PRIVATE(sides3)(dx, dy, dz, sides);
    return sides[0] + (sides[1] / 2 + sides[2] / 4);
}

static inline ABUT_REAL ABUT_PUBLIC(abut_length_lower3)(ABUT_REAL dx, ABUT_REAL dy, ABUT_REAL dz) {
    const ABUT_REAL inverse_root_3 = (ABUT_REAL)0.5773502691896257;
    ABUT_REAL sides[3];
    ABUT_PRIVATE(sides3)(dx, dy, dz, sides);
    ABUT_REAL along_diagonal = inverse_root_3 * sides[0] + (inverse_root_3 * sides[1] + inverse_root_3 * sides[2]);
    return ABUT_PRIVATE(greater)(along_diagonal, ABUT_PUBLIC(abut_length_lower)(sides[0], sides[1]));
}

#define ABUT_SCALAR ABUT_REAL
#include "real_forms.inc"
