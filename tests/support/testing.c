#include "support/testing.h"

#include <stdlib.h>

random_state random_start(uint64_t stream) {
    static bool printed;
    const char *text = getenv("ABUT_TEST_SEED");
    unsigned long long seed = text ? strtoull(text, NULL, 10) : 1;
    if (!printed)
        print_message("ABUT_TEST_SEED=%llu\n", seed);
    printed = true;
    random_state mixer = {seed << 32 ^ stream};
    return (random_state){random_bits(&mixer)};
}

/* SplitMix64. */
uint64_t random_bits(random_state *random) {
    uint64_t bits = random->state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}

uint64_t random_below(random_state *random, uint64_t bound) {
    return random_bits(random) % bound;
}

double random_between(random_state *random, double low, double high) {
    return low + (high - low) * ((double)(random_bits(random) >> 11) * 0x1p-53);
}

static void *heap_allocate(void *user, size_t size) {
    heap *counted = user;
    if (++counted->allocations == counted->fail_at)
        return NULL;
    size_t live = atomic_fetch_add(&counted->live_bytes, size) + size;
    if (live > counted->peak_bytes)
        counted->peak_bytes = live;
    return malloc(size);
}

static void heap_release(void *user, void *memory, size_t size) {
    ((heap *)user)->live_bytes -= size;
    free(memory);
}

abut_allocator heap_allocator(heap *counted) {
    return (abut_allocator){heap_allocate, heap_release, counted};
}

size_t available_kernels(abut_kernels *kernels) {
    size_t count = 0;
    for (abut_kernels each = ABUT_KERNELS_PLAIN; each <= ABUT_KERNELS_NEON; each++)
        if (abut_kernels_available(each))
            kernels[count++] = each;
    return count;
}
