/* The calls that change a mirrored world. */
#include "support/mirror.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static uint32_t choose(mirror *game, uint32_t bound) {
    return game->choose(game->source, bound);
}

float mirror_length(mirror *game, uint32_t most) {
    return (float)choose(game, 8 * most + 1) / 8;
}

int mirror_layer(mirror *game) {
    static const int layers[] = {0, 0, 0, 1, 1, 17, 63};
    return layers[choose(game, COUNT_OF(layers))];
}

/* Boxes, circles, rounded boxes, points and the odd giant, with corners in either order. */
abut_figure mirror_figure(mirror *game) {
    abut_figure figure = {0};
    uint32_t kind = choose(game, 64), size = kind == 0 ? game->width : 1;
    for (int axis = 0; axis < game->dimensions && kind < 48; axis++) {
        float low = -mirror_length(game, size), high = mirror_length(game, size);
        figure.min[axis] = kind % 5 == 1 ? high : low;
        figure.max[axis] = kind % 5 == 1 ? low : high;
    }
    if (kind == 2)
        figure.min[0] = -INFINITY;
    if (kind >= 36 && !game->boxes_only)
        figure.radius = mirror_length(game, 1);
    return figure;
}

bool mirror_done(mirror *game, abut_status status) {
    if (status == ABUT_OK)
        return true;
    assert_int_equal(status, ABUT_NO_MEMORY);
    assert_non_null(strstr(abut_context_error(game->context), "out of memory"));
    game->refusals++;
    return false;
}

static void set_figure(abut_body_def *def, const abut_figure *figure) {
    memcpy(def->min, figure->min, sizeof def->min);
    memcpy(def->max, figure->max, sizeof def->max);
    def->radius = figure->radius;
}

static void add(mirror *game, size_t count) {
    abut_body_def defs[MIRROR_MAX_BODIES];
    abut_body handles[MIRROR_MAX_BODIES];
    count = count < game->population - game->count ? count : game->population - game->count;
    for (size_t i = 0; i < count; i++) {
        defs[i] = (abut_body_def){.layer = mirror_layer(game), .user = ++game->next_user};
        defs[i].fast = !game->boxes_only && choose(game, 8) == 1;
        abut_figure figure = mirror_figure(game);
        set_figure(&defs[i], &figure);
        for (int axis = 0; axis < game->dimensions; axis++)
            defs[i].position[axis] = mirror_length(game, game->width);
    }
    if (!mirror_done(game, count == 1 ? abut_world_add(game->world, defs, handles)
                                      : abut_world_add_many(game->world, defs, count, handles)))
        return;
    for (size_t i = 0; i < count; i++) {
        twin *body = &game->twins[game->count++];
        *body = (twin){.handle = handles[i], .def = defs[i]};
        memcpy(body->start, defs[i].position, sizeof body->start);
    }
}

static twin *any_twin(mirror *game) {
    return &game->twins[choose(game, (uint32_t)game->count)];
}

static void remove_some(mirror *game, size_t count) {
    abut_body handles[MIRROR_MAX_BODIES];
    count = count < game->count ? count : game->count;
    for (size_t i = 0; i < count; i++) {
        twin *body = any_twin(game);
        game->removed = handles[i] = body->handle;
        *body = game->twins[--game->count];
    }
    assert_int_equal(count == 1 ? abut_world_remove(game->world, handles[0])
                                : abut_world_remove_many(game->world, handles, count),
                     ABUT_OK);
}

static void move(mirror *game, size_t count) {
    abut_body handles[MIRROR_MAX_BODIES];
    float positions[MIRROR_MAX_BODIES][3];
    uint32_t kind = choose(game, 6);
    bool teleports = kind == 0, far = kind <= 1;
    for (size_t i = 0; i < count; i++) {
        twin *body = count == game->count ? &game->twins[i] : any_twin(game);
        float *position = body->def.position;
        for (int axis = 0; axis < game->dimensions; axis++)
            position[axis] = far ? mirror_length(game, game->width) : position[axis] + mirror_length(game, 1) - 0.5F;
        if (teleports)
            memcpy(body->start, position, sizeof body->start);
        handles[i] = body->handle;
        memcpy(positions[i], position, sizeof *positions);
    }
    abut_status status = (teleports ? abut_world_teleport : abut_world_place)(game->world, handles, count, *positions,
                                                                              sizeof *positions);
    assert_int_equal(status, ABUT_OK);
}

static void reshape(mirror *game) {
    twin *body = any_twin(game);
    abut_figure figure = mirror_figure(game);
    assert_int_equal(abut_world_reshape(game->world, body->handle, &figure), ABUT_OK);
    set_figure(&body->def, &figure);
}

static void change_layer(mirror *game) {
    twin *body = any_twin(game);
    int layer = mirror_layer(game);
    if (mirror_done(game, abut_world_set_layer(game->world, body->handle, layer)))
        body->def.layer = layer;
}

static void change_rule(mirror *game) {
    int a = mirror_layer(game), b = mirror_layer(game);
    game->apart[a][b] = game->apart[b][a] = choose(game, 4) == 1;
    assert_int_equal(abut_world_set_layer_pair(game->world, a, b, !game->apart[a][b]), ABUT_OK);
}

static void slide(mirror *game) {
    twin *body = any_twin(game);
    float motion[3] = {0};
    for (int axis = 0; axis < game->dimensions; axis++)
        motion[axis] = mirror_length(game, 6) - 3;
    int layer = mirror_layer(game);
    abut_slide result;
    if (!mirror_done(game, abut_world_slide(game->world, body->handle, motion, ABUT_LAYER(layer), &result)))
        return;
    abut_figure figure = figure_at(&body->def, result.position);
    for (const twin *other = game->twins; other < game->twins + game->count; other++) {
        abut_figure solid = figure_at(&other->def, other->def.position);
        assert_true(other == body || other->def.layer != layer ||
                    gap_between(&figure, &solid, game->dimensions, NULL, 0) >= 0);
    }
    /* Back onto the grid, where the gaps are exact. */
    for (int axis = 0; axis < game->dimensions; axis++)
        body->def.position[axis] = roundf(result.position[axis] * 8) / 8;
    assert_int_equal(abut_world_place(game->world, &body->handle, 1, body->def.position, 0), ABUT_OK);
}

/* The first row is good, so a call that is not all or none shows in the next step. */
static void make_bad_calls(mirror *game) {
    abut_body handles[] = {any_twin(game)->handle, any_twin(game)->handle};
    float positions[2][3] = {{1, 2, 3}, {4, NAN, 6}};
    assert_int_equal(abut_world_place(game->world, handles, 2, *positions, sizeof *positions), ABUT_INVALID);
    assert_int_equal(abut_world_set_layer(game->world, handles[0], ABUT_LAYERS), ABUT_INVALID);
    assert_int_equal(abut_world_add_many(game->world, (abut_body_def[]){{.radius = 9}, {.layer = -1}}, 2, handles),
                     ABUT_INVALID);
    if (!game->removed)
        return;
    handles[0] = any_twin(game)->handle;
    handles[1] = game->removed;
    positions[1][1] = 5;
    assert_int_equal(abut_world_teleport(game->world, handles, 2, *positions, sizeof *positions), ABUT_STALE);
    assert_int_equal(abut_world_remove_many(game->world, handles, 2), ABUT_STALE);
}

static void read_back(mirror *game) {
    const twin *body = any_twin(game);
    abut_body_def def;
    assert_int_equal(abut_world_count(game->world), game->count);
    assert_int_equal(abut_world_get(game->world, body->handle, &def), ABUT_OK);
    assert_true(def.layer == body->def.layer && def.fast == body->def.fast && def.user == body->def.user);
    abut_figure got = figure_at(&def, def.position), expected = figure_at(&body->def, body->def.position);
    for (int axis = 0; axis < 3; axis++)
        assert_true(got.min[axis] == expected.min[axis] && got.max[axis] == expected.max[axis]);
    assert_true(got.radius == expected.radius);
}

static void add_one(mirror *game) {
    add(game, 1);
}

static void remove_one(mirror *game) {
    remove_some(game, 1);
}

static void move_few(mirror *game) {
    move(game, 1 + choose(game, 8));
}

static void change_many(mirror *game) {
    uint32_t kind = choose(game, 8), count = 1 + choose(game, (uint32_t)game->population);
    if (kind < 2)
        add(game, count);
    else if (kind == 2)
        remove_some(game, count);
    else if (kind < 5)
        move(game, kind == 3 ? game->count : count);
    else if (kind == 5)
        change_rule(game);
}

void mirror_call(mirror *game) {
    static void (*const calls[])(mirror *) = {
        mirror_step, mirror_step,  mirror_step,    move_few,   move_few, move_few,       move_few,
        add_one,     add_one,      remove_one,     reshape,    slide,    change_layer,   change_many,
        read_back,   mirror_query, mirror_nearest, mirror_ray, slide,    make_bad_calls, mirror_list_contacts};
    if (game->count)
        calls[choose(game, COUNT_OF(calls))](game);
    else
        add(game, 1 + choose(game, (uint32_t)game->population));
}

bool mirror_start(mirror *game, abut_context *context) {
    game->context = context;
    game->world = context ? abut_world_create(context, game->dimensions) : NULL;
    return game->world != NULL;
}

void mirror_finish(mirror *game) {
    /* Every begin gets its end. */
    remove_some(game, game->count);
    for (int tries = 0; tries < 2; tries++)
        mirror_step(game);
    assert_int_equal(game->contacts.count, 0);
    free(game->contacts.items);
    abut_world_destroy(game->world);
}
