#include "geometry/motion.h"

#include "geometry/touch.h"

#include <math.h>

const char *abut_check_vector(const float *vector, int dimensions, float checked[3]) {
    if (!vector)
        return "is NULL";
    for (int axis = 0; axis < 3; axis++) {
        checked[axis] = axis < dimensions ? vector[axis] : 0;
        if (!(fabsf(checked[axis]) <= ABUT_MAX_COORDINATE))
            return isnan(checked[axis]) ? "is NaN" : "is infinite or beyond 1e30";
    }
    return NULL;
}

const char *abut_check_figure(const abut_figure *figure, int dimensions, abut_figure *checked) {
    if (!figure)
        return "is NULL";
    if (!(figure->radius >= 0 && figure->radius <= ABUT_MAX_COORDINATE))
        return "has a radius that is negative, NaN or beyond 1e30";
    *checked = (abut_figure){.radius = figure->radius};
    for (int axis = 0; axis < dimensions; axis++) {
        float one = figure->min[axis], other = figure->max[axis];
        if (isnan(one) || isnan(other))
            return "has a NaN corner";
        if (isinf(one) && one == other)
            return "has both corners at the same infinity";
        checked->min[axis] = one < other ? one : other;
        checked->max[axis] = one < other ? other : one;
    }
    return NULL;
}

bool abut_figures_touch(const abut_figure *a, const abut_figure *b, double within, bool strict, int dimensions) {
    float rows[2][6];
    for (int axis = 0; axis < dimensions; axis++) {
        rows[0][axis] = a->min[axis];
        rows[0][dimensions + axis] = a->max[axis];
        rows[1][axis] = b->min[axis];
        rows[1][dimensions + axis] = b->max[axis];
    }
    return abut_cores_touch(rows[0], a->radius, rows[1], b->radius, within, strict, dimensions);
}

abut_obstacle abut_obstacle_between(const abut_figure *mover, const abut_figure *other, int dimensions) {
    abut_obstacle obstacle = {.radius = (double)mover->radius + other->radius, .dimensions = dimensions};
    for (int axis = 0; axis < 3; axis++) {
        obstacle.low[axis] = (double)other->min[axis] - mover->max[axis];
        obstacle.high[axis] = (double)other->max[axis] - mover->min[axis];
    }
    return obstacle;
}

static void point_along_axis(double normal[3], int axis, bool positive) {
    normal[0] = normal[1] = normal[2] = 0;
    normal[axis] = positive ? 1 : -1;
}

double abut_clearance(const abut_obstacle *obstacle, const double point[3], double normal[3]) {
    double gap[3] = {0}, outermost = -INFINITY;
    point_along_axis(normal, 0, true);
    for (int axis = 0; axis < obstacle->dimensions; axis++) {
        double below = obstacle->low[axis] - point[axis], above = point[axis] - obstacle->high[axis];
        double beyond = above >= below ? above : below;
        if (beyond > 0)
            gap[axis] = above >= below ? beyond : -beyond;
        if (beyond > outermost) {
            outermost = beyond;
            point_along_axis(normal, axis, above >= below);
        }
    }
    double length = sqrt(abut_dot(gap, gap));
    if (length == 0)
        return outermost - obstacle->radius;
    for (int axis = 0; axis < 3; axis++)
        normal[axis] = gap[axis] / length;
    return length - obstacle->radius;
}

/* The times between which a path is inside the obstacle's bounding box. */
typedef struct crossing {
    double enter, leave;
    int axis; /* that of the face by which it enters; -1 if it starts inside */
} crossing;

static crossing cross_bounds(const abut_obstacle *obstacle, const double from[3], const double motion[3],
                             double limit) {
    crossing times = {0, limit, -1};
    for (int axis = 0; axis < obstacle->dimensions; axis++) {
        double low = obstacle->low[axis] - obstacle->radius - from[axis];
        double high = obstacle->high[axis] + obstacle->radius - from[axis];
        if (motion[axis] == 0) {
            if (low > 0 || high < 0)
                times.leave = -1;
            continue;
        }
        double enter = (motion[axis] > 0 ? low : high) / motion[axis];
        double leave = (motion[axis] > 0 ? high : low) / motion[axis];
        if (enter > times.enter) {
            times.enter = enter;
            times.axis = axis;
        }
        times.leave = leave < times.leave ? leave : times.leave;
    }
    return times;
}

/* A stretch of the path on which it stays on the same side of the core on each axis, so that its offset from the core
   changes at a steady rate. */
typedef struct stretch {
    double offset[3], rate[3], end;
} stretch;

static stretch stretch_from(const abut_obstacle *obstacle, const double from[3], const double motion[3], double time) {
    stretch part = {.end = INFINITY};
    for (int axis = 0; axis < obstacle->dimensions; axis++) {
        double low = obstacle->low[axis] - from[axis], high = obstacle->high[axis] - from[axis], rate = motion[axis];
        if (rate == 0) {
            part.offset[axis] = -fmax(low, 0) - fmin(high, 0);
            continue;
        }
        double near = rate > 0 ? low : high, far = rate > 0 ? high : low;
        bool before = time < near / rate, after = time >= far / rate;
        if (before || after) {
            part.offset[axis] = time * rate - (before ? near : far);
            part.rate[axis] = rate;
        }
        if (!after)
            part.end = fmin(part.end, (before ? near : far) / rate);
    }
    return part;
}

/* How long until the offset is as short as the radius, were the stretch to go on; INFINITY if never. */
static double time_to_reach(const stretch *part, double radius) {
    double excess = abut_dot(part->offset, part->offset) - radius * radius;
    if (excess <= 0)
        return 0;
    /* The cross product gives the discriminant without the cancellation that a distant start would cause. */
    double closing = -abut_dot(part->offset, part->rate), cross[3];
    abut_cross(part->offset, part->rate, cross);
    double discriminant = abut_dot(part->rate, part->rate) * radius * radius - abut_dot(cross, cross);
    return closing > 0 && discriminant >= 0 ? excess / (closing + sqrt(discriminant)) : INFINITY;
}

static bool touch_rounded(const abut_obstacle *obstacle, const double from[3], const double motion[3], crossing times,
                          double *time) {
    for (double start = times.enter; start <= times.leave && start < INFINITY;) {
        stretch part = stretch_from(obstacle, from, motion, start);
        *time = start + time_to_reach(&part, obstacle->radius);
        if (*time <= part.end && *time <= times.leave && *time < INFINITY)
            return true;
        start = part.end;
    }
    return false;
}

/* Whether the path enters the bounding box where that is the obstacle's own surface. */
static bool enters_by_flat_face(const abut_obstacle *obstacle, const double from[3], const double motion[3],
                                crossing times) {
    for (int axis = 0; axis < obstacle->dimensions && obstacle->radius > 0; axis++) {
        double at = from[axis] + times.enter * motion[axis];
        if (axis != times.axis && (at < obstacle->low[axis] || at > obstacle->high[axis]))
            return false;
    }
    return true;
}

bool abut_first_touch(const abut_obstacle *obstacle, const double from[3], const double motion[3], double limit,
                      double *time, double normal[3]) {
    crossing times = cross_bounds(obstacle, from, motion, limit);
    if (times.enter > times.leave)
        return false;
    *time = times.enter;
    if (times.axis >= 0 && enters_by_flat_face(obstacle, from, motion, times)) {
        point_along_axis(normal, times.axis, motion[times.axis] < 0);
        return true;
    }
    if (obstacle->radius > 0 && !touch_rounded(obstacle, from, motion, times, time))
        return false;
    double point[3];
    for (int axis = 0; axis < 3; axis++)
        point[axis] = from[axis] + *time * motion[axis];
    abut_clearance(obstacle, point, normal);
    return true;
}

abut_impact abut_sweep_figures(const abut_figure *a, const abut_figure *b, const double motion[3], int dimensions) {
    static const double origin[3];
    abut_obstacle obstacle = abut_obstacle_between(a, b, dimensions);
    double time = 0, normal[3];
    if (abut_figures_touch(a, b, 0, false, dimensions))
        abut_clearance(&obstacle, origin, normal);
    else if (abut_dot(motion, motion) == 0 || !abut_first_touch(&obstacle, origin, motion, 1, &time, normal))
        return (abut_impact){0};
    return (abut_impact){true, (float)time, {(float)normal[0], (float)normal[1], (float)normal[2]}};
}

static abut_status sweep(abut_context *context, int dimensions, const abut_figure *const given[2],
                         const float *const motions[2], abut_impact *impact) {
    if (!impact)
        return abut_fail(context, ABUT_INVALID, "the impact is NULL");
    *impact = (abut_impact){0};
    if (dimensions != 2 && dimensions != 3)
        return abut_fail(context, ABUT_INVALID, "a sweep has 2 or 3 dimensions, not %d", dimensions);
    abut_figure figures[2];
    float checked[2][3] = {{0}};
    for (int i = 0; i < 2; i++) {
        const char *fault = abut_check_figure(given[i], dimensions, &figures[i]);
        if (fault)
            return abut_fail(context, ABUT_INVALID, "figure %c %s", "ab"[i], fault);
        fault = motions[i] ? abut_check_vector(motions[i], dimensions, checked[i]) : NULL;
        if (fault)
            return abut_fail(context, ABUT_INVALID, "the motion of %c %s", "ab"[i], fault);
    }
    double motion[3];
    for (int axis = 0; axis < 3; axis++)
        motion[axis] = (double)checked[0][axis] - checked[1][axis];
    *impact = abut_sweep_figures(&figures[0], &figures[1], motion, dimensions);
    return ABUT_OK;
}

abut_status abut_sweep(abut_context *context, int dimensions, const abut_figure *a, const float *a_motion,
                       const abut_figure *b, const float *b_motion, abut_impact *impact) {
    abut_call call;
    context = abut_call_begin(&call, context);
    return abut_call_end(&call, sweep(context, dimensions, (const abut_figure *[]){a, b},
                                      (const float *[]){a_motion, b_motion}, impact));
}
