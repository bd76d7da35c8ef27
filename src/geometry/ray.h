/* Whether a ray or a segment hits a row, exactly, and how far along. */
#ifndef ABUT_GEOMETRY_RAY_H
#define ABUT_GEOMETRY_RAY_H

#include "geometry/set.h"

/* The points origin + t * direction, for t from 0 on, or up to 1 for a segment. */
typedef struct abut_ray {
    const char *row; /* as stored: the origin, then the direction or the end */
    abut_type type;
    int dimensions;
    bool segment;
    bool tame;     /* the origin is exact as doubles, and nothing is so large or small as to overflow or underflow */
    double length; /* of the direction; it may overflow */
    double origin[ABUT_MAX_DIMENSIONS], direction[ABUT_MAX_DIMENSIONS]; /* rounded; the direction may overflow too */
    double heading[ABUT_MAX_DIMENSIONS]; /* the direction at length 1, and 0 only where that is 0 */
} abut_ray;

/* `rays` is a checked set of "boxes", whose two corners are the two halves of each row. Returns false if the row has a
   value that is not finite. */
bool abut_read_ray(const abut_set *rays, size_t row, bool segment, abut_ray *ray);

/* `distance` is set for a hit, to within ABUT_RAY_ERROR of itself. */
bool abut_ray_hits(const abut_ray *ray, const abut_set *set, size_t row, double *distance);
#define ABUT_RAY_ERROR 0x1p-28

#endif
