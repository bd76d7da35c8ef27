/* Sets whose rows meet in ties and near ties, at every scale that a number type has. */
#ifndef TESTS_SUPPORT_EXTREMES_H
#define TESTS_SUPPORT_EXTREMES_H

#include "support/testing.h"

/* Values are origin + a few steps, some nudged by the least that the type allows, and a few wild. */
typedef struct lattice {
    abut_type type;
    int dimensions;
    double origin, step;
    int64_t integer_origin, integer_step;
    bool infinite_corners;
} lattice;

lattice random_lattice(random_state *random, abut_type type);

/* Two sets from one lattice lie among each other. Free the data with free_set. */
abut_set lattice_set(random_state *random, const lattice *grid, abut_shape shape, size_t count);
void free_set(abut_set *set);

/* 0, or about the distance between two of the lattice's points. */
double lattice_within(random_state *random, const lattice *grid);

#endif
