/* The definitions of the hit tests in distance.h. */

/* ---- Floats. A circle is a sphere at z = 0. In doubles, no square of a float overflows or underflows. ---- */

/* 2^-48: well above what the few roundings in doubles add up to. */
#define ABUT_PRIVATE_MARGIN (16 * DBL_EPSILON)

/* Whether the exact sum is at most 0, by Shewchuk's method: each term is added to those before it without error, which
   leaves parts that do not overlap, so the last that is not 0 has the sign. `volatile` keeps it so under -ffast-math.
 */
static inline bool abut_private_sum_at_most_0(double *terms, int count) {
    for (int i = 1; i < count; i++)
        for (int j = 0; j < i; j++) {
            volatile double sum = terms[i] + terms[j], share = sum - terms[i], other_share = sum - share;
            volatile double error = terms[j] - share, other_error = terms[i] - other_share;
            terms[j] = error + other_error;
            terms[i] = sum;
        }
    while (count > 1 && terms[count - 1] == 0)
        count--;
    return terms[count - 1] <= 0;
}

/* sign * (a + b)^2 as three terms. The product of two floats is a double, exactly. */
static inline void abut_private_expand_square(double sign, double a, double b, double *terms) {
    terms[0] = sign * a * a;
    terms[1] = sign * 2 * a * b;
    terms[2] = sign * b * b;
}

static inline bool abut_private_touch_exactly(abut_sphere a, abut_sphere b) {
    double terms[12];
    abut_private_expand_square(1, (double)a.centre.x, -(double)b.centre.x, terms);
    abut_private_expand_square(1, (double)a.centre.y, -(double)b.centre.y, terms + 3);
    abut_private_expand_square(1, (double)a.centre.z, -(double)b.centre.z, terms + 6);
    abut_private_expand_square(-1, (double)a.radius, (double)b.radius, terms + 9);
    return abut_private_sum_at_most_0(terms, 12);
}

static inline bool abut_private_radii_valid(float a, float b) {
    return a >= 0 && b >= 0 && a <= FLT_MAX && b <= FLT_MAX;
}

static inline double abut_private_difference(float a, float b) {
    return (double)a - (double)b;
}

static inline bool abut_spheres_touch(abut_sphere a, abut_sphere b) {
    double x = abut_private_difference(a.centre.x, b.centre.x), y = abut_private_difference(a.centre.y, b.centre.y);
    double z = abut_private_difference(a.centre.z, b.centre.z), reach = (double)a.radius + (double)b.radius;
    double square_gap = x * x + y * y + z * z;
    return square_gap <= reach * reach * (1 + ABUT_PRIVATE_MARGIN) && abut_private_radii_valid(a.radius, b.radius) &&
           (square_gap <= reach * reach * (1 - ABUT_PRIVATE_MARGIN) || abut_private_touch_exactly(a, b));
}

static inline bool abut_sphere_touches_point(abut_sphere sphere, abut_vec3 point) {
    abut_sphere dot = {point, 0};
    return abut_spheres_touch(sphere, dot);
}

/* The nearest value in the interval. It is NaN if an end is. */
static inline float abut_private_clamp(float value, float end, float other_end) {
    float low = abut_private_lesser_f32(end, other_end), high = abut_private_greater_f32(end, other_end);
    return low <= high ? abut_private_lesser_f32(abut_private_greater_f32(low, value), high) : low + high;
}

static inline bool abut_sphere_touches_box(abut_sphere sphere, abut_box3 box) {
    abut_vec3 nearest = {abut_private_clamp(sphere.centre.x, box.min.x, box.max.x),
                         abut_private_clamp(sphere.centre.y, box.min.y, box.max.y),
                         abut_private_clamp(sphere.centre.z, box.min.z, box.max.z)};
    return abut_sphere_touches_point(sphere, nearest);
}

static inline abut_sphere abut_private_as_sphere(abut_circle circle) {
    abut_sphere sphere = {{circle.centre.x, circle.centre.y, 0}, circle.radius};
    return sphere;
}

static inline bool abut_circles_touch(abut_circle a, abut_circle b) {
    return abut_spheres_touch(abut_private_as_sphere(a), abut_private_as_sphere(b));
}

static inline bool abut_circle_touches_point(abut_circle circle, abut_vec2 point) {
    abut_circle dot = {point, 0};
    return abut_circles_touch(circle, dot);
}

static inline bool abut_circle_touches_box(abut_circle circle, abut_box2 box) {
    abut_vec2 nearest = {abut_private_clamp(circle.centre.x, box.min.x, box.max.x),
                         abut_private_clamp(circle.centre.y, box.min.y, box.max.y)};
    return abut_circle_touches_point(circle, nearest);
}

/* The margin is for a gap like (reach, tiny), whose upper bound rounds to the reach. */
static inline bool abut_private_proves_hit(double upper_bound, float a_radius, float b_radius) {
    return upper_bound * (1 + ABUT_PRIVATE_MARGIN) <= (double)a_radius + (double)b_radius &&
           abut_private_radii_valid(a_radius, b_radius);
}

static inline bool abut_circles_touch_rough(abut_circle a, abut_circle b) {
    double upper_bound = abut_length_classic_f64(abut_private_difference(a.centre.x, b.centre.x),
                                                 abut_private_difference(a.centre.y, b.centre.y));
    return abut_private_proves_hit(upper_bound, a.radius, b.radius);
}

static inline bool abut_spheres_touch_rough(abut_sphere a, abut_sphere b) {
    double upper_bound = abut_length_upper3_f64(abut_private_difference(a.centre.x, b.centre.x),
                                                abut_private_difference(a.centre.y, b.centre.y),
                                                abut_private_difference(a.centre.z, b.centre.z));
    return abut_private_proves_hit(upper_bound, a.radius, b.radius);
}

#undef ABUT_PRIVATE_MARGIN

/* ---- Integers ---- */

static inline uint32_t abut_private_square_i16(uint32_t gap) {
    return gap * gap;
}

/* By halves, since a 64-bit product is a call to a helper on a small processor. */
static inline uint64_t abut_private_square_i32(uint32_t gap) {
    uint32_t upper = gap >> 16, lower = gap & 0xFFFF, cross = upper * lower;
    return ((uint64_t)(upper * upper) << 32 | (uint64_t)(lower * lower)) + ((uint64_t)cross << 17);
}

#define ABUT_INTEGER int16_t
#define ABUT_SQUARE uint32_t
#define ABUT_PUBLIC(name) name##_i16
#define ABUT_PRIVATE(name) abut_private_##name##_i16
#include "integer_hits.inc"

#define ABUT_INTEGER int32_t
#define ABUT_SQUARE uint64_t
#define ABUT_PUBLIC(name) name##_i32
#define ABUT_PRIVATE(name) abut_private_##name##_i32
#include "integer_hits.inc"
