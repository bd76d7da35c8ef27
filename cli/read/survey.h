/* Looks at the top of a table to find its delimiter, its header and where its rows begin. */
#ifndef CLI_SURVEY_H
#define CLI_SURVEY_H

#include "read/layout.h"
#include "read/source.h"

typedef struct survey {
    char delimiter;
    columns found;           /* no width if the file is empty */
    uint64_t header_line;    /* 0 without a header */
    uint64_t body_line;      /* the lines above it are titles, comments and the header */
    bool starts_by_counting; /* the first row is 0,1,2,..., which is also how a data frame names its columns */
} survey;

/* Consumes nothing of the source. `delimiter` may be 0. Free the survey whether or not it succeeds. */
bool survey_table(survey *table, source *from, char delimiter);
void survey_free(survey *table);

#endif
