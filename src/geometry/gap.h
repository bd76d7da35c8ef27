/* The gap between the cores of two rows and their reach, both rounded and exact. */
#ifndef ABUT_GEOMETRY_GAP_H
#define ABUT_GEOMETRY_GAP_H

#include "geometry/big.h"
#include "geometry/touch.h"
#include "geometry/twin.h"

/* Any shape: a core, which is a box or a point, and perhaps a radius. */
typedef struct abut_solid {
    const char *core, *radius;
    bool is_box, has_radius;
} abut_solid;

typedef struct abut_rows {
    abut_type type;
    int dimensions;
    abut_solid a, b;
} abut_rows;

SPECIALISED abut_solid abut_solid_of(abut_type type, int dimensions, abut_shape shape, const char *row) {
    return (abut_solid){row, row + dimensions * abut_type_size(type), shape == ABUT_BOXES, shape == ABUT_SPHERES};
}

/* `type` is that of the sets, for a caller that knows it as a constant. */
SPECIALISED abut_rows abut_rows_of(const abut_rule *rule, abut_type type, abut_pair pair) {
    int dimensions = rule->a->dimensions;
    return (abut_rows){type, dimensions, abut_solid_of(type, dimensions, rule->a->shape, abut_row(rule->a, pair.a)),
                       abut_solid_of(type, dimensions, rule->b->shape, abut_row(rule->b, pair.b))};
}

SPECIALISED bool abut_is_integer(abut_type type) {
    return type == ABUT_I32 || type == ABUT_I64;
}

/* A stored value. The type says which field holds it; the other is 0. */
typedef struct abut_value {
    double real;
    int64_t integer;
} abut_value;

SPECIALISED abut_value abut_read_value(abut_type type, const char *row, int column) {
    return abut_is_integer(type) ? (abut_value){.integer = abut_read_integer(type, row, column)}
                                 : (abut_value){.real = abut_read_double(type, row, column)};
}

SPECIALISED bool abut_value_below(abut_type type, abut_value a, abut_value b) {
    return abut_is_integer(type) ? a.integer < b.integer : a.real < b.real;
}

SPECIALISED abut_value abut_lesser_value(abut_value a, abut_value b) {
    return (abut_value){a.real < b.real ? a.real : b.real, a.integer < b.integer ? a.integer : b.integer};
}

SPECIALISED abut_value abut_greater_value(abut_value a, abut_value b) {
    return (abut_value){a.real > b.real ? a.real : b.real, a.integer > b.integer ? a.integer : b.integer};
}

typedef struct abut_ends {
    abut_value low, high;
} abut_ends;

SPECIALISED abut_ends abut_core_ends(abut_rows rows, abut_solid solid, int axis) {
    abut_value first = abut_read_value(rows.type, solid.core, axis);
    abut_value second = abut_read_value(rows.type, solid.core, axis + (solid.is_box ? rows.dimensions : 0));
    return (abut_ends){abut_lesser_value(first, second), abut_greater_value(first, second)};
}

/* Where the cores are apart on the axis, these are the wrong way round, and bound the gap. */
SPECIALISED abut_ends abut_shared_ends(abut_rows rows, int axis) {
    abut_ends a = abut_core_ends(rows, rows.a, axis), b = abut_core_ends(rows, rows.b, axis);
    return (abut_ends){abut_greater_value(a.low, b.low), abut_lesser_value(a.high, b.high)};
}

/* How far `to` lies above `from`, or 0 if it does not. */
SPECIALISED uint64_t abut_integer_rise(int64_t from, int64_t to) {
    return (uint64_t)(to > from ? to : from) - (uint64_t)from;
}

/* ---- Rounded: two axes at a time, but for int64 ---- */

typedef struct abut_twin_ends {
    abut_twin low, high;
} abut_twin_ends;

SPECIALISED abut_twin_ends abut_twin_core_ends(abut_rows rows, abut_solid solid, int axis, int count) {
    abut_twin first = abut_read_twin(rows.type, solid.core, axis, count);
    abut_twin second = abut_read_twin(rows.type, solid.core, axis + (solid.is_box ? rows.dimensions : 0), count);
    return (abut_twin_ends){abut_lesser_twin(first, second), abut_greater_twin(first, second)};
}

SPECIALISED abut_twin abut_twin_square_gaps(abut_rows rows, int axis, int count) {
    abut_twin gaps;
    if (rows.a.is_box || rows.b.is_box) {
        abut_twin_ends a = abut_twin_core_ends(rows, rows.a, axis, count);
        abut_twin_ends b = abut_twin_core_ends(rows, rows.b, axis, count);
        gaps = abut_greater_twin(a.low, b.low) - abut_lesser_twin(a.high, b.high);
        gaps = abut_greater_twin(gaps, (abut_twin){0, 0}); /* also for the NaN of two equal infinities */
    } else {
        gaps =
            abut_read_twin(rows.type, rows.a.core, axis, count) - abut_read_twin(rows.type, rows.b.core, axis, count);
    }
    return gaps * gaps;
}

/* Each gap is rounded once before it is squared. It may overflow or underflow. */
SPECIALISED double abut_rounded_square_gap(abut_rows rows) {
    abut_twin sums = {-0.0, -0.0}; /* adding to -0 compiles to nothing */
    if (rows.type == ABUT_I64) {
        for (int axis = 0; axis < rows.dimensions; axis++) {
            abut_ends shared = abut_shared_ends(rows, axis);
            double gap = (double)abut_integer_rise(shared.high.integer, shared.low.integer);
            sums[0] += gap * gap;
        }
        return sums[0];
    }
    for (int axis = 0; axis + 1 < rows.dimensions; axis += 2)
        sums += abut_twin_square_gaps(rows, axis, 2);
    return sums[0] + sums[1] + (rows.dimensions % 2 ? abut_twin_square_gaps(rows, rows.dimensions - 1, 1)[0] : -0.0);
}

SPECIALISED double abut_rounded_reach(abut_rows rows, double within) {
    double reach = within;
    if (rows.a.has_radius)
        reach += abut_read_double(rows.type, rows.a.radius, 0);
    if (rows.b.has_radius)
        reach += abut_read_double(rows.type, rows.b.radius, 0);
    return reach;
}

/* ---- Exact ---- */

SPECIALISED bool abut_integers_apart(abut_rows rows, int axis, bool strict) {
    abut_ends a = abut_core_ends(rows, rows.a, axis), b = abut_core_ends(rows, rows.b, axis);
    return strict ? (a.high.integer <= b.low.integer) | (b.high.integer <= a.low.integer)
                  : (a.high.integer < b.low.integer) | (b.high.integer < a.low.integer);
}

/* A bit for each of the `count` axes that separates the cores. */
SPECIALISED int abut_twins_apart(abut_rows rows, int axis, int count, bool strict) {
    abut_twin_ends a = abut_twin_core_ends(rows, rows.a, axis, count);
    abut_twin_ends b = abut_twin_core_ends(rows, rows.b, axis, count);
    return strict ? ~(abut_twin_below(a.low, b.high) & abut_twin_below(b.low, a.high)) & ((1 << count) - 1)
                  : abut_twin_below(abut_lesser_twin(a.high, b.high), abut_greater_twin(a.low, b.low));
}

SPECIALISED bool abut_cores_meet(abut_rows rows, bool strict) {
    int apart = 0;
    if (rows.type == ABUT_I64) {
        for (int axis = 0; axis < rows.dimensions; axis++)
            apart |= abut_integers_apart(rows, axis, strict);
        return !apart;
    }
    for (int axis = 0; axis + 1 < rows.dimensions; axis += 2)
        apart |= abut_twins_apart(rows, axis, 2, strict);
    if (rows.dimensions % 2)
        apart |= abut_twins_apart(rows, rows.dimensions - 1, 1, strict);
    return !apart;
}

/* `value` is finite. */
void abut_big_from_value(abut_big *big, abut_type type, abut_value value);

/* Returns false if the gap is infinite. */
bool abut_exact_square_gap(const abut_rows *rows, abut_big *square_gap);
void abut_exact_square_reach(const abut_rows *rows, double within, abut_big *square_reach);

/* The square of the gap in a double. Returns false if that rounds. */
bool abut_plain_square_gap(const abut_rows *rows, double *square_gap);

/* The sign of the gap less the reach, exactly. */
int abut_compare_gap(const abut_rows *rows, double within);

#endif
