/* Plain geometry on figures, for checking the world and the swept test. */
#ifndef TESTS_SUPPORT_FIGURES_H
#define TESTS_SUPPORT_FIGURES_H

#include <abut/abut.h>

/* The body as it would be at that position. */
abut_figure figure_at(const abut_body_def *def, const float *position);

/* The gap between the surfaces once a is shifted by time * motion (which may be NULL); negative where they overlap. It
   is a convex function of the time. Its sign is exact for values that are multiples of 1/8. */
double gap_between(const abut_figure *a, const abut_figure *b, int dimensions, const double *motion, double time);

/* The least gap from time 0 to `end`, by narrowing down. */
double least_gap(const abut_figure *a, const abut_figure *b, int dimensions, const double *motion, double end);

#endif
