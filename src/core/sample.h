/* Samples that are the same on every run and platform. */
#ifndef ABUT_CORE_SAMPLE_H
#define ABUT_CORE_SAMPLE_H

#include <stddef.h>
#include <stdint.h>

static inline size_t abut_at_most(size_t count, size_t limit) {
    return count < limit ? count : limit;
}

/* The index-th of `samples` distinct positions below `count`, ascending. Each lies at a hashed place in its own
   stretch: a fixed stride would be blind to rows whose pattern repeats with it. */
static inline uint64_t abut_sample(size_t index, size_t samples, uint64_t count) {
    uint64_t stretch = count / samples;
    uint64_t hash = (index + 1) * 0x9E3779B97F4A7C15U;
    hash = (hash ^ hash >> 29) * 0xBF58476D1CE4E5B9U >> 32;
    return index * stretch + (stretch >> 32) * hash + ((stretch & UINT32_MAX) * hash >> 32);
}

#endif
