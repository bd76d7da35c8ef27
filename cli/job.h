/* What the commands that read shapes have in common: their options, inputs, context and output. */
#ifndef CLI_JOB_H
#define CLI_JOB_H

#include "read/input.h"
#include "support/output.h"

#include <abut/abut.h>

/* What counts as a pair. */
extern const option_spec touch_options[];

/* How to read the files and run: every such command takes these. */
extern const option_spec job_options[];

typedef struct job {
    int input_count;
    input inputs[MAX_FILES];
    abut_set sets[MAX_FILES]; /* of one type and dimension */
    abut_search search;       /* over those sets, with --within, --min-iou and --strict */
    abut_context_options context_options;
    abut_context *context;
    output out;
} job;

/* Opens the output, reads the inputs, and calls `work`. The output is put in place only if that returns true. */
exit_status job_run(const arguments *given, bool (*work)(job *task, const void *settings), const void *settings);

/* Reports a failed call to the library. A bad row is in `culprit`, or, if that is NULL, in the set that it names. */
bool job_check(const job *task, abut_status status, const input *culprit);

bool job_has_only_boxes(const job *task);

#endif
