/* A window that slides over a file or a pipe, so that no reader holds all of its text. */
#ifndef CLI_SOURCE_H
#define CLI_SOURCE_H

#include "support/text.h"

#include <stdio.h>

typedef struct source {
    const char *name; /* for messages */
    span unread;
    bool finished; /* nothing follows `unread` */
    bool failed;   /* reading failed, which has been reported */
    FILE *file;
    char *buffer;
    size_t capacity;
    uint64_t bytes_read, size; /* size is 0 where it is not known */
} source;

/* Reads the first window. */
void source_start(source *from, FILE *file, const char *name);
void source_free(source *from);

/* A source that is only these bytes, and owns nothing. */
static inline source source_of(span bytes) {
    return (source){.name = "", .unread = bytes, .finished = true};
}

/* Reads more, keeping what is unread, though not in its place. */
void source_fill(source *from);

/* Returns how many bytes it copied: fewer than asked only at the end. */
size_t source_read(source *from, void *bytes, size_t size);

#endif
