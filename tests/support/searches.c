#include "support/searches.h"

#include <stdlib.h>
#include <string.h>

/* A sum of these does not depend on the order of the pairs. */
static uint64_t fingerprint(abut_pair pair) {
    return random_bits(&(random_state){(uint64_t)pair.a << 32 | pair.b});
}

static bool add_fingerprints(void *sum, const abut_pair *pairs, size_t count) {
    for (size_t i = 0; i < count; i++)
        *(uint64_t *)sum += fingerprint(pairs[i]);
    return true;
}

void assert_search_gives(abut_context *context, abut_search search, const abut_pairs *expected) {
    abut_pairs found = {0};
    search.sorted = true;
    assert_int_equal(abut_find_pairs(context, &search, &found), ABUT_OK);
    assert_same_pairs(&found, expected);
    abut_pairs_free(&found);

    search.sorted = false;
    assert_int_equal(counted_pairs(context, search), expected->count);
    uint64_t visited = 0, wanted = 0;
    add_fingerprints(&wanted, expected->items, expected->count);
    assert_int_equal(abut_visit_pairs(context, &search, add_fingerprints, &visited), ABUT_OK);
    assert_int_equal(visited, wanted);
}

uint64_t counted_pairs(abut_context *context, abut_search search) {
    uint64_t count;
    assert_int_equal(abut_count_pairs(context, &search, &count), ABUT_OK);
    return count;
}

abut_set duplicate_boxes(abut_type type, size_t count) {
    static const float f32[] = {1, 1, 2, 2};
    static const double f64[] = {1, 1, 2, 2};
    static const int32_t i32[] = {1, 1, 2, 2};
    static const int64_t i64[] = {1, 1, 2, 2};
    const void *const boxes[] = {[ABUT_F32] = f32, [ABUT_F64] = f64, [ABUT_I32] = i32, [ABUT_I64] = i64};
    size_t size = type == ABUT_F32 || type == ABUT_I32 ? sizeof f32 : sizeof f64;
    char *rows = malloc(count * size);
    for (size_t i = 0; i < count; i++)
        memcpy(rows + i * size, boxes[type], size);
    return (abut_set){.data = rows, .count = count, .dimensions = 2, .type = type};
}

abut_context *context_on_heap(heap *counted, int threads) {
    return abut_context_create(&(abut_context_options){.threads = threads, .allocator = heap_allocator(counted)});
}
