/* Fast bodies: what they pass through between two steps, and when. */
#include "world/contacts.h"

#include "pairs/sort.h"

/* Past this many candidates for each path, following the paths through a tree is cheaper than judging all that their
   boxes hold. Fewer wastes less on long diagonal paths, but gives up the quicker search for short ones sooner. */
enum { CANDIDATES_PER_PATH = 64 };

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

static abut_bounds start_bounds(const abut_member *member) {
    abut_bounds core = abut_core_from(member, member->start);
    return abut_bounds_of(core.low, core.high);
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
        abut_bounds path = abut_join_bounds(start_bounds(member), abut_bounds_at(world, slot, ABUT_NOW));
        if (!abut_add_proxy(world, paths, path, slot))
            return false;
    }
    return true;
}

typedef struct still_search {
    abut_judge judge;
    size_t budget; /* of candidates */
    uint32_t slot; /* whose path is being followed */
    abut_status status;
} still_search;

static abut_status judge_within_budget(abut_judge *judge, abut_pair *tags, size_t count) {
    still_search *search = (still_search *)judge;
    if (count > search->budget)
        return ABUT_STOPPED;
    search->budget -= count;
    return abut_judge_passes(judge, tags, count);
}

static double judge_on_the_way(void *user, uint32_t slot) {
    still_search *search = user;
    search->status = abut_judge_passes(&search->judge, &(abut_pair){search->slot, slot}, 1);
    return search->status == ABUT_OK ? 1 : -1;
}

static void follow_path(still_search *search, const abut_tree *tree, uint32_t slot) {
    const abut_member *member = &search->judge.world->members[slot];
    abut_bounds start = start_bounds(member);
    double centre[3], motion[3], half_size[3];
    for (int axis = 0; axis < 3; axis++) {
        half_size[axis] = ((double)start.high[axis] - start.low[axis]) / 2;
        centre[axis] = isinf(half_size[axis]) ? 0 : start.low[axis] + half_size[axis];
        motion[axis] = (double)member->position[axis] - member->start[axis];
    }
    search->slot = slot;
    abut_tree_cast(tree, &(abut_tree_ray){centre, motion, half_size}, 1, judge_on_the_way, search);
}

/* The box of a long diagonal path holds far more than the path meets. If that shows, the search starts again. */
static abut_status search_still_bodies(abut_world *world, const abut_proxy_list *paths, abut_layer *layer) {
    size_t began = world->began.count, ended = world->ended.count;
    still_search search = {{.take = judge_within_budget, .world = world}, .budget = CANDIDATES_PER_PATH * paths->count};
    abut_status status = abut_search_still(&search.judge, paths, layer);
    if (status != ABUT_STOPPED)
        return status;
    world->began.count = began;
    world->ended.count = ended;
    for (size_t i = 0; i < paths->count && search.status == ABUT_OK; i++)
        follow_path(&search, &layer->tree.tree, paths->items[i].tag);
    return search.status;
}

static abut_status search_paths(abut_world *world, uint64_t a, uint64_t b, uint64_t busy) {
    abut_judge judge = {.take = abut_judge_passes, .world = world};
    const abut_proxy_list *paths = &world->layers[a].fast_paths;
    abut_status status = abut_search_proxies(&judge, paths, &world->layers[b].slow_paths);
    if (status == ABUT_OK && a <= b)
        status = abut_search_proxies(&judge, paths, &world->layers[b].fast_paths);
    if (status == ABUT_OK && !(busy & ABUT_LAYER(b)))
        status = search_still_bodies(world, paths, &world->layers[b]);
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
