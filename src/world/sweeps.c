/* Fast bodies: what they pass through between two steps, and when. */
#include "world/contacts.h"

#include "pairs/sort.h"

bool abut_time_of_impact(const abut_world *world, abut_pair slots, float *time) {
    const abut_member *a = &world->members[slots.a], *b = &world->members[slots.b];
    abut_bounds core_a = abut_core_from(a, a->start), core_b = abut_core_from(b, b->start);
    abut_figure figure_a = abut_figure_of(core_a.low, core_a.high), figure_b = abut_figure_of(core_b.low, core_b.high);
    double motion[3];
    for (int axis = 0; axis < 3; axis++)
        motion[axis] = ((double)a->position[axis] - a->start[axis]) - ((double)b->position[axis] - b->start[axis]);
    abut_impact impact = abut_sweep_figures(&figure_a, &figure_b, motion, world->dimensions);
    *time = impact.time;
    return impact.hit;
}

/* Gives a box around its whole way to each living body that has a proxy, if it is swept or else if it is not. */
static bool trace_paths(abut_world *world, abut_layer *layer, bool swept) {
    abut_proxy_list *paths = swept ? &layer->fast_paths : &layer->slow_paths;
    paths->count = 0;
    for (size_t i = 0; i < layer->proxies.count; i++) {
        uint32_t tag = layer->proxies.items[i].tag, slot = tag & ABUT_SLOT_MASK;
        const abut_member *member = &world->members[slot];
        if (!(tag & ABUT_MOMENT_BIT(ABUT_NOW)) || abut_is_swept(member) != swept)
            continue;
        abut_bounds start = abut_core_from(member, member->start);
        abut_bounds path =
            abut_join_bounds(abut_bounds_of(start.low, start.high), abut_bounds_at(world, slot, ABUT_NOW));
        if (!abut_add_proxy(world, paths, path, slot))
            return false;
    }
    return true;
}

static abut_status search_paths(abut_world *world, uint64_t a, uint64_t b, uint64_t busy) {
    abut_judge judge = {.take = abut_judge_passes, .world = world};
    const abut_proxy_list *paths = &world->layers[a].fast_paths;
    abut_status status = abut_search_proxies(&judge, paths, &world->layers[b].slow_paths);
    if (status == ABUT_OK && a <= b)
        status = abut_search_proxies(&judge, paths, &world->layers[b].fast_paths);
    if (status == ABUT_OK && !(busy & ABUT_LAYER(b)))
        status = abut_search_still(&judge, paths, &world->layers[b]);
    return status;
}

abut_status abut_find_passes(abut_world *world, uint64_t occupied, uint64_t busy) {
    uint64_t fast = 0, targets = 0;
    for (ABUT_EACH_LAYER(number, occupied)) {
        if (!trace_paths(world, &world->layers[number], true))
            return ABUT_NO_MEMORY;
        if (world->layers[number].fast_paths.count) {
            fast |= ABUT_LAYER(number);
            targets |= world->collides[ABUT_NOW][number] & occupied;
        }
    }
    for (ABUT_EACH_LAYER(number, targets))
        if (!trace_paths(world, &world->layers[number], false))
            return ABUT_NO_MEMORY;
    for (ABUT_EACH_LAYER(a, fast))
        for (ABUT_EACH_LAYER(b, world->collides[ABUT_NOW][a] & occupied)) {
            abut_status status = search_paths(world, a, b, busy);
            if (status != ABUT_OK)
                return status;
        }
    return ABUT_OK;
}

abut_status abut_describe_begins(abut_world *world) {
    size_t count = world->began.count;
    world->times.count = world->began_events.count = 0;
    if (!ABUT_RESERVE(world, world->times, count) || !ABUT_RESERVE(world, world->began_events, count))
        return ABUT_NO_MEMORY;
    abut_pair *times = world->times.items;
    for (size_t i = 0; i < count; i++) {
        abut_pair slots = world->began.items[i];
        bool swept = abut_is_swept(&world->members[slots.a]) || abut_is_swept(&world->members[slots.b]);
        float time;
        times[i] =
            (abut_pair){abut_float_key(swept && abut_time_of_impact(world, slots, &time) ? time : 1), (uint32_t)i};
    }
    abut_status status = abut_sort_pairs(world->context, times, count, abut_float_key(1) + 1, count);
    for (size_t i = 0; i < count && status == ABUT_OK; i++)
        world->began_events.items[world->began_events.count++] =
            abut_contact_of(world, world->began.items[times[i].b], abut_key_float(times[i].a));
    return status;
}
