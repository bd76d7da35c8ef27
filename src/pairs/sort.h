/* Sorting pairs by a, then b. */
#ifndef ABUT_PAIRS_SORT_H
#define ABUT_PAIRS_SORT_H

#include "core/context.h"

#include <abut/pairs.h>

/* Each a is below a_count and each b below b_count. Borrows scratch memory of the size of the pairs. */
abut_status abut_sort_pairs(abut_context *context, abut_pair *pairs, size_t count, size_t a_count, size_t b_count);

#endif
