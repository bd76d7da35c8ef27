/* Short ways to set up a 2D world in a test. Each fails the test if the call does. */
#ifndef TESTS_SUPPORT_WORLDS_H
#define TESTS_SUPPORT_WORLDS_H

#include "support/testing.h"

static inline abut_body add_body(abut_world *world, abut_body_def def) {
    abut_body body;
    assert_int_equal(abut_world_add(world, &def, &body), ABUT_OK);
    return body;
}

/* Its position is 0. */
static inline abut_body add_box(abut_world *world, float x0, float y0, float x1, float y1, int layer) {
    return add_body(world, (abut_body_def){.min = {x0, y0}, .max = {x1, y1}, .layer = layer});
}

static inline void place_body(abut_world *world, abut_body body, float x, float y) {
    assert_int_equal(abut_world_place(world, &body, 1, (float[]){x, y}, 0), ABUT_OK);
}

static inline abut_events step_expecting(abut_world *world, size_t began, size_t ended) {
    abut_events events;
    assert_int_equal(abut_world_step(world, &events), ABUT_OK);
    assert_int_equal(events.began_count, began);
    assert_int_equal(events.ended_count, ended);
    return events;
}

#endif
