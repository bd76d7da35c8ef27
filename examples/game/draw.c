/* The picture: what the world finds inside the screen, a map of everything, and the counters. */
#include "game.h"

enum { MAP_SIDE = 168, MARGIN = 12, DOT = 2 };

static const SDL_Color night = {12, 14, 28, 255}, stone = {70, 82, 120, 255}, white = {240, 244, 255, 255},
                       gold = {255, 214, 90, 255}, dim = {90, 104, 150, 255}, red = {255, 70, 90, 255};
static const SDL_Color bullet_colours[] = {
    {255, 105, 160, 255}, {90, 205, 255, 255}, {255, 170, 80, 255}, {130, 235, 150, 255}};

static void use(SDL_Renderer *renderer, SDL_Color colour) {
    SDL_SetRenderDrawColor(renderer, colour.r, colour.g, colour.b, colour.a);
}

static void fill(SDL_Renderer *renderer, float x, float y, float width, float height) {
    SDL_RenderFillRectF(renderer, &(SDL_FRect){x, y, width, height});
}

static void draw_disc(SDL_Renderer *renderer, float x, float y, int radius) {
    for (int row = -radius; row < radius; row++) {
        float middle = (float)row + 0.5F, half = SDL_roundf(SDL_sqrtf((float)(radius * radius) - middle * middle));
        fill(renderer, SDL_floorf(x) - half, SDL_floorf(y) + (float)row, 2 * half, 1);
    }
}

/* A glyph is five rows of five dots: one byte a row. */
static void draw_text(SDL_Renderer *renderer, int x, int y, const char *text) {
    static const uint64_t glyphs[128] = {
        ['0'] = 0x0E1315190E, ['1'] = 0x040C04040E, ['2'] = 0x1E010E101F, ['3'] = 0x1E0106011E, ['4'] = 0x12121F0202,
        ['5'] = 0x1F101E011E, ['6'] = 0x0E101E110E, ['7'] = 0x1F01020404, ['8'] = 0x0E110E110E, ['9'] = 0x0E110F010E,
        ['.'] = 0x0000000004, ['A'] = 0x0E111F1111, ['B'] = 0x1E111E111E, ['C'] = 0x0F1010100F, ['E'] = 0x1F101E101F,
        ['G'] = 0x0F1013110F, ['H'] = 0x11111F1111, ['I'] = 0x0E0404040E, ['L'] = 0x101010101F, ['M'] = 0x111B151111,
        ['N'] = 0x1119151311, ['O'] = 0x0E1111110E, ['R'] = 0x1E111E1211, ['S'] = 0x0F100E011E, ['T'] = 0x1F04040404,
        ['U'] = 0x111111110E, ['Z'] = 0x1F0204081F};
    for (; *text; text++, x += 6 * DOT)
        for (int row = 0; row < 5; row++)
            for (int column = 0; column < 5; column++)
                if (glyphs[*text & 127] >> (36 - 8 * row - column) & 1)
                    fill(renderer, (float)(x + column * DOT), (float)(y + row * DOT), DOT, DOT);
}

static void draw_surroundings(SDL_Renderer *renderer, const game *play) {
    float left = play->position[0] - SCREEN_WIDTH / 2.0F, top = play->position[1] - SCREEN_HEIGHT / 2.0F;
    abut_figure screen = {.min = {left, top}, .max = {left + SCREEN_WIDTH, top + SCREEN_HEIGHT}};
    abut_body_hits seen;
    check(play, abut_world_query(play->world, &screen, 0, ABUT_LAYER(WALL) | ABUT_LAYER(BULLET), &seen));
    for (size_t i = 0; i < seen.count; i++) {
        abut_body_def body;
        check(play, abut_world_get(play->world, seen.items[i].body, &body));
        float x = body.position[0] - left, y = body.position[1] - top;
        use(renderer, body.layer == WALL ? stone : bullet_colours[room_of(body.user) % SDL_arraysize(bullet_colours)]);
        if (body.layer == WALL)
            fill(renderer, SDL_floorf(x), SDL_floorf(y), body.max[0] - 1, body.max[1] - 1);
        else
            draw_disc(renderer, x, y, BULLET_RADIUS);
    }
}

static void draw_ship(SDL_Renderer *renderer, const game *play) {
    const float x = SCREEN_WIDTH / 2.0F, y = SCREEN_HEIGHT / 2.0F;
    SDL_Color glow = play->in_aura ? gold : white;
    glow.a = play->in_aura ? 90 : 35;
    use(renderer, glow);
    draw_disc(renderer, x, y, AURA_RADIUS);
    use(renderer, play->frame < play->safe_until && play->frame % 8 < 4 ? dim : white);
    draw_disc(renderer, x, y, HULL_RADIUS);
    use(renderer, red);
    draw_disc(renderer, x, y, HEART_RADIUS);
}

static void draw_map(SDL_Renderer *renderer, const game *play) {
    static SDL_FPoint points[BULLETS];
    const float scale = (float)MAP_SIDE / ARENA_SIDE, left = SCREEN_WIDTH - MARGIN - MAP_SIDE, top = MARGIN;
    for (size_t i = 0; i < BULLETS; i++)
        points[i] =
            (SDL_FPoint){left + play->bullets[i].position[0] * scale, top + play->bullets[i].position[1] * scale};
    use(renderer, night);
    fill(renderer, left - 4, top - 4, MAP_SIDE + 8, MAP_SIDE + 8);
    use(renderer, (SDL_Color){150, 170, 255, 30});
    SDL_RenderDrawPointsF(renderer, points, BULLETS);
    use(renderer, gold);
    SDL_RenderDrawRectF(renderer, &(SDL_FRect){left + (play->position[0] - SCREEN_WIDTH / 2.0F) * scale,
                                               top + (play->position[1] - SCREEN_HEIGHT / 2.0F) * scale,
                                               SCREEN_WIDTH * scale, SCREEN_HEIGHT * scale});
}

static void draw_counters(SDL_Renderer *renderer, const game *play) {
    char lines[4][48];
    SDL_snprintf(lines[0], sizeof *lines, "GRAZE %d  BEST %d", play->streak, play->best_streak);
    SDL_snprintf(lines[1], sizeof *lines, "HITS %d", play->hits);
    SDL_snprintf(lines[2], sizeof *lines, "BULLETS %d", BULLETS);
    SDL_snprintf(lines[3], sizeof *lines, "COLLISION %.2f MS", play->collision_ms);
    use(renderer, night);
    fill(renderer, 0, 0, 2 * MARGIN + 20 * 6 * DOT, MARGIN + 4 * 9 * DOT);
    for (int i = 0; i < 4; i++) {
        use(renderer, i == 0 ? gold : white);
        draw_text(renderer, MARGIN, MARGIN + i * 9 * DOT, lines[i]);
    }
}

void draw_game(SDL_Renderer *renderer, const game *play) {
    use(renderer, night);
    SDL_RenderClear(renderer);
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    draw_surroundings(renderer, play);
    draw_ship(renderer, play);
    draw_map(renderer, play);
    draw_counters(renderer, play);
    SDL_RenderPresent(renderer);
}
