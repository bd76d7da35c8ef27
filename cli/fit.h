/* A length form fitted by least squares, and the picture of it. With hi = 1 and lo = tan(angle), the true length is
   1 / cos(angle), and angles up to an eighth of a turn stand for all directions. */
#ifndef CLI_FIT_H
#define CLI_FIT_H

#include <stdio.h>

#define EIGHTH_TURN 0.78539816339744830962

/* hi + linear * lo + quadratic * lo^2 / hi */
typedef struct fitted_form {
    const char *name;
    double linear, quadratic;
    double min_error, max_error; /* relative to the true length */
} fitted_form;

static inline double fitted_length(const fitted_form *fit, double lo) {
    return 1 + fit->linear * lo + fit->quadratic * lo * lo;
}

/* Writes an SVG of the library's forms, and of up to three fitted ones. */
void plot_forms(FILE *file, const fitted_form *fits, int count);

#endif
