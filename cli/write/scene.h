/* Shapes to draw, and where each falls on the page. */
#ifndef CLI_SCENE_H
#define CLI_SCENE_H

#include "read/input.h"
#include "support/options.h"

typedef struct scene {
    const input *inputs;
    int input_count, dimensions;
    bool *paired[MAX_FILES]; /* for each row */
    uint64_t pair_count;
    bool y_down;
} scene;

/* From coordinates to pixels. Long doubles, where they are wider, keep int64 exact and 1e308 - -1e308 finite. */
typedef struct view {
    long double low[2], high[2], scale[2];
    int size[2]; /* pixels */
    bool y_down;
} view;

/* In pixels from the top left of the view, and inside it. */
typedef struct frame {
    double low[2], high[2];
} frame;

size_t scene_count(const scene *drawn);

/* Holds all that is finite. Intervals and other shapes of one dimension get a line each. */
view scene_view(const scene *drawn);

double view_place(const view *window, int axis, long double coordinate);

frame scene_frame(const scene *drawn, const view *window, int file, size_t row);

const char *scene_colour(int file, bool paired);

#endif
