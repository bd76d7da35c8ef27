/* The shadow of a shape on one axis: its core, widened by its radius on both sides and by `within` on the high one.

   Two shapes that pair have shadows that overlap or touch on every axis. Rounding cannot undo that: each end is
   rounded once, and rounding keeps order. Without a reach, shadows are exact. */
#ifndef ABUT_GEOMETRY_SHADOW_H
#define ABUT_GEOMETRY_SHADOW_H

#include "geometry/set.h"

/* Groups are one more axis, numbered after the last dimension. */
static inline int abut_axis_count(const abut_set *set) {
    return set->dimensions + (set->groups != NULL);
}

static inline bool abut_has_reach(const abut_set *set, double within) {
    return set->shape == ABUT_SPHERES || within > 0;
}

/* How far the shadows of one row reach past its core. */
typedef struct abut_margin {
    double below, above;
    uint64_t integer_below, integer_above; /* in their place for int64 */
} abut_margin;

static inline uint64_t abut_saturating_add(uint64_t a, uint64_t b) {
    return a + b < a ? UINT64_MAX : a + b;
}

/* For a point or a box. A gap between integers is whole, so the fraction of `within` never counts. */
static inline abut_margin abut_within_margin(double within) {
    return (abut_margin){.above = within, .integer_above = within < 0x1p64 ? (uint64_t)within : UINT64_MAX};
}

static inline abut_margin abut_add_radius(abut_margin margin, abut_type type, const char *row, int dimensions) {
    margin.below = abut_read_double(type, row, dimensions);
    margin.above = (margin.above + margin.below) * (1 + 0x1p-51); /* no less than the exact sum */
    if (type == ABUT_I64) {
        margin.integer_below = (uint64_t)abut_read_integer(type, row, dimensions);
        margin.integer_above = abut_saturating_add(margin.integer_above, margin.integer_below);
    }
    return margin;
}

/* Ends that compare as unsigned integers, whatever their type was. */
typedef struct abut_shadow {
    uint64_t low, high;
} abut_shadow;

static inline uint64_t abut_order_integer(int64_t value) {
    return (uint64_t)value ^ (uint64_t)1 << 63;
}

static inline abut_shadow abut_integer_shadow(int64_t corner, int64_t opposite, abut_margin margin) {
    uint64_t low = abut_order_integer(corner < opposite ? corner : opposite);
    uint64_t high = abut_order_integer(corner < opposite ? opposite : corner);
    return (abut_shadow){low < margin.integer_below ? 0 : low - margin.integer_below,
                         abut_saturating_add(high, margin.integer_above)};
}

/* Any axis of any row, the group axis too. The shadows of one group overlap, also strictly, and no others touch. */
abut_shadow abut_row_shadow(const abut_set *set, size_t row, int axis, double within);

static inline bool abut_shadows_meet(abut_shadow a, abut_shadow b, bool strict) {
    return strict ? (a.low < b.high) & (b.low < a.high) : (a.low <= b.high) & (b.low <= a.high);
}

#endif
