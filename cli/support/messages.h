/* What the tool says on standard error. */
#ifndef CLI_MESSAGES_H
#define CLI_MESSAGES_H

#include <stdbool.h>
#include <stdint.h>

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* Prints "abut: " and the message. */
void complain(const char *format, ...) PRINTF_LIKE(1);

/* Complains and is false, for `return fail(...)`. */
#define fail(...) (complain(__VA_ARGS__), failed())
static inline bool failed(void) {
    return false;
}

void note(const char *format, ...) PRINTF_LIKE(1);

/* A short text by value, so that a call can stand among printf's arguments: with_commas(count).text. */
typedef struct phrase {
    char text[80];
} phrase;

phrase with_commas(uint64_t count);

/* "1 row", "4,888 rows". */
phrase counted(uint64_t count, const char *one, const char *many);

#endif
