/* A world beside a plain copy of its bodies. It makes calls as a source of choices directs, and checks each answer
   against brute force on the copy. A call that finds no memory must have changed nothing, so the copy skips it. */
#ifndef TESTS_SUPPORT_MIRROR_H
#define TESTS_SUPPORT_MIRROR_H

#include "support/figures.h"
#include "support/testing.h"

#define MIRROR_MAX_BODIES 400

/* Gives a number below the bound. */
typedef uint32_t mirror_choice(void *source, uint32_t bound);

typedef struct twin {
    abut_body handle;
    abut_body_def def;
    float start[3];
} twin;

typedef struct contact_set {
    abut_contact *items; /* sorted by handles */
    size_t count;
} contact_set;

typedef struct mirror {
    /* Set by the caller. */
    mirror_choice *choose;
    void *source;
    int dimensions;
    size_t population; /* the most bodies, up to MIRROR_MAX_BODIES */
    uint32_t width;    /* of the space that bodies are put in, in whole units */
    bool boxes_only;   /* and none of them fast */

    abut_context *context;
    abut_world *world;
    twin twins[MIRROR_MAX_BODIES];
    size_t count;
    abut_body removed;
    bool apart[ABUT_LAYERS][ABUT_LAYERS];
    contact_set contacts;
    uint64_t next_user;
    size_t refusals, begins, passes, hits; /* so that a test can tell that it tested something */
} mirror;

/* False if the context is NULL, or has no memory for a world. */
bool mirror_start(mirror *game, abut_context *context);
void mirror_call(mirror *game);
void mirror_step(mirror *game);
void mirror_finish(mirror *game);

/* ---- Shared by the mirror's own files ---- */

/* A multiple of 1/8 from 0 up to `most`. */
float mirror_length(mirror *game, uint32_t most);
abut_figure mirror_figure(mirror *game);
int mirror_layer(mirror *game);
/* False, and counted, for ABUT_NO_MEMORY. Any other failure fails the test. */
bool mirror_done(mirror *game, abut_status status);

void mirror_list_contacts(mirror *game);
void mirror_query(mirror *game);
void mirror_nearest(mirror *game);
void mirror_ray(mirror *game);

#endif
