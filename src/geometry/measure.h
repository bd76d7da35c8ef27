/* How much two shapes overlap, and how far apart they are. */
#ifndef ABUT_GEOMETRY_MEASURE_H
#define ABUT_GEOMETRY_MEASURE_H

#include "geometry/touch.h"

/* The gap between the two surfaces, rounded; 0 if they touch. */
double abut_rows_distance(const abut_rule *rule, uint32_t a, uint32_t b);

/* For boxes. Moves the pairs whose IoU is at least min_iou to the front, in order, and returns how many they are. */
size_t abut_keep_min_iou(const abut_rule *rule, double min_iou, abut_pair *pairs, size_t count);

#endif
