/* The definitions for shapes.h. Here and in the files beside it, a name with "private" is no part of the interface. */

#define ABUT_NUMBER double
#define ABUT_PUBLIC(name) name
#define ABUT_PRIVATE(name) abut_private_##name##_f64
#define ABUT_PUSH double
#define ABUT_EPSILON DBL_EPSILON
#include "box_rows.inc"

#define ABUT_NUMBER float
#define ABUT_PUBLIC(name) name##_f32
#define ABUT_PRIVATE(name) abut_private_##name##_f32
#define ABUT_PUSH float
#define ABUT_EPSILON FLT_EPSILON
#include "box_rows.inc"

#define ABUT_NUMBER int32_t
#define ABUT_PUBLIC(name) name##_i32
#define ABUT_PRIVATE(name) abut_private_##name##_i32
#define ABUT_PUSH int64_t
#define ABUT_EPSILON 0
#include "box_rows.inc"

#define ABUT_NUMBER int64_t
#define ABUT_PUBLIC(name) name##_i64
#define ABUT_PRIVATE(name) abut_private_##name##_i64
#include "box_rows.inc"

static inline void abut_private_spread2(abut_vec2 vector, float *row) {
    row[0] = vector.x;
    row[1] = vector.y;
}

static inline void abut_private_spread3(abut_vec3 vector, float *row) {
    row[0] = vector.x;
    row[1] = vector.y;
    row[2] = vector.z;
}

static inline abut_vec2 abut_private_gather2(const float *row) {
    abut_vec2 vector = {row[0], row[1]};
    return vector;
}

static inline abut_vec3 abut_private_gather3(const float *row) {
    abut_vec3 vector = {row[0], row[1], row[2]};
    return vector;
}

#define ABUT_AXES 2
#define ABUT_VECTOR abut_vec2
#define ABUT_BOX abut_box2
#define ABUT_PUBLIC(name) abut_box2_##name
#define ABUT_PRIVATE(name) abut_private_##name##2
#include "box_structs.inc"

#define ABUT_AXES 3
#define ABUT_VECTOR abut_vec3
#define ABUT_BOX abut_box3
#define ABUT_PUBLIC(name) abut_box3_##name
#define ABUT_PRIVATE(name) abut_private_##name##3
#include "box_structs.inc"
