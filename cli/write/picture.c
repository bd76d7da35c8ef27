#include "write/picture.h"

#include "support/memory.h"
#include "write/pixels.h"

#include <locale.h>
#include <math.h>
#include <wchar.h>

/* How many shapes still get shadows, labels, and an element each. */
enum { MAX_SHADOWED = 12, MAX_LABELLED = 60, MAX_ELEMENTS = 5000 };

/* Pixels. */
enum {
    PADDING = 20,
    TEXT_LINE = 20,
    LANE = 17,
    TICK_SPACING = 45,
    TICK_ROOM = 24,
    DIGIT_WIDTH = 7,
    MIN_PAGE_WIDTH = 520,
    DOT_RADIUS = 3
};

enum { MAX_TICKS = 20 };

typedef struct ticks {
    int count;
    double places[MAX_TICKS];
    phrase labels[MAX_TICKS];
    int room; /* from the axis to beyond its labels */
} ticks;

typedef struct picture {
    FILE *svg;
    const scene *drawn;
    view window;
    ticks axes[2];
    size_t count, lane_count;
} picture;

/* ---- Text ---- */

/* Whatever the bytes, the document stays well formed and they stay text. */
static void write_escaped(FILE *svg, span text) {
    while (text.length) {
        wchar_t wide = 0;
        size_t length = mbrtowc(&wide, text.text, text.length, &(mbstate_t){0});
        bool decoded = length > 0 && length <= text.length;
        unsigned long code = (unsigned long)wide;
        if (!decoded || code < ' ' || (code >= 0xD800 && code < 0xE000) || code == 0xFFFE || code == 0xFFFF ||
            code > 0x10FFFF)
            fputs("&#xFFFD;", svg);
        else if (code > '~' || strchr("<>&\"'", (int)code))
            fprintf(svg, "&#x%lX;", code);
        else
            fputc((int)code, svg);
        text = span_after(text, decoded ? length : 1);
    }
}

static void write_label(const picture *page, int file, size_t row) {
    const input *in = &page->drawn->inputs[file];
    phrase label =
        in->plan.id == NO_COLUMN ? number_shown(whole_number((int64_t)row)) : shown(text_list_get(&in->ids, row));
    write_escaped(page->svg, span_of(label.text));
}

/* ---- Axes ---- */

static ticks choose_ticks(const view *window, int axis, bool only_whole) {
    ticks marks = {.room = TICK_ROOM};
    long double least = TICK_SPACING / window->scale[axis], power = powl(10, floorl(log10l(least)));
    long double step = power * (least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
    long double largest = fmaxl(fabsl(window->low[axis]), fabsl(window->high[axis]));
    int digits = (int)fminl(19, fmaxl(largest < 1e9L ? 9 : 1, log10l(largest / step) + 2));
    step = only_whole ? fmaxl(step, 1) : step;
    long double first = ceill(window->low[axis] / step);
    for (int i = 0; marks.count < MAX_TICKS && i < 2 * MAX_TICKS && (first + i) * step <= window->high[axis]; i++) {
        long double value = (first + i) * step + 0.0L; /* adding 0 clears the sign of -0 */
        double place = view_place(window, axis, value);
        int width = DIGIT_WIDTH * snprintf(marks.labels[marks.count].text, sizeof(phrase), "%.*Lg", digits, value);
        if (marks.count && fabs(place - marks.places[marks.count - 1]) < (axis ? TEXT_LINE : width + TEXT_LINE))
            continue;
        marks.places[marks.count++] = place;
        if (axis == 1 && width + 2 * DIGIT_WIDTH > marks.room)
            marks.room = width + 2 * DIGIT_WIDTH;
    }
    return marks;
}

static void write_axes(const picture *page) {
    FILE *svg = page->svg;
    int width = page->window.size[0], height = page->window.size[1];
    fprintf(svg, "<g fill=\"#667\" font-size=\"11\">\n<path d=\"M0 0V%dH%d", height, width);
    for (int i = 0; i < page->axes[0].count; i++)
        fprintf(svg, "M%.1f %dv4", page->axes[0].places[i], height);
    for (int i = 0; i < page->axes[1].count; i++)
        fprintf(svg, "M0 %.1fh-4", page->axes[1].places[i]);
    fputs("\" fill=\"none\" stroke=\"#667\"/>\n", svg);
    for (int i = 0; i < page->axes[0].count; i++)
        fprintf(svg, "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">%s</text>\n", page->axes[0].places[i],
                height + 16, page->axes[0].labels[i].text);
    for (int i = 0; i < page->axes[1].count; i++)
        fprintf(svg, "<text x=\"-7\" y=\"%.1f\" text-anchor=\"end\">%s</text>\n", page->axes[1].places[i] + 4,
                page->axes[1].labels[i].text);
    fputs("</g>\n", svg);
}

/* ---- One shape ---- */

typedef struct placed_shape {
    int file;
    size_t row, index; /* the index runs through both files */
    frame box;
    const char *colour;
} placed_shape;

static void for_each_shape(const picture *page, void (*write)(const picture *, const placed_shape *)) {
    const scene *drawn = page->drawn;
    size_t index = 0;
    for (int file = 0; file < drawn->input_count; file++)
        for (size_t row = 0; row < drawn->inputs[file].count; row++)
            write(page, &(placed_shape){file, row, index++, scene_frame(drawn, &page->window, file, row),
                                        scene_colour(file, drawn->paired[file][row])});
}

static double middle(const frame *box, int axis) {
    return (box->low[axis] + box->high[axis]) / 2;
}

/* Never less than can be seen. */
static double side(const frame *box, int axis) {
    return fmax(box->high[axis] - box->low[axis], 0.5);
}

static void write_shape(const picture *page, const placed_shape *shape) {
    const frame *box = &shape->box;
    abut_shape kind = page->drawn->inputs[shape->file].plan.shape;
    bool is_round = kind == ABUT_POINTS || (kind == ABUT_SPHERES && page->drawn->dimensions > 1);
    if (is_round)
        fprintf(page->svg, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.1f\"%s", middle(box, 0), middle(box, 1),
                kind == ABUT_POINTS ? DOT_RADIUS : side(box, 0) / 2,
                kind == ABUT_POINTS ? " fill-opacity=\"0.8\"" : "");
    else
        fprintf(page->svg, "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\"", box->low[0], box->low[1],
                side(box, 0), side(box, 1));
    fprintf(page->svg, " class=\"%s\" fill=\"%s\" stroke=\"%s\"><title>",
            page->drawn->paired[shape->file][shape->row] ? "paired" : "alone", shape->colour, shape->colour);
    write_label(page, shape->file, shape->row);
    fprintf(page->svg, "</title></%s>\n", is_round ? "circle" : "rect");
}

/* In the middle, or above a shape too small to hold it. */
static void write_name(const picture *page, const placed_shape *shape) {
    const frame *box = &shape->box;
    bool fits = side(box, 1) > 3 * DOT_RADIUS && side(box, 0) > 3 * DOT_RADIUS;
    fprintf(page->svg, "<text x=\"%.1f\" y=\"%.1f\">", middle(box, 0),
            fits ? middle(box, 1) + 4 : box->low[1] - 2 * DOT_RADIUS);
    write_label(page, shape->file, shape->row);
    fputs("</text>\n", page->svg);
}

/* Each shadow has a lane of its own beyond the axis, and faint lines lead to it from the shape. */
static void write_shadows(const picture *page, const placed_shape *shape) {
    const frame *box = &shape->box;
    double offset = LANE * ((double)shape->index + 0.5);
    double y = page->window.size[1] + page->axes[0].room + offset, x = -page->axes[1].room - offset;
    fprintf(
        page->svg,
        "<path d=\"M%.1f %.1fV%.1fM%.1f %.1fV%.1fM%.1f %.1fH%.1fM%.1f %.1fH%.1f\" stroke=\"%s\" stroke-opacity=\"0.4\" "
        "stroke-dasharray=\"2 4\"/>\n",
        box->low[0], middle(box, 1), y, box->high[0], middle(box, 1), y, middle(box, 0), box->low[1], x, middle(box, 0),
        box->high[1], x, shape->colour);
    fprintf(page->svg,
            "<path class=\"shadow\" d=\"M%.1f %.1fh%.1fM%.1f %.1fv%.1f\" stroke=\"%s\" stroke-opacity=\"0.45\" "
            "stroke-width=\"%d\"/>\n",
            box->low[0], y, fmax(side(box, 0), 2), x, box->low[1], fmax(side(box, 1), 2), shape->colour, LANE - 3);
    const double places[2][2] = {{middle(box, 0), y + 4}, {x + 4, middle(box, 1)}};
    for (int axis = 0; axis < 2; axis++) {
        fprintf(page->svg, "<text transform=\"translate(%.1f %.1f) rotate(%d)\">", places[axis][0], places[axis][1],
                -90 * axis);
        write_label(page, shape->file, shape->row);
        fputs("</text>\n", page->svg);
    }
}

/* ---- The page ---- */

static void write_shapes(const picture *page) {
    if (page->count > MAX_ELEMENTS) {
        for (int paired = 0; paired < 2; paired++)
            for (int file = 0; file < page->drawn->input_count; file++)
                pixels_write(page->svg, page->drawn, &page->window, file, paired);
        return;
    }
    if (page->lane_count) {
        fputs("<g font-size=\"11\" text-anchor=\"middle\">\n", page->svg);
        for_each_shape(page, write_shadows);
        fputs("</g>\n", page->svg);
    }
    bool is_sparse = page->count <= MAX_LABELLED;
    fprintf(page->svg, "<g fill-opacity=\"%g\" stroke-width=\"%g\">\n", is_sparse ? 0.2 : 0.1, is_sparse ? 1.5 : 0.6);
    for_each_shape(page, write_shape);
    fputs("</g>\n<g text-anchor=\"middle\">\n", page->svg);
    if (is_sparse)
        for_each_shape(page, write_name);
    fputs("</g>\n", page->svg);
}

static void write_legend_line(const picture *page, int file, int y) {
    const input *in = &page->drawn->inputs[file];
    size_t counts[2] = {0, 0};
    for (size_t row = 0; row < in->count; row++)
        counts[page->drawn->paired[file][row]]++;
    fprintf(page->svg, "<text x=\"%d\" y=\"%d\">", PADDING, y);
    const char *slash = strrchr(in->name, '/');
    write_escaped(page->svg, span_of(shown(span_of(slash ? slash + 1 : in->name)).text));
    fputc(':', page->svg);
    for (int paired = 1; paired >= 0; paired--)
        fprintf(page->svg, " <tspan dx=\"8\" fill=\"%s\">&#x25A0; %s %s</tspan>", scene_colour(file, paired),
                with_commas(counts[paired]).text, paired ? "in a pair" : "in none");
    fputs("</text>\n", page->svg);
}

static void write_heading(const picture *page) {
    fprintf(page->svg, "<text x=\"%d\" y=\"%d\"><tspan font-weight=\"bold\">%s</tspan>", PADDING, PADDING + 8,
            counted(page->drawn->pair_count, "pair", "pairs").text);
    if (page->drawn->dimensions > 2)
        fprintf(page->svg, " in %dD, seen on the first two axes", page->drawn->dimensions);
    else if (page->lane_count)
        fputs(": shapes meet only if their shadows meet on both axes", page->svg);
    fputs("</text>\n", page->svg);
    for (int file = 0; file < page->drawn->input_count; file++)
        write_legend_line(page, file, PADDING + 8 + TEXT_LINE * (file + 1));
}

void picture_write(FILE *svg, const scene *drawn) {
    setlocale(LC_CTYPE, "C.UTF-8");
    picture page = {.svg = svg, .drawn = drawn, .window = scene_view(drawn), .count = scene_count(drawn)};
    page.lane_count = page.count <= MAX_SHADOWED && drawn->dimensions > 1 ? page.count : 0;
    for (int axis = 0; axis < 2; axis++)
        page.axes[axis] = choose_ticks(&page.window, axis, axis >= drawn->dimensions);

    int lanes = LANE * (int)page.lane_count;
    int left = PADDING + lanes + page.axes[1].room, top = 2 * PADDING + TEXT_LINE * drawn->input_count + 8;
    int width = (int)fmax(MIN_PAGE_WIDTH, left + page.window.size[0] + 2 * PADDING);
    int height = top + page.window.size[1] + page.axes[0].room + lanes + PADDING;
    fprintf(svg,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\" "
            "font-family=\"sans-serif\" font-size=\"13\" fill=\"#223\">\n",
            width, height, width, height);
    fputs("<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n", svg);
    write_heading(&page);
    fprintf(svg, "<g transform=\"translate(%d %d)\">\n", left, top);
    write_shapes(&page);
    write_axes(&page);
    fputs("</g>\n</svg>\n", svg);
}
