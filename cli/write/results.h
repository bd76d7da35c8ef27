/* Writes pairs, with or without measures, as CSV, or as .npy where the output's name ends so. */
#ifndef CLI_RESULTS_H
#define CLI_RESULTS_H

#include "read/input.h"
#include "support/output.h"

enum { MAX_MEASURES = 3 };

typedef struct results {
    output *out;
    const input *a, *b; /* for their ids */
    const char *const *measure_names;
    int measure_count;

    bool is_npy;
    char *buffer;
    size_t used, capacity;
} results;

/* False, after a usage error, if the options ask a .npy file for what it cannot hold. */
bool results_check_options(const arguments *given);

/* A .npy file starts with the number of its rows; a CSV file does not need it. */
bool results_need_count(const output *out);

/* Set the first five fields, and zero the rest. */
void results_begin(results *table, uint64_t count);

/* False once writing has failed. */
bool results_add(results *table, uint32_t a, uint32_t b, const double *measures);

/* Writes what is left if the table is `complete`, and frees it. True if it was, and all is well. */
bool results_end(results *table, bool complete);

#endif
