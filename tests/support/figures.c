#include "support/figures.h"

#include <math.h>

abut_figure figure_at(const abut_body_def *def, const float *position) {
    abut_figure figure = {.radius = def->radius};
    for (int axis = 0; axis < 3; axis++) {
        figure.min[axis] = position[axis] + fminf(def->min[axis], def->max[axis]);
        figure.max[axis] = position[axis] + fmaxf(def->min[axis], def->max[axis]);
    }
    return figure;
}

double gap_between(const abut_figure *a, const abut_figure *b, int dimensions, const double *motion, double time) {
    double squares = 0, widest = -INFINITY;
    for (int axis = 0; axis < dimensions; axis++) {
        double shift = motion ? time * motion[axis] : 0;
        double above = a->min[axis] + shift - b->max[axis], below = b->min[axis] - shift - a->max[axis];
        double apart = above > below ? above : below;
        squares += apart > 0 ? apart * apart : 0;
        widest = apart > widest ? apart : widest;
    }
    return (widest > 0 ? sqrt(squares) : widest) - ((double)a->radius + b->radius);
}

double least_gap(const abut_figure *a, const abut_figure *b, int dimensions, const double *motion, double end) {
    double low = 0, high = end;
    for (int round = 0; round < 60; round++) {
        double early = low + (high - low) * 0.45, late = high - (high - low) * 0.45;
        if (gap_between(a, b, dimensions, motion, early) <= gap_between(a, b, dimensions, motion, late))
            high = late;
        else
            low = early;
    }
    return gap_between(a, b, dimensions, motion, low);
}
