#include "job.h"

#include "read/account.h"
#include "support/memory.h"
#include "support/progress.h"

#include <errno.h>
#include <float.h>

const option_spec touch_options[] = {
    {.name = "strict", .help = "leave out shapes that only touch"},
    {.name = "within", .value = "R", .help = "also pair shapes whose gap is at most R"},
    {.name = "min-iou", .value = "F", .help = "keep boxes whose intersection over union is F or more"},
    {0},
};

const option_spec job_options[] = {
    {.name = "by", .value = "COLUMN", .per_file = true, .help = "pair only rows that agree in this column (or A,B)"},
    {.name = "id", .value = "COLUMN", .per_file = true, .help = "show this column in place of row numbers"},
    {.name = "shape", .value = "S[,S2]", .help = "boxes, points or spheres, where no names tell"},
    {.name = "columns",
     .value = "NAMES",
     .per_file = true,
     .help = "name all (frame,_,cx,cy,w,h) or some (x=NAME,y=3)"},
    {.name = "any-order", .help = "accept a min above its max, as opposite corners"},
    {.name = "delimiter", .value = "NAME", .per_file = true, .help = "comma, semicolon, tab, bar or blanks"},
    {.name = "decimal", .value = "MARK", .per_file = true, .help = "point or comma; allows thousands separators"},
    {.name = "hash-rows", .value = "WHAT", .per_file = true, .help = "keep or skip rows of data that start with #"},
    {.name = "format", .value = "NAME", .per_file = true, .help = "table or bed, whatever the file is called"},
    {.name = "threads", .value = "N", .help = "how many threads to use (default: all cores)"},
    {.name = "quiet", .letter = 'q', .help = "show no progress, nor how the input was read"},
    {0},
};

/* ---- Options ---- */

/* An underscore leaves one of two files to its default. */
static const char *text_for(const arguments *given, const char *name, int file) {
    const char *text = option_text_for_file(given, name, file);
    return text && strcmp(text, "_") != 0 ? text : NULL;
}

static bool parse_shape(const arguments *given, int file, read_settings *settings) {
    const char *text = option_text(given, "shape");
    if (!text)
        return true;
    span rest = span_of(text), first = span_take(&rest, ',');
    if (rest.text && given->file_count == 1)
        return fail("--shape names two shapes, but there is one file");
    phrase name = shown(file == 1 && rest.text ? rest : first);
    int shape = ABUT_BOXES;
    settings->has_shape = strcmp(name.text, "_") != 0;
    if (settings->has_shape && !choose("--shape", name.text, shape_names, &shape))
        return false;
    settings->shape = (abut_shape)shape;
    return true;
}

static bool parse_read_settings(const arguments *given, int file, read_settings *settings) {
    static const char *const delimiters[] = {"comma", "semicolon", "tab", "bar", "blanks", NULL};
    static const char *const marks[] = {"point", "comma", NULL};
    static const char *const hash_choices[] = {"keep", "skip", NULL};
    static const char *const formats[] = {"table", "bed", NULL};
    int delimiter = -1, mark = -1, hash_choice = -1, format = -1;
    if (!choose("--delimiter", text_for(given, "delimiter", file), delimiters, &delimiter) ||
        !choose("--decimal", text_for(given, "decimal", file), marks, &mark) ||
        !choose("--hash-rows", text_for(given, "hash-rows", file), hash_choices, &hash_choice) ||
        !choose("--format", text_for(given, "format", file), formats, &format))
        return false;
    *settings = (read_settings){
        .columns = text_for(given, "columns", file),
        .by = text_for(given, "by", file),
        .id = text_for(given, "id", file),
        .any_order = option_text(given, "any-order") != NULL,
        .delimiter = "\0,;\t| "[delimiter + 1],
        .decimal_mark = "\0.,"[mark + 1],
        .hash_rows = (hash_rows)(hash_choice + 1),
        .format = (file_format)(format + 1),
    };
    return parse_shape(given, file, settings);
}

static bool show_progress(void *user, double fraction) {
    (void)user;
    progress_show("searching", fraction);
    return true;
}

static bool parse_context_options(const arguments *given, abut_context_options *options) {
    static const char *const kernel_names[] = {"best", "plain", "sse2", "avx2", "avx512", "neon", NULL};
    const char *forced = getenv("ABUT_KERNELS");
    int kernels = ABUT_KERNELS_BEST;
    uint64_t threads = (uint64_t)abut_available_cores();
    if (!option_whole(given, "threads", 1, ABUT_MAX_THREADS, &threads) ||
        !choose("ABUT_KERNELS", forced && *forced ? forced : NULL, kernel_names, &kernels))
        return false;
    *options = (abut_context_options){
        .threads = (int)threads, .kernels = (abut_kernels)kernels, .progress.report = show_progress};
    return abut_kernels_available(options->kernels) ||
           fail("ABUT_KERNELS: this processor has no %s", kernel_names[kernels]);
}

static bool parse_options(job *task, const arguments *given, read_settings *settings) {
    for (int file = 0; file < given->file_count; file++)
        if (!parse_read_settings(given, file, &settings[file]))
            return false;
    if (given->file_count == 2 && strcmp(given->files[0], "-") == 0 && strcmp(given->files[1], "-") == 0)
        return fail("standard input can be only one of the files");
    task->search.strict = option_text(given, "strict") != NULL;
    return option_number(given, "within", 0, DBL_MAX, &task->search.within) &&
           option_number(given, "min-iou", 0, 1, &task->search.min_iou) &&
           parse_context_options(given, &task->context_options);
}

/* ---- Inputs ---- */

static bool read_file(input *in, const char *path, const read_settings *settings, dictionary *groups) {
    bool is_standard = strcmp(path, "-") == 0;
    FILE *file = is_standard ? stdin : fopen(path, "rb");
    if (!file)
        return fail("cannot read %s: %s", path, strerror(errno));
    bool good = input_read(in, file, is_standard ? "standard input" : path, settings, groups);
    if (!is_standard)
        fclose(file);
    return good;
}

static bool make_comparable(input *a, input *b) {
    if (!a->plan.value_count || !b->plan.value_count) { /* an empty file goes with anything */
        input *empty = a->plan.value_count ? b : a, *other = a->plan.value_count ? a : b;
        empty->plan.dimensions = other->plan.dimensions;
        empty->type = other->type;
        return true;
    }
    if (a->plan.dimensions != b->plan.dimensions)
        return fail("%s is %dD, but %s is %dD; check --shape, or pick the same axes with --columns", a->name,
                    a->plan.dimensions, b->name, b->plan.dimensions);
    if (a->plan.key_count != b->plan.key_count)
        return fail("%s is grouped by %s, but %s by %d; give --by the matching columns%s", a->name,
                    counted((uint64_t)a->plan.key_count, "column", "columns").text, b->name, b->plan.key_count,
                    a->is_bed || b->is_bed ? " (BED is always grouped by chrom)" : "");
    return inputs_share_type(a, b);
}

/* Groups are numbered as they are first seen, so the second file's new ones come after all of the first's. */
static bool shares_a_group(const input *second, size_t first_group_count) {
    for (size_t row = 0; row < second->count; row++)
        if (second->groups[row] < first_group_count)
            return true;
    return false;
}

static bool read_inputs(job *task, const arguments *given, const read_settings *settings) {
    dictionary groups = {0};
    size_t earlier_groups = 0;
    bool good = true;
    for (int file = 0; file < task->input_count && good; file++) {
        input *in = &task->inputs[file];
        good = read_file(in, given->files[file], &settings[file], &groups);
        if (good && earlier_groups && in->groups && !shares_a_group(in, earlier_groups))
            append(&in->remarks, "; no group is in both files");
        if (good && !option_text(given, "quiet"))
            print_account(in, task->input_count == 2);
        earlier_groups = groups.texts.count;
    }
    dictionary_free(&groups);
    return good && (task->input_count == 1 || make_comparable(&task->inputs[0], &task->inputs[1]));
}

static bool prepare_search(job *task) {
    for (int file = 0; file < task->input_count; file++) {
        task->sets[file] = input_set(&task->inputs[file]);
        if (!task->sets[file].dimensions)
            task->sets[file].dimensions = 1;
        task->search.strict |= task->inputs[file].is_bed;
    }
    task->search.a = &task->sets[0];
    task->search.b = task->input_count == 2 ? &task->sets[1] : NULL;
    if (task->search.min_iou > 0 && !job_has_only_boxes(task))
        return fail("--min-iou is for boxes, not for points or spheres");
    task->context = abut_context_create(&task->context_options);
    return task->context || fail("out of memory");
}

exit_status job_run(const arguments *given, bool (*work)(job *task, const void *settings), const void *settings) {
    job task = {.input_count = given->file_count};
    read_settings reading[MAX_FILES];
    if (!parse_options(&task, given, reading))
        return EXIT_USAGE;
    if (option_text(given, "quiet"))
        progress_disable();
    if (!output_open(&task.out, given))
        return EXIT_FAILED;
    bool complete = read_inputs(&task, given, reading) && prepare_search(&task) && work(&task, settings);
    complete = output_finish(&task.out, complete);
    abut_context_destroy(task.context);
    for (int file = 0; file < task.input_count; file++)
        input_free(&task.inputs[file]);
    return complete ? EXIT_DONE : EXIT_FAILED;
}

bool job_check(const job *task, abut_status status, const input *culprit) {
    /* Only a failed write stops a search, and the output reports that. */
    if (status == ABUT_OK || status == ABUT_STOPPED)
        return status == ABUT_OK;
    const char *message = abut_context_error(task->context), *row = strstr(message, ", row ");
    if (!row)
        return fail("%s", message);
    if (!culprit)
        culprit = &task->inputs[span_starts(span_of(message), "set b")];
    return fail("%s:%s", culprit->name, row + 1);
}

bool job_has_only_boxes(const job *task) {
    return task->sets[0].shape == ABUT_BOXES && task->sets[task->input_count - 1].shape == ABUT_BOXES;
}
