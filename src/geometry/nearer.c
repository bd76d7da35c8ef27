#include "geometry/nearer.h"

#include "geometry/gap.h"

/* The sign of sqrt(a) - (sqrt(b) + lead), for a lead above 0. Overwrites all three. */
static int compare_roots(abut_big *a, abut_big *b, abut_big *lead) {
    /* Squaring both sides leaves a - b - lead^2 against 2 lead sqrt(b), and squaring again leaves no root. */
    abut_big_multiply(lead, lead, lead);
    abut_big_subtract(a, a, b);
    abut_big_subtract(a, a, lead);
    if (a->sign < 0)
        return -1;
    abut_big_multiply(a, a, a);
    abut_big_multiply(b, b, lead);
    abut_big_add(b, b, b);
    abut_big_add(b, b, b);
    return abut_big_compare(a, b);
}

/* The radius of `a` takes the same from both distances, so it plays no part. */
int abut_compare_distances(const abut_rule *rule, uint32_t a, uint32_t first, uint32_t second) {
    abut_type type = rule->a->type;
    abut_rows one = abut_rows_of(rule, type, (abut_pair){a, first});
    abut_rows other = abut_rows_of(rule, type, (abut_pair){a, second});
    double one_plain, other_plain;
    if (!one.b.has_radius && abut_plain_square_gap(&one, &one_plain) && abut_plain_square_gap(&other, &other_plain))
        return (one_plain > other_plain) - (one_plain < other_plain);
    abut_big one_square, other_square, lead, other_radius;
    bool one_finite = abut_exact_square_gap(&one, &one_square);
    bool other_finite = abut_exact_square_gap(&other, &other_square);
    if (!one_finite || !other_finite)
        return other_finite - one_finite;
    abut_big_from_integer(&lead, 0);
    if (one.b.has_radius) {
        abut_big_read(&lead, type, one.b.radius, 0);
        abut_big_read(&other_radius, type, other.b.radius, 0);
        abut_big_subtract(&lead, &lead, &other_radius);
    }
    if (lead.sign == 0)
        return abut_big_compare(&one_square, &other_square);
    return lead.sign > 0 ? compare_roots(&one_square, &other_square, &lead)
                         : -compare_roots(&other_square, &one_square, &lead);
}
