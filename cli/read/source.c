#include "read/source.h"

#include "support/memory.h"
#include "support/progress.h"

#include <errno.h>
#include <sys/stat.h>

/* Bytes. The first window must reach past a table's titles and comments; a larger one leaves the cache. */
enum { WINDOW = 1 << 19 };

static size_t read_file(source *from, char *bytes, size_t size) {
    size_t count = fread(bytes, 1, size, from->file);
    from->finished = count < size;
    from->bytes_read += count;
    if (ferror(from->file)) {
        complain("cannot read %s: %s", from->name, strerror(errno));
        from->failed = true;
    }
    progress_show("reading", from->size ? (double)from->bytes_read / (double)from->size : -1);
    return count;
}

void source_start(source *from, FILE *file, const char *name) {
    *from = (source){.name = name, .file = file, .buffer = reallocate(NULL, WINDOW, 1), .capacity = WINDOW};
    struct stat status;
    if (fstat(fileno(file), &status) == 0 && S_ISREG(status.st_mode))
        from->size = (uint64_t)status.st_size;
    from->unread = (span){from->buffer, read_file(from, from->buffer, WINDOW)};
}

void source_free(source *from) {
    free(from->buffer);
}

void source_fill(source *from) {
    if (from->finished)
        return;
    size_t kept = from->unread.length;
    memmove(from->buffer, from->unread.text, kept);
    from->buffer = reserve(from->buffer, &from->capacity, 2 * kept, 1);
    from->unread = (span){from->buffer, kept + read_file(from, from->buffer + kept, from->capacity - kept)};
}

size_t source_read(source *from, void *bytes, size_t size) {
    size_t count = size < from->unread.length ? size : from->unread.length;
    memcpy(bytes, from->unread.text, count);
    from->unread = span_after(from->unread, count);
    return count < size && !from->finished ? count + read_file(from, (char *)bytes + count, size - count) : count;
}
