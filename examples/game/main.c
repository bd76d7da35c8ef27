/* bullet_hell [SCRIPT]: the window, the keyboard and the clock.

   A script stands in for the keyboard, and runs at full speed. Each line is a number of frames, then the keys that are
   held for them: any of left, right, up, down and slow. */
#define SDL_MAIN_HANDLED
#include "game.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CATCH_UP = 4 }; /* frames to play for one picture, before the game slows down instead */

static bool wants_to_quit(void) {
    bool quit = false;
    for (SDL_Event event; SDL_PollEvent(&event);)
        quit |= event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE);
    return quit;
}

static controls read_keyboard(void) {
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    return (controls){.left = held[SDL_SCANCODE_LEFT] || held[SDL_SCANCODE_A],
                      .right = held[SDL_SCANCODE_RIGHT] || held[SDL_SCANCODE_D],
                      .up = held[SDL_SCANCODE_UP] || held[SDL_SCANCODE_W],
                      .down = held[SDL_SCANCODE_DOWN] || held[SDL_SCANCODE_S],
                      .slow = held[SDL_SCANCODE_LSHIFT] || held[SDL_SCANCODE_RSHIFT]};
}

static void play_by_hand(SDL_Renderer *renderer, game *play) {
    Uint64 played = 0, start = SDL_GetTicks64();
    while (!wants_to_quit()) {
        Uint64 due = (SDL_GetTicks64() - start) * FRAMES_A_SECOND / 1000;
        if (due == played) {
            SDL_Delay(1);
            continue;
        }
        for (Uint64 i = 0; i < SDL_min(due - played, MAX_CATCH_UP); i++)
            play_frame(play, read_keyboard());
        played = due;
        draw_game(renderer, play);
    }
}

static bool play_script(SDL_Renderer *renderer, game *play, const char *path) {
    FILE *script = fopen(path, "r");
    if (!script) {
        perror(path);
        return false;
    }
    for (char line[200], *keys; fgets(line, sizeof line, script) && !wants_to_quit();) {
        long frames = strtol(line, &keys, 10);
        controls input = {strstr(keys, "left"), strstr(keys, "right"), strstr(keys, "up"), strstr(keys, "down"),
                          strstr(keys, "slow")};
        while (frames-- > 0)
            play_frame(play, input);
        draw_game(renderer, play);
    }
    fclose(script);
    return true;
}

int main(int argc, char **argv) {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(SCREEN_WIDTH, SCREEN_HEIGHT, SDL_WINDOW_RESIZABLE, &window, &renderer) != 0) {
        fprintf(stderr, "bullet_hell: cannot open a window: %s\n", SDL_GetError());
        return 1;
    }
    const char *driver = SDL_GetCurrentVideoDriver();
    if (argc == 1 && (strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0)) {
        fprintf(stderr,
                "bullet_hell: there is no display; without one, give it a script such as examples/game/flight.txt\n");
        SDL_Quit();
        return 1;
    }
    SDL_SetWindowTitle(window, "abut bullet hell: arrows or WASD to fly, Shift to creep, Esc to quit");
    SDL_RenderSetLogicalSize(renderer, SCREEN_WIDTH, SCREEN_HEIGHT);

    static game play;
    start_game(&play);
    bool ok = true;
    if (argc > 1)
        ok = play_script(renderer, &play, argv[1]);
    else
        play_by_hand(renderer, &play);
    if (ok)
        printf("%d bullets, %d grazes, %d hits, ship at %g,%g\n", BULLETS, play.grazes, play.hits, play.position[0],
               play.position[1]);
    end_game(&play);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return !ok;
}
