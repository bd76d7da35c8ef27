/* What every C test needs: cmocka, seeded randomness, and an allocator that counts and fails on demand. */
#ifndef TESTS_SUPPORT_TESTING_H
#define TESTS_SUPPORT_TESTING_H

#include <abut/abut.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>

#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

typedef struct random_state {
    uint64_t state;
} random_state;

/* The seed is ABUT_TEST_SEED, or 1, and is printed once so that a failure can be run again. */
random_state random_start(uint64_t stream);
uint64_t random_bits(random_state *random);
uint64_t random_below(random_state *random, uint64_t bound);
double random_between(random_state *random, double low, double high);

typedef struct heap {
    atomic_size_t allocations, live_bytes, peak_bytes;
    size_t fail_at; /* which allocation to refuse, counted from 1; 0 = none */
} heap;

abut_allocator heap_allocator(heap *counted);

/* Fills `kernels`, which has room for 4, with those that this processor runs, and returns how many. */
size_t available_kernels(abut_kernels *kernels);

#endif
