#include "geometry/gap.h"

#include <math.h>

/* ---- In the big integer ---- */

void abut_big_from_value(abut_big *big, abut_type type, abut_value value) {
    if (abut_is_integer(type))
        abut_big_from_integer(big, value.integer);
    else
        abut_big_from_double(big, value.real);
}

bool abut_exact_square_gap(const abut_rows *rows, abut_big *square_gap) {
    abut_big_from_integer(square_gap, 0);
    for (int axis = 0; axis < rows->dimensions; axis++) {
        abut_ends shared = abut_shared_ends(*rows, axis);
        if (!abut_value_below(rows->type, shared.high, shared.low))
            continue;
        if (isinf(shared.low.real) || isinf(shared.high.real))
            return false;
        abut_big gap, start;
        abut_big_from_value(&gap, rows->type, shared.low);
        abut_big_from_value(&start, rows->type, shared.high);
        abut_big_subtract(&gap, &gap, &start);
        abut_big_multiply(&gap, &gap, &gap);
        abut_big_add(square_gap, square_gap, &gap);
    }
    return true;
}

static void add_radius(abut_big *reach, abut_type type, abut_solid solid) {
    if (!solid.has_radius)
        return;
    abut_big radius;
    abut_big_read(&radius, type, solid.radius, 0);
    abut_big_add(reach, reach, &radius);
}

void abut_exact_square_reach(const abut_rows *rows, double within, abut_big *square_reach) {
    abut_big_from_double(square_reach, within);
    add_radius(square_reach, rows->type, rows->a);
    add_radius(square_reach, rows->type, rows->b);
    abut_big_multiply(square_reach, square_reach, square_reach);
}

static int compare_in_big(const abut_rows *rows, double within) {
    abut_big square_gap, square_reach;
    if (!abut_exact_square_gap(rows, &square_gap))
        return 1;
    abut_exact_square_reach(rows, within, &square_reach);
    return abut_big_compare(&square_gap, &square_reach);
}

/* ---- In doubles, where nothing rounds: the ties of lattices and of whole numbers ---- */

/* Each of these clears `exact` if it rounds. */

/* Taking the operand of greater magnitude back off is itself exact, so one of the two checks sees any rounding. */
static double checked_add(double a, double b, bool *exact) {
    double sum = a + b;
    *exact &= (sum - a == b) & (sum - b == a);
    return sum;
}

static double checked_square(double value, bool *exact) {
    *exact &= (float)value == value; /* 24 bits and a modest exponent */
    return value * value;
}

static double checked_integer(uint64_t value, bool *exact) {
    *exact &= value >> 53 == 0;
    return (double)(int64_t)value;
}

SPECIALISED double checked_radius(abut_type type, abut_solid solid, bool *exact) {
    if (!solid.has_radius)
        return 0;
    abut_value radius = abut_read_value(type, solid.radius, 0);
    return abut_is_integer(type) ? checked_integer((uint64_t)radius.integer, exact) : radius.real;
}

SPECIALISED double checked_gap(abut_type type, abut_ends shared, bool *exact) {
    if (abut_is_integer(type))
        return checked_integer(abut_integer_rise(shared.high.integer, shared.low.integer), exact);
    return checked_add(abut_greater_value(shared.low, shared.high).real, -shared.high.real, exact);
}

bool abut_plain_square_gap(const abut_rows *rows, double *square_gap) {
    bool exact = true;
    *square_gap = 0;
    for (int axis = 0; axis < rows->dimensions && exact; axis++) {
        double gap = checked_gap(rows->type, abut_shared_ends(*rows, axis), &exact);
        *square_gap = checked_add(*square_gap, checked_square(gap, &exact), &exact);
    }
    return exact;
}

SPECIALISED int compare_gap(const abut_rows *given, abut_type type, double within) {
    abut_rows rows = *given;
    rows.type = type;
    bool exact = true, exact_squares = true;
    double reach = checked_add(within, checked_radius(type, rows.a, &exact), &exact);
    reach = checked_add(reach, checked_radius(type, rows.b, &exact), &exact);
    double total = 0, square_gap = 0, square_reach = checked_square(reach, &exact_squares);
    int axes_apart = 0;
    for (int axis = 0; axis < rows.dimensions; axis++) {
        double gap = checked_gap(type, abut_shared_ends(rows, axis), &exact);
        axes_apart += gap > 0;
        total += gap;
        square_gap = checked_add(square_gap, checked_square(gap, &exact_squares), &exact_squares);
    }
    if (exact && axes_apart <= 1)
        return (total > reach) - (total < reach);
    if (exact && exact_squares)
        return (square_gap > square_reach) - (square_gap < square_reach);
    return compare_in_big(given, within);
}

int abut_compare_gap(const abut_rows *rows, double within) {
    return rows->type == ABUT_F64 ? compare_gap(rows, ABUT_F64, within) : compare_gap(rows, rows->type, within);
}
