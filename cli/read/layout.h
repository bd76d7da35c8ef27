/* Which columns of a file make its shapes, and how. */
#ifndef CLI_LAYOUT_H
#define CLI_LAYOUT_H

#include "read/settings.h"
#include "support/text.h"

enum { MAX_VALUES = 2 * ABUT_MAX_DIMENSIONS, MAX_KEYS = 8 };

#define NO_COLUMN SIZE_MAX

/* What a box's two values on one axis are. */
typedef enum box_form { ANY_ENDS, ORDERED_ENDS, CORNER_AND_SIZE, CENTRE_AND_SIZE } box_form;

typedef struct layout {
    abut_shape shape;
    int dimensions;
    int value_count;
    size_t values[MAX_VALUES]; /* the column for each place in the library's row */
    box_form forms[ABUT_MAX_DIMENSIONS];
    bool has_diameter;
    bool by_position;   /* no name says what the columns are */
    bool starts_at_top; /* the first value for y is named "top" */
    int key_count;
    size_t keys[MAX_KEYS]; /* the columns to group by */
    size_t id;
    size_t width;
    text_list names; /* one for each column, for messages; none if the columns have no names */
} layout;

/* What is known of a file's columns before its rows are read. */
typedef struct columns {
    size_t width;
    text_list header; /* empty without one, and otherwise `width` names */
    bool *numeric;    /* NULL for an array: all are numbers, and any even count above two makes boxes */
} columns;

/* Reports why, if the file cannot be read in exactly one way. Free the layout in either case. */
bool layout_resolve(layout *plan, const columns *found, const read_settings *settings, const char *file);
void layout_free(layout *plan);

/* Its name, or "column 3". */
phrase layout_name(const layout *plan, size_t column);

bool layout_uses(const layout *plan, size_t column);

/* "boxes", "points", "spheres", then NULL; in the order of abut_shape. */
extern const char *const shape_names[];

#endif
