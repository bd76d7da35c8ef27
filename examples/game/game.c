/* The rules. All collisions are one slide, two placements and one step a frame. */
#include "game.h"

#include <stdio.h>
#include <stdlib.h>

enum { TILE = 30, BULLET_FRAMES = 480, BURST_FRAMES = 12, SAFE_FRAMES = 90 };

#define SHIP_SPEED 4.0F
#define BULLET_SPEED 1.2F
#define TURN 6.2831853F

void check(const game *play, abut_status status) {
    if (status == ABUT_OK)
        return;
    fprintf(stderr, "bullet_hell: %s\n", play->context ? abut_context_error(play->context) : abut_status_text(status));
    exit(1);
}

static abut_body add(game *play, abut_body_def def) {
    abut_body body;
    check(play, abut_world_add(play->world, &def, &body));
    return body;
}

static int random_below(game *play, int bound) {
    play->random = play->random * 6364136223846793005U + 1442695040888963407U;
    return (int)(play->random >> 33) % bound;
}

/* A border, and a cross of tiles wherever four rooms meet. */
static void build_walls(game *play) {
    enum { LAST = ARENA_SIDE / TILE - 1, ROOM_TILES = ROOM_SIDE / TILE, ARM = 5 };
    for (int x = 0; x <= LAST; x++)
        for (int y = 0; y <= LAST; y++) {
            int from_x = abs((x + ARM) % ROOM_TILES - ARM), from_y = abs((y + ARM) % ROOM_TILES - ARM);
            bool cross = from_x * from_y == 0 && from_x + from_y <= ARM;
            if (cross || x == 0 || y == 0 || x == LAST || y == LAST)
                add(play, (abut_body_def){
                              .position = {(float)(x * TILE), (float)(y * TILE)}, .max = {TILE, TILE}, .layer = WALL});
        }
}

/* Each room sprays a spiral of its own. The bullet is fired as if `age` frames ago. */
static void fire(game *play, size_t number, int age) {
    int room = room_of(number), arms = 7 + room % 4, burst = (play->frame + BULLET_FRAMES - age) / BURST_FRAMES;
    float angle = TURN * (float)random_below(play, arms) / (float)arms + (float)burst * (room % 2 ? 0.14F : -0.11F);
    bullet *shot = &play->bullets[number];
    *shot = (bullet){.velocity = {BULLET_SPEED * SDL_cosf(angle), BULLET_SPEED * SDL_sinf(angle)},
                     .frames_left = BULLET_FRAMES - age};
    for (int axis = 0; axis < 2; axis++) {
        int middle = (axis ? room / ROOMS : room % ROOMS) * ROOM_SIDE + ROOM_SIDE / 2;
        shot->position[axis] = (float)middle + shot->velocity[axis] * (float)age;
    }
}

void start_game(game *play) {
    play->context = abut_context_create(NULL);
    play->world = play->context ? abut_world_create(play->context, 2) : NULL;
    check(play, play->world ? ABUT_OK : ABUT_NO_MEMORY);
    /* Bullets meet the heart, the aura and the walls, and nothing else meets anything. */
    for (int a = HULL; a <= BULLET; a++)
        for (int b = a; b <= BULLET; b++)
            check(play, abut_world_set_layer_pair(play->world, a, b, b == BULLET && a != BULLET && a != HULL));

    build_walls(play);
    const float radii[] = {[HULL] = HULL_RADIUS, [HEART] = HEART_RADIUS, [AURA] = AURA_RADIUS};
    const float start = 2 * ROOM_SIDE + 3 * TILE;
    for (int layer = HULL; layer <= AURA; layer++)
        play->ship[layer] =
            add(play, (abut_body_def){
                          .position = {start, start}, .radius = radii[layer], .layer = layer, .fast = layer == HEART});
    for (size_t i = 0; i < BULLETS; i++) {
        fire(play, i, random_below(play, BULLET_FRAMES));
        const float *at = play->bullets[i].position;
        play->bodies[i] =
            add(play, (abut_body_def){.position = {at[0], at[1]}, .radius = BULLET_RADIUS, .layer = BULLET, .user = i});
    }
    play->safe_until = SAFE_FRAMES;
}

void end_game(game *play) {
    abut_world_destroy(play->world);
    abut_context_destroy(play->context);
}

static void move_bullets(game *play) {
    for (size_t i = 0; i < BULLETS; i++) {
        bullet *shot = &play->bullets[i];
        shot->position[0] += shot->velocity[0];
        shot->position[1] += shot->velocity[1];
        if (--shot->frames_left <= 0) {
            fire(play, i, 0);
            check(play, abut_world_teleport(play->world, &play->bodies[i], 1, shot->position, 0));
        }
    }
}

static abut_events collide(game *play, controls input) {
    float x = (float)(input.right - input.left), y = (float)(input.down - input.up);
    float speed = SHIP_SPEED * (input.slow ? 0.4F : 1) * (x != 0 && y != 0 ? 0.75F : 1);
    abut_slide slide;
    check(play,
          abut_world_slide(play->world, play->ship[HULL], (float[]){x * speed, y * speed}, ABUT_LAYER(WALL), &slide));
    SDL_memcpy(play->position, slide.position, sizeof play->position);
    for (int layer = HEART; layer <= AURA; layer++)
        check(play, abut_world_place(play->world, &play->ship[layer], 1, play->position, 0));
    check(play, abut_world_place(play->world, play->bodies, BULLETS, play->bullets->position, sizeof *play->bullets));
    abut_events events;
    check(play, abut_world_step(play->world, &events));
    return events;
}

/* Bullets are on the highest layer, so the bullet is always b. */
static void react(game *play, const abut_events *events) {
    for (size_t i = 0; i < events->began_count; i++) {
        const abut_contact *contact = &events->began[i];
        if (contact->a == play->ship[AURA]) {
            play->in_aura++;
            play->grazes++;
            play->streak++;
            play->best_streak = SDL_max(play->best_streak, play->streak);
            continue;
        }
        play->bullets[contact->user_b].frames_left = 0;
        if (contact->a == play->ship[HEART] && play->frame >= play->safe_until) {
            play->hits++;
            play->streak = 0;
            play->safe_until = play->frame + SAFE_FRAMES;
        }
    }
    for (size_t i = 0; i < events->ended_count; i++)
        play->in_aura -= events->ended[i].a == play->ship[AURA];
}

void play_frame(game *play, controls input) {
    play->frame++;
    move_bullets(play);
    Uint64 start = SDL_GetPerformanceCounter();
    abut_events events = collide(play, input);
    double ms = 1000.0 * (double)(SDL_GetPerformanceCounter() - start) / (double)SDL_GetPerformanceFrequency();
    play->collision_ms += (ms - play->collision_ms) / 16;
    react(play, &events);
}
