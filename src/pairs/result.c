#include "pairs/result.h"

abut_status abut_pairs_reserve(abut_context *context, abut_pairs *pairs, size_t capacity) {
    if (capacity <= pairs->capacity)
        return ABUT_OK;
    if (!pairs->items)
        pairs->allocator = context->options.allocator;
    abut_pair *items =
        abut_grow(&pairs->allocator, pairs->items, &pairs->capacity, pairs->count, capacity, sizeof *items);
    if (!items)
        return abut_fail(context, ABUT_NO_MEMORY, "out of memory for %zu pairs", capacity);
    pairs->items = items;
    return ABUT_OK;
}

void abut_pairs_free(abut_pairs *pairs) {
    if (!pairs)
        return;
    abut_release(&pairs->allocator, pairs->items, pairs->capacity, sizeof *pairs->items);
    *pairs = (abut_pairs){0};
}
