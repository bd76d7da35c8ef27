/* Sorts boxes by the cell of their centre along a Hilbert curve. The grid has only a few cells for each box, which
   keeps the sort to two passes; a cell that gets many is sorted again in a finer grid, which copes with clusters.
 */
#include "index/order.h"

#include "core/sample.h"
#include "kernels/kernels.h"
#include "kernels/tree.h"

#include <float.h>
#include <math.h>

enum {
    SPARE_BITS = 5,  /* 2^this cells for each box: more spare a clustered set a second sort, but take longer to code */
    DIGIT_BITS = 12, /* of one pass of the sort, at most: its counts and its write heads must stay in the cache */
    PROBE_STEP = ABUT_UNORDERED_RECORDS / 2, /* a cell with too many boxes holds two probes in a row */
    SAMPLES = 16,                            /* enough to tell the bulk of the boxes from a few strays */
    SAMPLED_COUNT = 256,                     /* fewer boxes do not repay a sample */
    STRAY_FACTOR = 16, /* strays are left outside the grid if they would stretch it by this much */
    DEEPEST = 48       /* bounds the time and the stack, whatever the input */
};

typedef struct entry {
    uint32_t code, place;
} entry;

typedef struct ordering {
    const abut_tree_kernels *kernels;
    const float *records;
    int axes;
    size_t pitch;
    float *centres;
    entry *entries;
    uint32_t *codes, *order, *counts;
} ordering;

/* The part of an axis that the grid covers, and how much of it counts. */
typedef struct span {
    double start, length, weight;
} span;

/* ---- Fitting the grid ---- */

static double lesser(double a, double b) {
    return a < b ? a : b;
}

static double greater(double a, double b) {
    return a > b ? a : b;
}

static double widest_span(const span *spans, int axes) {
    double widest = 0;
    for (int axis = 0; axis < axes; axis++)
        widest = greater(widest, spans[axis].length * spans[axis].weight);
    return widest;
}

/* From the second least to the second greatest of the samples, with as much again around it. */
static span bulk_span(const float *centres, const size_t *samples, span whole) {
    double low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY};
    for (int i = 0; i < SAMPLES; i++) {
        double centre = centres[samples[i]];
        low[1] = lesser(low[1], greater(low[0], centre));
        low[0] = lesser(low[0], centre);
        high[1] = greater(high[1], lesser(high[0], centre));
        high[0] = greater(high[0], centre);
    }
    double margin = (high[1] - low[1]) / 2, start = greater(low[1] - margin, whole.start);
    return (span){start, lesser(high[1] + margin, whole.start + whole.length) - start, 1};
}

static void leave_out_strays(const ordering *job, const size_t *samples, span *spans) {
    span bulk[ABUT_MAX_KEY_AXES];
    for (int axis = 0; axis < job->axes; axis++)
        bulk[axis] = bulk_span(job->centres + axis * job->pitch, samples, spans[axis]);
    double widest = widest_span(bulk, job->axes);
    if (widest > 0 && widest * STRAY_FACTOR < widest_span(spans, job->axes))
        memcpy(spans, bulk, job->axes * sizeof *spans);
}

/* Cutting across boxes parts none of them. So where all boxes are longer on one axis than any is on another, the cells
   are as much longer too. */
static void weigh_axes(const ordering *job, const uint32_t *order, size_t count, const size_t *samples, span *spans) {
    double shortest[ABUT_MAX_KEY_AXES], finest = INFINITY;
    for (int axis = 0; axis < job->axes; axis++) {
        double longest = 0;
        shortest[axis] = FLT_MAX;
        for (int i = 0; i < SAMPLES; i++) {
            const float *ends = job->records + order[samples[i]] * abut_record_floats(job->axes) + 2 * (size_t)axis;
            shortest[axis] = lesser((double)ends[1] - ends[0], shortest[axis]);
            longest = greater((double)ends[1] - ends[0], longest);
        }
        if (spans[axis].length > 0)
            finest = lesser(finest, greater(longest, spans[axis].length / (double)count));
    }
    for (int axis = 0; axis < job->axes; axis++)
        if (shortest[axis] > finest)
            spans[axis].weight = finest / shortest[axis];
}

static int wanted_bits(size_t count) {
    int bits = 64 - __builtin_clzll(count) + SPARE_BITS;
    return bits < 2 * DIGIT_BITS ? bits : 2 * DIGIT_BITS;
}

/* Each axis fills the grid, or half of it, or a quarter: cells stay near cubes, and the curve seldom leaves the boxes.
   An axis that would fill one cell is dropped. Returns false if all centres are the same. */
static bool fit_curve(const ordering *job, const span *spans, size_t count, abut_curve *curve) {
    double widest = widest_span(spans, job->axes);
    int bits = wanted_bits(count);
    double shares[ABUT_MAX_KEY_AXES], least_share = 1.0 / (1 << bits / job->axes);
    curve->axes = 0;
    for (int axis = 0; axis < job->axes; axis++) {
        double share = 1;
        while (share > least_share && spans[axis].length * spans[axis].weight * 1.5 <= widest * share)
            share /= 2;
        if (share == least_share)
            continue;
        curve->rows[curve->axes] = axis;
        curve->start[curve->axes] = (float)spans[axis].start;
        shares[curve->axes++] = share / spans[axis].length;
    }
    curve->bits = curve->axes ? bits / curve->axes : 0;
    curve->code_bits = curve->bits * curve->axes;
    curve->odd = false;
    for (int axis = 0; axis < curve->axes; axis++)
        curve->scale[axis] = (float)lesser(shares[axis] * (1 << curve->bits), FLT_MAX);
    return curve->axes > 0;
}

/* Follows the same curve deeper into one of its cells, so that the boxes there still join up with their neighbours'.
   Returns false if they do not spread over the cell, and need a grid of their own. */
static bool refine_curve(const ordering *job, const span *spans, size_t count, abut_curve *curve) {
    double widest = 0;
    int spread_axes = 0, more = wanted_bits(count) / curve->axes;
    for (int axis = 0; axis < job->axes; axis++)
        spread_axes += spans[axis].length > 0;
    for (int axis = 0; axis < curve->axes; axis++)
        widest = greater(widest, spans[curve->rows[axis]].length * curve->scale[axis]);
    if (widest < 0.25 || widest > 1 || spread_axes > curve->axes || curve->bits + more > FLT_MANT_DIG)
        return false;
    curve->bits += more;
    curve->code_bits = more * curve->axes;
    for (int axis = 0; axis < curve->axes; axis++)
        curve->scale[axis] *= (float)(1 << more);
    return true;
}

/* Below the top, `curve` comes in as the one that the boxes share a cell of. */
static bool choose_curve(const ordering *job, size_t first, size_t count, int depth, abut_curve *curve) {
    float bounds[2 * ABUT_MAX_KEY_AXES];
    const uint32_t *order = job->order + first;
    job->kernels->centres(job->records, depth ? order : NULL, count, job->axes, job->centres, job->pitch, bounds);
    span spans[ABUT_MAX_KEY_AXES];
    for (size_t axis = 0; axis < (size_t)job->axes; axis++)
        spans[axis] = (span){bounds[2 * axis], (double)bounds[2 * axis + 1] - bounds[2 * axis], 1};
    if (depth && refine_curve(job, spans, count, curve))
        return true;
    if (count >= SAMPLED_COUNT) {
        size_t samples[SAMPLES];
        for (size_t i = 0; i < SAMPLES; i++)
            samples[i] = (size_t)abut_sample(i, SAMPLES, count);
        leave_out_strays(job, samples, spans);
        weigh_axes(job, order, count, samples, spans);
    }
    return fit_curve(job, spans, count, curve);
}

/* ---- Sorting ---- */

/* A load may have to wait for the address of every store before it, so a lot's loads all come before its stores. */
enum { LOT = 4 };

static inline void deal_by_low_digit(const uint32_t *codes, const uint32_t *order, size_t count, uint32_t *heads,
                                     uint32_t mask, entry *entries) {
    entry lot[LOT];
    uint32_t places[LOT];
    for (size_t i = 0; i < count; i++)
        lot[i] = (entry){codes[i], order[i]};
    for (size_t i = 0; i < count; i++)
        places[i] = heads[lot[i].code & mask]++;
    for (size_t i = 0; i < count; i++)
        entries[places[i]] = lot[i];
}

static inline void deal_by_high_digit(const entry *entries, size_t count, uint32_t *heads, int shift, uint32_t *codes,
                                      uint32_t *order) {
    entry lot[LOT];
    uint32_t places[LOT];
    for (size_t i = 0; i < count; i++)
        lot[i] = entries[i];
    for (size_t i = 0; i < count; i++)
        places[i] = heads[lot[i].code >> shift]++;
    for (size_t i = 0; i < count; i++) {
        codes[places[i]] = lot[i].code;
        order[places[i]] = lot[i].place;
    }
}

/* A stable sort of both arrays, by the low digit and then the high one. */
static void sort_by_code(const ordering *job, uint32_t *codes, uint32_t *order, size_t count, int bits) {
    int digit_bits = (bits + 1) / 2;
    uint32_t digits = 1U << digit_bits, *low = job->counts, *high = low + digits;
    entry *entries = job->entries;
    memset(low, 0, 2 * sizeof *low * digits);
    for (size_t i = 0; i < count; i++) {
        uint32_t code = codes[i];
        low[code & (digits - 1)]++;
        high[code >> digit_bits]++;
    }
    for (uint32_t digit = 0, low_start = 0, high_start = 0; digit < digits; digit++) {
        uint32_t low_count = low[digit], high_count = high[digit];
        low[digit] = low_start;
        high[digit] = high_start;
        low_start += low_count;
        high_start += high_count;
    }
    size_t whole = count - count % LOT;
    for (size_t i = 0; i < whole; i += LOT)
        deal_by_low_digit(codes + i, order + i, LOT, low, digits - 1, entries);
    deal_by_low_digit(codes + whole, order + whole, count - whole, low, digits - 1, entries);
    for (size_t i = 0; i < whole; i += LOT)
        deal_by_high_digit(entries + i, LOT, high, digit_bits, codes, order);
    deal_by_high_digit(entries + whole, count - whole, high, digit_bits, codes, order);
}

static void order_range(const ordering *job, size_t first, size_t count, int depth, abut_curve curve) {
    if (depth == DEEPEST || !choose_curve(job, first, count, depth, &curve))
        return;
    /* The kernel writes past the range, over codes that the callers have yet to read. */
    uint32_t *codes = job->codes + first, kept[ABUT_TREE_WIDTH];
    memcpy(kept, codes + count, sizeof kept);
    job->kernels->codes(&curve, job->centres, job->pitch, count, codes);
    memcpy(codes + count, kept, sizeof kept);
    sort_by_code(job, codes, job->order + first, count, curve.code_bits);

    for (size_t probe = 0; probe + PROBE_STEP < count; probe += PROBE_STEP) {
        if (codes[probe] != codes[probe + PROBE_STEP])
            continue;
        size_t start = probe, end = probe + PROBE_STEP;
        while (start > 0 && codes[start - 1] == codes[probe])
            start--;
        while (end < count && codes[end] == codes[probe])
            end++;
        if (end - start > ABUT_UNORDERED_RECORDS && end - start < count) {
            curve.odd = codes[probe] & 1;
            order_range(job, first + start, end - start, depth + 1, curve);
            codes[end - 1] = UINT32_MAX; /* its codes are now of another grid, and must match no later one */
        }
        probe = end - PROBE_STEP;
    }
}

bool abut_order_records(abut_context *context, const float *records, size_t count, int axes, uint32_t *order) {
    abut_arena *scratch = &context->scratch;
    abut_mark mark = scratch->top;
    ordering job = {.kernels = abut_kernels_of(context)->tree, .records = records, .axes = axes, .order = order};
    job.pitch = (count + ABUT_TREE_WIDTH - 1) / ABUT_TREE_WIDTH * ABUT_TREE_WIDTH;
    /* The centres are done with before the sort begins, so its entries take their place. */
    void *shared = abut_take(scratch, job.pitch, (axes < 2 ? 2 : axes) * sizeof(float));
    job.centres = shared;
    job.entries = shared;
    job.codes = abut_take(scratch, count, sizeof *job.codes);
    job.counts = abut_take(scratch, (size_t)2 << DIGIT_BITS, sizeof *job.counts);
    bool enough = shared && job.codes && job.counts;
    if (enough) {
        for (size_t i = 0; i < count; i++)
            order[i] = (uint32_t)i;
        order_range(&job, 0, count, 0, (abut_curve){0});
    }
    scratch->top = mark;
    return enough;
}
