/* Brute force for the answers of a mirrored world. */
#include "support/mirror.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A moving figure that comes nearer than this to grazing another may hit or miss. */
#define GRAZE 1e-6

static int compare_contacts(const void *left, const void *right) {
    const abut_contact *a = left, *b = right;
    return a->a != b->a ? (a->a > b->a) - (a->a < b->a) : (a->b > b->b) - (a->b < b->b);
}

static contact_set sorted_set(const abut_contact *items, size_t count) {
    contact_set set = {calloc(count + 1, sizeof *items), count};
    assert_non_null(set.items);
    if (count)
        memcpy(set.items, items, count * sizeof *items);
    qsort(set.items, count, sizeof *items, compare_contacts);
    for (size_t i = 1; i < count; i++)
        assert_true(compare_contacts(&set.items[i - 1], &set.items[i]) < 0);
    return set;
}

static const abut_contact *find(contact_set set, const abut_contact *contact) {
    const abut_contact *found =
        set.count ? bsearch(contact, set.items, set.count, sizeof *contact, compare_contacts) : NULL;
    assert_true(!found || (found->user_a == contact->user_a && found->user_b == contact->user_b));
    return found;
}

static abut_contact contact_of(const twin *a, const twin *b) {
    if (a->def.layer != b->def.layer ? a->def.layer > b->def.layer : a->handle > b->handle)
        return contact_of(b, a);
    return (abut_contact){a->handle, b->handle, a->def.user, b->def.user, 1};
}

static bool is_swept(const twin *body) {
    const float *to = body->def.position;
    return body->def.fast && (body->start[0] != to[0] || body->start[1] != to[1] || body->start[2] != to[2]);
}

static bool touched_before(const mirror *game, abut_contact contact) {
    abut_contact swapped = {contact.b, contact.a, contact.user_b, contact.user_a, 1};
    return find(game->contacts, &contact) || find(game->contacts, &swapped);
}

/* `begin` is the event for the two, if there is one. */
static void check_sweep(const mirror *game, const twin *a, const twin *b, const abut_contact *begin) {
    abut_figure from_a = figure_at(&a->def, a->start), from_b = figure_at(&b->def, b->start);
    double motion[3], reach = 0;
    for (int axis = 0; axis < 3; axis++) {
        motion[axis] = (a->def.position[axis] - a->start[axis]) - (b->def.position[axis] - b->start[axis]);
        reach += fabs(motion[axis]);
    }
    double start_gap = gap_between(&from_a, &from_b, game->dimensions, NULL, 0);
    if (!begin) {
        assert_true(start_gap > reach || least_gap(&from_a, &from_b, game->dimensions, motion, 1) > -GRAZE);
        return;
    }
    assert_true(gap_between(&from_a, &from_b, game->dimensions, motion, begin->time) < 1e-4);
    assert_true(begin->time == 0 || least_gap(&from_a, &from_b, game->dimensions, motion, begin->time) > -1e-4);
}

/* Checks the begins, collects the contacts, and returns how many bodies passed through others. */
static size_t check_pairs(mirror *game, contact_set began, contact_set ended, contact_set *touching) {
    abut_figure figures[MIRROR_MAX_BODIES];
    size_t begins = 0, passes = 0;
    for (size_t i = 0; i < game->count; i++) {
        figures[i] = figure_at(&game->twins[i].def, game->twins[i].def.position);
        for (size_t j = 0; j < i; j++) {
            const twin *a = &game->twins[i], *b = &game->twins[j];
            bool swept = is_swept(a) || is_swept(b);
            bool touch = gap_between(&figures[i], &figures[j], game->dimensions, NULL, 0) <= 0;
            if (game->apart[a->def.layer][b->def.layer] || (!touch && !swept))
                continue;
            abut_contact contact = contact_of(a, b);
            const abut_contact *begin = find(began, &contact);
            begins += begin != NULL;
            if (touch) {
                touching->items[touching->count++] = contact;
                assert_true(!begin == (find(game->contacts, &contact) != NULL));
                assert_true(!begin || swept || begin->time == 1);
            } else if (begin) {
                assert_true(!touched_before(game, contact) && find(ended, &contact));
                passes++;
            }
            if (swept && (begin || !touched_before(game, contact)))
                check_sweep(game, a, b, begin);
        }
    }
    assert_int_equal(begins, began.count);
    return passes;
}

void mirror_step(mirror *game) {
    abut_events events;
    if (!mirror_done(game, abut_world_step(game->world, &events))) {
        assert_int_equal(events.began_count + events.ended_count, 0);
        return;
    }
    for (size_t i = 1; i < events.began_count; i++)
        assert_true(events.began[i - 1].time <= events.began[i].time);
    contact_set began = sorted_set(events.began, events.began_count);
    contact_set ended = sorted_set(events.ended, events.ended_count);
    static abut_contact found[MIRROR_MAX_BODIES * MIRROR_MAX_BODIES / 2];
    contact_set touching = {found, 0};
    size_t passes = check_pairs(game, began, ended, &touching), ends = 0;
    touching = sorted_set(touching.items, touching.count);
    for (size_t i = 0; i < game->contacts.count; i++) {
        bool gone = !find(touching, &game->contacts.items[i]);
        assert_true(gone == (find(ended, &game->contacts.items[i]) != NULL));
        ends += gone;
    }
    assert_int_equal(ends + passes, ended.count);

    game->begins += began.count;
    game->passes += passes;
    for (size_t i = 0; i < game->count; i++)
        memcpy(game->twins[i].start, game->twins[i].def.position, sizeof game->twins[i].start);
    free(began.items);
    free(ended.items);
    free(game->contacts.items);
    game->contacts = touching;
    if (game->choose(game->source, 2))
        mirror_list_contacts(game);
}

void mirror_list_contacts(mirror *game) {
    const abut_contact *contacts;
    size_t count;
    if (!mirror_done(game, abut_world_contacts(game->world, &contacts, &count)))
        return;
    contact_set listed = sorted_set(contacts, count);
    assert_int_equal(count, game->contacts.count);
    for (size_t i = 0; i < count; i++)
        assert_non_null(find(game->contacts, &listed.items[i]));
    free(listed.items);
}

/* ---- Queries ---- */

typedef struct question {
    abut_figure figure;
    uint64_t layers;
    abut_body_hits hits;
} question;

static question any_question(mirror *game) {
    abut_figure shape = mirror_figure(game);
    abut_body_def def = {.radius = shape.radius};
    for (int axis = 0; axis < game->dimensions; axis++) {
        def.min[axis] = shape.min[axis];
        def.max[axis] = shape.max[axis];
        def.position[axis] = mirror_length(game, game->width);
    }
    uint64_t layers = game->choose(game->source, 2) ? ABUT_ALL_LAYERS : ABUT_LAYER(mirror_layer(game));
    return (question){.figure = figure_at(&def, def.position), .layers = layers};
}

/* Checks their order, and that each is a different body that was asked for. Fills `by_twin`. */
static void match_hits(mirror *game, const question *asked, const abut_body_hit **by_twin) {
    const abut_body_hit *items = asked->hits.items;
    for (size_t i = 1; i < asked->hits.count; i++)
        assert_true(items[i - 1].distance < items[i].distance ||
                    (items[i - 1].distance == items[i].distance && items[i - 1].body < items[i].body));
    size_t matched = 0;
    for (size_t i = 0; i < game->count; i++) {
        const twin *body = &game->twins[i];
        by_twin[i] = NULL;
        for (size_t j = 0; j < asked->hits.count; j++)
            if (items[j].body == body->handle && items[j].user == body->def.user &&
                asked->layers & ABUT_LAYER(body->def.layer))
                by_twin[i] = &items[j];
        matched += by_twin[i] != NULL;
    }
    assert_int_equal(matched, asked->hits.count);
    game->hits += matched;
}

static double gap_to(const mirror *game, const question *asked, const twin *body) {
    abut_figure figure = figure_at(&body->def, body->def.position);
    return fmax(gap_between(&asked->figure, &figure, game->dimensions, NULL, 0), 0);
}

void mirror_query(mirror *game) {
    question asked = any_question(game);
    double within = game->choose(game->source, 2) ? mirror_length(game, 3) : 0;
    if (!mirror_done(game, abut_world_query(game->world, &asked.figure, within, asked.layers, &asked.hits)))
        return;
    const abut_body_hit *hits[MIRROR_MAX_BODIES];
    match_hits(game, &asked, hits);
    for (size_t i = 0; i < game->count; i++) {
        double gap = gap_to(game, &asked, &game->twins[i]);
        assert_true((hits[i] != NULL) == (gap <= within && asked.layers & ABUT_LAYER(game->twins[i].def.layer)));
        assert_true(!hits[i] || hits[i]->distance == (float)gap);
    }
}

void mirror_nearest(mirror *game) {
    question asked = any_question(game);
    size_t k = 1 + game->choose(game->source, 12);
    if (!mirror_done(game, abut_world_nearest(game->world, &asked.figure, k, asked.layers, &asked.hits)))
        return;
    const abut_body_hit *hits[MIRROR_MAX_BODIES];
    match_hits(game, &asked, hits);
    assert_true(asked.hits.count <= k);
    for (size_t i = 0; i < game->count; i++) {
        float distance = (float)gap_to(game, &asked, &game->twins[i]);
        if (hits[i]) {
            assert_true(hits[i]->distance == distance);
        } else if (asked.layers & ABUT_LAYER(game->twins[i].def.layer)) {
            assert_int_equal(asked.hits.count, k);
            const abut_body_hit *last = &asked.hits.items[k - 1];
            assert_true(distance > last->distance ||
                        (distance == last->distance && game->twins[i].handle > last->body));
        }
    }
}

void mirror_ray(mirror *game) {
    question asked = any_question(game);
    abut_figure point = {0};
    float direction[3] = {0}, length = mirror_length(game, game->width);
    for (int axis = 0; axis < game->dimensions; axis++) {
        point.min[axis] = point.max[axis] = asked.figure.max[axis];
        direction[axis] = (float)game->choose(game->source, 7) - 3;
    }
    direction[0] += direction[0] == 0 && direction[1] == 0 && direction[2] == 0;
    size_t most = game->choose(game->source, 2) ? SIZE_MAX : 1 + game->choose(game->source, 3);
    if (!mirror_done(game, abut_world_ray(game->world, point.min, direction, length, most, asked.layers, &asked.hits)))
        return;
    const abut_body_hit *hits[MIRROR_MAX_BODIES];
    match_hits(game, &asked, hits);
    assert_true(asked.hits.count <= most);
    double speed =
        sqrt((double)(direction[0] * direction[0] + direction[1] * direction[1] + direction[2] * direction[2]));
    double unit[3] = {direction[0] / speed, direction[1] / speed, direction[2] / speed};
    double searched = asked.hits.count == most ? asked.hits.items[most - 1].distance : length;
    for (size_t i = 0; i < game->count; i++) {
        abut_figure body = figure_at(&game->twins[i].def, game->twins[i].def.position);
        double clear = hits[i] ? hits[i]->distance : searched; /* the ray is outside the body up to here */
        if (asked.layers & ABUT_LAYER(game->twins[i].def.layer) && clear > 0)
            assert_true(least_gap(&point, &body, game->dimensions, unit, clear) > -1e-4);
        assert_true(!hits[i] || (clear <= length && gap_between(&point, &body, game->dimensions, unit, clear) < 1e-4));
    }
}
