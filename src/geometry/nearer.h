/* Which of two rows is nearer to a third, exactly. */
#ifndef ABUT_GEOMETRY_NEARER_H
#define ABUT_GEOMETRY_NEARER_H

#include "geometry/touch.h"

/* The sign of the distance from row `a` to row `first` of set b, less that to row `second`. Neither touches `a`. */
int abut_compare_distances(const abut_rule *rule, uint32_t a, uint32_t first, uint32_t second);

#endif
