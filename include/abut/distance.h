/* Lengths without a square root, and hit tests for circles and spheres. This header is inline and freestanding: it
   needs no library. Its integer functions call none of the compiler's helpers either, even on a Cortex-M0. */
#ifndef ABUT_DISTANCE_H
#define ABUT_DISTANCE_H

#include "shapes.h"

/* ---- Lengths in 2D ----

   hi is the greater of |dx| and |dy|, and lo the lesser. In every direction, a form lies between 1 + MIN_ERROR and
   1 + MAX_ERROR times the true length. Floats add their own rounding, of up to 2 ulps, and a NaN gives a NaN.
   The integer forms use only shifts and adds. They keep the bounds give or take 1, and never cross a bound of 0. */

/* hi + lo / 2: never too small. */
#define ABUT_CLASSIC_MIN_ERROR 0.0
#define ABUT_CLASSIC_MAX_ERROR 0.1181
static inline float abut_length_classic(float dx, float dy);
static inline double abut_length_classic_f64(double dx, double dy);
static inline uint32_t abut_length_classic_i32(int32_t dx, int32_t dy);

/* hi + 0.31518825 lo: the line of least squares. */
#define ABUT_LINEAR_MIN_ERROR (-0.0701)
#define ABUT_LINEAR_MAX_ERROR 0.0485
static inline float abut_length_linear(float dx, float dy);
static inline double abut_length_linear_f64(double dx, double dy);
static inline uint32_t abut_length_linear_i32(int32_t dx, int32_t dy);

/* hi + 0.5 lo^2 / hi: never too small. */
#define ABUT_TAYLOR_MIN_ERROR 0.0
#define ABUT_TAYLOR_MAX_ERROR 0.0607
static inline float abut_length_taylor(float dx, float dy);
static inline double abut_length_taylor_f64(double dx, double dy);

/* hi + 0.436521 lo^2 / hi: the parabola of least squares. */
#define ABUT_QUADRATIC_MIN_ERROR (-0.0081)
#define ABUT_QUADRATIC_MAX_ERROR 0.0158
static inline float abut_length_quadratic(float dx, float dy);
static inline double abut_length_quadratic_f64(double dx, double dy);

/* max(hi, (hi + lo) / sqrt 2): never too large. */
#define ABUT_LOWER_MIN_ERROR (-0.0762)
#define ABUT_LOWER_MAX_ERROR 0.0
static inline float abut_length_lower(float dx, float dy);
static inline double abut_length_lower_f64(double dx, double dy);
static inline uint32_t abut_length_lower_i32(int32_t dx, int32_t dy);

/* 0.96043387 hi + 0.39782473 lo: the line with the least worst error. */
#define ABUT_MINIMAX_MIN_ERROR (-0.0396)
#define ABUT_MINIMAX_MAX_ERROR 0.0396
static inline float abut_length_minimax(float dx, float dy);
static inline double abut_length_minimax_f64(double dx, double dy);
static inline uint32_t abut_length_minimax_i32(int32_t dx, int32_t dy);

/* max(hi, 0.898204 hi + 0.485968 lo): the closest without a division. */
#define ABUT_TWO_LINES_MIN_ERROR (-0.0213)
#define ABUT_TWO_LINES_MAX_ERROR 0.0213
static inline float abut_length_two_lines(float dx, float dy);
static inline double abut_length_two_lines_f64(double dx, double dy);
static inline uint32_t abut_length_two_lines_i32(int32_t dx, int32_t dy);

/* ---- Lengths in 3D, on the same terms, with hi >= mid >= lo ---- */

/* hi + mid / 2 + lo / 4: never too small. */
#define ABUT_UPPER3_MIN_ERROR 0.0
#define ABUT_UPPER3_MAX_ERROR 0.1457
static inline float abut_length_upper3(float dx, float dy, float dz);
static inline double abut_length_upper3_f64(double dx, double dy, double dz);
static inline uint32_t abut_length_upper3_i32(int32_t dx, int32_t dy, int32_t dz);

/* max(hi, (hi + mid) / sqrt 2, (hi + mid + lo) / sqrt 3): never too large. */
#define ABUT_LOWER3_MIN_ERROR (-0.114)
#define ABUT_LOWER3_MAX_ERROR 0.0
static inline float abut_length_lower3(float dx, float dy, float dz);
static inline double abut_length_lower3_f64(double dx, double dy, double dz);
static inline uint32_t abut_length_lower3_i32(int32_t dx, int32_t dy, int32_t dz);

/* ---- Hit tests ----

   These are exact for every input, and touching counts. A shape that abut_find_pairs would refuse touches nothing:
   one with a NaN, a negative radius, or an infinite centre or radius. */

typedef struct abut_circle {
    abut_vec2 centre;
    float radius;
} abut_circle;

typedef struct abut_sphere {
    abut_vec3 centre;
    float radius;
} abut_sphere;

static inline bool abut_circles_touch(abut_circle a, abut_circle b);
static inline bool abut_circle_touches_point(abut_circle circle, abut_vec2 point);
static inline bool abut_circle_touches_box(abut_circle circle, abut_box2 box);
static inline bool abut_spheres_touch(abut_sphere a, abut_sphere b);
static inline bool abut_sphere_touches_point(abut_sphere sphere, abut_vec3 point);
static inline bool abut_sphere_touches_box(abut_sphere sphere, abut_box3 box);

/* Integers come as rows: the centre and then the radius; a point; two opposite corners. These multiply only when the
   bounds above cannot decide. */
static inline bool abut_circles_touch_i16(const int16_t a[3], const int16_t b[3]);
static inline bool abut_circle_touches_point_i16(const int16_t circle[3], const int16_t point[2]);
static inline bool abut_circle_touches_box_i16(const int16_t circle[3], const int16_t box[4]);
static inline bool abut_spheres_touch_i16(const int16_t a[4], const int16_t b[4]);
static inline bool abut_sphere_touches_point_i16(const int16_t sphere[4], const int16_t point[3]);
static inline bool abut_sphere_touches_box_i16(const int16_t sphere[4], const int16_t box[6]);

static inline bool abut_circles_touch_i32(const int32_t a[3], const int32_t b[3]);
static inline bool abut_circle_touches_point_i32(const int32_t circle[3], const int32_t point[2]);
static inline bool abut_circle_touches_box_i32(const int32_t circle[3], const int32_t box[4]);
static inline bool abut_spheres_touch_i32(const int32_t a[4], const int32_t b[4]);
static inline bool abut_sphere_touches_point_i32(const int32_t sphere[4], const int32_t point[3]);
static inline bool abut_sphere_touches_box_i32(const int32_t sphere[4], const int32_t box[6]);

/* The forgiving tests use the upper bound alone. They never report a hit that did not happen, but may miss a graze: in
   the outer 10.6% of the summed radii for circles, and 12.8% for spheres. A point is a radius of 0. */
static inline bool abut_circles_touch_rough(abut_circle a, abut_circle b);
static inline bool abut_circles_touch_rough_i16(const int16_t a[3], const int16_t b[3]);
static inline bool abut_circles_touch_rough_i32(const int32_t a[3], const int32_t b[3]);
static inline bool abut_spheres_touch_rough(abut_sphere a, abut_sphere b);
static inline bool abut_spheres_touch_rough_i16(const int16_t a[4], const int16_t b[4]);
static inline bool abut_spheres_touch_rough_i32(const int32_t a[4], const int32_t b[4]);

#include "inline/lengths.inc"

#include "inline/hits.inc"

#endif
