/* Allocation for the tool. Without memory it can do nothing useful, so these say so and exit with status 1. */
#ifndef CLI_MEMORY_H
#define CLI_MEMORY_H

#include "support/messages.h"

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof(array)[0])

/* Zeroed. */
void *allocate(size_t count, size_t size);

void *reallocate(void *memory, size_t count, size_t size);

/* Returns the array with room for `needed` elements, doubling its capacity where it must grow. */
static inline void *reserve(void *array, size_t *capacity, size_t needed, size_t size) {
    if (array && needed <= *capacity)
        return array;
    *capacity = needed > 2 * *capacity ? needed : 2 * *capacity;
    return reallocate(array, *capacity, size);
}

/* Adds to a string on the heap, which may start as NULL. */
void append(char **text, const char *format, ...) PRINTF_LIKE(2);

#endif
