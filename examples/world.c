/* A player falls, runs along the ground and picks up a coin. */
#include <abut/abut.h>

#include <stdio.h>

enum { PLAYER, COINS, GROUND };

int main(void) {
    const abut_body_def defs[] = {{.position = {0, 2.5F}, .max = {1, 2}, .layer = PLAYER},
                                  {.position = {7, 1}, .radius = 0.5F, .layer = COINS, .user = 100},
                                  {.min = {-50, -1}, .max = {50, 0}, .layer = GROUND}};
    abut_body bodies[3];
    abut_world *world = abut_world_create(NULL, 2);
    bool ok = world && abut_world_add_many(world, defs, 3, bodies) == ABUT_OK &&
              abut_world_set_layer_pair(world, PLAYER, GROUND, false) == ABUT_OK; /* no events for standing */

    bool grounded = false;
    for (int frame = 1; ok && frame <= 8; frame++) {
        abut_slide slide;
        abut_events events = {0};
        ok = abut_world_slide(world, bodies[0], (float[]){1, -1}, ABUT_LAYER(GROUND), &slide) == ABUT_OK &&
             abut_world_step(world, &events) == ABUT_OK;
        if (slide.blocked_min[1] && !grounded)
            printf("frame %d: landed\n", frame);
        grounded = slide.blocked_min[1];
        for (size_t i = 0; i < events.began_count; i++) {
            printf("frame %d: got coin %d\n", frame, (int)events.began[i].user_b);
            abut_world_remove(world, events.began[i].b);
        }
        for (size_t i = 0; i < events.ended_count; i++)
            printf("frame %d: done with coin %d\n", frame, (int)events.ended[i].user_b);
    }
    abut_world_destroy(world);
    return !ok;
}
