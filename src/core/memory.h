/* Allocation through the user's allocator, and the stack of scratch memory that calls borrow from. */
#ifndef ABUT_CORE_MEMORY_H
#define ABUT_CORE_MEMORY_H

#include <abut/core.h>

/* A zeroed allocator is the system's. NULL if it refuses or count * size overflows. */
void *abut_allocate(const abut_allocator *allocator, size_t count, size_t size);
/* `memory` may be NULL. */
void abut_release(const abut_allocator *allocator, void *memory, size_t count, size_t size);

/* Makes room for `needed` (above 0) items, keeping the first `used`, and at least doubling. Returns the array, which
   may have moved, or NULL with the old one and its capacity intact. */
void *abut_grow(const abut_allocator *allocator, void *items, size_t *capacity, size_t used, size_t needed,
                size_t size);

typedef struct abut_block abut_block;

typedef struct abut_mark {
    abut_block *block;
    size_t used;  /* of that block */
    size_t total; /* of all blocks */
} abut_mark;

/* A stack that keeps its blocks, so that work like the last allocates nothing. */
typedef struct abut_arena {
    const abut_allocator *allocator;
    abut_block *first;
    abut_mark top; /* copy it, and assign it back to give up all that was taken since */
    size_t peak;   /* the most bytes that were in use at once */
} abut_arena;

/* Aligned to a cache line and followed by at least ABUT_OVERRUN spare bytes, for vector loops. NULL without memory. */
void *abut_take(abut_arena *arena, size_t count, size_t size);
#define ABUT_OVERRUN 64

/* Tries to see to it that this many bytes can later be taken without allocating. The arena is empty. */
void abut_arena_prepare(abut_arena *arena, size_t bytes);
void abut_arena_free(abut_arena *arena);

#endif
