#include "support/oracle.h"

#include <math.h>
#include <string.h>

enum {
    INFINITY_BITS = 1100, /* 2^1100 orders as infinity does, and lies out of any reach of any double */
    ROOT_BITS = 9000      /* enough to tell apart any two roots of sums of doubles, less other doubles */
};

void oracle_number(const abut_set *set, size_t row, int column, mpq_t number) {
    size_t size = set->type == ABUT_F32 || set->type == ABUT_I32 ? 4 : 8;
    int columns = set->shape == ABUT_BOXES ? 2 * set->dimensions : set->dimensions + (set->shape == ABUT_SPHERES);
    union {
        float f32;
        double f64;
        int32_t i32;
        int64_t i64;
    } stored;
    memcpy(&stored, (const char *)set->data + row * (set->stride ? set->stride : columns * size) + column * size, size);
    if (set->type == ABUT_I32 || set->type == ABUT_I64) {
        mpq_set_si(number, set->type == ABUT_I32 ? stored.i32 : stored.i64, 1);
        return;
    }
    double value = set->type == ABUT_F32 ? stored.f32 : stored.f64;
    mpq_set_d(number, isinf(value) ? copysign(1, value) : value);
    if (isinf(value))
        mpq_mul_2exp(number, number, INFINITY_BITS);
}

void oracle_shadow(const abut_set *set, size_t row, int axis, mpq_t low, mpq_t high) {
    oracle_number(set, row, axis, low);
    oracle_number(set, row, set->shape == ABUT_BOXES ? set->dimensions + axis : axis, high);
    if (mpq_cmp(low, high) > 0)
        mpq_swap(low, high);
}

static void add_radius(const abut_set *set, size_t row, mpq_t reach) {
    if (set->shape != ABUT_SPHERES)
        return;
    mpq_t radius;
    mpq_init(radius);
    oracle_number(set, row, set->dimensions, radius);
    mpq_add(reach, reach, radius);
    mpq_clear(radius);
}

/* Adds the square of the gap and the radii. Returns whether the cores overlap strictly. */
static bool add_gap_and_radii(const abut_set *set_a, size_t a, const abut_set *set_b, size_t b, mpq_t square_gap,
                              mpq_t reach) {
    mpq_t a_low, a_high, b_low, b_high, gap;
    mpq_inits(a_low, a_high, b_low, b_high, gap, NULL);
    bool overlap = true;
    for (int axis = 0; axis < set_a->dimensions; axis++) {
        oracle_shadow(set_a, a, axis, a_low, a_high);
        oracle_shadow(set_b, b, axis, b_low, b_high);
        overlap = overlap && mpq_cmp(a_low, b_high) < 0 && mpq_cmp(b_low, a_high) < 0;
        if (mpq_cmp(a_low, b_high) > 0)
            mpq_sub(gap, a_low, b_high);
        else if (mpq_cmp(b_low, a_high) > 0)
            mpq_sub(gap, b_low, a_high);
        else
            continue;
        mpq_mul(gap, gap, gap);
        mpq_add(square_gap, square_gap, gap);
    }
    add_radius(set_a, a, reach);
    add_radius(set_b, b, reach);
    mpq_clears(a_low, a_high, b_low, b_high, gap, NULL);
    return overlap;
}

bool oracle_touch(const abut_set *set_a, size_t a, const abut_set *set_b, size_t b, double within, bool strict) {
    if (set_a->groups && set_a->groups[a] != set_b->groups[b])
        return false;
    mpq_t square_gap, reach;
    mpq_inits(square_gap, reach, NULL);
    mpq_set_d(reach, within);
    bool overlap = add_gap_and_radii(set_a, a, set_b, b, square_gap, reach), no_reach = mpq_sgn(reach) == 0;
    mpq_mul(reach, reach, reach);
    int order = mpq_cmp(square_gap, reach);
    mpq_clears(square_gap, reach, NULL);
    if (!strict)
        return order <= 0;
    return no_reach ? overlap : order < 0;
}

void oracle_long_distance(const abut_set *set_a, size_t a, const abut_set *set_b, size_t b, mpf_t distance) {
    mpq_t square_gap, reach;
    mpq_inits(square_gap, reach, NULL);
    add_gap_and_radii(set_a, a, set_b, b, square_gap, reach);
    mpf_t radii;
    mpf_init2(distance, ROOT_BITS);
    mpf_init2(radii, ROOT_BITS);
    mpf_set_q(distance, square_gap);
    mpf_set_q(radii, reach);
    mpf_sqrt(distance, distance);
    mpf_sub(distance, distance, radii);
    if (mpf_sgn(distance) < 0)
        mpf_set_ui(distance, 0);
    mpf_set_ui(radii, 1);
    mpf_mul_2exp(radii, radii, INFINITY_BITS - 1);
    if (mpf_cmp(distance, radii) > 0)
        mpf_set(distance, radii); /* all infinite distances are equal */
    mpf_clear(radii);
    mpq_clears(square_gap, reach, NULL);
}

double oracle_round(const mpf_t number) {
    long exponent;
    double fraction = mpf_get_d_2exp(&exponent, number);
    return ldexp(fraction, (int)exponent);
}

double oracle_distance(const abut_set *set_a, size_t a, const abut_set *set_b, size_t b) {
    mpf_t distance;
    oracle_long_distance(set_a, a, set_b, b, distance);
    double rounded = oracle_round(distance);
    mpf_clear(distance);
    return rounded;
}

static void multiply_by_side(mpq_t volume, const mpq_t low, const mpq_t high) {
    mpq_t side;
    mpq_init(side);
    if (mpq_cmp(high, low) > 0)
        mpq_sub(side, high, low);
    mpq_mul(volume, volume, side);
    mpq_clear(side);
}

void oracle_volumes(const abut_set *set_a, size_t a, const abut_set *set_b, size_t b, mpq_t shared, mpq_t covered) {
    mpq_t a_low, a_high, b_low, b_high, a_volume, b_volume;
    mpq_inits(a_low, a_high, b_low, b_high, a_volume, b_volume, NULL);
    mpq_set_si(a_volume, 1, 1);
    mpq_set_si(b_volume, 1, 1);
    mpq_set_si(shared, 1, 1);
    for (int axis = 0; axis < set_a->dimensions; axis++) {
        oracle_shadow(set_a, a, axis, a_low, a_high);
        oracle_shadow(set_b, b, axis, b_low, b_high);
        multiply_by_side(a_volume, a_low, a_high);
        multiply_by_side(b_volume, b_low, b_high);
        multiply_by_side(shared, mpq_cmp(a_low, b_low) > 0 ? a_low : b_low,
                         mpq_cmp(a_high, b_high) < 0 ? a_high : b_high);
    }
    mpq_add(covered, a_volume, b_volume);
    mpq_sub(covered, covered, shared);
    mpq_clears(a_low, a_high, b_low, b_high, a_volume, b_volume, NULL);
}
