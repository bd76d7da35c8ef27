/* The swept test. A figure that moves against another is a point that moves against their Minkowski difference, so
   one routine serves sweeps, slides and rays. In 2D every third value is 0. */
#ifndef ABUT_GEOMETRY_MOTION_H
#define ABUT_GEOMETRY_MOTION_H

#include "core/context.h"

#include <abut/motion.h>

/* These two return NULL, or what is wrong: "is NaN", "has a NaN corner". `checked` gets 0 for the values that 2D
   ignores, and a figure's corners in order. All internal code takes such values. */
const char *abut_check_vector(const float *vector, int dimensions, float checked[3]);
const char *abut_check_figure(const abut_figure *figure, int dimensions, abut_figure *checked);

/* Exact. */
bool abut_figures_touch(const abut_figure *a, const abut_figure *b, double within, bool strict, int dimensions);

/* The displacements of one figure at which it touches another: all within `radius` of a box. */
typedef struct abut_obstacle {
    double low[3], high[3], radius;
    int dimensions;
} abut_obstacle;

abut_obstacle abut_obstacle_between(const abut_figure *mover, const abut_figure *other, int dimensions);

/* The distance from the obstacle's surface to the point, negative inside, and the direction in which it grows. */
double abut_clearance(const abut_obstacle *obstacle, const double point[3], double normal[3]);

/* The least time from 0 to `limit` at which from + time * motion touches the obstacle, and the normal there. */
bool abut_first_touch(const abut_obstacle *obstacle, const double from[3], const double motion[3], double limit,
                      double *time, double normal[3]);

/* abut_sweep, with the motion of a relative to b. */
abut_impact abut_sweep_figures(const abut_figure *a, const abut_figure *b, const double motion[3], int dimensions);

static inline double abut_dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static inline void abut_cross(const double a[3], const double b[3], double cross[3]) {
    cross[0] = a[1] * b[2] - a[2] * b[1];
    cross[1] = a[2] * b[0] - a[0] * b[2];
    cross[2] = a[0] * b[1] - a[1] * b[0];
}

#endif
