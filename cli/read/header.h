/* Works out the shape that a list of column names describes. */
#ifndef CLI_HEADER_H
#define CLI_HEADER_H

#include "read/layout.h"

typedef enum header_result { HEADER_READ, HEADER_SAYS_NOTHING, HEADER_REFUSED } header_result;

/* Fills in the shape, dimensions, values and forms of the layout. A refusal has been reported. */
header_result header_read(layout *plan, const text_list *names, const read_settings *settings, const char *file);

#endif
