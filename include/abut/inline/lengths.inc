/* The definitions of the lengths in distance.h. */

#define ABUT_REAL float
#define ABUT_PUBLIC(name) name
#define ABUT_PRIVATE(name) abut_private_##name##_f32
#include "scalar_lengths.inc"

#define ABUT_REAL double
#define ABUT_PUBLIC(name) name##_f64
#define ABUT_PRIVATE(name) abut_private_##name##_f64
#include "scalar_lengths.inc"

static inline uint32_t abut_private_lesser_u32(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static inline uint32_t abut_private_greater_u32(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

#define ABUT_UNSIGNED uint32_t
#define ABUT_PRIVATE(name) abut_private_##name##_u32
#include "shift_forms.inc"

/* hi + (mid + lo / 2) / 2, with both halves rounded up. */
static inline uint32_t abut_private_upper3_u32(uint32_t x, uint32_t y, uint32_t z) {
    uint32_t hi = abut_private_greater_u32(x, y), lo = abut_private_lesser_u32(x, y);
    uint32_t rest = abut_private_classic_u32(abut_private_lesser_u32(hi, z), lo);
    return abut_private_greater_u32(hi, z) + rest - (rest >> 1);
}

/* On the diagonal, 591/1024 (hi + mid + lo). */
static inline uint32_t abut_private_lower3_u32(uint32_t x, uint32_t y, uint32_t z) {
    uint32_t half = x / 2 + y / 2 + z / 2 + ((x & 1) + (y & 1) + (z & 1)) / 2, part = (half - (half >> 4)) >> 2;
    uint32_t hi = abut_private_greater_u32(x, y), lo = abut_private_lesser_u32(x, y);
    return abut_private_greater_u32(abut_private_lower_u32(hi, abut_private_greater_u32(lo, z)),
                                    half + ((half + part) >> 3));
}

/* |a - b|, which always fits. */
static inline uint32_t abut_private_gap(int32_t a, int32_t b) {
    return a < b ? (uint32_t)b - (uint32_t)a : (uint32_t)a - (uint32_t)b;
}

static inline uint32_t abut_length_classic_i32(int32_t dx, int32_t dy) {
    return abut_private_classic_u32(abut_private_gap(dx, 0), abut_private_gap(dy, 0));
}

static inline uint32_t abut_length_linear_i32(int32_t dx, int32_t dy) {
    return abut_private_linear_u32(abut_private_gap(dx, 0), abut_private_gap(dy, 0));
}

static inline uint32_t abut_length_lower_i32(int32_t dx, int32_t dy) {
    return abut_private_lower_u32(abut_private_gap(dx, 0), abut_private_gap(dy, 0));
}

static inline uint32_t abut_length_minimax_i32(int32_t dx, int32_t dy) {
    return abut_private_minimax_u32(abut_private_gap(dx, 0), abut_private_gap(dy, 0));
}

static inline uint32_t abut_length_two_lines_i32(int32_t dx, int32_t dy) {
    return abut_private_two_lines_u32(abut_private_gap(dx, 0), abut_private_gap(dy, 0));
}

static inline uint32_t abut_length_upper3_i32(int32_t dx, int32_t dy, int32_t dz) {
    return abut_private_upper3_u32(abut_private_gap(dx, 0), abut_private_gap(dy, 0), abut_private_gap(dz, 0));
}

static inline uint32_t abut_length_lower3_i32(int32_t dx, int32_t dy, int32_t dz) {
    return abut_private_lower3_u32(abut_private_gap(dx, 0), abut_private_gap(dy, 0), abut_private_gap(dz, 0));
}
