/* Each kind of index query, held against a look at every row in exact arithmetic. */
#ifndef TESTS_SUPPORT_INDEX_ORACLE_H
#define TESTS_SUPPORT_INDEX_ORACLE_H

#include "support/testing.h"

abut_index *make_index(abut_context *context, const abut_set *set);

/* Each runs the call and asserts its answer. They return how many rows it has. */
size_t check_query(abut_context *context, const abut_index *index, abut_query query);
size_t check_nearest(abut_context *context, const abut_index *index, abut_nearest nearest);
/* The rows of `rays` are boxes of the index's dimensions. It checks both the first hit and all of them. */
size_t check_cast(abut_context *context, const abut_index *index, const abut_set *rays, bool segments);

#endif
