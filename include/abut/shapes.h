/* One pair of boxes at a time. Two boxes meet only if their shadows meet on every axis, so these tests stop at the
   first axis that separates them. This header is inline and freestanding: it needs no library.

   Corners may come in any order on each axis, and may be infinite. A box with a NaN meets and contains nothing. */
#ifndef ABUT_SHAPES_H
#define ABUT_SHAPES_H

#include <float.h>
#include <stdbool.h>
#include <stdint.h>

/* ---- Intervals ---- */

/* Touching counts. */
static inline bool abut_intervals_overlap(double a0, double a1, double b0, double b1);
static inline bool abut_intervals_overlap_f32(float a0, float a1, float b0, float b1);
static inline bool abut_intervals_overlap_i32(int32_t a0, int32_t a1, int32_t b0, int32_t b1);
static inline bool abut_intervals_overlap_i64(int64_t a0, int64_t a1, int64_t b0, int64_t b1);

/* Touching does not count: each starts before the other ends. */
static inline bool abut_intervals_overlap_strict(double a0, double a1, double b0, double b1);
static inline bool abut_intervals_overlap_strict_f32(float a0, float a1, float b0, float b1);
static inline bool abut_intervals_overlap_strict_i32(int32_t a0, int32_t a1, int32_t b0, int32_t b1);
static inline bool abut_intervals_overlap_strict_i64(int64_t a0, int64_t a1, int64_t b0, int64_t b1);

/* ---- Boxes in any dimension: rows x0,y0,...,x1,y1,... ---- */

/* Touching counts. */
static inline bool abut_boxes_overlap(const double *a, const double *b, int dimensions);
static inline bool abut_boxes_overlap_f32(const float *a, const float *b, int dimensions);
static inline bool abut_boxes_overlap_i32(const int32_t *a, const int32_t *b, int dimensions);
static inline bool abut_boxes_overlap_i64(const int64_t *a, const int64_t *b, int dimensions);

/* Touching does not count. */
static inline bool abut_boxes_overlap_strict(const double *a, const double *b, int dimensions);
static inline bool abut_boxes_overlap_strict_f32(const float *a, const float *b, int dimensions);
static inline bool abut_boxes_overlap_strict_i32(const int32_t *a, const int32_t *b, int dimensions);
static inline bool abut_boxes_overlap_strict_i64(const int64_t *a, const int64_t *b, int dimensions);

/* The boundary counts as inside. */
static inline bool abut_box_contains(const double *outer, const double *inner, int dimensions);
static inline bool abut_box_contains_f32(const float *outer, const float *inner, int dimensions);
static inline bool abut_box_contains_i32(const int32_t *outer, const int32_t *inner, int dimensions);
static inline bool abut_box_contains_i64(const int64_t *outer, const int64_t *inner, int dimensions);
static inline bool abut_box_contains_point(const double *box, const double *point, int dimensions);
static inline bool abut_box_contains_point_f32(const float *box, const float *point, int dimensions);
static inline bool abut_box_contains_point_i32(const int32_t *box, const int32_t *point, int dimensions);
static inline bool abut_box_contains_point_i64(const int64_t *box, const int64_t *point, int dimensions);

/* The box that the two share, low corner first. If they are apart, returns false and leaves `shared` alone. It may be
   a or b. */
static inline bool abut_boxes_intersection(const double *a, const double *b, int dimensions, double *shared);
static inline bool abut_boxes_intersection_f32(const float *a, const float *b, int dimensions, float *shared);
static inline bool abut_boxes_intersection_i32(const int32_t *a, const int32_t *b, int dimensions, int32_t *shared);
static inline bool abut_boxes_intersection_i64(const int64_t *a, const int64_t *b, int dimensions, int64_t *shared);

/* The smallest box around both, low corner first. `around` may be a or b. */
static inline void abut_boxes_union(const double *a, const double *b, int dimensions, double *around);
static inline void abut_boxes_union_f32(const float *a, const float *b, int dimensions, float *around);
static inline void abut_boxes_union_i32(const int32_t *a, const int32_t *b, int dimensions, int32_t *around);
static inline void abut_boxes_union_i64(const int64_t *a, const int64_t *b, int dimensions, int64_t *around);

/* The shortest move of a that ends its strict overlap with b, even once its sums with a's corners are rounded. It is
   along one axis: in a tie the first, and upwards. Without a strict overlap, it is 0 and the result is false. */
static inline bool abut_boxes_push(const double *a, const double *b, int dimensions, double *push);
static inline bool abut_boxes_push_f32(const float *a, const float *b, int dimensions, float *push);
static inline bool abut_boxes_push_i32(const int32_t *a, const int32_t *b, int dimensions, int64_t *push);

/* ---- The same on small structs, for game code ---- */

typedef struct abut_vec2 {
    float x, y;
} abut_vec2;

typedef struct abut_vec3 {
    float x, y, z;
} abut_vec3;

typedef struct abut_box2 {
    abut_vec2 min, max;
} abut_box2;

typedef struct abut_box3 {
    abut_vec3 min, max;
} abut_box3;

static inline bool abut_box2_overlap(abut_box2 a, abut_box2 b);
static inline bool abut_box2_overlap_strict(abut_box2 a, abut_box2 b);
static inline bool abut_box2_contains(abut_box2 outer, abut_box2 inner);
static inline bool abut_box2_contains_point(abut_box2 box, abut_vec2 point);
static inline bool abut_box2_intersection(abut_box2 a, abut_box2 b, abut_box2 *shared);
static inline abut_box2 abut_box2_union(abut_box2 a, abut_box2 b);
static inline abut_vec2 abut_box2_push(abut_box2 a, abut_box2 b);

static inline bool abut_box3_overlap(abut_box3 a, abut_box3 b);
static inline bool abut_box3_overlap_strict(abut_box3 a, abut_box3 b);
static inline bool abut_box3_contains(abut_box3 outer, abut_box3 inner);
static inline bool abut_box3_contains_point(abut_box3 box, abut_vec3 point);
static inline bool abut_box3_intersection(abut_box3 a, abut_box3 b, abut_box3 *shared);
static inline abut_box3 abut_box3_union(abut_box3 a, abut_box3 b);
static inline abut_vec3 abut_box3_push(abut_box3 a, abut_box3 b);

#include "inline/shapes.inc"

#endif
