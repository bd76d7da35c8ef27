/* Turns rows of values into shapes, in the narrowest way that keeps them exact: int64 until a decimal comes. */
#ifndef CLI_BUILDER_H
#define CLI_BUILDER_H

#include "read/input.h"

typedef struct builder {
    input *in;
    dictionary *groups;
    uint64_t line; /* of the row at hand, for messages; 0 in a file without lines */
    size_t value_capacity, group_capacity;
    text_list key_parts; /* the previous row's, as written */
    text_list key;
} builder;

void builder_free(builder *rows);

/* Adds a row, from its values in the order of the layout, which it changes, and the cells of all its columns, of which
   it reads only the keys and the id. */
bool builder_add(builder *rows, number *values, const span *cells);

#define OR_COMMENT "If it is not a row of the table, start it with '# '"

/* Complains, naming the file and the row at hand, and is false. */
#define refuse_row(...) (complain_of_row(__VA_ARGS__), failed())
void complain_of_row(const builder *rows, const char *format, ...) PRINTF_LIKE(2);

#endif
