/* The memory of a stored result. */
#ifndef ABUT_PAIRS_RESULT_H
#define ABUT_PAIRS_RESULT_H

#include "core/context.h"

#include <abut/pairs.h>

/* Makes room for `capacity` pairs, keeping those that it has. */
abut_status abut_pairs_reserve(abut_context *context, abut_pairs *pairs, size_t capacity);

#endif
