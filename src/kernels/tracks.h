/* The vector loop of the world: whether two bodies touched at the last step, and whether they do now. */
#ifndef ABUT_KERNELS_TRACKS_H
#define ABUT_KERNELS_TRACKS_H

#include <abut/pairs.h>

/* The two moments that the world knows of each body: the present, and the last step. */
typedef enum abut_moment { ABUT_NOW, ABUT_THEN } abut_moment;

typedef float abut_quad __attribute__((vector_size(16)));

/* A body's core at both moments, in one cache line. Where the body does not exist, x, y and z are NaN.

   The fourth lane of `low` is the radius, and that of `high` is 0, or -1 after a change of layer. So the comparison
   that tests two cores also fails in that lane for each pair that the cores alone do not settle. */
typedef struct abut_track {
    abut_quad low[2], high[2];
} abut_track;

/* A tag is a slot, with a bit above it for each moment that the candidate stands for. */
#define ABUT_SLOT_BITS 30
#define ABUT_SLOT_MASK (((uint32_t)1 << ABUT_SLOT_BITS) - 1)
#define ABUT_MOMENT_BIT(moment) ((uint32_t)1 << (ABUT_SLOT_BITS + (moment)))
#define ABUT_BOTH_MOMENTS (~ABUT_SLOT_MASK)

/* The bit of the one moment at which a pair touches; both, if the cores do not settle that. */
typedef enum abut_verdict { ABUT_UNCHANGED, ABUT_BEGAN, ABUT_ENDED, ABUT_UNSURE } abut_verdict;

typedef struct abut_track_kernels {
    /* Moves the pairs of tags that are not ABUT_UNCHANGED to the front, in order, each with its verdict, and returns
       how many they are. */
    size_t (*sift)(const abut_track *tracks, abut_pair *tags, size_t count, uint8_t *verdicts);
} abut_track_kernels;

#endif
