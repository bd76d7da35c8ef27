/* Checks of a whole search, for the tests of the pair engine. */
#ifndef TESTS_SUPPORT_SEARCHES_H
#define TESTS_SUPPORT_SEARCHES_H

#include "support/scenes.h"

/* Counting, visiting and finding must each give the `expected` pairs, which are sorted. */
void assert_search_gives(abut_context *context, abut_search search, const abut_pairs *expected);

/* The count of a search that must succeed. */
uint64_t counted_pairs(abut_context *context, abut_search search);

/* Copies of the box [1,1,2,2]. Free the data with free_set. */
abut_set duplicate_boxes(abut_type type, size_t count);

abut_context *context_on_heap(heap *counted, int threads);

#endif
