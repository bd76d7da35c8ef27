/* Which candidate pairs begin or end a contact. */
#include "world/contacts.h"

#include "kernels/kernels.h"

static bool make_room(abut_world *world) {
    return ABUT_RESERVE(world, world->began, ABUT_JUDGE_BATCH) && ABUT_RESERVE(world, world->ended, ABUT_JUDGE_BATCH);
}

/* Refuses a crowd as soon as the begins alone are too many. */
static abut_status check_begins(abut_world *world) {
    return world->began.count <= world->max_contacts ? ABUT_OK : ABUT_TOO_MANY;
}

static bool is_void(const abut_judge *judge, abut_pair slots) {
    return judge->still_only && judge->world->members[slots.b].changed;
}

/* Each body has at most one proxy for each moment, and an end is left to the two for the last step, a begin to the two
   for now. So neither can be reported twice. */
static void judge_pair(abut_world *world, abut_pair tags) {
    abut_pair slots = abut_slots_of(tags);
    uint32_t moments = tags.a & tags.b & ABUT_BOTH_MOMENTS;
    if (!moments)
        return;
    bool was = abut_in_contact(world, slots, ABUT_THEN), is = abut_in_contact(world, slots, ABUT_NOW);
    abut_pair then = abut_in_order(world, slots, ABUT_THEN), now = abut_in_order(world, slots, ABUT_NOW);
    if (was == is && then.a == now.a)
        return;
    if (was && moments & ABUT_MOMENT_BIT(ABUT_THEN))
        world->ended.items[world->ended.count++] = then;
    if (is && moments & ABUT_MOMENT_BIT(ABUT_NOW))
        world->began.items[world->began.count++] = now;
}

abut_status abut_judge_exactly(abut_judge *judge, abut_pair *tags, size_t count) {
    if (!make_room(judge->world))
        return ABUT_NO_MEMORY;
    for (size_t i = 0; i < count; i++)
        judge_pair(judge->world, tags[i]);
    return check_begins(judge->world);
}

abut_status abut_judge_changes(abut_judge *judge, abut_pair *tags, size_t count) {
    abut_world *world = judge->world;
    if (!make_room(world))
        return ABUT_NO_MEMORY;
    uint8_t verdicts[ABUT_JUDGE_BATCH];
    count = abut_kernels_of(world->context)->tracks->sift(world->tracks, tags, count, verdicts);
    for (size_t i = 0; i < count; i++) {
        abut_pair slots = abut_slots_of(tags[i]);
        if (is_void(judge, slots))
            continue;
        if (verdicts[i] == ABUT_UNSURE) {
            judge_pair(world, tags[i]);
            continue;
        }
        /* The same as judge_pair, without the branches that no processor could predict. */
        uint32_t moments = (tags[i].a & tags[i].b) >> ABUT_SLOT_BITS & verdicts[i];
        slots = abut_in_order(world, slots, verdicts[i] == ABUT_ENDED ? ABUT_THEN : ABUT_NOW);
        world->began.items[world->began.count] = world->ended.items[world->ended.count] = slots;
        world->began.count += moments >> ABUT_NOW & 1;
        world->ended.count += moments >> ABUT_THEN;
    }
    return check_begins(judge->world);
}

abut_status abut_judge_passes(abut_judge *judge, abut_pair *tags, size_t count) {
    abut_world *world = judge->world;
    if (!make_room(world))
        return ABUT_NO_MEMORY;
    for (size_t i = 0; i < count; i++) {
        abut_pair slots = abut_in_order(world, abut_slots_of(tags[i]), ABUT_NOW);
        float time;
        if (!is_void(judge, abut_slots_of(tags[i])) && !abut_in_contact(world, slots, ABUT_THEN) &&
            abut_time_of_impact(world, slots, &time) && !abut_in_contact(world, slots, ABUT_NOW))
            world->began.items[world->began.count++] = world->ended.items[world->ended.count++] = slots;
    }
    return check_begins(judge->world);
}
