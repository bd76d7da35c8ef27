#define _DEFAULT_SOURCE /* NOLINT: the C library's name, for madvise */
#include "core/memory.h"

#include <stdlib.h>
#include <string.h>
#ifdef __linux__
#include <sys/mman.h>
#endif

enum {
    CACHE_LINE = 64,
    HUGE_PAGE = 2 << 20,
    SMALLEST_BLOCK = 64 << 10 /* enough for a small search in one allocation */
};

static void *system_allocate(size_t bytes) {
    char *memory = malloc(bytes);
#ifdef MADV_HUGEPAGE
    /* Touching fresh memory 4 KiB at a time would cost a first call more than its search does. */
    if (memory && bytes >= 2 * (size_t)HUGE_PAGE) {
        size_t skipped = -(uintptr_t)memory % HUGE_PAGE;
        madvise(memory + skipped, (bytes - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
    }
#endif
    return memory;
}

void *abut_allocate(const abut_allocator *allocator, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX)
        return NULL;
    bytes += bytes == 0;
    return allocator->allocate ? allocator->allocate(allocator->user, bytes) : system_allocate(bytes);
}

void abut_release(const abut_allocator *allocator, void *memory, size_t count, size_t size) {
    size_t bytes = count * size;
    if (!allocator->release)
        free(memory);
    else if (memory)
        allocator->release(allocator->user, memory, bytes + (bytes == 0));
}

void *abut_grow(const abut_allocator *allocator, void *items, size_t *capacity, size_t used, size_t needed,
                size_t size) {
    if (needed <= *capacity)
        return items;
    size_t larger = needed / 2 < *capacity ? 2 * *capacity : needed;
    void *moved = abut_allocate(allocator, larger, size);
    if (!moved)
        return NULL;
    if (used)
        memcpy(moved, items, used * size);
    abut_release(allocator, items, *capacity, size);
    *capacity = larger;
    return moved;
}

struct abut_block {
    abut_block *next;
    char *start; /* aligned to a cache line */
    size_t size;
};

#define BLOCK_OVERHEAD (sizeof(abut_block) + CACHE_LINE)

static void free_blocks(const abut_allocator *allocator, abut_block **link) {
    while (*link) {
        abut_block *block = *link;
        *link = block->next;
        abut_release(allocator, block, 1, block->size + BLOCK_OVERHEAD);
    }
}

/* The first unused block that holds `bytes`. Failing that, a new one replaces all the unused ones. */
static abut_block *next_block(abut_arena *arena, size_t bytes) {
    abut_block **link = arena->top.block ? &arena->top.block->next : &arena->first;
    for (abut_block *block = *link; block; block = block->next)
        if (block->size >= bytes)
            return block;
    free_blocks(arena->allocator, link);

    /* The slack lets work that is a little larger next time fit as well. */
    size_t size = bytes + bytes / 8 + SMALLEST_BLOCK;
    abut_block *block = abut_allocate(arena->allocator, 1, size + BLOCK_OVERHEAD);
    if (!block)
        return NULL;
    char *after = (char *)(block + 1);
    *block = (abut_block){.start = after + -(uintptr_t)after % CACHE_LINE, .size = size};
    return *link = block;
}

void *abut_take(abut_arena *arena, size_t count, size_t size) {
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX)
        return NULL;
    bytes = (bytes + ABUT_OVERRUN + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    abut_mark *top = &arena->top;
    if (!top->block || top->block->size - top->used < bytes) {
        abut_block *block = next_block(arena, bytes);
        if (!block)
            return NULL;
        top->block = block;
        top->used = 0;
    }
    void *memory = top->block->start + top->used;
    top->used += bytes;
    top->total += bytes;
    if (top->total > arena->peak)
        arena->peak = top->total;
    return memory;
}

void abut_arena_prepare(abut_arena *arena, size_t bytes) {
    if (bytes)
        next_block(arena, bytes);
}

void abut_arena_free(abut_arena *arena) {
    free_blocks(arena->allocator, &arena->first);
    *arena = (abut_arena){.allocator = arena->allocator};
}
