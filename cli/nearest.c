/* abut nearest */
#include "commands.h"
#include "job.h"
#include "support/progress.h"
#include "write/results.h"

#include <float.h>

enum { ROWS_BETWEEN_PROGRESS = 1 << 12 };

typedef struct nearest_settings {
    uint64_t k;
    bool has_limit;
} nearest_settings;

static bool find_nearest(job *task, const nearest_settings *settings, abut_hits *hits) {
    /* To the library a limit of 0 means none, so that asks for the least distance above 0, and drops it below. */
    bool only_touching = settings->has_limit && task->search.within == 0;
    const abut_nearest query = {.shapes = &task->sets[0],
                                .k = (size_t)settings->k,
                                .max_distance = only_touching ? DBL_TRUE_MIN : task->search.within};
    abut_index *index;
    if (!job_check(task, abut_index_create(task->context, &task->sets[1], &index), &task->inputs[1]))
        return false;
    abut_status status = abut_index_nearest(task->context, index, &query, hits);
    abut_index_destroy(index);
    if (status == ABUT_TOO_MANY)
        return fail("there are more than %s neighbours to hold; lower -k, or set --within",
                    with_commas(ABUT_DEFAULT_MAX_PAIRS).text);
    if (only_touching) {
        size_t kept = 0;
        for (size_t i = 0; i < hits->count; i++)
            if (hits->items[i].distance == 0)
                hits->items[kept++] = hits->items[i];
        hits->count = kept;
    }
    return job_check(task, status, &task->inputs[0]);
}

static bool print_hits(job *task, const abut_hits *hits) {
    static const char *const names[] = {"distance"};
    results table = {
        .out = &task->out, .a = &task->inputs[0], .b = &task->inputs[1], .measure_names = names, .measure_count = 1};
    results_begin(&table, hits->count);
    bool good = true;
    for (size_t i = 0; i < hits->count && good; i++) {
        good = results_add(&table, hits->items[i].query, hits->items[i].item, &hits->items[i].distance);
        if (i % ROWS_BETWEEN_PROGRESS == 0)
            progress_show("writing", (double)i / (double)hits->count);
    }
    return results_end(&table, good);
}

static bool work(job *task, const void *settings) {
    abut_hits hits = {0};
    bool good = find_nearest(task, settings, &hits) && print_hits(task, &hits);
    abut_hits_free(&hits);
    return good;
}

static exit_status run(const arguments *given) {
    nearest_settings settings = {.k = 1, .has_limit = option_text(given, "within") != NULL};
    if (!option_whole(given, "neighbours", 1, UINT32_MAX, &settings.k) || !results_check_options(given))
        return EXIT_USAGE;
    return job_run(given, work, &settings);
}

static const option_spec options[] = {
    {.name = "neighbours", .letter = 'k', .value = "N", .help = "how many for each row of FILE (default: 1)"},
    {.name = "within", .value = "R", .help = "leave out those whose gap is more than R"},
    {.name = "output", .letter = 'o', .value = "FILE", .help = "write CSV here, or an array if it ends in .npy"},
    {0},
};

const command nearest_command = {
    .name = "nearest",
    .summary = "for each shape of one file, list the nearest in another",
    .synopsis = "FILE FILE2 [OPTION...]",
    .description = "For each row a of FILE, prints the nearest rows b of FILE2 as CSV a,b,distance:\n"
                   "nearest first, and in row order where they tie. The distance is the gap between\n"
                   "the two surfaces. An option given twice is for FILE, then for FILE2.\n",
    .examples = "  abut nearest sensors.csv rooms.csv --id name\n"
                "  abut nearest homes.csv schools.csv -k 3 --within 2000\n"
                "  abut nearest peaks.bed genes.bed --id name\n",
    .options = {options, job_options},
    .min_files = 2,
    .max_files = 2,
    .run = run,
};
