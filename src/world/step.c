/* A step: give proxies to the bodies that changed, find what those meet, and judge each pair at both moments. Only
   then does the present become the last step, so a failure changes nothing. */
#include "world/contacts.h"

static abut_status search_changes(abut_world *world, uint64_t occupied, uint64_t busy) {
    abut_status status = ABUT_OK;
    for (ABUT_EACH_LAYER(a, occupied)) {
        const abut_proxy_list *proxies = &world->layers[a].proxies;
        uint64_t others = world->collides[ABUT_NOW][a] & world->collides[ABUT_THEN][a] & occupied;
        for (ABUT_EACH_LAYER(b, proxies->count ? others : 0)) {
            abut_judge judge = {.take = abut_judge_changes, .world = world};
            if (a <= b)
                status = abut_search_proxies(&judge, proxies, &world->layers[b].proxies);
            if (status == ABUT_OK && !(busy & ABUT_LAYER(b)))
                status = abut_search_still(&judge, proxies, &world->layers[b]);
            if (status != ABUT_OK)
                return status;
        }
    }
    return ABUT_OK;
}

/* Layers that collide at only one moment are searched only as they are then: at the other they may be a crowd. */
static abut_status search_rule_changes(abut_world *world) {
    abut_status status = ABUT_OK;
    for (abut_moment moment = ABUT_NOW; moment <= ABUT_THEN && status == ABUT_OK; moment++) {
        uint64_t layer_pairs[ABUT_LAYERS];
        for (int number = 0; number < ABUT_LAYERS; number++)
            layer_pairs[number] = world->collides[moment][number] & ~world->collides[!moment][number];
        abut_judge judge = {.take = abut_judge_exactly, .world = world};
        status = abut_search_moment(&judge, moment, layer_pairs);
    }
    return status;
}

static abut_status find_events(abut_world *world) {
    world->began.count = world->ended.count = 0;
    abut_status status = world->rules_changed ? search_rule_changes(world) : ABUT_OK;
    if (status != ABUT_OK)
        return status;
    uint64_t occupied = world->occupied[ABUT_NOW] | world->occupied[ABUT_THEN], busy;
    if (!abut_gather_proxies(world, occupied, &busy))
        return ABUT_NO_MEMORY;
    status = search_changes(world, occupied, busy);
    if (status == ABUT_OK && world->fast_count)
        status = abut_find_passes(world, occupied, busy);
    if (status != ABUT_OK)
        return status;

    size_t began = world->began.count, ended = world->ended.count;
    if (began > ended && world->contact_count + began - ended > world->max_contacts)
        return ABUT_TOO_MANY;
    if (!abut_describe(world, &world->ended, &world->ended_events))
        return ABUT_NO_MEMORY;
    if (world->fast_count)
        return abut_describe_begins(world);
    return abut_describe(world, &world->began, &world->began_events) ? ABUT_OK : ABUT_NO_MEMORY;
}

static void commit(abut_world *world) {
    abut_track *tracks = world->tracks;
    abut_member *members = world->members;
    const uint32_t *changed = world->changed;
    for (size_t i = 0, count = world->changed_count; i < count; i++) {
        uint32_t slot = changed[i];
        abut_member *member = &members[slot];
        abut_track *track = &tracks[slot];
        abut_quad low = track->low[ABUT_NOW];
        if (isnan(low[0]) && abut_exists(world, slot, ABUT_THEN))
            abut_free_slot(world, slot);
        if (member->max[3] < 0)
            member->max[3] = track->high[ABUT_NOW][3] = 0;
        track->low[ABUT_THEN] = low;
        track->high[ABUT_THEN] = track->high[ABUT_NOW];
        memcpy(member->start, member->position, sizeof member->start);
        member->layer[ABUT_THEN] = member->layer[ABUT_NOW];
        member->changed = false;
    }
    world->changed_count = 0;
    if (world->rules_changed)
        memcpy(world->collides[ABUT_THEN], world->collides[ABUT_NOW], sizeof world->collides[ABUT_NOW]);
    world->rules_changed = false;
    world->occupied[ABUT_THEN] = world->occupied[ABUT_NOW];
    world->contact_count += world->began.count - world->ended.count;
}

/* Names the layers with the most begins. */
static abut_status refuse_contacts(abut_world *world) {
    uint32_t begins[ABUT_LAYERS][ABUT_LAYERS] = {{0}}, most = 0;
    int worst_a = 0, worst_b = 0;
    for (size_t i = 0; i < world->began.count; i++) {
        abut_pair slots = world->began.items[i];
        int a = world->members[slots.a].layer[ABUT_NOW], b = world->members[slots.b].layer[ABUT_NOW];
        if (++begins[a][b] > most) {
            most = begins[a][b];
            worst_a = a;
            worst_b = b;
        }
    }
    return abut_fail(world->context, ABUT_TOO_MANY,
                     "more than %zu contacts, most of the new ones between layers %d and %d: turn that pair of layers "
                     "off, or raise the limit",
                     world->max_contacts, worst_a, worst_b);
}

abut_status abut_world_step(abut_world *world, abut_events *events) {
    abut_status status = find_events(world);
    bool was_fresh = world->listed == ABUT_LIST_FRESH;
    world->listed = was_fresh && status == ABUT_OK ? ABUT_LIST_ONE_STEP_OLD : ABUT_LIST_LOST;
    if (status == ABUT_OK)
        commit(world);
    else
        world->began_events.count = world->ended_events.count = 0;
    if (events)
        *events = (abut_events){world->began_events.items, world->ended_events.items, world->began_events.count,
                                world->ended_events.count};
    if (status == ABUT_NO_MEMORY)
        return abut_fail_memory(world->context);
    return status == ABUT_TOO_MANY ? refuse_contacts(world) : status;
}
