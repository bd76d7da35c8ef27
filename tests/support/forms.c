#include "support/forms.h"

#include <math.h>

const length_form length_forms[FORM_COUNT] = {
    {"classic", ABUT_LENGTH_CLASSIC, ABUT_CLASSIC_MIN_ERROR, ABUT_CLASSIC_MAX_ERROR, abut_length_classic,
     abut_length_classic_f64, abut_length_classic_i32},
    {"linear", ABUT_LENGTH_LINEAR, ABUT_LINEAR_MIN_ERROR, ABUT_LINEAR_MAX_ERROR, abut_length_linear,
     abut_length_linear_f64, abut_length_linear_i32},
    {"taylor", ABUT_LENGTH_TAYLOR, ABUT_TAYLOR_MIN_ERROR, ABUT_TAYLOR_MAX_ERROR, abut_length_taylor,
     abut_length_taylor_f64, NULL},
    {"quadratic", ABUT_LENGTH_QUADRATIC, ABUT_QUADRATIC_MIN_ERROR, ABUT_QUADRATIC_MAX_ERROR, abut_length_quadratic,
     abut_length_quadratic_f64, NULL},
    {"lower", ABUT_LENGTH_LOWER, ABUT_LOWER_MIN_ERROR, ABUT_LOWER_MAX_ERROR, abut_length_lower, abut_length_lower_f64,
     abut_length_lower_i32},
    {"minimax", ABUT_LENGTH_MINIMAX, ABUT_MINIMAX_MIN_ERROR, ABUT_MINIMAX_MAX_ERROR, abut_length_minimax,
     abut_length_minimax_f64, abut_length_minimax_i32},
    {"two_lines", ABUT_LENGTH_TWO_LINES, ABUT_TWO_LINES_MIN_ERROR, ABUT_TWO_LINES_MAX_ERROR, abut_length_two_lines,
     abut_length_two_lines_f64, abut_length_two_lines_i32},
};

enum { COLUMN = 1 << 16 };

const char *check_int16_column(abut_context *context, int16_t dx) {
    static int16_t vectors[COLUMN][2];
    static uint16_t lengths[COLUMN];
    static uint32_t squares[COLUMN];
    static double roots[COLUMN];
    for (int32_t i = 0; i < COLUMN; i++) {
        int32_t dy = i + INT16_MIN;
        vectors[i][0] = dx;
        vectors[i][1] = (int16_t)dy;
        squares[i] = (uint32_t)(dx * dx) + (uint32_t)(dy * dy);
        roots[i] = sqrt(squares[i]);
    }
    bool holds = abut_lengths_i16(context, ABUT_LENGTH_EXACT, *vectors, COLUMN, lengths) == ABUT_OK;
    for (int32_t i = 0; i < COLUMN; i++)
        holds &= fabs(lengths[i] - roots[i]) < 0.5;
    if (!holds)
        return "exact";
    for (const length_form *form = length_forms; form < length_forms + FORM_COUNT; form++) {
        holds = abut_lengths_i16(context, form->bulk, *vectors, COLUMN, lengths) == ABUT_OK;
        for (int32_t i = 0; i < COLUMN; i++)
            holds &= integer_length_holds(lengths[i], squares[i], roots[i], form->min_error, form->max_error);
        for (int32_t i = 0; form->i32 && i < COLUMN; i++)
            holds &= form->i32(dx, vectors[i][1]) == lengths[i];
        if (!holds)
            return form->name;
    }
    return NULL;
}
