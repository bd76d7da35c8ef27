/* A bullet-hell game. Fly close to bullets to graze them; a hit ends the streak. Lengths are in pixels, with y down. */
#ifndef GAME_H
#define GAME_H

#include <abut/abut.h>

#include <SDL.h>

enum { BULLETS = 50000, ROOMS = 5, ROOM_SIDE = 750, ARENA_SIDE = ROOMS * ROOM_SIDE };
enum { SCREEN_WIDTH = 960, SCREEN_HEIGHT = 600, FRAMES_A_SECOND = 60 };
enum { BULLET_RADIUS = 3, HEART_RADIUS = 2, HULL_RADIUS = 8, AURA_RADIUS = 22 };

/* The hull slides along walls, the heart takes hits, and the aura counts grazes. */
enum { HULL, HEART, AURA, WALL, BULLET };

typedef struct controls {
    bool left, right, up, down, slow;
} controls;

typedef struct bullet {
    float position[2], velocity[2];
    int frames_left;
} bullet;

typedef struct game {
    abut_context *context;
    abut_world *world;
    abut_body ship[3]; /* by layer */
    float position[2];
    abut_body bodies[BULLETS];
    bullet bullets[BULLETS];
    uint64_t random;
    int frame, safe_until, grazes, streak, best_streak, hits, in_aura;
    double collision_ms; /* smoothed over some frames */
} game;

/* Ends the program with the library's message, unless the status is ABUT_OK. */
void check(const game *play, abut_status status);

/* The game is zeroed. */
void start_game(game *play);
void play_frame(game *play, controls input);
void end_game(game *play);

/* The room whose middle fires this bullet. */
static inline int room_of(size_t bullet_number) {
    return (int)(bullet_number % ((size_t)ROOMS * ROOMS));
}

void draw_game(SDL_Renderer *renderer, const game *play);

#endif
