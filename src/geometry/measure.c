/* Plain doubles give most answers. Where they would overflow, underflow or cancel, wider numbers take over. */
#include "geometry/measure.h"

#include "core/sample.h"
#include "geometry/gap.h"
#include "geometry/search.h"
#include "geometry/wide.h"

#include <float.h>

/* Plain doubles are trusted while what they compute stays within this factor of 1. */
#define SAFE_RANGE 0x1p500

/* Well above the relative error of a plain IoU or distance in 64 dimensions. */
#define PLAIN_ERROR 0x1p-36

/* A distance below this share of the radii has lost too many bits to cancellation. Lower is faster, but less precise.
 */
#define CANCELLATION_LIMIT 0x1p-7

/* An infinite corner stands at 2 to this power: so far out that no product of finite sides can rival it. */
enum { INFINITY_EXPONENT = 1 << 20 };

/* Some milliseconds of work. */
enum { PAIRS_PER_REPORT = 1 << 16 };

enum { PREFETCH_PAIRS = 8 };

static bool is_safe(double value) {
    return value > 1 / SAFE_RANGE && value < SAFE_RANGE;
}

/* ---- Distance ---- */

static abut_wide root_of(const abut_big *square) {
    int exponent;
    double head = abut_big_round(square, &exponent);
    return (abut_wide){sqrt(head), 0, exponent / 2};
}

/* gap - reach = (gap^2 - reach^2) / (gap + reach), in which all that cancels is exact. */
static double careful_distance(const abut_rows *rows) {
    abut_big square_gap, square_reach, excess;
    if (!abut_exact_square_gap(rows, &square_gap))
        return INFINITY;
    if (square_gap.sign == 0)
        return 0;
    abut_exact_square_reach(rows, 0, &square_reach);
    if (square_reach.sign == 0)
        return abut_wide_round(root_of(&square_gap));
    abut_big_subtract(&excess, &square_gap, &square_reach);
    if (excess.sign <= 0)
        return 0;
    abut_wide rounded = {0, 0, 0}, sum = abut_wide_add(root_of(&square_gap), 1, root_of(&square_reach));
    rounded.head = abut_big_round(&excess, &rounded.exponent);
    return fmax(abut_wide_ratio(rounded, sum), DBL_TRUE_MIN); /* 0 is kept for shapes that touch */
}

SPECIALISED double distance_of(const abut_rule *rule, abut_type type, abut_pair pair) {
    abut_rows rows = abut_rows_of(rule, type, pair);
    double square_gap = abut_rounded_square_gap(rows), reach = abut_rounded_reach(rows, 0);
    if (is_safe(square_gap)) {
        double distance = sqrt(square_gap) - reach;
        if (fabs(distance) > reach * CANCELLATION_LIMIT)
            return distance > 0 ? distance : 0;
    } else if (square_gap == 0 && (type != ABUT_F64 || abut_cores_meet(rows, false))) {
        return 0; /* only float64 has gaps whose squares underflow */
    }
    abut_rows copy = rows; /* so that `rows` has no address, and stays in registers */
    return careful_distance(&copy);
}

double abut_rows_distance(const abut_rule *rule, uint32_t a, uint32_t b) {
    abut_type type = rule->a->type;
    abut_pair pair = {a, b};
    if (type == ABUT_F32)
        return distance_of(rule, ABUT_F32, pair);
    return type == ABUT_F64 ? distance_of(rule, ABUT_F64, pair) : distance_of(rule, type, pair);
}

/* Rounding must not put a pair farther apart than the search that found it allows. */
static double reported_distance(const abut_rule *rule, abut_pair pair) {
    double distance = abut_rows_distance(rule, pair.a, pair.b);
    bool barely_beyond = distance > rule->within && distance <= rule->within * (1 + PLAIN_ERROR) + DBL_TRUE_MIN;
    return barely_beyond && rule->within > 0 && abut_rows_touch(rule, pair.a, pair.b) ? rule->within : distance;
}

/* ---- Overlap and IoU ---- */

static int infinite_sign(double value) {
    return (value == INFINITY) - (value == -INFINITY);
}

/* Exact. 0 for ends that are the wrong way round. */
SPECIALISED abut_wide side_of(abut_type type, abut_ends ends) {
    if (abut_is_integer(type)) {
        uint64_t side = abut_integer_rise(ends.low.integer, ends.high.integer);
        return abut_wide_sum((double)(side >> 32) * 0x1p32, (double)(side & UINT32_MAX), 0);
    }
    double low = ends.low.real, high = ends.high.real;
    if (low >= high)
        return (abut_wide){0, 0, 0};
    if (isinf(low) || isinf(high))
        return (abut_wide){infinite_sign(high) - infinite_sign(low), 0, INFINITY_EXPONENT};
    if (high > DBL_MAX / 4 || low < -DBL_MAX / 4)
        return abut_wide_tame(abut_wide_sum(high / 4, -low / 4, 2));
    return abut_wide_tame(abut_wide_sum(high, -low, 0));
}

SPECIALISED double overlap_of(abut_rows rows) {
    abut_wide volume = side_of(rows.type, abut_shared_ends(rows, 0));
    for (int axis = 1; axis < rows.dimensions; axis++)
        volume = abut_wide_multiply(volume, side_of(rows.type, abut_shared_ends(rows, axis)));
    return abut_wide_round(volume);
}

/* Good to some 95 bits before its one rounding, so an IoU of exactly 7/10 is the double that 0.7 is. */
SPECIALISED double iou_of(abut_rows rows) {
    abut_wide a = {1, 0, 0}, b = a, shared = a;
    for (int axis = 0; axis < rows.dimensions; axis++) {
        abut_ends ends = abut_shared_ends(rows, axis);
        abut_wide side_a = side_of(rows.type, abut_core_ends(rows, rows.a, axis));
        abut_wide side_b = side_of(rows.type, abut_core_ends(rows, rows.b, axis));
        if (side_a.head == 0 && side_b.head == 0 && !abut_value_below(rows.type, ends.high, ends.low))
            continue; /* both lie in one plane, and are compared there */
        abut_wide side = side_of(rows.type, ends);
        if (side.head == 0)
            return 0;
        a = axis ? abut_wide_multiply(a, side_a) : side_a;
        b = axis ? abut_wide_multiply(b, side_b) : side_b;
        shared = axis ? abut_wide_multiply(shared, side) : side;
    }
    return abut_wide_ratio(shared, abut_wide_add(abut_wide_add(a, 1, b), -1, shared));
}

__attribute__((noinline)) static double careful_iou(const abut_rows *rows) {
    return iou_of(*rows);
}

static double rounded_side(abut_type type, abut_ends ends) {
    return abut_is_integer(type) ? (double)abut_integer_rise(ends.low.integer, ends.high.integer)
                                 : ends.high.real - ends.low.real;
}

/* Always the same answer as iou_of(rows) >= min_iou. */
static bool reaches_iou(abut_rows rows, double min_iou) {
    double a = 1, b = 1, shared = 1;
    for (int axis = 0; axis < rows.dimensions; axis++) {
        a *= rounded_side(rows.type, abut_core_ends(rows, rows.a, axis));
        b *= rounded_side(rows.type, abut_core_ends(rows, rows.b, axis));
        shared *= rounded_side(rows.type, abut_shared_ends(rows, axis));
        if (!is_safe(shared) || !is_safe(a + b))
            return careful_iou(&rows) >= min_iou;
    }
    double iou = shared / (a + b - shared);
    return (fabs(iou - min_iou) > iou * PLAIN_ERROR ? iou : careful_iou(&rows)) >= min_iou;
}

size_t abut_keep_min_iou(const abut_rule *rule, double min_iou, abut_pair *pairs, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        abut_pair pair = pairs[i];
        pairs[kept] = pair;
        kept += reaches_iou(abut_rows_of(rule, rule->a->type, pair), min_iou);
    }
    return kept;
}

/* ---- The public call ---- */

/* False also with few pairs: then only the rows in use are read, so that measuring batch by batch stays linear. */
static bool is_all_good(const abut_set *set, size_t pair_count) {
    return pair_count >= set->count / 8 && !abut_any_bad_row(set, 0, set->count);
}

static abut_status check_side(abut_context *context, const abut_rule *rule, int side, bool all_good,
                              const abut_pair *pairs, size_t count) {
    const abut_set *set = side ? rule->b : rule->a;
    const char *name = set == rule->a ? "set a" : "set b";
    for (size_t i = 0; i < count; i++) {
        uint32_t row = side ? pairs[i].b : pairs[i].a;
        if (row >= set->count)
            return abut_fail(context, ABUT_INVALID, "pair %zu names row %lu, but %s has %zu rows", i,
                             (unsigned long)row, name, set->count);
        if (!all_good && abut_any_bad_row(set, row, 1))
            return abut_check_rows(context, set, name);
    }
    return ABUT_OK;
}

static abut_status check_pairs(abut_context *context, const abut_rule *rule, const abut_pair *pairs, size_t count) {
    bool a_good = is_all_good(rule->a, count), b_good = rule->b == rule->a ? a_good : is_all_good(rule->b, count);
    abut_status status = check_side(context, rule, 0, a_good, pairs, count);
    return status == ABUT_OK ? check_side(context, rule, 1, b_good, pairs, count) : status;
}

SPECIALISED void measure_range(const abut_rule *rule, abut_type type, const abut_pair *pairs, size_t first, size_t end,
                               const abut_measures *measures) {
    for (size_t i = first; i < end; i++) {
        abut_pair soon = pairs[abut_at_most(i + PREFETCH_PAIRS, end - 1)];
        __builtin_prefetch(abut_row(rule->a, soon.a));
        __builtin_prefetch(abut_row(rule->b, soon.b));
        abut_rows rows = abut_rows_of(rule, type, pairs[i]);
        if (measures->overlap)
            measures->overlap[i] = overlap_of(rows);
        if (measures->iou)
            measures->iou[i] = iou_of(rows);
        if (measures->distance)
            measures->distance[i] = reported_distance(rule, pairs[i]);
    }
}

static abut_status measure_pairs(abut_context *context, const abut_rule *rule, const abut_pair *pairs, size_t count,
                                 const abut_measures *measures) {
    if (!measures || (count && !pairs))
        return abut_fail(context, ABUT_INVALID, "%s is NULL", measures ? "pairs" : "measures");
    if ((measures->overlap || measures->iou) && (rule->a->shape != ABUT_BOXES || rule->b->shape != ABUT_BOXES))
        return abut_fail(context, ABUT_INVALID, "overlap and IoU are for boxes; points and spheres have a distance");
    abut_status status = check_pairs(context, rule, pairs, count);
    for (size_t first = 0; status == ABUT_OK && first < count; first += PAIRS_PER_REPORT) {
        size_t end = first + abut_at_most(count - first, PAIRS_PER_REPORT);
        if (rule->a->type == ABUT_F32)
            measure_range(rule, ABUT_F32, pairs, first, end, measures);
        else if (rule->a->type == ABUT_F64)
            measure_range(rule, ABUT_F64, pairs, first, end, measures);
        else
            measure_range(rule, rule->a->type == ABUT_I32 ? ABUT_I32 : ABUT_I64, pairs, first, end, measures);
        if (end < count)
            status = abut_report_progress(context, (double)end / (double)count);
    }
    return status;
}

abut_status abut_measure_pairs(abut_context *context, const abut_search *search, const abut_pair *pairs, size_t count,
                               const abut_measures *measures) {
    abut_call call;
    context = abut_call_begin(&call, context);
    abut_set sets[2];
    abut_rule rule = {0};
    abut_status status = abut_check_search(context, search, sets, &rule);
    if (status == ABUT_OK)
        status = measure_pairs(context, &rule, pairs, count, measures);
    return abut_call_end(&call, status);
}
