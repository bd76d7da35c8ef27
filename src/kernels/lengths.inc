/* Lengths in bulk. The forms are those of distance.h, compiled for vectors, so the two agree to the bit. */
#include "kernels/lengths.h"
#include "kernels/lengths_simd.h"

#include <float.h>

KERNEL_INLINE vfloat length_greater(vfloat a, vfloat b) {
    return max_floats(b, a);
}

KERNEL_INLINE vfloat length_magnitude(vfloat vector) {
    return (vfloat)((vint)vector & INT32_MAX);
}

/* Here the forms are given magnitudes: clearing the signs straight from memory saves the loads an instruction. */
KERNEL_INLINE void length_sides(vfloat x, vfloat y, vfloat *hi, vfloat *lo) {
    *hi = length_greater(x, y);
    *lo = min_floats(x, y);
}

KERNEL_INLINE vfloat length_slope(vfloat hi, vfloat lo) {
    return min_floats(lo / hi, splat_float(1)); /* also for the NaN of two zeros or two infinities */
}

#define ABUT_REAL vfloat
#define ABUT_SCALAR float
#define ABUT_PUBLIC(name) name##_floats
#define ABUT_PRIVATE(name) length_##name
#include <abut/inline/real_forms.inc>

KERNEL_INLINE vushort short_lesser(vushort a, vushort b) {
    return min_shorts(a, b);
}

KERNEL_INLINE vushort short_greater(vushort a, vushort b) {
    return max_shorts(a, b);
}

#define ABUT_UNSIGNED vushort
#define ABUT_PRIVATE(name) short_##name
#include <abut/inline/shift_forms.inc>

/* Only the lanes whose squares leave the range of floats use doubles, so that no result depends on its neighbours. */
KERNEL_INLINE vfloat exact_lengths(vfloat dx, vfloat dy) {
    vfloat square = dx * dx + dy * dy, lengths = root_floats(square);
    uint32_t unsafe = lane_bits(~((square >= 0x1p-100F) & (square <= FLT_MAX)));
    if (__builtin_expect(unsafe, 0) && (unsafe &= lane_bits((dx != 0) | (dy != 0))))
        for (int lane = 0; lane < LANES; lane++)
            if (unsafe >> lane & 1)
                lengths[lane] = (float)sqrt((double)dx[lane] * dx[lane] + (double)dy[lane] * dy[lane]);
    return lengths;
}

KERNEL_INLINE vfloat float_lengths(abut_length_form form, vfloat dx, vfloat dy) {
    switch (form) {
    case ABUT_LENGTH_CLASSIC:
        return abut_length_classic_floats(dx, dy);
    case ABUT_LENGTH_LINEAR:
        return abut_length_linear_floats(dx, dy);
    case ABUT_LENGTH_TAYLOR:
        return abut_length_taylor_floats(dx, dy);
    case ABUT_LENGTH_QUADRATIC:
        return abut_length_quadratic_floats(dx, dy);
    case ABUT_LENGTH_LOWER:
        return abut_length_lower_floats(dx, dy);
    case ABUT_LENGTH_MINIMAX:
        return abut_length_minimax_floats(dx, dy);
    case ABUT_LENGTH_TWO_LINES:
        return abut_length_two_lines_floats(dx, dy);
    default:
        return exact_lengths(dx, dy);
    }
}

/* For the forms that shifts cannot give. Each lane holds one dx,dy. */
KERNEL_INLINE vint short_lengths_by_floats(abut_length_form form, vint vectors) {
    vint x = (vint)((vuint)vectors << 16) >> 16, y = vectors >> 16;
    vfloat dx = length_magnitude(__builtin_convertvector(x, vfloat));
    vfloat dy = length_magnitude(__builtin_convertvector(y, vfloat));
    if (form == ABUT_LENGTH_QUADRATIC)
        return __builtin_convertvector(abut_length_quadratic_floats(dx, dy) + 0.5F, vint);
    if (form == ABUT_LENGTH_TAYLOR) /* one more than its floor, off the axes, is never too small */
        return __builtin_convertvector(abut_length_taylor_floats(dx, dy), vint) - ((x != 0) & (y != 0));
    /* A float's root is too coarse to round by. The length passes root + 1/2 if its square passes root (root + 1). */
    vuint root = (vuint) __builtin_convertvector(root_floats(dx * dx + dy * dy), vint);
    vuint square = (vuint)(x * x) + (vuint)(y * y);
    return (vint)(root + ((root * (root + 1) - square) >> 31));
}

KERNEL_INLINE vushort short_lengths(abut_length_form form, vint first, vint second) {
    vushort x = abs_shorts(lower_shorts(first, second)), y = abs_shorts(upper_shorts(first, second));
    switch (form) {
    case ABUT_LENGTH_CLASSIC:
        return short_classic(x, y);
    case ABUT_LENGTH_LINEAR:
        return short_linear(x, y);
    case ABUT_LENGTH_LOWER:
        return short_lower(x, y);
    case ABUT_LENGTH_MINIMAX:
        return short_minimax(x, y);
    case ABUT_LENGTH_TWO_LINES:
        return short_two_lines(x, y);
    default:
        return lower_shorts(short_lengths_by_floats(form, first), short_lengths_by_floats(form, second));
    }
}

/* With either type, two vectors go in and one comes out. */
KERNEL_INLINE void length_step(abut_length_form form, bool shorts, const char *from, char *to) {
    vfloat first = load_floats(from), second = load_floats(from + VECTOR_BYTES), dx, dy;
    unzip_floats(length_magnitude(first), length_magnitude(second), &dx, &dy);
    vint lengths = restore_order(shorts ? (vint)short_lengths(form, (vint)first, (vint)second)
                                        : (vint)float_lengths(form, dx, dy));
    memcpy(to, &lengths, sizeof lengths);
}

/* `bytes` is the size of the result. */
KERNEL_INLINE void length_loop(abut_length_form form, bool shorts, const char *from, size_t bytes, char *to) {
    if (bytes < VECTOR_BYTES) {
        char padded[2 * VECTOR_BYTES] = {0};
        memcpy(padded, from, 2 * bytes);
        length_step(form, shorts, padded, padded);
        memcpy(to, padded, bytes);
        return;
    }
    const char *last_from = from + 2 * (bytes - VECTOR_BYTES);
    char *last_to = to + bytes - VECTOR_BYTES;
    /* Only the classic form is so short that the loop itself shows. */
    for (; form == ABUT_LENGTH_CLASSIC && (size_t)(last_to - to) >= 4 * sizeof(vint);
         from += 8 * sizeof(vint), to += 4 * sizeof(vint))
#pragma GCC unroll 4
        for (size_t done = 0; done < 4 * sizeof(vint); done += sizeof(vint))
            length_step(form, shorts, from + 2 * done, to + done);
    for (; to < last_to; from += 2 * sizeof(vint), to += sizeof(vint))
        length_step(form, shorts, from, to);
    length_step(form, shorts, last_from, last_to); /* it may do some again */
}

/* Each form gets a loop of its own. */
KERNEL_INLINE void length_loop_by_form(abut_length_form form, bool shorts, const void *from, size_t bytes, void *to) {
    switch (form) {
    case ABUT_LENGTH_EXACT:
        length_loop(ABUT_LENGTH_EXACT, shorts, from, bytes, to);
        break;
    case ABUT_LENGTH_CLASSIC:
        length_loop(ABUT_LENGTH_CLASSIC, shorts, from, bytes, to);
        break;
    case ABUT_LENGTH_LINEAR:
        length_loop(ABUT_LENGTH_LINEAR, shorts, from, bytes, to);
        break;
    case ABUT_LENGTH_TAYLOR:
        length_loop(ABUT_LENGTH_TAYLOR, shorts, from, bytes, to);
        break;
    case ABUT_LENGTH_QUADRATIC:
        length_loop(ABUT_LENGTH_QUADRATIC, shorts, from, bytes, to);
        break;
    case ABUT_LENGTH_LOWER:
        length_loop(ABUT_LENGTH_LOWER, shorts, from, bytes, to);
        break;
    case ABUT_LENGTH_MINIMAX:
        length_loop(ABUT_LENGTH_MINIMAX, shorts, from, bytes, to);
        break;
    case ABUT_LENGTH_TWO_LINES:
        length_loop(ABUT_LENGTH_TWO_LINES, shorts, from, bytes, to);
        break;
    }
}

static void lengths_of_floats(abut_length_form form, const float *vectors, size_t count, float *lengths) {
    length_loop_by_form(form, false, vectors, count * sizeof *lengths, lengths);
}

static void lengths_of_shorts(abut_length_form form, const int16_t *vectors, size_t count, uint16_t *lengths) {
    length_loop_by_form(form, true, vectors, count * sizeof *lengths, lengths);
}
