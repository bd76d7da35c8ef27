/* A spreadsheet's row of totals would pass for a shape. */
#ifndef CLI_TOTALS_H
#define CLI_TOTALS_H

#include "read/builder.h"

enum { MAX_LABEL = 24 };

/* Start it zeroed. */
typedef struct totals {
    char label[MAX_LABEL]; /* of the last row */
    size_t label_length;
    bool first_has_label, has_remarked;
    double last[MAX_VALUES], sums_above[MAX_VALUES];
} totals;

/* Call it for each row, before the row is added to the input. */
void totals_add(totals *sums, input *in, const number *values, span label);

/* At the end, drops a last row that says it is a total and adds up. Refuses one that adds up and has no label. */
bool totals_drop(totals *sums, const builder *shapes);

#endif
