/* The solids around a sliding body, seen as the positions that they forbid it.

   Each solid's flat faces become float32 positions at which the body's rounded core is known to be clear of it. A
   slide stops exactly on those, and rounding its result cannot carry it across one. Tiles that share a face share that
   position too, so their seams do not exist for the body. */
#ifndef ABUT_WORLD_SOLIDS_H
#define ABUT_WORLD_SOLIDS_H

#include "world/state.h"

/* A few units in the last place of a float32: a ledge lower than this share of the coordinates is a rounding error. */
#define ABUT_SKIN 0x1p-20

typedef struct abut_solid {
    float low[3], high[3]; /* every position that it forbids lies strictly between these */
    abut_obstacle obstacle;
    uint32_t slot;
    bool passed; /* the slide moves along or away from it, and need not look at it again */
} abut_solid;

typedef struct abut_slider {
    abut_world *world;
    uint32_t slot;
    uint64_t layers;
    int dimensions;
    double size;            /* the greatest finite distance on any axis from the body's position to its surface */
    double low[3], high[3]; /* the positions for which world->solids is complete */
    abut_status status;     /* after a failure there are no solids, and the result is to be dropped */
} abut_slider;

static inline bool abut_is_along_axis(const double direction[3]) {
    return (direction[0] != 0) + (direction[1] != 0) + (direction[2] != 0) == 1;
}

abut_slider abut_slider_start(abut_world *world, uint32_t slot, uint64_t layers);

/* Makes world->solids complete for the box between two positions. */
void abut_look_around(abut_slider *slider, const double from[3], const double to[3]);

/* The size of a rounding error near this position. */
double abut_skin_at(const abut_slider *slider, const double position[3]);

/* Whether the position is strictly between the solid's faces on every axis. */
bool abut_within_faces(const abut_solid *solid, const double position[3]);

/* Moves the position to the nearest one at which the body overlaps no solid, if there is one closer than `limit`. */
bool abut_find_way_out(abut_slider *slider, float position[3], double limit);

#endif
