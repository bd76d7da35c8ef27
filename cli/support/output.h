/* Where a result goes. A file is written beside its target and renamed over it once complete, so the target is always
   either as it was or finished. One output is open at a time. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "support/options.h"

#include <stdio.h>

typedef struct output {
    FILE *file;
    const char *path; /* as the user gave it; NULL for standard output */
    char *target;     /* the file to replace, behind any links; NULL when writing straight to a stream or device */
    bool replaces;    /* the target exists */
    int error;        /* errno of the first failed output_write */
} output;

/* Call once at the start: from then on, an exit or a fatal signal removes an unfinished file. */
void output_guard_process(void);

/* Opens --output, or standard output without it. Refuses a path that is one of the input files. */
bool output_open(output *out, const arguments *given);

/* Stdio calls on out->file work as well; this one lets a long result stop at the first failure. */
bool output_write(output *out, const void *bytes, size_t size);

/* Closes the output, and puts the file in place if it is `complete`. Reports any failure to write. */
bool output_finish(output *out, bool complete);

#endif
