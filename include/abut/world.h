/* A live world of bodies in 2D or 3D: contacts that begin and end, queries by layer, and sliding along walls.

   A world serves one call at a time, queries included, and its context holds the message of a failure. A failed call
   leaves the world as it was. A position, motion or direction is `dimensions` floats. Only
   abut_world_destroy takes NULL for the world. */
#ifndef ABUT_WORLD_H
#define ABUT_WORLD_H

#include "motion.h"

#define ABUT_LAYERS 64
#define ABUT_LAYER(layer) ((uint64_t)1 << (layer)) /* join these with | to make a set of layers */
#define ABUT_ALL_LAYERS UINT64_MAX
#define ABUT_DEFAULT_MAX_CONTACTS ((size_t)1 << 23)

#ifdef __cplusplus
extern "C" {
#endif

typedef struct abut_world abut_world;

/* `dimensions` is 2 or 3. The context outlives the world; given NULL, the world keeps one of its own.
   Returns NULL for other dimensions or without memory. */
ABUT_API abut_world *abut_world_create(abut_context *context, int dimensions);
ABUT_API void abut_world_destroy(abut_world *world);

/* All layers collide until told otherwise. Contacts begin or end accordingly at the next step. */
ABUT_API abut_status abut_world_set_layer_pair(abut_world *world, int layer_a, int layer_b, bool collide);

/* A step that would hold more contacts than this gives ABUT_TOO_MANY. 0 = ABUT_DEFAULT_MAX_CONTACTS. */
ABUT_API void abut_world_set_max_contacts(abut_world *world, size_t max_contacts);

/* ---- Bodies ---- */

/* 0 is no body. A world never gives the same handle twice, and refuses that of a removed body with ABUT_STALE. */
typedef uint64_t abut_body;

/* The body is all that lies within `radius` of its core, which runs from position + min to position + max, each sum
   rounded once to float32. Positions are at most ABUT_MAX_COORDINATE from 0 on each axis; the rest is as in
   abut_figure. */
typedef struct abut_body_def {
    float position[3];
    float min[3], max[3]; /* in any order on each axis */
    float radius;
    int layer; /* 0 to 63 */
    bool fast; /* swept from step to step, so that it cannot pass through a body unnoticed */
    uint64_t user;
} abut_body_def;

ABUT_API abut_status abut_world_add(abut_world *world, const abut_body_def *def, abut_body *body);
ABUT_API abut_status abut_world_remove(abut_world *world, abut_body body);

/* All or none. A failed add gives handle 0; pass NULL if you need no handles. abut_world_remove_many skips handle 0,
   and a second mention of a body. */
ABUT_API abut_status abut_world_add_many(abut_world *world, const abut_body_def *defs, size_t count, abut_body *bodies);
ABUT_API abut_status abut_world_remove_many(abut_world *world, const abut_body *bodies, size_t count);

/* Moves all or none. Skips handle 0. `stride` is the bytes from one position to the next; 0 = packed. */
ABUT_API abut_status abut_world_place(abut_world *world, const abut_body *bodies, size_t count, const float *positions,
                                      size_t stride);

/* The same, but the bodies jump: nothing is swept on the way there. */
ABUT_API abut_status abut_world_teleport(abut_world *world, const abut_body *bodies, size_t count,
                                         const float *positions, size_t stride);

/* `figure` is relative to the body's position, as in abut_body_def. */
ABUT_API abut_status abut_world_reshape(abut_world *world, abut_body body, const abut_figure *figure);
ABUT_API abut_status abut_world_set_layer(abut_world *world, abut_body body, int layer);

/* The body as it is now, with min below max. */
ABUT_API abut_status abut_world_get(abut_world *world, abut_body body, abut_body_def *def);
ABUT_API size_t abut_world_count(const abut_world *world);

/* ---- Contacts ---- */

/* An end names a and b in the order of its begin. So if a change of layer swaps that order, one contact ends and
   another begins. */
typedef struct abut_contact {
    abut_body a, b; /* a is on the lower layer, or within one layer has the lower handle */
    uint64_t user_a, user_b;
    float time; /* in a begin that a fast body swept, the fraction of its way at the first touch; otherwise 1 */
} abut_contact;

/* Read `began` first: a fast body that passed right through another is in both. */
typedef struct abut_events {
    const abut_contact *began, *ended;
    size_t began_count, ended_count;
} abut_events;

/* What has changed since the last step. Begins are in order of time. The arrays live until the next step, whatever is
   added or removed meanwhile. A failure leaves `events` empty, and the next step makes up for it. `events` may be NULL.
 */
ABUT_API abut_status abut_world_step(abut_world *world, abut_events *events);

/* Every contact that has begun and not ended, as of the last step. The array lives until the next step. */
ABUT_API abut_status abut_world_contacts(abut_world *world, const abut_contact **contacts, size_t *count);

/* ---- Queries: they see every change at once, without a step. A failure leaves `hits` empty. ---- */

typedef struct abut_body_hit {
    abut_body body;
    uint64_t user;
    float distance;  /* from the figure's surface, or along the ray */
    float normal[3]; /* for a ray, out of the body where it enters; otherwise zero */
} abut_body_hit;

/* It lives until the world's next query. Hits at the same distance are in order of handle. */
typedef struct abut_body_hits {
    const abut_body_hit *items;
    size_t count;
} abut_body_hits;

/* The bodies on `layers` whose gap to the figure is at most `within`, exactly, nearest first. */
ABUT_API abut_status abut_world_query(abut_world *world, const abut_figure *figure, double within, uint64_t layers,
                                      abut_body_hits *hits);

/* The k bodies on `layers` nearest to the figure, or all if there are fewer, nearest first. */
ABUT_API abut_status abut_world_nearest(abut_world *world, const abut_figure *figure, size_t k, uint64_t layers,
                                        abut_body_hits *hits);

/* The first `max_hits` bodies on `layers` that the ray meets within `length`, nearest first: 1 for the first,
   SIZE_MAX for all. The direction has any length but 0, and `length` may be INFINITY. A ray that starts in a body
   hits it at distance 0. */
ABUT_API abut_status abut_world_ray(abut_world *world, const float *origin, const float *direction, float length,
                                    size_t max_hits, uint64_t layers, abut_body_hits *hits);

/* ---- Sliding ---- */

/* A side is blocked if solids held the body back, or pushed it out, in a direction nearer to that axis than to any
   other, or if it is wedged so that it cannot go on that way. With y up and gravity in the motion, blocked_min[1] says
   that the body stands on the ground. */
typedef struct abut_slide {
    float position[3];
    bool blocked_min[3], blocked_max[3];
} abut_slide;

/* Moves the body by `motion`, stopping at the bodies on `solid_layers` and going on along them. A body that starts
   inside a solid is first pushed out the shortest way. `result` may be NULL. */
ABUT_API abut_status abut_world_slide(abut_world *world, abut_body body, const float *motion, uint64_t solid_layers,
                                      abut_slide *result);

#ifdef __cplusplus
}
#endif
#endif
