#include "kernels/lengths.h"

#include "kernels/kernels.h"

#include <abut/distance.h>
#include <math.h>

static abut_status check_arguments(abut_context *context, abut_length_form form, const void *vectors, size_t count,
                                   const void *lengths) {
    if ((unsigned)form > ABUT_LENGTH_TWO_LINES)
        return abut_fail(context, ABUT_INVALID, "form is %d; expected one of the ABUT_LENGTH_ constants", (int)form);
    if (count && (!vectors || !lengths))
        return abut_fail(context, ABUT_INVALID, "%s is NULL, but count is %zu", vectors ? "lengths" : "vectors", count);
    return ABUT_OK;
}

abut_status abut_lengths(abut_context *context, abut_length_form form, const float *vectors, size_t count,
                         float *lengths) {
    abut_call call;
    context = abut_call_begin(&call, context);
    abut_status status = check_arguments(context, form, vectors, count, lengths);
    if (status == ABUT_OK && count)
        abut_kernels_of(context)->lengths->floats(form, vectors, count, lengths);
    return abut_call_end(&call, status);
}

abut_status abut_lengths_i16(abut_context *context, abut_length_form form, const int16_t *vectors, size_t count,
                             uint16_t *lengths) {
    abut_call call;
    context = abut_call_begin(&call, context);
    abut_status status = check_arguments(context, form, vectors, count, lengths);
    if (status == ABUT_OK && count)
        abut_kernels_of(context)->lengths->shorts(form, vectors, count, lengths);
    return abut_call_end(&call, status);
}

/* hypot is slow, and needed only where the squares leave the range of doubles. */
static double exact_length(double dx, double dy) {
    double square = dx * dx + dy * dy;
    return square < 0x1p-900 || square > DBL_MAX ? hypot(dx, dy) : sqrt(square);
}

/* Inlined, so that each form gets a loop of its own. */
static inline __attribute__((always_inline)) void apply(double form(double, double), const double *vectors,
                                                        size_t count, double *lengths) {
    for (size_t i = 0; i < count; i++)
        lengths[i] = form(vectors[2 * i], vectors[2 * i + 1]);
}

static void lengths_of_doubles(abut_length_form form, const double *vectors, size_t count, double *lengths) {
    switch (form) {
    case ABUT_LENGTH_EXACT:
        apply(exact_length, vectors, count, lengths);
        break;
    case ABUT_LENGTH_CLASSIC:
        apply(abut_length_classic_f64, vectors, count, lengths);
        break;
    case ABUT_LENGTH_LINEAR:
        apply(abut_length_linear_f64, vectors, count, lengths);
        break;
    case ABUT_LENGTH_TAYLOR:
        apply(abut_length_taylor_f64, vectors, count, lengths);
        break;
    case ABUT_LENGTH_QUADRATIC:
        apply(abut_length_quadratic_f64, vectors, count, lengths);
        break;
    case ABUT_LENGTH_LOWER:
        apply(abut_length_lower_f64, vectors, count, lengths);
        break;
    case ABUT_LENGTH_MINIMAX:
        apply(abut_length_minimax_f64, vectors, count, lengths);
        break;
    case ABUT_LENGTH_TWO_LINES:
        apply(abut_length_two_lines_f64, vectors, count, lengths);
        break;
    }
}

abut_status abut_lengths_f64(abut_context *context, abut_length_form form, const double *vectors, size_t count,
                             double *lengths) {
    abut_call call;
    context = abut_call_begin(&call, context);
    abut_status status = check_arguments(context, form, vectors, count, lengths);
    if (status == ABUT_OK)
        lengths_of_doubles(form, vectors, count, lengths);
    return abut_call_end(&call, status);
}
