/* Checking a user's set and reading its numbers. */
#ifndef ABUT_GEOMETRY_SET_H
#define ABUT_GEOMETRY_SET_H

#include "core/context.h"

#include <string.h>

/* Checks the description, not the rows, and copies it with its stride filled in. All internal code takes such a
   checked set. `name` starts the message: "set a". */
abut_status abut_check_set(abut_context *context, const abut_set *set, const char *name, abut_set *checked);

/* Names the first row with a NaN, an infinite point, centre or radius, or a negative radius. */
abut_status abut_check_rows(abut_context *context, const abut_set *set, const char *name);

/* Whether abut_check_rows would refuse one of these rows. */
bool abut_any_bad_row(const abut_set *set, size_t first, size_t count);

/* The same type and dimensions, and groups in both or neither. */
abut_status abut_check_match(abut_context *context, const abut_set *a, const abut_set *b);

abut_status abut_check_within(abut_context *context, double within);

static inline size_t abut_type_size(abut_type type) {
    return type == ABUT_F32 || type == ABUT_I32 ? 4 : 8;
}

static inline int abut_row_length(abut_shape shape, int dimensions) {
    return shape == ABUT_BOXES ? 2 * dimensions : dimensions + (shape == ABUT_SPHERES);
}

/* Where the second corner of the core starts in a row. A point or a centre is both of its corners. */
static inline int abut_second_corner(const abut_set *set) {
    return set->shape == ABUT_BOXES ? set->dimensions : 0;
}

static inline const char *abut_row(const abut_set *set, size_t row) {
    return (const char *)set->data + row * set->stride;
}

/* For the two integer types. */
static inline int64_t abut_read_integer(abut_type type, const char *row, int column) {
    if (type == ABUT_I32) {
        int32_t value;
        memcpy(&value, row + column * sizeof value, sizeof value);
        return value;
    }
    int64_t value;
    memcpy(&value, row + column * sizeof value, sizeof value);
    return value;
}

/* Exact for every type but int64. */
static inline double abut_read_double(abut_type type, const char *row, int column) {
    if (type == ABUT_F32) {
        float value;
        memcpy(&value, row + column * sizeof value, sizeof value);
        return value;
    }
    if (type == ABUT_F64) {
        double value;
        memcpy(&value, row + column * sizeof value, sizeof value);
        return value;
    }
    return (double)abut_read_integer(type, row, column);
}

#endif
