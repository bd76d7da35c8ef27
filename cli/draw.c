/* abut draw */
#include "commands.h"
#include "job.h"
#include "support/memory.h"
#include "support/progress.h"
#include "write/picture.h"

static bool mark_pairs(void *user, const abut_pair *pairs, size_t count) {
    scene *drawn = user;
    bool *a = drawn->paired[0], *b = drawn->paired[drawn->input_count - 1];
    for (size_t i = 0; i < count; i++)
        a[pairs[i].a] = b[pairs[i].b] = true;
    drawn->pair_count += count;
    return true;
}

/* A top that is less than its bottom is in an image, where y runs down. */
static bool is_in_an_image(const input *in) {
    if (!in->plan.starts_at_top || in->plan.dimensions < 2 || !in->count)
        return false;
    return number_rounded(number_load(in->values, in->type, 1)) <
           number_rounded(number_load(in->values, in->type, (size_t)in->plan.dimensions + 1));
}

static bool work(job *task, const void *y_down) {
    scene drawn = {.inputs = task->inputs,
                   .input_count = task->input_count,
                   .dimensions = task->sets[0].dimensions,
                   .y_down = *(const bool *)y_down || is_in_an_image(&task->inputs[0])};
    for (int file = 0; file < task->input_count; file++)
        drawn.paired[file] = allocate(task->inputs[file].count, sizeof(bool));
    bool good = job_check(task, abut_visit_pairs(task->context, &task->search, mark_pairs, &drawn), NULL);
    progress_clear();
    if (good)
        picture_write(task->out.file, &drawn);
    for (int file = 0; file < task->input_count; file++)
        free(drawn.paired[file]);
    return good;
}

static exit_status run(const arguments *given) {
    const char *path = option_text(given, "output");
    if (has_extension(path, ".png .jpg .jpeg .pdf")) {
        complain("draw writes SVG; give -o a name that ends in .svg");
        return EXIT_USAGE;
    }
    bool y_down = option_text(given, "y-down") != NULL;
    return job_run(given, work, &y_down);
}

static const option_spec options[] = {
    {.name = "output", .letter = 'o', .value = "FILE", .help = "write the SVG here"},
    {.name = "y-down", .help = "let y run down the page, as in an image"},
    {0},
};

const command draw_command = {
    .name = "draw",
    .summary = "draw the shapes as SVG, with those that touch marked",
    .synopsis = "FILE [FILE2] -o PICTURE.svg [OPTION...]",
    .description = "Draws the shapes on their first two axes, and marks those that 'abut pairs' would\n"
                   "list. A few shapes also get their shadows on the axes; very many are drawn as\n"
                   "pixels, so that the picture stays small.\n",
    .examples = "  abut draw rooms.csv --strict --id name -o rooms.svg\n"
                "  abut draw rooms.csv sensors.csv -o coverage.svg\n",
    .options = {options, touch_options, job_options},
    .min_files = 1,
    .max_files = 2,
    .run = run,
};
