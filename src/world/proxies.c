/* The boxes that stand for bodies in a step. */
#include "world/search.h"

/* One proxy serves both moments of a body that has moved little. Takes the changed bodies from `next` on while they are
   such bodies, on one layer, and there is room; returns where it stopped. */
static size_t add_joint_proxies(abut_world *world, size_t next) {
    const abut_track *tracks = world->tracks;
    const abut_member *members = world->members;
    const uint32_t *changed = world->changed;
    int number = members[changed[next]].layer[ABUT_NOW], dimensions = world->dimensions;
    abut_proxy_list list = world->layers[number].proxies;
    for (size_t end = world->changed_count; next < end && list.count < list.capacity; next++) {
        uint32_t slot = changed[next];
        abut_bounds now = abut_bounds_of(tracks[slot].low[ABUT_NOW], tracks[slot].high[ABUT_NOW]);
        abut_bounds then = abut_bounds_of(tracks[slot].low[ABUT_THEN], tracks[slot].high[ABUT_THEN]);
        if (members[slot].layer[ABUT_NOW] != number || members[slot].layer[ABUT_THEN] != number ||
            (lane_bits((now.low <= then.high) & (then.low <= now.high)) & 7) != 7)
            break;
        abut_write_proxy(&list.items[list.count++], dimensions, abut_join_bounds(now, then), slot | ABUT_BOTH_MOMENTS);
    }
    world->layers[number].changed_count += list.count - world->layers[number].proxies.count;
    world->layers[number].proxies.count = list.count;
    return next;
}

/* Any other gets one for each moment at which it exists: a joint one would span all the way between them. */
static bool add_separate_proxies(abut_world *world, uint32_t slot) {
    const uint8_t *numbers = world->members[slot].layer;
    world->layers[numbers[ABUT_NOW]].changed_count += abut_exists(world, slot, ABUT_NOW);
    for (abut_moment moment = ABUT_NOW; moment <= ABUT_THEN; moment++)
        if (abut_exists(world, slot, moment) &&
            !abut_add_proxy(world, &world->layers[numbers[moment]].proxies, abut_bounds_at(world, slot, moment),
                            slot | ABUT_MOMENT_BIT(moment)))
            return false;
    return true;
}

static bool add_changed_proxies(abut_world *world) {
    for (size_t next = 0, stop; next < world->changed_count; next = stop) {
        uint32_t slot = world->changed[next];
        /* With room made first, the kind of proxy does not depend on what memory the list happens to have. */
        if (!ABUT_RESERVE(world, world->layers[world->members[slot].layer[ABUT_NOW]].proxies, 1))
            return false;
        stop = add_joint_proxies(world, next);
        if (stop == next && !add_separate_proxies(world, world->changed[stop++]))
            return false;
    }
    return true;
}

static bool add_still_proxies(abut_world *world, abut_layer *layer) {
    for (size_t i = 0; layer->changed_count < layer->members.count && i < layer->members.count; i++) {
        uint32_t slot = layer->members.items[i];
        if (!world->members[slot].changed &&
            !abut_add_proxy(world, &layer->proxies, abut_bounds_at(world, slot, ABUT_NOW), slot | ABUT_BOTH_MOMENTS))
            return false;
    }
    return true;
}

/* A busy layer gets proxies for all its bodies. In the others, a tree stands in for those that have not changed. */
static bool add_proxies(abut_world *world, uint64_t occupied, uint64_t *busy) {
    for (ABUT_EACH_LAYER(number, occupied))
        world->layers[number].proxies.count = world->layers[number].changed_count = 0;
    if (!add_changed_proxies(world))
        return false;
    *busy = 0;
    for (ABUT_EACH_LAYER(number, occupied)) {
        abut_layer *layer = &world->layers[number];
        if (layer->changed_count * ABUT_BUSY_SHARE < layer->members.count) {
            /* Even if this step will not ask it: a tree that fell far behind would have to be built anew. */
            if (layer->has_tree && abut_refresh_tree(world, layer) != ABUT_OK)
                return false;
            continue;
        }
        *busy |= ABUT_LAYER(number);
        abut_note_busy(layer);
        if (world->collides[ABUT_NOW][number] & occupied && !add_still_proxies(world, layer))
            return false;
    }
    return true;
}

static bool collide_alike(const abut_world *world, uint64_t a, uint64_t b, uint64_t occupied) {
    const uint64_t *now = world->collides[ABUT_NOW], *then = world->collides[ABUT_THEN];
    return !(((now[a] ^ now[b]) | (then[a] ^ then[b])) & occupied);
}

/* Layers that collide with the same layers hand their proxies to the lowest of them, or many layers that all collide
   would take a search for each pair. */
static bool pool_proxies(abut_world *world, uint64_t occupied) {
    uint64_t leaders = 0;
    for (ABUT_EACH_LAYER(number, occupied)) {
        abut_proxy_list *own = &world->layers[number].proxies;
        for (ABUT_EACH_LAYER(leader, own->count ? leaders : 0)) {
            abut_proxy_list *pool = &world->layers[leader].proxies;
            if (!collide_alike(world, leader, number, occupied))
                continue;
            if (!ABUT_RESERVE(world, *pool, own->count))
                return false;
            memcpy(pool->items + pool->count, own->items, own->count * sizeof *own->items);
            pool->count += own->count;
            own->count = 0;
            break;
        }
        leaders |= own->count ? ABUT_LAYER(number) : 0;
    }
    return true;
}

bool abut_gather_proxies(abut_world *world, uint64_t occupied, uint64_t *busy) {
    return add_proxies(world, occupied, busy) && pool_proxies(world, occupied);
}
