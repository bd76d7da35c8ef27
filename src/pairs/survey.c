/* What a small sample tells of each axis of a column. */
#include "core/sample.h"
#include "pairs/plan.h"

#include <float.h>

/* Ranges stay inside this, so that the difference of two ends is finite. */
#define KEY_LIMIT (FLT_MAX / 4.0)

/* Both sides, one after the other. */
typedef struct sample {
    size_t counts[2];
    float lows[ABUT_MAX_KEY_AXES][MAX_SAMPLES + ABUT_ROUND], highs[ABUT_MAX_KEY_AXES][MAX_SAMPLES + ABUT_ROUND];
} sample;

static abut_status draw_sample(abut_engine *engine, const abut_column *column, sample *drawn) {
    size_t wanted = (size_t)abut_min(abut_max(sqrt((double)abut_column_size(column)), MIN_SAMPLES), MAX_SAMPLES);
    wanted = (wanted + 7) / 8 * 8 / engine->sides;
    size_t next = 0;
    for (int side = 0; side < 2; side++) {
        size_t count = column->sides[side].count, samples = count < wanted ? count : wanted;
        drawn->counts[side] = samples;
        for (size_t i = 0; i < samples; i++, next++) {
            float buffer[2 * ABUT_MAX_KEY_AXES + 1];
            const float *record = abut_fetch(engine, column, side, (size_t)abut_sample(i, samples, count), 1, buffer);
            if (!record)
                return ABUT_INVALID;
            for (int k = 0; k < engine->frame.count; k++, record += 2) {
                drawn->lows[k][next] = record[0];
                drawn->highs[k][next] = record[1];
            }
        }
    }
    return ABUT_OK;
}

/* The least of the values that has more than `below` others at or under it, itself included. */
static double value_at(const float *values, const uint32_t *ranks, size_t count, size_t below) {
    uint64_t best = UINT64_MAX;
    for (size_t i = 0; i < count; i++) {
        uint64_t candidate = (uint64_t)(uint32_t)(ranks[i] - below - 1) << 32 | i;
        best = candidate < best ? candidate : best;
    }
    return abut_min(abut_max(values[(uint32_t)best], -KEY_LIMIT), KEY_LIMIT);
}

static void find_range(const abut_engine *engine, const float *lows, size_t count, abut_axis_survey *axis) {
    size_t guests = 0;
    for (size_t i = 0; i < count; i++)
        guests += lows[i] == ABUT_GUEST;
    size_t natives = count - guests;
    if (natives == 0)
        return;
    uint32_t ranks[MAX_SAMPLES + ABUT_ROUND];
    engine->kernels->count_at_most(lows, count, lows, count, ranks);
    double lowest = value_at(lows, ranks, count, guests), highest = value_at(lows, ranks, count, count - 1);
    double lower = value_at(lows, ranks, count, guests + natives / 4);
    double upper = value_at(lows, ranks, count, count - 1 - natives / 4);
    double low = lowest, high = highest, fence = FENCE * (upper - lower);
    if (lower < upper && (lowest < lower - fence || highest > upper + fence)) {
        float fences[ABUT_ROUND] = {(float)abut_max(lower - fence, -FLT_MAX), (float)abut_min(upper + fence, FLT_MAX)};
        uint32_t under[ABUT_ROUND];
        engine->kernels->count_at_most(lows, count, fences, 2, under);
        low = abut_min(lower, value_at(lows, ranks, count, under[0] < count ? under[0] : count - 1));
        high = abut_max(upper, value_at(lows, ranks, count, under[1] > guests ? under[1] - 1 : guests));
    }

    /* The rest of the column reaches about one gap between samples further. */
    double gaps = engine->frame.count == 1 ? LINE_GAPS : 1;
    double gap = abut_min(gaps * (high - low) / (double)natives, KEY_LIMIT / 2);
    *axis = (abut_axis_survey){.low = (float)(low - gap),
                               .high = (float)(high + gap),
                               .lowest = (float)(lowest - gap),
                               .highest = (float)(highest + gap)};
}

/* Leaves out the largest, lest one box that spans the world stand for many. */
static double mean_size(const float *lows, const float *highs, size_t count, const abut_axis_survey *axis) {
    double sum = 0, largest = 0, range = (double)axis->high - axis->low;
    for (size_t i = 0; i < count; i++) {
        double size = abut_min((double)highs[i] - (lows[i] == ABUT_GUEST ? axis->low : lows[i]), range);
        sum += size;
        largest = abut_max(largest, size);
    }
    double mean = count >= MIN_SAMPLES / 2 ? (sum - largest) / (double)(count - 1) : sum / (double)count;
    return range > 0 ? abut_max(mean, 0) / range : 1;
}

/* How many pairs of a low key and a high key are in that order. */
static double count_ordered(const abut_engine *engine, const float *lows, size_t low_count, const float *highs,
                            size_t high_count) {
    uint32_t counts[MAX_SAMPLES + ABUT_ROUND], sum = 0;
    engine->kernels->count_at_most(lows, low_count, highs, high_count, counts);
    for (size_t i = 0; i < high_count; i++)
        sum += counts[i];
    return sum;
}

/* Two shadows that overlap have both their low keys at or under the other's high key; any other two have one. */
static void survey_axis(const abut_engine *engine, const abut_column *column, const float *lows, const float *highs,
                        const size_t counts[2], abut_axis_survey *axis) {
    size_t a = counts[0], b = counts[1];
    find_range(engine, lows, a + b, axis);
    double a_size = mean_size(lows, highs, a, axis), b_size = b ? mean_size(lows + a, highs + a, b, axis) : a_size;
    double b_share = (double)column->sides[1].count / (double)abut_column_size(column);
    axis->size = a_size + (b_size - a_size) * b_share;

    double pairs = (double)(b ? a * b : a * (a - 1) / 2);
    double ordered = b ? count_ordered(engine, lows, a, highs + a, b) + count_ordered(engine, lows + a, b, highs, a)
                       : count_ordered(engine, lows, a, highs, a) - (double)a;
    double if_even = abut_min(a_size + b_size + 1 / (double)abut_column_size(column), 1);
    axis->overlap = (ordered - pairs + PRIOR_OVERLAPS) / (pairs + PRIOR_OVERLAPS / if_even);
    axis->crowding = abut_min(abut_max(axis->overlap / if_even, 1), MAX_CROWDING);
}

abut_status abut_survey(abut_engine *engine, const abut_column *column, abut_plan *plan) {
    memset(plan->axes, 0, sizeof plan->axes);
    if (abut_column_size(column) <= UNSURVEYED_RECORDS)
        return ABUT_OK;
    sample drawn;
    abut_status status = draw_sample(engine, column, &drawn);
    for (int k = 0; status == ABUT_OK && k < engine->frame.count; k++)
        survey_axis(engine, column, drawn.lows[k], drawn.highs[k], drawn.counts, &plan->axes[k]);
    return status;
}

abut_grid abut_even_grid(const abut_axis_survey *axis, size_t cells) {
    float range = axis->high - axis->low;
    /* A little under the quotient, so that rounding cannot carry the highest key past the last cell. */
    double scale = range > 0 ? abut_min((double)cells * (1 - 0x1p-20) / range, FLT_MAX) : 0;
    return (abut_grid){axis->low, axis->high, axis->low, scale < FLT_MIN ? 0 : (float)scale};
}

abut_grid abut_filter_grid(const abut_axis_survey *axis) {
    /* The cap, for points, is far from a round number, or a lattice might fall on the same byte every time. */
    double cells = abut_min(abut_max(CELLS_PER_BOX / abut_max(axis->size, 0x1p-30), 256), 91733.7);
    abut_grid grid = abut_even_grid(axis, (size_t)cells);
    double reach = grid.scale > 0 ? 0x1p28 / grid.scale : 0; /* keeps a cell within an int32 */
    grid.low = (float)abut_max(axis->lowest, grid.origin - reach);
    grid.high = (float)abut_min(axis->highest, grid.origin + reach);
    return grid;
}
