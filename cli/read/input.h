/* One file, read: its shapes as numbers, and what is needed to speak of them. */
#ifndef CLI_INPUT_H
#define CLI_INPUT_H

#include "read/layout.h"
#include "read/number.h"

#include <stdio.h>

typedef struct input {
    const char *name;
    layout plan; /* no dimensions if the file is empty */
    abut_type type;
    size_t count;
    void *values;     /* plan.value_count for each row */
    uint32_t *groups; /* NULL unless plan.key_count */
    text_list ids;    /* empty unless plan.id */
    bool is_bed;
    char *remarks; /* for the account, each starting with "; " */
} input;

/* Reads a table, BED or .npy. `groups` numbers the values to group by, and is shared between files so that they match.
   A failure has been reported. Free the input in either case. */
bool input_read(input *in, FILE *file, const char *name, const read_settings *settings, dictionary *groups);
void input_free(input *in);

abut_set input_set(const input *in);

/* Changes the type of the values if every one stays exact. If not, gives the index of one that would not. */
bool input_convert(input *in, abut_type type, size_t *misfit);

/* Brings two inputs to one type without changing a value, or reports why there is none. */
bool inputs_share_type(input *a, input *b);

#endif
