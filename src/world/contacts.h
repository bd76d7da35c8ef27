/* What a contact is, and the parts of a step that find them. They leave the message of a failure to the step. */
#ifndef ABUT_WORLD_CONTACTS_H
#define ABUT_WORLD_CONTACTS_H

#include "world/search.h"

/* Whether both exist at that moment, on layers that collide, and touch. */
bool abut_in_contact(const abut_world *world, abut_pair slots, abut_moment moment);

/* The lower layer first, or within one layer the lower slot. */
static inline abut_pair abut_in_order(const abut_world *world, abut_pair slots, abut_moment moment) {
    uint64_t a = (uint64_t)world->members[slots.a].layer[moment] << 32 | slots.a;
    uint64_t b = (uint64_t)world->members[slots.b].layer[moment] << 32 | slots.b;
    return (abut_pair){(uint32_t)(a < b ? a : b), (uint32_t)(a < b ? b : a)};
}

static inline abut_pair abut_slots_of(abut_pair tags) {
    return (abut_pair){tags.a & ABUT_SLOT_MASK, tags.b & ABUT_SLOT_MASK};
}

static inline abut_contact abut_contact_of(const abut_world *world, abut_pair slots, float time) {
    return (abut_contact){abut_handle_of(world, slots.a), abut_handle_of(world, slots.b),
                          world->identities[slots.a].user, world->identities[slots.b].user, time};
}

/* Replaces the contents of `contacts`, with every time 1. */
bool abut_describe(abut_world *world, const abut_pair_list *slots, abut_contact_list *contacts);

/* ---- events.c: judges that add to world->began and world->ended ---- */

/* For proxies on layers that collide at both moments. */
abut_status abut_judge_changes(abut_judge *judge, abut_pair *tags, size_t count);
/* For any proxies. */
abut_status abut_judge_exactly(abut_judge *judge, abut_pair *tags, size_t count);
/* For the paths of fast bodies: adds those that touch on the way, but at neither moment. */
abut_status abut_judge_passes(abut_judge *judge, abut_pair *tags, size_t count);

/* ---- sweeps.c ---- */

static inline bool abut_is_swept(const abut_member *member) {
    return member->fast && (member->start[0] != member->position[0] || member->start[1] != member->position[1] ||
                            member->start[2] != member->position[2]);
}

/* When two living bodies first touch, each on its way from its start. */
bool abut_time_of_impact(const abut_world *world, abut_pair slots, float *time);

/* Takes the proxies and the busy layers from abut_gather_proxies. */
abut_status abut_find_passes(abut_world *world, uint64_t occupied, uint64_t busy);

/* Fills world->began_events, in order of time. */
abut_status abut_describe_begins(abut_world *world);

#endif
