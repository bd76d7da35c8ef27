/* The exact pair test, for every type and shape. */
#ifndef ABUT_GEOMETRY_TOUCH_H
#define ABUT_GEOMETRY_TOUCH_H

#include <abut/pairs.h>

/* The sets are checked, match, and hold no bad rows. Within one set, b is a. */
typedef struct abut_rule {
    const abut_set *a, *b;
    double within;
    bool strict;
} abut_rule;

/* Whether the two rows pair, groups included. */
bool abut_rows_touch(const abut_rule *rule, uint32_t a, uint32_t b);

/* The same for two float32 boxes, each widened by a radius. */
bool abut_cores_touch(const float *a, float a_radius, const float *b, float b_radius, double within, bool strict,
                      int dimensions);

/* Moves the pairs that touch to the front, in order, and returns how many they are. */
size_t abut_keep_touching(const abut_rule *rule, abut_pair *pairs, size_t count);

#endif
