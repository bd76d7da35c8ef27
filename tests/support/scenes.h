/* Boxes with whole coordinates, which any number type can hold exactly, and their pairs by brute force. */
#ifndef TESTS_SUPPORT_SCENES_H
#define TESTS_SUPPORT_SCENES_H

#include "support/testing.h"

typedef enum layout {
    LAYOUT_EVEN,
    LAYOUT_CLUSTERS,
    LAYOUT_MIXED_SIZES,
    LAYOUT_RODS,
    LAYOUT_TIES,      /* few distinct coordinates, and many flat boxes */
    LAYOUT_FAR_PILES, /* so far apart, in the 64-bit types, that a float cannot tell the boxes of one pile apart */
    LAYOUT_ONE_AXIS,  /* only the last one separates */
    LAYOUT_TRACKS,    /* as a rule each box is a step from the last, and in its group */
    LAYOUT_COUNT
} layout;

typedef struct scene {
    abut_set set;     /* with corners in any order, and sometimes an odd stride and address */
    int64_t *corners; /* the same boxes: all low ends of a row, then all high ends */
    void *memory;
} scene;

typedef struct scene_recipe {
    layout layout;
    abut_type type;
    int dimensions;
    int64_t world;      /* up to 2^20 */
    uint32_t groups;    /* how many; 0 = none */
    uint32_t group_gap; /* between the numbers of two groups */
} scene_recipe;

/* Uses only integer arithmetic, so that a seed gives the same scene on every platform. */
scene make_scene(random_state *random, scene_recipe recipe, size_t count);
void free_scene(scene *boxes);

/* A world in which an even layout has a few pairs a box. */
int64_t roomy_world(int dimensions, size_t count);

/* Sorted. `b` may be NULL. Free the items with free. */
abut_pairs brute_force_pairs(const scene *a, const scene *b, bool strict);

void assert_same_pairs(const abut_pairs *found, const abut_pairs *expected);

#endif
