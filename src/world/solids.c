#include "world/solids.h"

enum { WAY_OUT_TRIES = 200 }; /* positions to try around corners, before only straight ways out are left */

abut_slider abut_slider_start(abut_world *world, uint32_t slot, uint64_t layers) {
    const abut_member *member = &world->members[slot];
    double size = 0;
    for (int axis = 0; axis < world->dimensions; axis++) {
        size = isinf(member->min[axis]) ? size : fmax(size, fabsf(member->min[axis]));
        size = isinf(member->max[axis]) ? size : fmax(size, fabsf(member->max[axis]));
    }
    return (abut_slider){.world = world,
                         .slot = slot,
                         .layers = layers,
                         .dimensions = world->dimensions,
                         .size = size + member->min[3],
                         .low = {INFINITY}};
}

double abut_skin_at(const abut_slider *slider, const double position[3]) {
    return (fmax(fmax(fabs(position[0]), fabs(position[1])), fabs(position[2])) + slider->size) * ABUT_SKIN;
}

static double add_rounding_up(double a, double b) {
    double sum = a + b;
    return sum - a < b || sum - b < a ? nextafter(sum, INFINITY) : sum;
}

/* The position from which on the body's low corner, at `offset` from it, is at least `reach` above the face. Where the
   body is now counts if it is clear, so that one which just fits a gap is not squeezed by rounding. */
static float clear_above(float face, double reach, float offset, float current) {
    double exact = add_rounding_up(face, reach);
    float corner = (float)exact;
    corner = corner < exact ? nextafterf(corner, INFINITY) : corner;
    float position = corner - offset;
    position = position + offset < corner ? nextafterf(position, INFINITY) : position;
    return current < position && current + offset >= corner ? current : position;
}

static abut_solid solid_of(const abut_slider *slider, uint32_t slot) {
    const abut_member *member = &slider->world->members[slider->slot];
    abut_figure offsets = abut_figure_of(member->min, member->max);
    abut_figure body = abut_figure_at(slider->world, slider->slot, ABUT_NOW);
    abut_figure other = abut_figure_at(slider->world, slot, ABUT_NOW);
    abut_solid solid = {.obstacle = abut_obstacle_between(&offsets, &other, slider->dimensions), .slot = slot};
    solid.low[2] = -INFINITY; /* for 2D */
    solid.high[2] = INFINITY;
    for (int axis = 0; axis < slider->dimensions; axis++) {
        /* A body of no thickness gets the least there is, or it would fit into every seam. */
        bool flat = body.min[axis] == body.max[axis] && solid.obstacle.radius == 0;
        float low_face = flat ? nextafterf(other.min[axis], -INFINITY) : other.min[axis];
        float current = member->position[axis];
        solid.low[axis] = 0 - clear_above(-low_face, solid.obstacle.radius, -offsets.max[axis], -current);
        solid.high[axis] = clear_above(other.max[axis], solid.obstacle.radius, offsets.min[axis], current);
    }
    return solid;
}

static bool knows(const abut_slider *slider, const double position[3]) {
    for (int axis = 0; axis < 3; axis++)
        if (position[axis] < slider->low[axis] || position[axis] > slider->high[axis])
            return false;
    return true;
}

void abut_look_around(abut_slider *slider, const double from[3], const double to[3]) {
    if (slider->status != ABUT_OK || (knows(slider, from) && knows(slider, to)))
        return;
    abut_world *world = slider->world;
    const abut_member *member = &world->members[slider->slot];
    double margin = 4 * fmax(abut_skin_at(slider, from), abut_skin_at(slider, to)) + 0x1p-126, low[3], high[3];
    for (int axis = 0; axis < 3; axis++) {
        slider->low[axis] = fmin(from[axis], to[axis]) - margin;
        slider->high[axis] = fmax(from[axis], to[axis]) + margin;
        low[axis] = slider->low[axis] + member->min[axis] - member->min[3] - margin;
        high[axis] = slider->high[axis] + member->max[axis] + member->min[3] + margin;
    }
    world->solids.count = 0;
    slider->status = abut_find_nearby(world, low, high, slider->layers);
    if (slider->status == ABUT_OK && !ABUT_RESERVE(world, world->solids, world->nearby.count))
        slider->status = abut_fail_memory(world->context);
    for (size_t i = 0; i < world->nearby.count && slider->status == ABUT_OK; i++)
        if (world->nearby.items[i] != slider->slot)
            world->solids.items[world->solids.count++] = solid_of(slider, world->nearby.items[i]);
}

bool abut_within_faces(const abut_solid *solid, const double position[3]) {
    for (int axis = 0; axis < 3; axis++)
        if (position[axis] <= solid->low[axis] || position[axis] >= solid->high[axis])
            return false;
    return true;
}

/* ---- The way out ---- */

typedef struct refuge {
    float at[3];
    bool curved;     /* it was reached by way of a curved surface */
    double distance; /* from where the search began */
} refuge;

typedef struct escape {
    abut_slider *slider;
    refuge start, best;
    bool found;
    int tries;
} escape;

/* A solid that the body would overlap there, or NULL. It lives until the next look around. */
static const abut_solid *solid_at(abut_slider *slider, const float at[3]) {
    abut_world *world = slider->world;
    const double position[3] = {at[0], at[1], at[2]};
    abut_look_around(slider, position, position);
    abut_bounds core = abut_core_from(&world->members[slider->slot], at);
    abut_figure body = abut_figure_of(core.low, core.high);
    for (size_t i = 0; i < world->solids.count; i++) {
        const abut_solid *solid = &world->solids.items[i];
        if (!abut_within_faces(solid, position))
            continue;
        abut_figure other = abut_figure_at(world, solid->slot, ABUT_NOW);
        if (solid->obstacle.radius == 0 || abut_figures_touch(&body, &other, 0, true, slider->dimensions))
            return solid;
    }
    return NULL;
}

static refuge measured(const escape *search, refuge place) {
    double offset[3];
    for (int axis = 0; axis < 3; axis++)
        offset[axis] =
            fabsf(place.at[axis]) <= ABUT_MAX_COORDINATE ? (double)place.at[axis] - search->start.at[axis] : INFINITY;
    place.distance = sqrt(abut_dot(offset, offset));
    return place;
}

/* Sides are numbered 2 * axis for the high face, and one more for the low. */
static refuge beyond_face(const escape *search, refuge place, const abut_solid *solid, int side) {
    place.at[side / 2] = side % 2 ? solid->low[side / 2] : solid->high[side / 2];
    return measured(search, place);
}

/* Lists the ways out of one solid, and returns how many. Among flat faces the nearest free position is always reached
   by steps that lead away from the start, so no others are listed. */
static int list_exits(const escape *search, refuge place, const abut_solid *solid, refuge exits[7]) {
    int count = 0;
    for (int side = 0; side < 2 * search->slider->dimensions; side++) {
        double gone = (double)place.at[side / 2] - search->start.at[side / 2];
        if (place.curved || (side % 2 ? gone <= 0 : gone >= 0))
            exits[count++] = beyond_face(search, place, solid, side);
    }
    if (solid->obstacle.radius == 0)
        return count;
    double position[3] = {place.at[0], place.at[1], place.at[2]}, normal[3];
    double depth = abut_skin_at(search->slider, position) / 4 - abut_clearance(&solid->obstacle, position, normal);
    if (abut_is_along_axis(normal))
        return count; /* that is a flat face */
    for (int axis = 0; axis < 3; axis++)
        place.at[axis] = (float)(position[axis] + depth * normal[axis]);
    place.curved = true;
    exits[count] = measured(search, place);
    return count + 1;
}

static int nearest_of(const refuge *places, int count) {
    int nearest = 0;
    for (int i = 1; i < count; i++)
        nearest = places[i].distance < places[nearest].distance ? i : nearest;
    return nearest;
}

/* Depth first, nearest exit first, and never further than the best so far. */
static void try_exits(escape *search, refuge place) {
    if (!(place.distance < search->best.distance) || search->tries++ >= WAY_OUT_TRIES)
        return;
    const abut_solid *solid = solid_at(search->slider, place.at);
    if (!solid) {
        search->best = place;
        search->found = true;
        return;
    }
    refuge exits[7];
    for (int count = list_exits(search, place, solid, exits); count > 0; count--) {
        int nearest = nearest_of(exits, count);
        try_exits(search, exits[nearest]);
        exits[nearest] = exits[count - 1];
    }
}

/* Walks along each axis both ways, always with the walker that has gone least far. */
static void try_straight_exits(escape *search) {
    int sides = 2 * search->slider->dimensions;
    refuge walkers[6];
    for (int side = 0; side < 6; side++)
        walkers[side] = search->start;
    for (int side = 0; walkers[side].distance < search->best.distance; side = nearest_of(walkers, sides)) {
        const abut_solid *solid = solid_at(search->slider, walkers[side].at);
        if (solid) {
            walkers[side] = beyond_face(search, walkers[side], solid, side);
        } else {
            search->best = walkers[side];
            search->found = true;
        }
    }
}

bool abut_find_way_out(abut_slider *slider, float position[3], double limit) {
    escape search = {.slider = slider, .start.at = {position[0], position[1], position[2]}, .best.distance = limit};
    try_exits(&search, search.start);
    if (search.tries > WAY_OUT_TRIES)
        try_straight_exits(&search);
    if (search.found)
        memcpy(position, search.best.at, sizeof search.best.at);
    return search.found;
}
