#include "write/pixels.h"

#include "support/memory.h"

#include <math.h>

/* A crowded pixel is darker. Each shade starts at this multiple of the mean count of outlines in a pixel. */
static const struct { double from, opacity; } shades[] = {{0, 0.35}, {0.6, 0.6}, {1, 0.8}, {1.5, 1}};

/* A circle of this many pixels across is as good as its square. */
static const double SMALL_CIRCLE = 3;

/* Differences until summed, so that a rectangle of any size costs four additions. */
typedef struct grid {
    int64_t *cells;
    int width, height;
} grid;

static int64_t *cell_at(const grid *canvas, int x, int y) {
    return &canvas->cells[(size_t)y * (size_t)canvas->width + (size_t)x];
}

/* Both corners are inside. */
static void add_rectangle(const grid *canvas, int x0, int y0, int x1, int y1, int amount) {
    *cell_at(canvas, x0, y0) += amount;
    *cell_at(canvas, x1 + 1, y0) -= amount;
    *cell_at(canvas, x0, y1 + 1) -= amount;
    *cell_at(canvas, x1 + 1, y1 + 1) += amount;
}

static void add_box(const grid *canvas, frame box) {
    int x0 = (int)box.low[0], y0 = (int)box.low[1], x1 = (int)box.high[0], y1 = (int)box.high[1];
    add_rectangle(canvas, x0, y0, x1, y1, 1);
    if (x1 - x0 > 1 && y1 - y0 > 1)
        add_rectangle(canvas, x0 + 1, y0 + 1, x1 - 1, y1 - 1, -1);
}

/* Row by row: the width of the disc, less its inside. */
static void add_circle(const grid *canvas, frame box) {
    double radius = (box.high[0] - box.low[0]) / 2, x = box.low[0] + radius, y = (box.low[1] + box.high[1]) / 2;
    for (int row = (int)box.low[1]; row <= (int)box.high[1]; row++) {
        double height = fabs(row + 0.5 - y);
        for (int inset = 0; inset < 2 && height < radius - inset; inset++) {
            double reach = sqrt((radius - inset) * (radius - inset) - height * height);
            add_rectangle(canvas, (int)(x - reach), row, (int)(x + reach), row, inset ? -1 : 1);
        }
    }
}

static void sum_differences(const grid *canvas) {
    for (int y = 0; y < canvas->height; y++) {
        int64_t along = 0;
        for (int x = 0; x < canvas->width; x++) {
            along += *cell_at(canvas, x, y);
            *cell_at(canvas, x, y) = along + (y ? *cell_at(canvas, x, y - 1) : 0);
        }
    }
}

/* Replaces each count by its shade, or by -1 where there is nothing. */
static void choose_shades(const grid *canvas) {
    size_t size = (size_t)canvas->width * (size_t)canvas->height;
    double total = 0, inked = 0;
    for (size_t i = 0; i < size; i++) {
        total += (double)canvas->cells[i];
        inked += canvas->cells[i] > 0;
    }
    for (size_t i = 0; i < size; i++) {
        int64_t shade = -1;
        for (size_t k = 0; k < COUNT_OF(shades) && canvas->cells[i]; k++)
            shade += (double)canvas->cells[i] * inked >= shades[k].from * total;
        canvas->cells[i] = shade;
    }
}

static void write_runs(FILE *svg, const grid *canvas, int y, size_t shade) {
    int pen = -1;
    for (int x = 0; x < canvas->width; x++) {
        int start = x;
        while (x < canvas->width && *cell_at(canvas, x, y) == (int64_t)shade)
            x++;
        if (x == start)
            continue;
        if (pen < 0)
            fprintf(svg, "<path d=\"M%d %d.5h%d", start, y, x - start);
        else
            fprintf(svg, "m%d 0h%d", start - pen, x - start);
        pen = x;
    }
    if (pen >= 0)
        fputs("\"/>\n", svg);
}

void pixels_write(FILE *svg, const scene *drawn, const view *window, int file, bool paired) {
    grid canvas = {.width = window->size[0] + 2, .height = window->size[1] + 2};
    canvas.cells = allocate((size_t)canvas.width * (size_t)canvas.height, sizeof *canvas.cells);
    const input *in = &drawn->inputs[file];
    bool is_round = in->plan.shape == ABUT_SPHERES && drawn->dimensions > 1;
    for (size_t row = 0; row < in->count; row++) {
        if (drawn->paired[file][row] != paired)
            continue;
        frame box = scene_frame(drawn, window, file, row);
        (is_round && box.high[0] - box.low[0] > SMALL_CIRCLE ? add_circle : add_box)(&canvas, box);
    }
    sum_differences(&canvas);
    choose_shades(&canvas);
    for (size_t shade = 0; shade < COUNT_OF(shades); shade++) {
        fprintf(svg, "<g stroke=\"%s\" stroke-opacity=\"%g\">\n", scene_colour(file, paired), shades[shade].opacity);
        for (int y = 0; y < canvas.height; y++)
            write_runs(svg, &canvas, y, shade);
        fputs("</g>\n", svg);
    }
    free(canvas.cells);
}
