/* The list of current contacts, which costs nothing until it is asked for. */
#include "world/contacts.h"

bool abut_in_contact(const abut_world *world, abut_pair slots, abut_moment moment) {
    if (!abut_exists(world, slots.a, moment) || !abut_exists(world, slots.b, moment))
        return false;
    int layer_a = world->members[slots.a].layer[moment], layer_b = world->members[slots.b].layer[moment];
    if (!(world->collides[moment][layer_a] & ABUT_LAYER(layer_b)))
        return false;
    abut_figure a = abut_figure_at(world, slots.a, moment), b = abut_figure_at(world, slots.b, moment);
    return abut_figures_touch(&a, &b, 0, false, world->dimensions);
}

bool abut_describe(abut_world *world, const abut_pair_list *slots, abut_contact_list *contacts) {
    contacts->count = 0;
    if (!ABUT_RESERVE(world, *contacts, slots->count))
        return false;
    for (size_t i = 0; i < slots->count; i++)
        contacts->items[i] = abut_contact_of(world, slots->items[i], 1);
    contacts->count = slots->count;
    return true;
}

/* A slot that has been freed and taken again did not exist at the last step, so it drops out too. */
static void keep_if_touching(abut_world *world, abut_pair slots) {
    if (abut_in_contact(world, slots, ABUT_THEN) && abut_in_order(world, slots, ABUT_THEN).a == slots.a)
        world->touching.items[world->touching.count++] = slots;
}

static abut_status judge_touching(abut_judge *judge, abut_pair *tags, size_t count) {
    for (size_t i = 0; i < count; i++)
        keep_if_touching(judge->world, abut_in_order(judge->world, abut_slots_of(tags[i]), ABUT_THEN));
    return ABUT_OK;
}

static abut_status list_contacts(abut_world *world) {
    size_t old_count = world->touching.count;
    bool afresh = world->listed == ABUT_LIST_LOST;
    world->listed = ABUT_LIST_LOST;
    if (world->contact_count > old_count && !ABUT_RESERVE(world, world->touching, world->contact_count - old_count))
        return abut_fail_memory(world->context);
    world->touching.count = 0;
    if (afresh) {
        abut_judge judge = {.take = judge_touching, .world = world};
        abut_status status = abut_search_moment(&judge, ABUT_THEN, world->collides[ABUT_THEN]);
        if (status != ABUT_OK)
            return status;
    } else {
        for (size_t i = 0; i < old_count; i++)
            keep_if_touching(world, world->touching.items[i]);
        for (size_t i = 0; i < world->began.count; i++)
            keep_if_touching(world, world->began.items[i]);
    }
    if (!abut_describe(world, &world->touching, &world->contacts))
        return abut_fail_memory(world->context);
    world->listed = ABUT_LIST_FRESH;
    return ABUT_OK;
}

abut_status abut_world_contacts(abut_world *world, const abut_contact **contacts, size_t *count) {
    if (!contacts || !count)
        return abut_fail(world->context, ABUT_INVALID, "the place for the contacts or their count is NULL");
    abut_status status = world->listed == ABUT_LIST_FRESH ? ABUT_OK : list_contacts(world);
    *contacts = world->contacts.items;
    *count = status == ABUT_OK ? world->contacts.count : 0;
    return status;
}
