/* The swept test: when a moving shape first touches another, in 2D or 3D. */
#ifndef ABUT_MOTION_H
#define ABUT_MOTION_H

#include "core.h"

/* The greatest size of a position, motion or radius. Adding one to a finite corner cannot overflow. */
#define ABUT_MAX_COORDINATE 1e30f

#ifdef __cplusplus
extern "C" {
#endif

/* All that lies within `radius` of a core box, whose corners are in any order on each axis. A box has no radius, a
   circle or sphere has equal corners, and a capsule has a core of no thickness. A corner may be infinite, as for a
   floor without end, but not both at the same infinity. In 2D the third values are ignored. */
typedef struct abut_figure {
    float min[3], max[3];
    float radius;
} abut_figure;

typedef struct abut_impact {
    bool hit;
    float time;      /* the fraction of the motion at the first touch: 0 to 1 */
    float normal[3]; /* of unit length, from b toward a; for shapes that overlap at the start, a's shortest way out */
} abut_impact;

/* Moves both figures in a straight line, each by its motion: `dimensions` values, or NULL to stand still. Touching
   counts. Whether they touch at the start is exact; the rest is computed in double precision. */
ABUT_API abut_status abut_sweep(abut_context *context, int dimensions, const abut_figure *a, const float *a_motion,
                                const abut_figure *b, const float *b_motion, abut_impact *impact);

#ifdef __cplusplus
}
#endif
#endif
