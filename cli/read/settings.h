/* What the user has said about how to read one file. Zero means "find out". */
#ifndef CLI_SETTINGS_H
#define CLI_SETTINGS_H

#include <abut/core.h>

typedef enum file_format { FORMAT_ANY, FORMAT_TABLE, FORMAT_BED } file_format;

/* For a row that starts with # and yet has numbers in the right columns. */
typedef enum hash_rows { HASH_ROWS_REFUSE, HASH_ROWS_KEEP, HASH_ROWS_SKIP } hash_rows;

typedef struct read_settings {
    const char *columns, *by, *id;
    file_format format;
    hash_rows hash_rows;
    abut_shape shape;
    bool has_shape, any_order;
    char delimiter, decimal_mark;
} read_settings;

#endif
