#include "support/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void *require(void *memory) {
    if (!memory) {
        complain("out of memory");
        exit(EXIT_FAILURE);
    }
    return memory;
}

void *allocate(size_t count, size_t size) {
    return require(calloc(count ? count : 1, size));
}

void *reallocate(void *memory, size_t count, size_t size) {
    size_t bytes;
    return require(__builtin_mul_overflow(count, size, &bytes) ? NULL : realloc(memory, bytes ? bytes : 1));
}

void append(char **text, const char *format, ...) {
    va_list values;
    va_start(values, format);
    size_t added = (size_t)vsnprintf(NULL, 0, format, values) + 1;
    va_end(values);
    size_t length = *text ? strlen(*text) : 0;
    *text = reallocate(*text, length + added, 1);
    va_start(values, format);
    vsnprintf(*text + length, added, format, values);
    va_end(values);
}
