/* A slide: get out of any solid, go in straight legs from one hit to the next, and settle on a float32 position. */
#include "world/solids.h"

#include <float.h>

enum { MAX_LEGS = 12 }; /* boxes need one more than the dimensions; only a bed of round solids uses them all */

/* How far below 0 the dot product of a direction and a normal may be from rounding alone. */
#define PARALLEL 1e-12

typedef struct route {
    abut_slider slider;
    double goal[3];
    double corners[MAX_LEGS + 1][3], normals[MAX_LEGS][3];
    int legs, normal_count;
    bool curved; /* whether any of the normals is */
    abut_slide result;
} route;

typedef struct hit {
    abut_solid *solid;
    double time, normal[3];
} hit;

static void mark_blocked(abut_slide *result, const double normal[3]) {
    int main_axis = 0;
    for (int axis = 1; axis < 3; axis++)
        main_axis = fabs(normal[axis]) >= fabs(normal[main_axis]) ? axis : main_axis;
    if (normal[main_axis] != 0)
        (normal[main_axis] > 0 ? result->blocked_min : result->blocked_max)[main_axis] = true;
}

/* ---- The direction of a leg ---- */

/* Takes the candidate if it leads into none of the surfaces met so far, and is longer than the best. */
static void try_direction(const route *way, const double candidate[3], double best[3]) {
    double squared = abut_dot(candidate, candidate);
    for (int i = 0; i < way->normal_count; i++)
        if (abut_dot(candidate, way->normals[i]) < -PARALLEL * sqrt(squared))
            return;
    if (squared > abut_dot(best, best))
        memcpy(best, candidate, 3 * sizeof *best);
}

/* The allowed motion that is nearest to the wanted one: along a surface, along the crease of two, or none. */
static void steer(const route *way, const double wanted[3], double motion[3]) {
    motion[0] = motion[1] = motion[2] = 0;
    try_direction(way, wanted, motion);
    for (int i = 0; i < way->normal_count; i++) {
        const double *normal = way->normals[i];
        double candidate[3], crease[3];
        for (int axis = 0; axis < 3; axis++)
            candidate[axis] = wanted[axis] - abut_dot(wanted, normal) * normal[axis];
        try_direction(way, candidate, motion);
        for (int j = 0; j < i; j++) {
            abut_cross(normal, way->normals[j], crease);
            double squared = abut_dot(crease, crease);
            for (int axis = 0; axis < 3; axis++)
                candidate[axis] = squared > PARALLEL ? abut_dot(wanted, crease) / squared * crease[axis] : 0;
            try_direction(way, candidate, motion);
        }
    }
}

/* ---- The first hit of a leg ---- */

static double time_to_face(const abut_solid *solid, const double from[3], const double motion[3], int axis, bool near) {
    return (((motion[axis] > 0) == near ? solid->low : solid->high)[axis] - from[axis]) / motion[axis];
}

/* When the leg gets strictly between the solid's faces, and across which axis: -1 if it starts there. */
static bool enter_faces(const abut_solid *solid, const double from[3], const double motion[3], double *time,
                        int *entry_axis) {
    double leave = 1;
    *time = 0;
    *entry_axis = -1;
    for (int axis = 0; axis < 3; axis++) {
        if (motion[axis] == 0) {
            if (from[axis] <= solid->low[axis] || from[axis] >= solid->high[axis])
                return false;
            continue;
        }
        double enter = time_to_face(solid, from, motion, axis, true);
        double exit = time_to_face(solid, from, motion, axis, false);
        if (enter >= *time) {
            *time = enter;
            *entry_axis = axis;
        }
        /* Even the thinnest solid takes some time to cross. */
        leave = fmin(leave, exit > enter || enter < 0 ? exit : nextafter(enter, INFINITY));
    }
    return *time < leave;
}

static bool hit_solid(const abut_slider *slider, abut_solid *solid, const double from[3], const double motion[3],
                      hit *found) {
    int axis;
    *found = (hit){.solid = solid};
    if (solid->passed || !enter_faces(solid, from, motion, &found->time, &axis))
        return false;
    double at[3], normal[3];
    for (int i = 0; i < 3; i++)
        at[i] = from[i] + found->time * motion[i];
    if (axis >= 0 &&
        (solid->obstacle.radius == 0 || abut_clearance(&solid->obstacle, at, normal) <= abut_skin_at(slider, at))) {
        found->normal[axis] = motion[axis] > 0 ? -1 : 1;
        return true;
    }
    double more;
    if (!abut_first_touch(&solid->obstacle, at, motion, 1 - found->time, &more, found->normal))
        return false;
    found->time += more;
    return abut_dot(motion, found->normal) < -PARALLEL * sqrt(abut_dot(motion, motion));
}

static hit first_hit(const abut_slider *slider, const double from[3], const double motion[3]) {
    hit first = {.time = 1}, each;
    for (size_t i = 0; i < slider->world->solids.count; i++)
        if (hit_solid(slider, &slider->world->solids.items[i], from, motion, &each) && each.time < first.time)
            first = each;
    return first;
}

/* Keeps rounding from carrying `to` across a face that the leg has not passed by this time, or short of one that it
   has just reached. */
static void hold_at_faces(const abut_slider *slider, const double from[3], const double motion[3], double time,
                          double to[3]) {
    for (size_t i = 0; i < slider->world->solids.count; i++)
        for (int axis = 0; axis < 3; axis++) {
            const abut_solid *solid = &slider->world->solids.items[i];
            if (motion[axis] == 0)
                continue;
            double reached = time_to_face(solid, from, motion, axis, true);
            double face = (motion[axis] > 0 ? solid->low : solid->high)[axis];
            if (reached == time || (reached > time && (to[axis] - face) * motion[axis] > 0))
                to[axis] = face;
        }
}

/* ---- Edges ---- */

/* The faces of a solid that a position is on, but for rounding. */
typedef struct edge {
    double outward[3]; /* 1 for the high face, -1 for the low, 0 for neither */
    double face[3], skin[3];
} edge;

static edge edge_at(const abut_slider *slider, const abut_solid *solid, const double at[3]) {
    edge near = {{0}, {0}, {0}};
    for (int axis = 0; axis < 3; axis++) {
        bool high = solid->high[axis] - at[axis] < at[axis] - solid->low[axis];
        double width = (double)solid->high[axis] - solid->low[axis];
        near.face[axis] = high ? solid->high[axis] : solid->low[axis];
        near.skin[axis] = fmin((fabs(at[axis]) + slider->size) * ABUT_SKIN, width / 256);
        if (fabs(near.face[axis] - at[axis]) <= near.skin[axis])
            near.outward[axis] = high ? 1 : -1;
    }
    return near;
}

/* Whether another solid lies against that face, as the next tile does, and by more than a rounding error. */
static bool is_buried(const abut_slider *slider, const edge *near, const double at[3], int face_axis) {
    double probe[3];
    for (int axis = 0; axis < 3; axis++)
        probe[axis] =
            near->outward[axis] != 0 ? near->face[axis] - 2 * near->skin[axis] * near->outward[axis] : at[axis];
    probe[face_axis] = near->face[face_axis];
    for (size_t i = 0; i < slider->world->solids.count; i++) {
        const abut_solid *other = &slider->world->solids.items[i];
        double top = (near->outward[face_axis] > 0 ? other->high : other->low)[face_axis], normal[3];
        if (abut_within_faces(other, probe) && fabs(top - probe[face_axis]) > near->skin[face_axis] &&
            abut_clearance(&other->obstacle, probe, normal) < 0)
            return true;
    }
    return false;
}

/* A hit on an edge, or on a ledge of a rounding error, could be on either face. It takes the open one that costs the
   least motion, and lifts the body onto that. */
static void choose_face(const abut_slider *slider, hit *found, const double motion[3], double at[3]) {
    edge near = edge_at(slider, found->solid, at);
    int best = -1;
    for (int axis = 0; axis < 3; axis++)
        if (near.outward[axis] != 0 &&
            (best < 0 || motion[axis] * near.outward[axis] >= motion[best] * near.outward[best]) &&
            !is_buried(slider, &near, at, axis))
            best = axis;
    if (best < 0)
        return;
    at[best] = near.face[best];
    memset(found->normal, 0, sizeof found->normal);
    found->normal[best] = near.outward[best];
}

/* ---- The route ---- */

/* Returns whether there is further to go. */
static bool add_leg(route *way) {
    const double *from = way->corners[way->legs];
    double *to = way->corners[way->legs + 1], wanted[3], motion[3];
    for (int axis = 0; axis < 3; axis++)
        wanted[axis] = way->goal[axis] - from[axis];
    steer(way, wanted, motion);
    if (abut_dot(motion, motion) == 0)
        return false;
    for (int axis = 0; axis < 3; axis++)
        to[axis] = motion[axis] == wanted[axis] ? way->goal[axis] : from[axis] + motion[axis];
    abut_look_around(&way->slider, from, to);
    hit found = first_hit(&way->slider, from, motion);
    for (int axis = 0; axis < 3 && found.solid; axis++)
        to[axis] = from[axis] + found.time * motion[axis];
    hold_at_faces(&way->slider, from, motion, found.time, to);
    way->legs++;
    if (!found.solid)
        return false;

    choose_face(&way->slider, &found, motion, to);
    found.solid->passed = true;
    way->curved |= !abut_is_along_axis(found.normal);
    memcpy(way->normals[way->normal_count++], found.normal, sizeof found.normal);
    if (abut_dot(motion, found.normal) < 0)
        mark_blocked(&way->result, found.normal);
    return way->legs < MAX_LEGS;
}

/* Surfaces that hold the body between them block it on sides that none of them faces: the one on which it lost the most
   motion, and any on which they leave it no way on. */
static void mark_wedged(route *way, const float motion[3]) {
    if (way->normal_count < 2)
        return;
    const double *end = way->corners[way->legs], asked[3] = {motion[0], motion[1], motion[2]};
    double held_back[3] = {end[0] - way->goal[0], end[1] - way->goal[1], end[2] - way->goal[2]}, allowed[3];
    double least = 4 * abut_skin_at(&way->slider, end);
    if (sqrt(abut_dot(held_back, held_back)) > least)
        mark_blocked(&way->result, held_back);
    steer(way, asked, allowed);
    for (int axis = 0; axis < 3 && way->curved; axis++)
        if (fabs(held_back[axis]) > least && held_back[axis] * asked[axis] < 0 &&
            allowed[axis] / asked[axis] < ABUT_SKIN)
            (asked[axis] < 0 ? way->result.blocked_min : way->result.blocked_max)[axis] = true;
}

/* A body wedged on curved surfaces never quite arrives, and would tremble with each frame's rounding. */
static bool is_at_rest(const route *way) {
    const double *start = way->corners[0], *end = way->corners[way->legs];
    double gone[3] = {end[0] - start[0], end[1] - start[1], end[2] - start[2]};
    return way->curved && way->normal_count > 1 && sqrt(abut_dot(gone, gone)) <= 2 * abut_skin_at(&way->slider, end);
}

static bool is_out_of_range(const double point[3]) {
    return fabs(point[0]) > ABUT_MAX_COORDINATE || fabs(point[1]) > ABUT_MAX_COORDINATE ||
           fabs(point[2]) > ABUT_MAX_COORDINATE;
}

/* Rounds a point of the route to a position outside all solids, which beside a curved one takes a nudge. */
static bool settle_at(route *way, const double point[3]) {
    float position[3] = {(float)point[0], (float)point[1], (float)point[2]};
    if (is_out_of_range(point) ||
        !abut_find_way_out(&way->slider, position, 4 * abut_skin_at(&way->slider, point) + FLT_MIN))
        return false;
    memcpy(way->result.position, position, sizeof position);
    return true;
}

/* Takes the end of the route, or in a wedge too narrow for a nudge, backs off along it. The start is free. */
static void settle(route *way) {
    static const double retreats[] = {0, 0x1p-12, 0x1p-9, 0x1p-6, 0x1p-3, 0.5};
    for (int leg = way->legs; leg > 0; leg--)
        for (size_t i = 0; i < sizeof retreats / sizeof *retreats; i++) {
            const double *end = way->corners[leg], *start = way->corners[leg - 1];
            double point[3];
            for (int axis = 0; axis < 3; axis++)
                point[axis] = end[axis] + retreats[i] * (start[axis] - end[axis]);
            if (settle_at(way, point))
                return;
        }
}

static abut_status find_route(route *way, const float motion[3]) {
    abut_world *world = way->slider.world;
    const float *current = world->members[way->slider.slot].position;
    float *position = way->result.position;
    double *start = way->corners[0], push[3];
    for (int axis = 0; axis < 3; axis++) {
        start[axis] = position[axis] = current[axis];
        way->goal[axis] = start[axis] + motion[axis];
    }
    abut_look_around(&way->slider, start, way->goal);
    if (!abut_find_way_out(&way->slider, position, INFINITY) && way->slider.status == ABUT_OK)
        return abut_fail(world->context, ABUT_INVALID, "the body is inside solids that have no end");
    for (int axis = 0; axis < 3; axis++) {
        push[axis] = position[axis] - start[axis];
        start[axis] = position[axis];
        way->goal[axis] = start[axis] + motion[axis];
    }
    mark_blocked(&way->result, push);
    while (add_leg(way))
        continue;
    mark_wedged(way, motion);
    if (is_out_of_range(way->goal))
        return abut_fail(world->context, ABUT_INVALID, "the motion would take the body beyond 1e30");
    if (!is_at_rest(way))
        settle(way);
    return way->slider.status;
}

abut_status abut_world_slide(abut_world *world, abut_body body, const float *motion, uint64_t solid_layers,
                             abut_slide *result) {
    if (result)
        *result = (abut_slide){0};
    if (abut_check_body(world, body) != ABUT_OK)
        return ABUT_STALE;
    float checked[3];
    const char *fault = abut_check_vector(motion, world->dimensions, checked);
    if (fault)
        return abut_fail(world->context, ABUT_INVALID, "the motion %s", fault);
    route way = {.slider = abut_slider_start(world, abut_slot_of(body), solid_layers)};
    abut_status status = find_route(&way, checked);
    if (status != ABUT_OK)
        return status;
    abut_move_body(world, abut_slot_of(body), way.result.position);
    if (result)
        *result = way.result;
    return ABUT_OK;
}
