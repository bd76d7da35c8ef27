/* abut pairs */
#include "commands.h"
#include "job.h"
#include "support/memory.h"
#include "support/progress.h"
#include "write/results.h"

#include <inttypes.h>

/* Pairs measured by one call: enough to hide its cost, and few enough to stay in the cache. */
enum { BATCH = 1024 };

static const char *const measure_names[MAX_MEASURES] = {"overlap", "iou", "distance"};

typedef struct pairs_settings {
    bool count, stream, measures;
    uint64_t max_pairs;
} pairs_settings;

typedef struct printer {
    const abut_search *search;
    abut_context *measuring; /* its own, as a visitor must not use the search's */
    results table;
} printer;

static void start_printer(printer *print, job *task, const pairs_settings *settings, uint64_t count) {
    int measure_count = !settings->measures ? 0 : job_has_only_boxes(task) ? MAX_MEASURES : 1;
    *print = (printer){
        .search = &task->search,
        .measuring = measure_count ? abut_context_create(NULL) : NULL,
        .table = {.out = &task->out,
                  .a = &task->inputs[0],
                  .b = &task->inputs[task->input_count - 1],
                  .measure_names = measure_names + MAX_MEASURES - measure_count,
                  .measure_count = measure_count},
    };
    results_begin(&print->table, count);
}

static bool finish_printer(printer *print, bool complete) {
    abut_context_destroy(print->measuring);
    return results_end(&print->table, complete);
}

static bool print_batch(printer *print, const abut_pair *pairs, size_t count) {
    double measures[MAX_MEASURES][BATCH];
    int measure_count = print->table.measure_count;
    abut_measures wanted = {.distance = measures[0]};
    if (measure_count == MAX_MEASURES)
        wanted = (abut_measures){.overlap = measures[0], .iou = measures[1], .distance = measures[2]};
    abut_status status =
        measure_count ? abut_measure_pairs(print->measuring, print->search, pairs, count, &wanted) : ABUT_OK;
    if (status != ABUT_OK)
        return fail("cannot measure the pairs: %s", abut_status_text(status));

    for (size_t i = 0; i < count; i++) {
        double values[MAX_MEASURES];
        for (int k = 0; k < measure_count; k++)
            values[k] = measures[k][i];
        if (!results_add(&print->table, pairs[i].a, pairs[i].b, values))
            return false;
    }
    return true;
}

static bool print_pairs(printer *print, const abut_pair *pairs, size_t count, bool show_progress) {
    for (size_t done = 0; done < count; done += BATCH) {
        if (!print_batch(print, pairs + done, count - done < BATCH ? count - done : BATCH))
            return false;
        if (show_progress)
            progress_show("writing", (double)done / (double)count);
    }
    return true;
}

static bool visit(void *print, const abut_pair *pairs, size_t count) {
    return print_pairs(print, pairs, count, false);
}

static bool print_count(job *task) {
    uint64_t count;
    if (!job_check(task, abut_count_pairs(task->context, &task->search, &count), NULL))
        return false;
    progress_clear();
    fprintf(task->out.file, "%" PRIu64 "\n", count);
    return true;
}

static bool stream_pairs(job *task, const pairs_settings *settings) {
    uint64_t count = 0;
    if (results_need_count(&task->out) &&
        !job_check(task, abut_count_pairs(task->context, &task->search, &count), NULL))
        return false;
    printer print;
    start_printer(&print, task, settings, count);
    return finish_printer(&print, job_check(task, abut_visit_pairs(task->context, &task->search, visit, &print), NULL));
}

static bool print_sorted_pairs(job *task, const pairs_settings *settings) {
    task->search.sorted = true;
    task->search.max_pairs = settings->max_pairs;
    abut_pairs pairs = {0};
    abut_status status = abut_find_pairs(task->context, &task->search, &pairs);
    bool good = status != ABUT_TOO_MANY
                    ? job_check(task, status, NULL)
                    : fail("there are more than %s pairs to hold and sort; use --count for their number, "
                           "--stream to write them unsorted, or a higher --max-pairs",
                           with_commas(settings->max_pairs).text);
    if (good) {
        printer print;
        start_printer(&print, task, settings, pairs.count);
        good = finish_printer(&print, print_pairs(&print, pairs.items, pairs.count, true));
    }
    abut_pairs_free(&pairs);
    return good;
}

static bool work(job *task, const void *user) {
    const pairs_settings *settings = user;
    if (settings->count)
        return print_count(task);
    return settings->stream ? stream_pairs(task, settings) : print_sorted_pairs(task, settings);
}

static bool parse_settings(const arguments *given, pairs_settings *settings) {
    *settings = (pairs_settings){
        .count = option_text(given, "count") != NULL,
        .stream = option_text(given, "stream") != NULL,
        .measures = option_text(given, "measures") != NULL,
        .max_pairs = ABUT_DEFAULT_MAX_PAIRS,
    };
    if (settings->count && (settings->measures || has_extension(option_text(given, "output"), ".npy")))
        return fail("--count prints one number, as text, so it does not go with --measures or a .npy output");
    return option_whole(given, "max-pairs", 1, UINT64_MAX, &settings->max_pairs) && results_check_options(given);
}

static exit_status run(const arguments *given) {
    pairs_settings settings;
    return parse_settings(given, &settings) ? job_run(given, work, &settings) : EXIT_USAGE;
}

static const option_spec options[] = {
    {.name = "count", .help = "print only the number of pairs"},
    {.name = "measures", .help = "add overlap and iou (for boxes) and distance"},
    {.name = "stream", .help = "write pairs as they are found: unsorted, any number"},
    {.name = "max-pairs", .value = "N", .help = "the most pairs to hold and sort (default: 2^28)"},
    {.name = "output", .letter = 'o', .value = "FILE", .help = "write CSV here, or an array if it ends in .npy"},
    {0},
};

const command pairs_command = {
    .name = "pairs",
    .summary = "list the shapes that touch, in one file or between two",
    .synopsis = "FILE [FILE2] [OPTION...]",
    .description = "Prints each pair of shapes that touch or overlap as a CSV row a,b of row numbers,\n"
                   "counted from 0 and sorted. A file is a table (CSV, TSV), BED or .npy; - is\n"
                   "standard input. An option given twice is for FILE, then for FILE2.\n",
    .examples = "  abut pairs rooms.csv --strict --id name --measures\n"
                "  abut pairs detections.csv --by image --min-iou 0.5\n"
                "  abut pairs sensors.csv --within 2.5 --count\n"
                "  abut pairs regions.npy places.npy --shape boxes,points -o pairs.npy\n"
                "  abut pairs tracks.tsv --columns frame,_,cx,cy,w,h --by frame\n",
    .options = {options, touch_options, job_options},
    .min_files = 1,
    .max_files = 2,
    .run = run,
};
