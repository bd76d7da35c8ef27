#include "write/scene.h"

#include <math.h>

enum { MAX_WIDTH = 760, MAX_HEIGHT = 520, MIN_SIDE = 120, LINE_HEIGHT = 24 };

/* Of the longer side, around the shapes. */
static const double MARGIN = 0.03;

/* Boxes and points in a strip thinner than this get a scale for each axis. */
static const double MAX_ASPECT = 25;

/* Of its line, that an interval fills. */
static const double BAR_THICKNESS = 0.7;

size_t scene_count(const scene *drawn) {
    return drawn->inputs[0].count + (drawn->input_count == 2 ? drawn->inputs[1].count : 0);
}

static long double value_at(const input *in, size_t row, int place) {
    number value = number_load(in->values, in->type, row * (size_t)in->plan.value_count + (size_t)place);
    return value.is_whole ? (long double)value.whole : value.real;
}

static void find_ends(const scene *drawn, int file, size_t row, int axis, long double ends[2]) {
    const input *in = &drawn->inputs[file];
    if (axis >= drawn->dimensions) {
        long double line = (long double)(row + (file ? drawn->inputs[0].count : 0));
        ends[0] = line - BAR_THICKNESS / 2;
        ends[1] = line + BAR_THICKNESS / 2;
        return;
    }
    long double first = value_at(in, row, axis);
    long double radius = in->plan.shape == ABUT_SPHERES ? value_at(in, row, drawn->dimensions) : 0;
    ends[0] = first - radius;
    ends[1] = in->plan.shape == ABUT_BOXES ? value_at(in, row, drawn->dimensions + axis) : first + radius;
}

static void find_range(const scene *drawn, int axis, long double *low, long double *high) {
    *low = INFINITY;
    *high = -INFINITY;
    for (int file = 0; file < drawn->input_count; file++)
        for (size_t row = 0; row < drawn->inputs[file].count; row++) {
            long double ends[2];
            find_ends(drawn, file, row, axis, ends);
            for (int i = 0; i < 2; i++) {
                *low = ends[i] < *low && isfinite(ends[i]) ? ends[i] : *low;
                *high = ends[i] > *high && isfinite(ends[i]) ? ends[i] : *high;
            }
        }
    if (*low > *high)
        *low = *high = 0;
}

static bool keeps_proportions(const scene *drawn, const long double extent[2]) {
    bool has_spheres =
        drawn->inputs[0].plan.shape == ABUT_SPHERES || drawn->inputs[drawn->input_count - 1].plan.shape == ABUT_SPHERES;
    return drawn->dimensions > 1 &&
           (has_spheres || (extent[0] <= MAX_ASPECT * extent[1] && extent[1] <= MAX_ASPECT * extent[0]));
}

view scene_view(const scene *drawn) {
    view window = {.y_down = drawn->y_down || drawn->dimensions == 1, .size = {MAX_WIDTH, MAX_HEIGHT}};
    if (drawn->dimensions == 1)
        window.size[1] = (int)fmax(MIN_SIDE, fmin(MAX_HEIGHT, LINE_HEIGHT * (double)scene_count(drawn)));
    long double extent[2];
    for (int axis = 0; axis < 2; axis++) {
        find_range(drawn, axis, &window.low[axis], &window.high[axis]);
        extent[axis] = window.high[axis] - window.low[axis];
        long double span_shown = extent[axis] > 0 ? extent[axis] : fmaxl(1, fabsl(window.low[axis]) / 1024);
        window.scale[axis] = window.size[axis] * (1 - 2 * MARGIN) / span_shown;
    }
    if (keeps_proportions(drawn, extent)) {
        window.scale[0] = window.scale[1] = fminl(window.scale[0], window.scale[1]);
        for (int axis = 0; axis < 2; axis++)
            window.size[axis] = (int)fmaxl(MIN_SIDE, extent[axis] * window.scale[axis] + 2 * MARGIN * MAX_HEIGHT);
    }
    for (int axis = 0; axis < 2; axis++) {
        long double margin = (window.size[axis] / window.scale[axis] - extent[axis]) / 2;
        window.low[axis] -= margin;
        window.high[axis] += margin;
        if (window.high[axis] > window.low[axis]) /* the margin may have been rounded */
            window.scale[axis] = window.size[axis] / (window.high[axis] - window.low[axis]);
    }
    return window;
}

double view_place(const view *window, int axis, long double coordinate) {
    double size = window->size[axis];
    double place = fmin(fmax((double)((coordinate - window->low[axis]) * window->scale[axis]), 0), size);
    return axis == 1 && !window->y_down ? size - place : place;
}

frame scene_frame(const scene *drawn, const view *window, int file, size_t row) {
    frame placed;
    for (int axis = 0; axis < 2; axis++) {
        long double ends[2];
        find_ends(drawn, file, row, axis, ends);
        double one = view_place(window, axis, ends[0]), other = view_place(window, axis, ends[1]);
        placed.low[axis] = fmin(one, other);
        placed.high[axis] = fmax(one, other);
    }
    return placed;
}

/* Warm for paired and cool for not, and distinct to the colour-blind. */
const char *scene_colour(int file, bool paired) {
    static const char *const colours[MAX_FILES][2] = {{"#5b7fa6", "#d5481c"}, {"#8a9490", "#a3319b"}};
    return colours[file][paired];
}
