/* Adding, removing and changing bodies. Each call checks everything and takes its memory before it changes anything. */
#include "world/state.h"

#include <inttypes.h>

#define STALE_HANDLE "the handle %#" PRIx64 " is stale: it names no living body"

static const abut_quad absent = {NAN, NAN, NAN, 0};

static bool is_alive(const abut_world *world, abut_body body) {
    uint32_t slot = abut_slot_of(body);
    return slot < world->slot_count && world->identities[slot].generation == (uint32_t)body &&
           world->identities[slot].alive;
}

abut_status abut_check_body(abut_world *world, abut_body body) {
    if (is_alive(world, body))
        return ABUT_OK;
    return abut_fail(world->context, ABUT_STALE, STALE_HANDLE, body);
}

static abut_status refuse_handle(abut_world *world, abut_body body, size_t row) {
    return abut_fail(world->context, ABUT_STALE, "row %zu: " STALE_HANDLE, row, body);
}

static inline void mark_changed(abut_world *world, uint32_t slot) {
    abut_member *member = &world->members[slot];
    if (!member->changed)
        world->changed[world->changed_count++] = slot;
    member->changed = true;
}

static inline void set_core(abut_world *world, uint32_t slot, abut_bounds core) {
    world->tracks[slot].low[ABUT_NOW] = core.low;
    world->tracks[slot].high[ABUT_NOW] = core.high;
    mark_changed(world, slot);
    if (world->layers[world->members[slot].layer[ABUT_NOW]].has_tree)
        abut_mark_stale(world, slot);
}

static void update_core(abut_world *world, uint32_t slot) {
    set_core(world, slot, abut_core_from(&world->members[slot], world->members[slot].position));
}

static void set_figure(abut_member *member, const abut_figure *figure) {
    member->min = (abut_quad){figure->min[0], figure->min[1], figure->min[2], figure->radius};
    member->max = (abut_quad){figure->max[0], figure->max[1], figure->max[2], member->max[3]};
}

/* ---- Adding and removing ---- */

static abut_status check_def(abut_world *world, const abut_body_def *def, size_t row, float position[3],
                             abut_figure *figure) {
    abut_figure given = {.radius = def->radius};
    memcpy(given.min, def->min, sizeof given.min);
    memcpy(given.max, def->max, sizeof given.max);
    const char *fault = abut_check_figure(&given, world->dimensions, figure);
    if (fault)
        return abut_fail(world->context, ABUT_INVALID, "row %zu: the body %s", row, fault);
    fault = abut_check_vector(def->position, world->dimensions, position);
    if (fault)
        return abut_fail(world->context, ABUT_INVALID, "row %zu: the position %s", row, fault);
    if (def->layer < 0 || def->layer >= ABUT_LAYERS)
        return abut_fail(world->context, ABUT_INVALID, "row %zu: " ABUT_NO_SUCH_LAYER, row, def->layer);
    return ABUT_OK;
}

static abut_body add_checked(abut_world *world, const abut_body_def *def) {
    uint32_t slot = abut_take_slot(world);
    abut_member *member = &world->members[slot];
    *member = (abut_member){.fast = def->fast, .changed = member->changed, .layer[ABUT_THEN] = (uint8_t)def->layer};
    abut_figure figure;
    check_def(world, def, 0, member->position, &figure);
    memcpy(member->start, member->position, sizeof member->start);
    set_figure(member, &figure);
    world->tracks[slot].low[ABUT_THEN] = world->tracks[slot].high[ABUT_THEN] = absent;
    world->identities[slot].user = def->user;
    world->identities[slot].alive = true;
    world->body_count++;
    world->fast_count += def->fast;
    abut_join_layer(world, slot, def->layer);
    update_core(world, slot);
    return abut_handle_of(world, slot);
}

static abut_status prepare_to_add(abut_world *world, const abut_body_def *defs, size_t count) {
    if (count && !defs)
        return abut_fail(world->context, ABUT_INVALID, "the definition of the body is NULL");
    size_t joining[ABUT_LAYERS];
    uint64_t layers = 0;
    for (size_t i = 0; i < count; i++) {
        float position[3];
        abut_figure figure;
        if (check_def(world, &defs[i], i, position, &figure) != ABUT_OK)
            return ABUT_INVALID;
        joining[defs[i].layer] = layers & ABUT_LAYER(defs[i].layer) ? joining[defs[i].layer] + 1 : 1;
        layers |= ABUT_LAYER(defs[i].layer);
    }
    for (ABUT_EACH_LAYER(number, layers))
        if (!ABUT_RESERVE(world, world->layers[number].members, joining[number]))
            return abut_fail_memory(world->context);
    return abut_reserve_slots(world, count);
}

abut_status abut_world_add_many(abut_world *world, const abut_body_def *defs, size_t count, abut_body *bodies) {
    abut_status status = prepare_to_add(world, defs, count);
    for (size_t i = 0; i < count; i++) {
        abut_body body = status == ABUT_OK ? add_checked(world, &defs[i]) : 0;
        if (bodies)
            bodies[i] = body;
    }
    return status;
}

abut_status abut_world_add(abut_world *world, const abut_body_def *def, abut_body *body) {
    return abut_world_add_many(world, def, 1, body);
}

static void remove_checked(abut_world *world, uint32_t slot) {
    abut_leave_layer(world, slot);
    world->tracks[slot].low[ABUT_NOW] = world->tracks[slot].high[ABUT_NOW] = absent;
    world->identities[slot].alive = false;
    world->body_count--;
    world->fast_count -= world->members[slot].fast;
    mark_changed(world, slot);
    if (!abut_exists(world, slot, ABUT_THEN))
        abut_free_slot(world, slot); /* no step has seen it, so it has no contacts to end */
}

abut_status abut_world_remove(abut_world *world, abut_body body) {
    abut_status status = abut_check_body(world, body);
    if (status == ABUT_OK)
        remove_checked(world, abut_slot_of(body));
    return status;
}

abut_status abut_world_remove_many(abut_world *world, const abut_body *bodies, size_t count) {
    if (count && !bodies)
        return abut_fail(world->context, ABUT_INVALID, "the bodies are NULL");
    for (size_t i = 0; i < count; i++)
        if (bodies[i] && !is_alive(world, bodies[i]))
            return refuse_handle(world, bodies[i], i);
    for (size_t i = 0; i < count; i++)
        if (is_alive(world, bodies[i]))
            remove_checked(world, abut_slot_of(bodies[i]));
    return ABUT_OK;
}

/* ---- Moving ---- */

typedef struct placement {
    const abut_body *bodies;
    size_t count;
    const char *positions;
    size_t stride;
} placement;

static inline void read_position(const placement *job, size_t row, int dimensions, float position[3]) {
    const char *values = job->positions + row * job->stride;
    memcpy(&position[0], values, sizeof(float));
    memcpy(&position[1], values + sizeof(float), sizeof(float));
    position[2] = 0;
    if (dimensions == 3)
        memcpy(&position[2], values + 2 * sizeof(float), sizeof(float));
}

static abut_status check_placement(abut_world *world, const placement *job) {
    if (job->count && (!job->bodies || !job->positions))
        return abut_fail(world->context, ABUT_INVALID, "the bodies or their positions are NULL");
    if (job->stride < world->dimensions * sizeof(float))
        return abut_fail(world->context, ABUT_INVALID, "a stride of %zu bytes is less than one position", job->stride);
    for (size_t i = 0; i < job->count; i++) {
        if (!job->bodies[i])
            continue;
        if (!is_alive(world, job->bodies[i]))
            return refuse_handle(world, job->bodies[i], i);
        float at[3];
        read_position(job, i, world->dimensions, at);
        if (fabsf(at[0]) <= ABUT_MAX_COORDINATE && fabsf(at[1]) <= ABUT_MAX_COORDINATE &&
            fabsf(at[2]) <= ABUT_MAX_COORDINATE)
            continue;
        float copy[3] = {at[0], at[1], at[2]};
        return abut_fail(world->context, ABUT_INVALID, "row %zu: the position %s", i, abut_check_vector(copy, 3, copy));
    }
    return ABUT_OK;
}

static inline void move(abut_world *world, uint32_t slot, const float position[3]) {
    abut_member *member = &world->members[slot];
    if (position[0] == member->position[0] && position[1] == member->position[1] && position[2] == member->position[2])
        return; /* so a game may place all its bodies, and pay only for those that moved */
    for (int axis = 0; axis < 3; axis++)
        member->position[axis] = position[axis];
    set_core(world, slot, abut_core_from(member, position));
}

void abut_move_body(abut_world *world, uint32_t slot, const float position[3]) {
    move(world, slot, position);
}

abut_status abut_world_place(abut_world *world, const abut_body *bodies, size_t count, const float *positions,
                             size_t stride) {
    placement job = {bodies, count, (const char *)positions, stride ? stride : world->dimensions * sizeof(float)};
    abut_status status = check_placement(world, &job);
    for (size_t i = 0; i < count && status == ABUT_OK; i++)
        if (bodies[i]) {
            float position[3];
            read_position(&job, i, world->dimensions, position);
            move(world, abut_slot_of(bodies[i]), position);
        }
    return status;
}

abut_status abut_world_teleport(abut_world *world, const abut_body *bodies, size_t count, const float *positions,
                                size_t stride) {
    abut_status status = abut_world_place(world, bodies, count, positions, stride);
    for (size_t i = 0; i < count && status == ABUT_OK; i++)
        if (bodies[i]) {
            abut_member *member = &world->members[abut_slot_of(bodies[i])];
            memcpy(member->start, member->position, sizeof member->start);
        }
    return status;
}

/* ---- Other changes ---- */

abut_status abut_world_reshape(abut_world *world, abut_body body, const abut_figure *figure) {
    if (abut_check_body(world, body) != ABUT_OK)
        return ABUT_STALE;
    abut_figure checked;
    const char *fault = abut_check_figure(figure, world->dimensions, &checked);
    if (fault)
        return abut_fail(world->context, ABUT_INVALID, "the figure %s", fault);
    set_figure(&world->members[abut_slot_of(body)], &checked);
    update_core(world, abut_slot_of(body));
    return ABUT_OK;
}

abut_status abut_world_set_layer(abut_world *world, abut_body body, int layer) {
    if (abut_check_body(world, body) != ABUT_OK)
        return ABUT_STALE;
    if (abut_check_layer(world, layer) != ABUT_OK)
        return ABUT_INVALID;
    uint32_t slot = abut_slot_of(body);
    abut_member *member = &world->members[slot];
    if (layer == member->layer[ABUT_NOW])
        return ABUT_OK;
    if (!ABUT_RESERVE(world, world->layers[layer].members, 1))
        return abut_fail_memory(world->context);
    abut_leave_layer(world, slot);
    abut_join_layer(world, slot, layer);
    member->max[3] = -1; /* see abut_track */
    update_core(world, slot);
    return ABUT_OK;
}

abut_status abut_world_get(abut_world *world, abut_body body, abut_body_def *def) {
    if (abut_check_body(world, body) != ABUT_OK)
        return ABUT_STALE;
    if (!def)
        return abut_fail(world->context, ABUT_INVALID, "the definition to fill in is NULL");
    const abut_member *member = &world->members[abut_slot_of(body)];
    *def = (abut_body_def){.radius = member->min[3],
                           .layer = member->layer[ABUT_NOW],
                           .fast = member->fast,
                           .user = world->identities[abut_slot_of(body)].user};
    memcpy(def->position, member->position, sizeof def->position);
    memcpy(def->min, &member->min, sizeof def->min);
    memcpy(def->max, &member->max, sizeof def->max);
    return ABUT_OK;
}
