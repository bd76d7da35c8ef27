/* Each layer's members, and the tree over them. */
#include "world/state.h"

enum {
    SCANS = 8,     /* looking through a layer this many times costs about as much as building its tree */
    FEW_STALE = 16 /* so many edits are always cheaper than a build */
};

static void drop_tree(abut_world *world, abut_layer *layer) {
    for (size_t i = 0; i < layer->stale.count; i++) {
        abut_member *member = &world->members[layer->stale.items[i]];
        if (&world->layers[member->layer[ABUT_NOW]] == layer)
            member->stale = false;
    }
    layer->stale.count = 0;
    layer->has_tree = false;
}

void abut_join_layer(abut_world *world, uint32_t slot, int number) {
    abut_slot_list *members = &world->layers[number].members;
    world->members[slot].layer[ABUT_NOW] = (uint8_t)number;
    world->members[slot].row = (uint32_t)members->count;
    world->seats[slot].spot = ABUT_NO_SPOT;
    members->items[members->count++] = slot;
    world->occupied[ABUT_NOW] |= ABUT_LAYER(number);
}

void abut_leave_layer(abut_world *world, uint32_t slot) {
    abut_member *member = &world->members[slot];
    abut_layer *layer = &world->layers[member->layer[ABUT_NOW]];
    uint32_t last = layer->members.items[--layer->members.count];
    layer->members.items[member->row] = last;
    world->members[last].row = member->row;
    if (!layer->members.count)
        world->occupied[ABUT_NOW] &= ~ABUT_LAYER(member->layer[ABUT_NOW]);
    member->stale = false;
    if (layer->has_tree && world->seats[slot].spot != ABUT_NO_SPOT)
        abut_live_tree_remove(&layer->tree, slot, world->seats);
}

void abut_mark_stale(abut_world *world, uint32_t slot) {
    abut_member *member = &world->members[slot];
    abut_layer *layer = &world->layers[member->layer[ABUT_NOW]];
    if (member->stale)
        return;
    if (layer->stale.count == layer->stale_limit) {
        drop_tree(world, layer);
        return;
    }
    member->stale = true;
    layer->stale.items[layer->stale.count++] = slot;
}

void abut_note_busy(abut_layer *layer) {
    layer->scans_first = layer->queries <= SCANS;
    layer->queries = 0;
}

static inline void write_record(const abut_world *world, uint32_t slot, float *record) {
    abut_bounds bounds = abut_bounds_at(world, slot, ABUT_NOW);
    for (int axis = 0; axis < 3; axis++)
        if (axis < world->dimensions) {
            record[2 * axis] = bounds.low[axis];
            record[2 * axis + 1] = bounds.high[axis];
        }
    memcpy(&record[2 * world->dimensions], &slot, sizeof slot);
}

static bool build_tree(abut_world *world, abut_layer *layer) {
    abut_call call;
    abut_context *context = abut_call_begin(&call, world->context);
    size_t count = layer->members.count, floats = 2 * (size_t)world->dimensions + 1;
    float *records = abut_take(&context->scratch, count, floats * sizeof *records);
    for (size_t i = 0; records && i < count; i++)
        write_record(world, layer->members.items[i], records + i * floats);
    layer->has_tree =
        records && abut_live_tree_build(context, &layer->tree, records, count, world->dimensions, world->seats);
    abut_call_end(&call, ABUT_OK);
    return layer->has_tree;
}

static bool update_tree(abut_world *world, abut_layer *layer) {
    for (size_t i = 0; i < layer->stale.count; i++) {
        uint32_t slot = layer->stale.items[i];
        abut_member *member = &world->members[slot];
        if (!member->stale || &world->layers[member->layer[ABUT_NOW]] != layer)
            continue;
        abut_record record;
        write_record(world, slot, record.values);
        if (!abut_live_tree_put(world->context, &layer->tree, &record, world->seats))
            return false;
        member->stale = false;
    }
    layer->stale.count = 0;
    return true;
}

abut_status abut_refresh_tree(abut_world *world, abut_layer *layer) {
    if (layer->has_tree && !layer->stale.count)
        return ABUT_OK;
    size_t limit = layer->members.count / ABUT_BUSY_SHARE + FEW_STALE;
    if ((layer->has_tree && !update_tree(world, layer)) || !ABUT_RESERVE(world, layer->stale, limit))
        return abut_fail_memory(world->context);
    layer->stale_limit = limit;
    return layer->has_tree || build_tree(world, layer) ? ABUT_OK : abut_fail_memory(world->context);
}

static bool add_nearby(void *user, const uint32_t *boxes, const uint32_t *items, size_t count) {
    (void)boxes;
    abut_world *world = user;
    if (!ABUT_RESERVE(world, world->nearby, count))
        return false;
    for (size_t i = 0; i < count; i++)
        world->nearby.items[world->nearby.count++] = items[i];
    return true;
}

static bool scan_layer(abut_world *world, const abut_layer *layer, const float box[6]) {
    for (size_t i = 0; i < layer->members.count; i++) {
        abut_bounds bounds = abut_bounds_at(world, layer->members.items[i], ABUT_NOW);
        bool meets = true;
        for (int axis = 0; axis < 3; axis++)
            meets &= (bounds.low[axis] <= box[2 * axis + 1]) & (box[2 * axis] <= bounds.high[axis]);
        if (meets && !add_nearby(world, NULL, &layer->members.items[i], 1))
            return false;
    }
    return true;
}

abut_status abut_find_nearby(abut_world *world, const double low[3], const double high[3], uint64_t layers) {
    /* Rounding keeps the order of values, so it cannot part the box from bounds that it meets. */
    float box[7 + ABUT_OVERRUN / sizeof(float)] = {0};
    for (int axis = 0; axis < world->dimensions; axis++) {
        box[2 * axis] = (float)low[axis];
        box[2 * axis + 1] = (float)high[axis];
    }
    world->nearby.count = 0;
    for (ABUT_EACH_LAYER(number, layers & world->occupied[ABUT_NOW])) {
        abut_layer *layer = &world->layers[number];
        layer->queries += layer->queries <= SCANS;
        bool scans = !layer->has_tree && layer->scans_first && layer->queries <= SCANS;
        if (!scans && abut_refresh_tree(world, layer) != ABUT_OK)
            return ABUT_NO_MEMORY;
        if (!(scans ? scan_layer(world, layer, box)
                    : abut_tree_overlap(&layer->tree.tree, box, 1, false, add_nearby, world)))
            return abut_fail_memory(world->context);
    }
    return ABUT_OK;
}
