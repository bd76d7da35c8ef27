/* The inside of a world.

   It stores no contacts. It knows each body at two moments, now and at the last step, and a contact begins or ends
   where the two disagree. So every begin has exactly one end, and a step needs only the bodies that changed. */
#ifndef ABUT_WORLD_STATE_H
#define ABUT_WORLD_STATE_H

#include "geometry/motion.h"
#include "kernels/baseline.h"
#include "kernels/tracks.h"
#include "world/live_tree.h"

#include <abut/world.h>

#include <math.h>
#include <string.h>

/* A layer is busy when more than one in this many of its bodies have changed: searching all of them afresh is then
   cheaper than editing and asking its tree. */
#define ABUT_BUSY_SHARE 5

#define ABUT_LIST(type)                                                                                                \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        size_t count, capacity;                                                                                        \
    }

/* Makes room for `extra` more items; false without memory. */
#define ABUT_RESERVE(world, list, extra)                                                                               \
    ((list).count + (extra) <= (list).capacity ||                                                                      \
     abut_grow_list(world, &(list).items, &(list).capacity, (list).count, extra, sizeof *(list).items))

bool abut_grow_list(abut_world *world, void *items, size_t *capacity, size_t count, size_t extra, size_t size);

typedef ABUT_LIST(uint32_t) abut_slot_list;
typedef ABUT_LIST(abut_pair) abut_pair_list;
typedef ABUT_LIST(abut_contact) abut_contact_list;

/* What a search sees in place of a body. `corners` is a row of an abut_set. */
typedef struct abut_proxy {
    float corners[7];
    uint32_t tag;
} abut_proxy;

typedef ABUT_LIST(abut_proxy) abut_proxy_list;

typedef struct abut_bounds {
    abut_quad low, high;
} abut_bounds;

/* A slot stays a removed body's until the step that ends its contacts. */
typedef struct abut_identity {
    uint64_t user;
    uint32_t generation; /* never 0 */
    bool alive;
} abut_identity;

typedef struct abut_member {
    abut_quad min, max; /* relative to the position; the fourth lanes are as in a track */
    float position[3];
    float start[3]; /* where its sweep starts */
    uint32_t row;   /* in its layer's members; in a free slot, the next free one */
    uint8_t layer[2];
    bool changed;   /* since the last step */
    bool stale : 1; /* in its layer's tree */
    bool fast : 1;
} abut_member;

typedef struct abut_layer {
    abut_slot_list members;

    /* The tree is built when it is first needed, and catches up when it is next needed. */
    abut_live_tree tree;
    bool has_tree;
    abut_slot_list stale; /* may repeat a slot, or name one that has left */
    size_t stale_limit;   /* past which the tree is dropped */
    int queries;          /* since the layer was last busy; stops counting soon */
    bool scans_first;     /* whether to answer the first of those without a tree */

    /* Scratch of a step. */
    abut_proxy_list proxies, fast_paths, slow_paths;
    size_t changed_count;
} abut_layer;

struct abut_world {
    abut_context *context;
    bool owns_context;
    int dimensions;
    size_t max_contacts;
    uint64_t collides[2][ABUT_LAYERS]; /* by moment, then layer */
    bool rules_changed;
    uint64_t occupied[2]; /* by moment: the layers that have bodies */

    /* By slot, all in one block. */
    void *block;
    abut_track *tracks;
    abut_member *members;
    abut_identity *identities;
    abut_seat *seats;  /* in the tree of the body's layer, while it has one */
    uint32_t *changed; /* not by slot, but with room for all, so that changing a body cannot fail */
    size_t slot_count, slot_capacity, changed_count, body_count, fast_count;
    uint32_t first_free, free_count;

    /* The last step's results: slots, then what the user sees. */
    abut_pair_list began, ended, times;
    abut_contact_list began_events, ended_events;
    size_t contact_count;

    /* The contacts are listed only on request. */
    abut_pair_list touching;
    abut_contact_list contacts;
    enum { ABUT_LIST_LOST, ABUT_LIST_ONE_STEP_OLD, ABUT_LIST_FRESH } listed;

    abut_slot_list nearby;
    abut_pair_list ranking;
    ABUT_LIST(abut_body_hit) hits;
    ABUT_LIST(struct abut_solid) solids;

    abut_layer layers[ABUT_LAYERS];
};

/* for (ABUT_EACH_LAYER(number, layers)) visits the members of a set of layers, lowest first. */
#define ABUT_EACH_LAYER(number, layers)                                                                                \
    uint64_t number##_rest = (layers), (number) = 0;                                                                   \
    number##_rest && ((number) = (uint64_t)__builtin_ctzll(number##_rest), true);                                      \
    number##_rest &= number##_rest - 1

static inline abut_body abut_handle_of(const abut_world *world, uint32_t slot) {
    return (abut_body)slot << 32 | world->identities[slot].generation;
}

static inline uint32_t abut_slot_of(abut_body body) {
    return (uint32_t)(body >> 32);
}

static inline bool abut_exists(const abut_world *world, uint32_t slot, abut_moment moment) {
    return !isnan(world->tracks[slot].low[moment][0]);
}

static inline abut_figure abut_figure_of(abut_quad low, abut_quad high) {
    return (abut_figure){{low[0], low[1], low[2]}, {high[0], high[1], high[2]}, low[3]};
}

static inline abut_figure abut_figure_at(const abut_world *world, uint32_t slot, abut_moment moment) {
    return abut_figure_of(world->tracks[slot].low[moment], world->tracks[slot].high[moment]);
}

/* A box that holds the whole figure of a core whose fourth lanes are as in a track. */
static inline abut_bounds abut_bounds_of(abut_quad low, abut_quad high) {
    float radius = low[3];
    if (radius == 0)
        return (abut_bounds){low, high};
    /* The last term outweighs the rounding. */
    return (abut_bounds){low - (radius + (max_floats(low, -low) + radius) * 0x1p-22F),
                         high + (radius + (max_floats(high, -high) + radius) * 0x1p-22F)};
}

static inline abut_bounds abut_bounds_at(const abut_world *world, uint32_t slot, abut_moment moment) {
    return abut_bounds_of(world->tracks[slot].low[moment], world->tracks[slot].high[moment]);
}

/* The body's core, were it at this position. */
static inline abut_bounds abut_core_from(const abut_member *member, const float position[3]) {
    abut_quad shift = {position[0], position[1], position[2], 0};
    return (abut_bounds){shift + member->min, shift + member->max};
}

/* Floats from 0 up sort as their bits do. */
static inline uint32_t abut_float_key(float value) {
    uint32_t key;
    value = fabsf(value); /* for -0 */
    memcpy(&key, &value, sizeof key);
    return key;
}

static inline float abut_key_float(uint32_t key) {
    float value;
    memcpy(&value, &key, sizeof value);
    return value;
}

/* ---- world.c ---- */

#define ABUT_NO_SUCH_LAYER "there is no layer %d: they run from 0 to 63"
abut_status abut_check_layer(abut_world *world, int layer);

/* Makes sure that this many slots can be taken. */
abut_status abut_reserve_slots(abut_world *world, size_t count);
uint32_t abut_take_slot(abut_world *world);
void abut_free_slot(abut_world *world, uint32_t slot);

/* ---- bodies.c ---- */

abut_status abut_check_body(abut_world *world, abut_body body);
void abut_move_body(abut_world *world, uint32_t slot, const float position[3]);

/* ---- layers.c ---- */

/* Room for it has been reserved in the layer's members. */
void abut_join_layer(abut_world *world, uint32_t slot, int number);
void abut_leave_layer(abut_world *world, uint32_t slot);

/* For a body whose layer has a tree. */
void abut_mark_stale(abut_world *world, uint32_t slot);

/* Tells the layer that most of its bodies have changed. */
void abut_note_busy(abut_layer *layer);

/* Builds or updates the tree of a layer that has bodies. */
abut_status abut_refresh_tree(abut_world *world, abut_layer *layer);

/* Fills world->nearby with the bodies on `layers` whose bounds meet the box. */
abut_status abut_find_nearby(abut_world *world, const double low[3], const double high[3], uint64_t layers);

#endif
