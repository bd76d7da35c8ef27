#include "geometry/shadow.h"

static uint64_t order_double(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    int64_t magnitude = (int64_t)(bits & INT64_MAX);
    return abut_order_integer(bits >> 63 ? -magnitude : magnitude);
}

abut_shadow abut_row_shadow(const abut_set *set, size_t row, int axis, double within) {
    if (axis == set->dimensions)
        return (abut_shadow){2 * (uint64_t)set->groups[row], 2 * (uint64_t)set->groups[row] + 1};
    const char *values = abut_row(set, row);
    abut_margin margin = abut_within_margin(within);
    if (set->shape == ABUT_SPHERES)
        margin = abut_add_radius(margin, set->type, values, set->dimensions);
    int second = axis + abut_second_corner(set);
    if (set->type == ABUT_I64)
        return abut_integer_shadow(abut_read_integer(ABUT_I64, values, axis),
                                   abut_read_integer(ABUT_I64, values, second), margin);
    double corner = abut_read_double(set->type, values, axis), opposite = abut_read_double(set->type, values, second);
    return (abut_shadow){order_double((corner < opposite ? corner : opposite) - margin.below),
                         order_double((corner < opposite ? opposite : corner) + margin.above)};
}
