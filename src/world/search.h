/* Candidate pairs of bodies, from the pair engine or a layer's tree. */
#ifndef ABUT_WORLD_SEARCH_H
#define ABUT_WORLD_SEARCH_H

#include "world/state.h"

/* The most pairs that a judge gets at once. */
#define ABUT_JUDGE_BATCH 256

typedef struct abut_judge abut_judge;

/* What becomes of the candidates. */
struct abut_judge {
    /* Takes pairs of tags, which it may overwrite. */
    abut_status (*take)(abut_judge *judge, abut_pair *tags, size_t count);
    abut_world *world;
    bool still_only; /* set by the search: a pair is void if `b` has changed since the last step */
};

static inline void abut_write_proxy(abut_proxy *proxy, int dimensions, abut_bounds bounds, uint32_t tag) {
    memcpy(proxy->corners, &bounds.low, sizeof bounds.low);
    memcpy(proxy->corners + dimensions, &bounds.high, sizeof bounds.high);
    proxy->tag = tag;
}

static inline bool abut_add_proxy(abut_world *world, abut_proxy_list *list, abut_bounds bounds, uint32_t tag) {
    if (!ABUT_RESERVE(world, *list, 1))
        return false;
    abut_write_proxy(&list->items[list->count++], world->dimensions, bounds, tag);
    return true;
}

static inline abut_bounds abut_join_bounds(abut_bounds a, abut_bounds b) {
    return (abut_bounds){min_floats(a.low, b.low), max_floats(a.high, b.high)};
}

/* Fills the proxies of the occupied layers, for all bodies of the `busy` ones and the changed bodies of the others. A
   layer's may be left with another that collides alike. False without memory. */
bool abut_gather_proxies(abut_world *world, uint64_t occupied, uint64_t *busy);

/* The proxies that meet: within `a`, if `b` is the same list. */
abut_status abut_search_proxies(abut_judge *judge, const abut_proxy_list *a, const abut_proxy_list *b);

/* The proxies against the bodies of a layer that have not changed. */
abut_status abut_search_still(abut_judge *judge, const abut_proxy_list *a, abut_layer *layer);

/* All bodies as they are at one moment, between each layer and those in its row of `layer_pairs`, which is symmetric.
   It overwrites the layers' proxies. */
abut_status abut_search_moment(abut_judge *judge, abut_moment moment, const uint64_t layer_pairs[ABUT_LAYERS]);

#endif
