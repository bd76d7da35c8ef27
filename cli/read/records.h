/* Splits text into rows of cells. A line is split where it lies unless a cell needs unescaping or runs on to the next:
   libcsv takes those. */
#ifndef CLI_RECORDS_H
#define CLI_RECORDS_H

#include "read/source.h"

#include <csv.h>

enum { MAX_RECORD_BYTES = 64 << 20 };

/* As a delimiter: any run of spaces and tabs. */
#define BLANKS ' '

typedef struct records {
    /* The current row, valid until the next. */
    span *cells; /* without quotes or blanks around them */
    size_t width;
    span line;            /* its first line, as written */
    uint64_t line_number; /* from 1 */
    bool bad_quotes;      /* they do not pair up, so the cells are its first line's, split as if there were none */
    bool spans_lines;

    source *from;
    char delimiter;
    uint64_t lines_read;
    size_t cell_capacity;
    const char *next_feed, *next_return, *next_quote; /* each is searched for once, however many lines it is away */
    struct csv_parser parser;
    text_list unquoted;
    bool row_ended;
} records;

void records_start(records *rows, source *from, char delimiter);
void records_free(records *rows);

/* Moves to the next row that has anything in it. False at the end, or if rows->from->failed. */
bool records_next(records *rows);

/* A line that starts with "# " is a comment, whatever follows. */
bool records_at_comment(const records *rows);

/* The first cell starts with #, as a comment, a name or a colour might, and is no spreadsheet error such as #N/A. */
bool records_at_hash(const records *rows);

#endif
