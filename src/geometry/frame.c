/* Choosing the axes of the keys, and the origin and scale of each. */
#include "core/sample.h"
#include "geometry/keys.h"

#include <math.h>

enum {
    ORIGIN_SAMPLES = 7, /* their median lies amid the bulk of the data, which is all that an origin needs */
    AXIS_SAMPLES = 32   /* from each set; the time to rank the axes grows with its square */
};

static size_t count_sample_overlaps(const abut_set *a, const abut_set *b, int axis, double within) {
    size_t a_samples = abut_at_most(a->count, AXIS_SAMPLES), b_samples = abut_at_most(b->count, AXIS_SAMPLES),
           overlaps = 0;
    abut_shadow shadows[AXIS_SAMPLES];
    for (size_t j = 0; j < b_samples; j++)
        shadows[j] = abut_row_shadow(b, (size_t)abut_sample(j, b_samples, b->count), axis, within);
    for (size_t i = 0; i < a_samples; i++) {
        abut_shadow shadow = abut_row_shadow(a, (size_t)abut_sample(i, a_samples, a->count), axis, within);
        for (size_t j = 0; j < b_samples; j++)
            overlaps += abut_shadows_meet(shadow, shadows[j], false);
    }
    return overlaps;
}

static void choose_axes(const abut_set *a, const abut_set *b, double within, abut_frame *frame) {
    int axes = a->count && b->count ? abut_axis_count(a) : a->dimensions;
    size_t overlaps[ABUT_MAX_DIMENSIONS + 1];
    for (int axis = 0; axis < axes; axis++)
        overlaps[axis] = axes > ABUT_MAX_KEY_AXES ? count_sample_overlaps(a, b, axis, within) : 0;
    frame->count = 0;
    for (int axis = 0; axis < axes; axis++) {
        int better = 0;
        for (int other = 0; other < axes; other++)
            better += overlaps[other] < overlaps[axis] || (overlaps[other] == overlaps[axis] && other < axis);
        if (better < ABUT_MAX_KEY_AXES)
            frame->axes[frame->count++] = (abut_key_axis){.axis = axis, .scale = 1};
    }
}

static int insert_sorted(double *values, int count, double value) {
    int place = count;
    for (; place > 0 && values[place - 1] > value; place--)
        values[place] = values[place - 1];
    values[place] = value;
    return count + 1;
}

/* Brings the usual distance from the origin to about 1, so that float64 data near 1e300 or 1e-300 fits a float. */
static double choose_scale(const double *values, int count, double origin) {
    double distances[ORIGIN_SAMPLES];
    int apart = 0;
    for (int i = 0; i < count; i++)
        if (values[i] != origin)
            apart = insert_sorted(distances, apart, fabs(values[i] - origin));
    return apart ? 1 / fmin(fmax(distances[apart / 2], 0x1p-1000), 0x1p1000) : 1;
}

static void place_axis(const abut_set *set, abut_key_axis *key) {
    bool group = key->axis == set->dimensions;
    if (set->type == ABUT_F32 && !group)
        return;
    double values[ORIGIN_SAMPLES];
    int count = 0;
    size_t samples = abut_at_most(set->count, ORIGIN_SAMPLES);
    for (size_t i = 0; i < samples; i++) {
        size_t row = (size_t)abut_sample(i, samples, set->count);
        double value = group ? set->groups[row] : abut_read_double(set->type, abut_row(set, row), key->axis);
        if (isfinite(value))
            count = insert_sorted(values, count, value);
    }
    if (count == 0)
        return;
    key->origin = values[count / 2];
    if (set->type == ABUT_F64 && !group)
        key->scale = choose_scale(values, count, key->origin);
    else
        key->integer_origin = key->origin < 0x1p63 ? (int64_t)key->origin : INT64_MAX;
}

void abut_choose_frame(const abut_set *a, const abut_set *b, double within, abut_frame *frame) {
    choose_axes(a, b, within, frame);
    for (int k = 0; k < frame->count; k++)
        place_axis(a->count >= b->count ? a : b, &frame->axes[k]);
}
