/* A world's life, its settings, and the slots that hold its bodies. */
#include "world/state.h"

#include "world/solids.h"

#define RELEASE_LIST(allocator, list) abut_release(allocator, (list).items, (list).capacity, sizeof *(list).items)

enum {
    CACHE_LINE = 64,
    SLOT_BYTES =
        sizeof(abut_track) + sizeof(abut_member) + sizeof(abut_identity) + sizeof(abut_seat) + sizeof(uint32_t),
    FIRST_SLOTS = 16,
    SPARE_ITEMS = 32 /* short lists vary by more than half from frame to frame */
};

/* It takes half as much again, so that a frame that needs a little more than the last does not allocate. */
bool abut_grow_list(abut_world *world, void *items, size_t *capacity, size_t count, size_t extra, size_t size) {
    void *array;
    memcpy(&array, items, sizeof array);
    size_t needed = count + extra;
    array =
        abut_grow(&world->context->options.allocator, array, capacity, count, needed + needed / 2 + SPARE_ITEMS, size);
    if (array)
        memcpy(items, &array, sizeof array);
    return array != NULL;
}

abut_world *abut_world_create(abut_context *context, int dimensions) {
    if (dimensions != 2 && dimensions != 3) {
        if (context)
            abut_fail(context, ABUT_INVALID, "a world has 2 or 3 dimensions, not %d", dimensions);
        return NULL;
    }
    abut_context *own = context ? NULL : abut_context_create(NULL);
    context = context ? context : own;
    if (!context)
        return NULL;
    abut_world *world = abut_allocate(&context->options.allocator, 1, sizeof *world);
    if (!world) {
        abut_fail_memory(context);
        abut_context_destroy(own);
        return NULL;
    }
    *world = (abut_world){.context = context,
                          .owns_context = own != NULL,
                          .dimensions = dimensions,
                          .max_contacts = ABUT_DEFAULT_MAX_CONTACTS};
    memset(world->collides, 0xFF, sizeof world->collides);
    return world;
}

static void release_slots(abut_world *world) {
    /* One slot more leaves room to align the block. */
    abut_release(&world->context->options.allocator, world->block, world->slot_capacity + 1, SLOT_BYTES);
}

void abut_world_destroy(abut_world *world) {
    if (!world)
        return;
    abut_context *own = world->owns_context ? world->context : NULL;
    const abut_allocator *allocator = &world->context->options.allocator;
    for (abut_layer *layer = world->layers; layer < world->layers + ABUT_LAYERS; layer++) {
        abut_live_tree_free(world->context, &layer->tree);
        RELEASE_LIST(allocator, layer->members);
        RELEASE_LIST(allocator, layer->stale);
        RELEASE_LIST(allocator, layer->proxies);
        RELEASE_LIST(allocator, layer->fast_paths);
        RELEASE_LIST(allocator, layer->slow_paths);
    }
    RELEASE_LIST(allocator, world->began);
    RELEASE_LIST(allocator, world->ended);
    RELEASE_LIST(allocator, world->times);
    RELEASE_LIST(allocator, world->began_events);
    RELEASE_LIST(allocator, world->ended_events);
    RELEASE_LIST(allocator, world->touching);
    RELEASE_LIST(allocator, world->contacts);
    RELEASE_LIST(allocator, world->nearby);
    RELEASE_LIST(allocator, world->ranking);
    RELEASE_LIST(allocator, world->hits);
    RELEASE_LIST(allocator, world->solids);
    release_slots(world);
    abut_release(allocator, world, 1, sizeof *world);
    abut_context_destroy(own);
}

abut_status abut_check_layer(abut_world *world, int layer) {
    if (layer >= 0 && layer < ABUT_LAYERS)
        return ABUT_OK;
    return abut_fail(world->context, ABUT_INVALID, ABUT_NO_SUCH_LAYER, layer);
}

abut_status abut_world_set_layer_pair(abut_world *world, int layer_a, int layer_b, bool collide) {
    if (abut_check_layer(world, layer_a) != ABUT_OK || abut_check_layer(world, layer_b) != ABUT_OK)
        return ABUT_INVALID;
    uint64_t *rules = world->collides[ABUT_NOW];
    rules[layer_a] = collide ? rules[layer_a] | ABUT_LAYER(layer_b) : rules[layer_a] & ~ABUT_LAYER(layer_b);
    rules[layer_b] = collide ? rules[layer_b] | ABUT_LAYER(layer_a) : rules[layer_b] & ~ABUT_LAYER(layer_a);
    world->rules_changed = true;
    return ABUT_OK;
}

void abut_world_set_max_contacts(abut_world *world, size_t max_contacts) {
    world->max_contacts = max_contacts ? max_contacts : ABUT_DEFAULT_MAX_CONTACTS;
}

size_t abut_world_count(const abut_world *world) {
    return world->body_count;
}

/* Copies an array to the cursor, and leaves room after it for the rest of its capacity. */
static void *carve(char **cursor, const void *items, size_t count, size_t capacity, size_t size) {
    void *array = *cursor;
    if (count)
        memcpy(array, items, count * size);
    *cursor += capacity * size;
    return array;
}

abut_status abut_reserve_slots(abut_world *world, size_t count) {
    size_t used = world->slot_count, fresh = count > world->free_count ? count - world->free_count : 0;
    if (fresh > ABUT_SLOT_MASK - used)
        return abut_fail(world->context, ABUT_TOO_MANY, "a world holds fewer than 2^%d bodies", ABUT_SLOT_BITS);
    if (used + fresh <= world->slot_capacity)
        return ABUT_OK;
    size_t capacity = 2 * used + FIRST_SLOTS > used + fresh ? 2 * used + FIRST_SLOTS : used + fresh;
    char *block = abut_allocate(&world->context->options.allocator, capacity + 1, SLOT_BYTES);
    if (!block)
        return abut_fail_memory(world->context);
    char *cursor = block + -(uintptr_t)block % CACHE_LINE;
    world->tracks = carve(&cursor, world->tracks, used, capacity, sizeof *world->tracks);
    world->members = carve(&cursor, world->members, used, capacity, sizeof *world->members);
    world->identities = carve(&cursor, world->identities, used, capacity, sizeof *world->identities);
    world->seats = carve(&cursor, world->seats, used, capacity, sizeof *world->seats);
    world->changed = carve(&cursor, world->changed, world->changed_count, capacity, sizeof *world->changed);
    release_slots(world);
    world->block = block;
    world->slot_capacity = capacity;
    return ABUT_OK;
}

uint32_t abut_take_slot(abut_world *world) {
    if (!world->free_count) {
        world->identities[world->slot_count] = (abut_identity){.generation = 1};
        world->members[world->slot_count] = (abut_member){0};
        return (uint32_t)world->slot_count++;
    }
    uint32_t slot = world->first_free;
    world->first_free = world->members[slot].row;
    world->free_count--;
    world->identities[slot].generation++;
    return slot;
}

void abut_free_slot(abut_world *world, uint32_t slot) {
    if (world->identities[slot].generation == UINT32_MAX)
        return; /* it is retired, so that no handle comes twice */
    world->members[slot].row = world->first_free;
    world->first_free = slot;
    world->free_count++;
}
