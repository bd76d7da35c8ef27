/* The picture for abut fit: lengths above, their errors below, and a key beside each. */
#include "fit.h"

#include <abut/distance.h>
#include <math.h>

enum { WIDTH = 880, HEIGHT = 690, LEFT = 64, RIGHT = 590, KEY_LEFT = 616, KEY_SPACING = 22, SEGMENTS = 90 };

typedef struct curve {
    const char *name, *colour, *dashes;
    double width;
    double (*length)(double dx, double dy);
    double min_error, max_error;
    const fitted_form *fit; /* in place of `length` */
} curve;

/* Okabe and Ito's colours, which stay apart for the colour-blind, with a grey in place of their yellow. */
static const curve library_curves[] = {
    {"true length", "#000000", "none", 3, hypot, 0, 0, NULL},
    {"classic", "#D55E00", "none", 2, abut_length_classic_f64, ABUT_CLASSIC_MIN_ERROR, ABUT_CLASSIC_MAX_ERROR, NULL},
    {"linear", "#E69F00", "none", 2, abut_length_linear_f64, ABUT_LINEAR_MIN_ERROR, ABUT_LINEAR_MAX_ERROR, NULL},
    {"taylor", "#CC79A7", "none", 2, abut_length_taylor_f64, ABUT_TAYLOR_MIN_ERROR, ABUT_TAYLOR_MAX_ERROR, NULL},
    {"quadratic", "#56B4E9", "none", 2, abut_length_quadratic_f64, ABUT_QUADRATIC_MIN_ERROR, ABUT_QUADRATIC_MAX_ERROR,
     NULL},
    {"lower", "#0072B2", "none", 2, abut_length_lower_f64, ABUT_LOWER_MIN_ERROR, ABUT_LOWER_MAX_ERROR, NULL},
    {"minimax", "#009E73", "none", 2, abut_length_minimax_f64, ABUT_MINIMAX_MIN_ERROR, ABUT_MINIMAX_MAX_ERROR, NULL},
    {"two_lines", "#999999", "none", 2, abut_length_two_lines_f64, ABUT_TWO_LINES_MIN_ERROR, ABUT_TWO_LINES_MAX_ERROR,
     NULL},
};

enum { LIBRARY_CURVES = sizeof library_curves / sizeof *library_curves };

typedef struct panel {
    const char *title;
    bool shows_error;
    int top, bottom;         /* pixels */
    double low, high, first; /* values: the range, and the lowest grid line */
    double spacing;
} panel;

static const panel panels[] = {
    {"Length of (1, tan &#952;)", false, 44, 304, 0.94, 1.52, 1, 0.1},
    {"Error, relative to the true length", true, 376, 636, -14, 14, -12, 4},
};

static double x_of(double angle) {
    return LEFT + (RIGHT - LEFT) * angle / EIGHTH_TURN;
}

static double y_of(const panel *frame, double value) {
    return frame->bottom + (frame->top - frame->bottom) * (value - frame->low) / (frame->high - frame->low);
}

static void draw_axes(FILE *file, const panel *frame) {
    fprintf(file, "<text x='%d' y='%d' font-size='15' font-weight='bold'>%s</text>\n", LEFT, frame->top - 14,
            frame->title);
    for (int i = 0; frame->first + i * frame->spacing < frame->high; i++) {
        double value = frame->first + i * frame->spacing, y = y_of(frame, value);
        fprintf(file, "<path d='M%d %.1fH%d' stroke='#e4e4e4'/><text x='%d' y='%.1f' text-anchor='end'>", LEFT, y,
                RIGHT, LEFT - 8, y + 4);
        fprintf(file, frame->shows_error ? "%.0f%%</text>\n" : "%.1f</text>\n", value);
    }
    for (int degrees = 0; degrees <= 45; degrees += 5) {
        double x = x_of(EIGHTH_TURN * degrees / 45);
        fprintf(file,
                "<path d='M%.1f %dV%d' stroke='#e4e4e4'/><text x='%.1f' y='%d' text-anchor='middle'>%d&#176;</text>\n",
                x, frame->top, frame->bottom, x, frame->bottom + 18, degrees);
    }
}

static void begin_stroke(FILE *file, const curve *line) {
    fprintf(file, "<path fill='none' stroke='%s' stroke-width='%g' stroke-dasharray='%s' d='", line->colour,
            line->width, line->dashes);
}

static void draw_curve(FILE *file, const panel *frame, const curve *line) {
    begin_stroke(file, line);
    for (int i = 0; i <= SEGMENTS; i++) {
        double angle = EIGHTH_TURN * i / SEGMENTS;
        double length = line->fit ? fitted_length(line->fit, tan(angle)) : line->length(1, tan(angle));
        double value = frame->shows_error ? 100 * (length * cos(angle) - 1) : length;
        fprintf(file, "%c%.1f %.1f", i ? 'L' : 'M', x_of(angle), y_of(frame, value));
    }
    fputs("'/>\n", file);
}

static void draw_key_entry(FILE *file, const panel *frame, const curve *line, int place) {
    int y = frame->top + 14 + place * KEY_SPACING;
    begin_stroke(file, line);
    fprintf(file, "M%d %dh28'/><text x='%d' y='%d'>%s%s</text>\n", KEY_LEFT, y - 4, KEY_LEFT + 36, y,
            line->fit ? "fit: " : "", line->name);
    if (frame->shows_error && line->min_error < line->max_error)
        fprintf(file, "<text x='%d' y='%d' text-anchor='end' fill='#555555'>%.2f to +%.2f%%</text>\n", WIDTH - 16, y,
                100 * line->min_error, 100 * line->max_error);
}

static curve fitted_curve(const fitted_form *fit) {
    const char *dashes = fit->quadratic == 0 ? "8 5" : fit->linear == 0 ? "2 3" : "8 3 2 3";
    return (curve){fit->name, "#000000", dashes, 1.2, NULL, fit->min_error, fit->max_error, fit};
}

void plot_forms(FILE *file, const fitted_form *fits, int count) {
    fprintf(file,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' viewBox='0 0 %d %d' "
            "font-family='sans-serif' font-size='12'>\n<title>Lengths without a square root</title>\n"
            "<rect width='100%%' height='100%%' fill='#ffffff'/>\n",
            WIDTH, HEIGHT, WIDTH, HEIGHT);
    for (const panel *frame = panels; frame < panels + sizeof panels / sizeof *panels; frame++) {
        draw_axes(file, frame);
        for (int i = 0; i < LIBRARY_CURVES + count; i++) {
            curve line = i < LIBRARY_CURVES ? library_curves[i] : fitted_curve(&fits[i - LIBRARY_CURVES]);
            draw_curve(file, frame, &line);
            draw_key_entry(file, frame, &line, i);
        }
    }
    fprintf(file, "<text x='%d' y='%d' text-anchor='middle'>Angle &#952; from the nearest axis</text>\n</svg>\n",
            (LEFT + RIGHT) / 2, HEIGHT - 14);
}
