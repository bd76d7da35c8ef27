#include "geometry/set.h"

#include <math.h>

static const char *type_name(abut_type type) {
    static const char *const names[] = {"float32", "float64", "int32", "int64"};
    return names[type - ABUT_F32];
}

abut_status abut_check_set(abut_context *context, const abut_set *set, const char *name, abut_set *checked) {
    if (!set)
        return abut_fail(context, ABUT_INVALID, "%s is NULL", name);
    if (set->type < ABUT_F32 || set->type > ABUT_I64)
        return abut_fail(context, ABUT_INVALID, "%s: type is %d; expected ABUT_F32, ABUT_F64, ABUT_I32 or ABUT_I64",
                         name, (int)set->type);
    if ((unsigned)set->shape > ABUT_SPHERES)
        return abut_fail(context, ABUT_INVALID, "%s: shape is %d; expected ABUT_BOXES, ABUT_POINTS or ABUT_SPHERES",
                         name, (int)set->shape);
    if (set->dimensions < 1 || set->dimensions > ABUT_MAX_DIMENSIONS)
        return abut_fail(context, ABUT_INVALID, "%s has %d dimensions; expected 1 to %d", name, set->dimensions,
                         ABUT_MAX_DIMENSIONS);
    if (set->count > UINT32_MAX)
        return abut_fail(context, ABUT_INVALID, "%s has %zu rows; the limit is 4294967295", name, set->count);
    if (set->count && !set->data)
        return abut_fail(context, ABUT_INVALID, "%s has %zu rows, but its data is NULL", name, set->count);
    size_t row_size = abut_row_length(set->shape, set->dimensions) * abut_type_size(set->type);
    if (set->stride && set->stride < row_size)
        return abut_fail(context, ABUT_INVALID, "%s: the stride is %zu bytes, but a row takes %zu", name, set->stride,
                         row_size);
    *checked = *set;
    checked->stride = set->stride ? set->stride : row_size;
    return ABUT_OK;
}

/* What is wrong with the row, or NULL. */
static const char *row_fault(const abut_set *set, size_t index) {
    const char *row = abut_row(set, index);
    int coordinates = set->dimensions + abut_second_corner(set);
    for (int column = 0; column < coordinates; column++) {
        double value = abut_read_double(set->type, row, column);
        if (isnan(value))
            return "a coordinate is NaN";
        if (isinf(value) && set->shape != ABUT_BOXES)
            return set->shape == ABUT_POINTS ? "the point is infinite" : "the centre is infinite";
    }
    if (set->shape != ABUT_SPHERES)
        return NULL;
    double radius = abut_read_double(set->type, row, coordinates);
    if (isnan(radius))
        return "the radius is NaN";
    if (radius < 0)
        return "the radius is negative";
    return isinf(radius) ? "the radius is infinite" : NULL;
}

bool abut_any_bad_row(const abut_set *set, size_t first, size_t count) {
    for (size_t row = first; row < first + count; row++)
        if (row_fault(set, row))
            return true;
    return false;
}

abut_status abut_check_rows(abut_context *context, const abut_set *set, const char *name) {
    for (size_t row = 0; row < set->count; row++) {
        const char *fault = row_fault(set, row);
        if (fault)
            return abut_fail(context, ABUT_INVALID, "%s, row %zu: %s", name, row, fault);
    }
    return ABUT_OK;
}

abut_status abut_check_match(abut_context *context, const abut_set *a, const abut_set *b) {
    if (a->type != b->type)
        return abut_fail(context, ABUT_INVALID, "the sets differ in number type: %s and %s", type_name(a->type),
                         type_name(b->type));
    if (a->dimensions != b->dimensions)
        return abut_fail(context, ABUT_INVALID, "the sets differ in dimensions: %d and %d", a->dimensions,
                         b->dimensions);
    if (a->count && b->count && !a->groups != !b->groups)
        return abut_fail(context, ABUT_INVALID, "one set has groups and the other has none");
    return ABUT_OK;
}

abut_status abut_check_within(abut_context *context, double within) {
    if (within >= 0 && isfinite(within))
        return ABUT_OK;
    return abut_fail(context, ABUT_INVALID, "within is %g; expected a finite distance of 0 or more", within);
}
