/* One loop, compiled for each number type and for the common dimensions. */
#include "geometry/keys.h"

#include "geometry/keys_simd.h"

#include <float.h>
#include <math.h>

/* Whole numbers below this are exact as floats. */
#define EXACT_INTEGERS 0x1p24F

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

/* The ends of the shadows on one axis, or on two neighbours. */
typedef struct ends {
    vdouble low, high;
} ends;

KERNEL_INLINE ends integer_ends(const char *row, int first, int second, int axes, const abut_key_axis *keys,
                                abut_margin margin) {
    double lows[2] = {0}, highs[2] = {0};
    for (int k = 0; k < axes; k++) {
        abut_shadow shadow = abut_integer_shadow(abut_read_integer(ABUT_I64, row, first + k),
                                                 abut_read_integer(ABUT_I64, row, second + k), margin);
        uint64_t origin = abut_order_integer(keys[k].integer_origin);
        lows[k] = integer_offset(shadow.low, origin);
        highs[k] = integer_offset(shadow.high, origin);
    }
    return (ends){{lows[0], lows[1]}, {highs[0], highs[1]}};
}

KERNEL_INLINE vdouble read_doubles(abut_type type, const char *row, int column, int count) {
    if (type == ABUT_F64)
        return (vdouble){abut_read_double(type, row, column), count == 2 ? abut_read_double(type, row, column + 1) : 0};
    vfloat stored = load_first_floats(row + column * sizeof(float), count);
    return type == ABUT_F32 ? widen_floats(stored) : widen_ints((vint)stored);
}

KERNEL_INLINE vdouble place(abut_type type, vdouble values, int axes, const abut_key_axis *keys) {
    if (type != ABUT_F32)
        values -= (vdouble){keys[0].origin, axes == 2 ? keys[1].origin : 0};
    return type == ABUT_F64 ? values * (vdouble){keys[0].scale, keys[axes - 1].scale} : values;
}

/* The minimum and the maximum take the corners in opposite orders, so a NaN in either comes out in one of the keys. */
KERNEL_INLINE vfloat make_keys(abut_type type, bool reach, const char *row, int first, int second, int axes,
                               const abut_key_axis *keys, abut_margin margin) {
    if (type == ABUT_F32 && !reach) {
        vfloat corner = load_first_floats(row + first * sizeof(float), axes);
        vfloat opposite = load_first_floats(row + second * sizeof(float), axes);
        return SHUFFLE(min_floats(corner, opposite), max_floats(opposite, corner), 0, 4, 1, 5);
    }
    ends shadow;
    if (type == ABUT_I64) {
        shadow = integer_ends(row, first, second, axes, keys, reach ? margin : (abut_margin){0});
    } else {
        vdouble corner = read_doubles(type, row, first, axes), opposite = read_doubles(type, row, second, axes);
        shadow = (ends){min_doubles(corner, opposite), max_doubles(opposite, corner)};
        if (reach)
            shadow = (ends){shadow.low - margin.below, shadow.high + margin.above};
        shadow = (ends){place(type, shadow.low, axes, keys), place(type, shadow.high, axes, keys)};
    }
    return SHUFFLE(narrow_doubles(shadow.low), narrow_doubles(shadow.high), 0, 4, 1, 5);
}

/* Returns whether a key or radius was unusual. `leading` axes, if not 0, are all of them, in order, and are loaded two
   at a time. */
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
#pragma GCC unroll 2
        for (int k = 0; k < axes; k += leading ? 2 : 1) {
            int axis = leading ? k : job.axes[k].axis, together = k + 1 < leading ? 2 : 1;
            vfloat keys = make_keys(type, reach, row, axis, axis + second, together, job.axes + k, margin);
            usual &= (vfloat)((vint)keys & INT32_MAX) < job.limit;
            memcpy(record + 2 * (size_t)k, &keys, 2 * sizeof(float) * together);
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
    case 4:
        return load_rows(*job, type, reach, 4, records);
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
