/* The table of length forms, and the checks of their bounds. */
#ifndef TESTS_SUPPORT_FORMS_H
#define TESTS_SUPPORT_FORMS_H

#include <abut/distance.h>
#include <abut/lengths.h>

typedef struct length_form {
    const char *name;
    abut_length_form bulk;
    double min_error, max_error;
    float (*f32)(float dx, float dy);
    double (*f64)(double dx, double dy);
    uint32_t (*i32)(int32_t dx, int32_t dy); /* NULL for those that divide */
} length_form;

enum { FORM_COUNT = 7 };
extern const length_form length_forms[FORM_COUNT];

/* Whether `length` is within the bounds, give or take 1, and on the right side of a bound of 0. `root` is that of
   `square`, rounded. */
static inline bool integer_length_holds(uint64_t length, uint64_t square, double root, double min_error,
                                        double max_error) {
    bool high_enough = min_error == 0 ? length * length >= square : (double)length >= root * (1 + min_error) - 1;
    bool low_enough = max_error == 0 ? length * length <= square : (double)length <= root * (1 + max_error) + 1;
    return high_enough & low_enough;
}

/* Checks every form of abut_lengths_i16, and the inline integer forms beside it, at dx and every dy. Returns the name
   of the first form that fails, or NULL. */
const char *check_int16_column(abut_context *context, int16_t dx);

#endif
