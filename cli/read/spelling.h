/* What a column's name says about its numbers. */
#ifndef CLI_SPELLING_H
#define CLI_SPELLING_H

#include "support/text.h"

#include <abut/core.h>

/* AXIS_NONE is for a bare start, end or length, and for the radius. */
typedef enum axis_name { AXIS_X, AXIS_Y, AXIS_Z, AXIS_NONE, AXIS_COUNT } axis_name;

typedef enum role {
    ROLE_UNKNOWN,
    ROLE_POSITION,
    ROLE_CENTRE,
    ROLE_SIZE,
    ROLE_RADIUS,
    ROLE_DIAMETER,
    ROLE_COLOUR, /* beside g and b, r is red */
    /* The rest are ends of a box. */
    ROLE_MIN,
    ROLE_MAX,
    ROLE_START,
    ROLE_END,
    ROLE_TOP, /* the low end in an image, and the high end on a map */
    ROLE_BOTTOM,
    ROLE_0,
    ROLE_1,
    ROLE_2,
    ROLE_3,
    ROLE_COUNT
} role;

typedef struct meaning {
    axis_name axis;
    role role;
} meaning;

meaning meaning_of(span name);

/* It names a part of a shape. */
bool is_known_name(span name);

bool names_longitude(span name);

/* It is the kind of column that people group by: an image, a frame, a chromosome. */
bool names_group(span name);

/* It may say more of such a shape than the tool reads: a point's size, or a box's angle. */
bool names_part_of(span name, abut_shape shape);

/* Both names state a unit, as radius_km does and lon implies, and not the same one. */
bool units_differ(span name, span other);

/* A unit such as "mm" or "[px]", or a rule such as "---", as may stand below a column's name. */
bool is_unit(span text);

#endif
