/* One loop, compiled for each number type and for the common dimensions. */
#include "geometry/keys.h"

#include <float.h>
#include <math.h>

#if defined(__x86_64__)
#define SIMD_SSE2
#elif defined(__aarch64__)
#define SIMD_NEON
#endif
#include "kernels/simd.h"

/* Whole numbers below this are exact as floats. */
#define EXACT_INTEGERS 0x1p24F

typedef double double_pair __attribute__((vector_size(16)));

/* Passed by value, so that the compiler knows that writing a record cannot change it. */
typedef struct load {
    abut_set set;
    const abut_key_axis *axes;
    int coordinate_axes; /* the key axes, less the group's */
    size_t record_floats, first, count;
    abut_margin margin;
    float limit; /* a key that is not below this in magnitude is unusual */
} load;

KERNEL_INLINE double integer_offset(uint64_t value, uint64_t origin) {
    uint64_t distance = value < origin ? origin - value : value - origin;
    int64_t capped = distance < INT64_MAX ? (int64_t)distance : INT64_MAX;
    return (double)(value < origin ? -capped : capped);
}

/* The low and high key, in the first two lanes. */
KERNEL_INLINE vfloat axis_keys(abut_type type, bool reach, const char *row, int first, int second,
                               const abut_key_axis *key, abut_margin margin) {
    double_pair ends;
    if (type == ABUT_I64) {
        abut_shadow shadow =
            abut_integer_shadow(abut_read_integer(type, row, first), abut_read_integer(type, row, second),
                                reach ? margin : (abut_margin){0});
        uint64_t origin = abut_order_integer(key->integer_origin);
        ends = (double_pair){integer_offset(shadow.low, origin), integer_offset(shadow.high, origin)};
    } else {
        /* The operands are in opposite orders, so a NaN in either corner comes out in one of the ends. */
        double corner = abut_read_double(type, row, first), opposite = abut_read_double(type, row, second);
        ends = (double_pair){corner < opposite ? corner : opposite, opposite > corner ? opposite : corner};
        if (reach)
            ends += (double_pair){-margin.below, margin.above};
        if (type != ABUT_F32)
            ends -= key->origin;
        if (type == ABUT_F64)
            ends *= key->scale;
    }
    return narrow_doubles(ends[0], ends[1]);
}

/* Without a reach, float32 values are their own keys. This makes those of one axis, or of two neighbours. */
KERNEL_INLINE vfloat float_keys(const char *row, int first, int second, int axes) {
    vfloat corner = load_first_floats(row + first * sizeof(float), axes);
    vfloat opposite = load_first_floats(row + second * sizeof(float), axes);
    return SHUFFLE(min_floats(corner, opposite), max_floats(opposite, corner), 0, 4, 1, 5);
}

/* Returns whether a key or radius was unusual. `leading` axes, if not 0, are all of them, in order. */
KERNEL_INLINE bool load_rows(load job, abut_type type, bool reach, int leading, float *restrict record) {
    int axes = leading ? leading : job.coordinate_axes, second = abut_second_corner(&job.set);
    vint usual = ~(vint){0};
    bool negative = false;
    const char *row = abut_row(&job.set, job.first);
    for (size_t i = job.first; i < job.first + job.count; i++, row += job.set.stride, record += job.record_floats) {
        abut_margin margin = job.margin;
        if (reach && job.set.shape == ABUT_SPHERES) {
            margin = abut_add_radius(margin, type, row, job.set.dimensions);
            negative |= margin.below < 0;
        }
#pragma GCC unroll 3
        for (int k = 0; k < axes; k++) {
            int axis = leading ? k : job.axes[k].axis;
            bool as_stored = type == ABUT_F32 && !reach;
            if (as_stored && leading && k % 2)
                continue; /* made together with the axis before */
            int step = as_stored && k + 1 < leading ? 2 : 1;
            vfloat keys = as_stored ? float_keys(row, axis, axis + second, step)
                                    : axis_keys(type, reach, row, axis, axis + second, &job.axes[k], margin);
            usual &= (vfloat)((vint)keys & INT32_MAX) < job.limit;
            memcpy(record + 2 * k, &keys, 2 * sizeof(float) * step);
        }
        uint32_t id = (uint32_t)i;
        memcpy(record + job.record_floats - 1, &id, sizeof id);
    }
    return negative || lane_bits(~usual);
}

KERNEL_INLINE bool load_axes(const load *job, abut_type type, bool reach, float *records) {
    switch (job->coordinate_axes == job->set.dimensions ? job->coordinate_axes : 0) {
    case 1:
        return load_rows(*job, type, reach, 1, records);
    case 2:
        return load_rows(*job, type, reach, 2, records);
    case 3:
        return load_rows(*job, type, reach, 3, records);
    default:
        return load_rows(*job, type, reach, 0, records);
    }
}

static bool load_coordinates(const load *job, bool reach, float *records) {
    switch (job->set.type) {
    case ABUT_F32:
        return reach ? load_axes(job, ABUT_F32, true, records) : load_axes(job, ABUT_F32, false, records);
    case ABUT_F64:
        return reach ? load_axes(job, ABUT_F64, true, records) : load_axes(job, ABUT_F64, false, records);
    case ABUT_I32:
        return reach ? load_axes(job, ABUT_I32, true, records) : load_axes(job, ABUT_I32, false, records);
    default:
        return reach ? load_axes(job, ABUT_I64, true, records) : load_axes(job, ABUT_I64, false, records);
    }
}

/* A group gets a sliver of the axis: not nothing, so that it overlaps itself strictly, but too thin for a wall to
   cut. Returns whether all the slivers are sure to be apart. */
static bool load_groups(const load *job, float *record) {
    int64_t origin = job->axes[job->coordinate_axes].integer_origin;
    bool apart = true;
    record += 2 * job->coordinate_axes;
    for (size_t i = job->first; i < job->first + job->count; i++, record += job->record_floats) {
        float low = (float)(job->set.groups[i] - origin) + 0.5F;
        record[0] = low;
        record[1] = low + fabsf(low) * FLT_EPSILON;
        apart &= fabsf(low) < EXACT_INTEGERS / 4;
    }
    return apart;
}

static void make_finite(const load *job, float *record) {
    for (size_t i = 0; i < job->count; i++, record += job->record_floats)
        for (int k = 0; k < 2 * job->coordinate_axes; k++)
            if (isinf(record[k]))
                record[k] = copysignf(FLT_MAX, record[k]);
}

abut_key_quality abut_load_records(const abut_set *set, const abut_frame *frame, double within, size_t first,
                                   size_t count, float *records) {
    if (count == 0)
        return ABUT_KEYS_EXACT;
    bool reach = abut_has_reach(set, within);
    bool whole = !reach && (set->type == ABUT_I32 || set->type == ABUT_I64);
    bool group_axis = frame->axes[frame->count - 1].axis == set->dimensions;
    load job = {.set = *set,
                .axes = frame->axes,
                .coordinate_axes = frame->count - group_axis,
                .record_floats = abut_record_floats(frame->count),
                .first = first,
                .count = count,
                .margin = abut_within_margin(within),
                .limit = whole ? EXACT_INTEGERS : INFINITY};
    bool unusual = load_coordinates(&job, reach, records);
    bool groups_apart = !group_axis || load_groups(&job, records);
    bool all_axes = frame->count == abut_axis_count(set);

    if (!whole && (unusual || !all_axes) && abut_any_bad_row(set, first, count))
        return ABUT_KEYS_BAD;
    if (!whole && unusual)
        make_finite(&job, records);
    bool exact = all_axes && groups_apart && !unusual && !reach && set->type != ABUT_F64;
    return exact ? ABUT_KEYS_EXACT : ABUT_KEYS_ROUNDED;
}
