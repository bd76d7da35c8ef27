/* Pieces of users' text: bytes with a length, never decoded. */
#ifndef CLI_TEXT_H
#define CLI_TEXT_H

#include "support/messages.h"

#include <stddef.h>
#include <string.h>

typedef struct span {
    const char *text;
    size_t length;
} span;

static inline span span_of(const char *text) {
    return (span){text, strlen(text)};
}

static inline span span_after(span whole, size_t skipped) {
    return (span){whole.text + skipped, whole.length - skipped};
}

static inline bool span_equals(span a, span b) {
    return a.length == b.length && memcmp(a.text, b.text, a.length) == 0;
}

static inline bool span_starts(span whole, const char *prefix) {
    size_t length = strlen(prefix);
    return whole.length >= length && memcmp(whole.text, prefix, length) == 0;
}

static inline bool is_blank(char byte) {
    return byte == ' ' || byte == '\t';
}
static inline bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

static inline span span_trim(span whole) {
    while (whole.length && is_blank(whole.text[0]))
        whole = span_after(whole, 1);
    while (whole.length && is_blank(whole.text[whole.length - 1]))
        whole.length--;
    return whole;
}

/* Takes what stands before the next separator off the front of `rest`. Its text is NULL once all has been taken. */
static inline span span_take(span *rest, char separator) {
    const char *end = memchr(rest->text, separator, rest->length);
    span taken = {rest->text, end ? (size_t)(end - rest->text) : rest->length};
    *rest = end ? span_after(*rest, taken.length + 1) : (span){NULL, 0};
    return taken;
}

/* Fit for a message: shortened, and with no control characters. */
phrase shown(span text);

/* In lower case and without a unit in brackets, blanks or punctuation: "X Min (m)" gives "xmin". */
phrase plain_name(span name);

/* `words` are separated by spaces. */
bool is_among(span word, const char *words);

/* Whether the path, which may be NULL, ends in any letter case with one of these, given as in ".png .pdf". */
bool has_extension(const char *path, const char *extensions);

/* Texts stored end to end. Start it zeroed. Adding to it moves the earlier ones. */
typedef struct text_list {
    char *bytes;
    size_t *ends;
    size_t count, byte_capacity, end_capacity;
} text_list;

void text_list_add(text_list *list, span text);
void text_list_free(text_list *list);

static inline span text_list_get(const text_list *list, size_t index) {
    size_t start = index ? list->ends[index - 1] : 0;
    return (span){list->bytes + start, list->ends[index] - start};
}

/* Numbers distinct texts from 0, in order of first sight. Start it zeroed. */
typedef struct dictionary {
    text_list texts;
    uint32_t *slots; /* a text's number plus one; 0 = free */
    size_t slot_count;
} dictionary;

uint32_t dictionary_number(dictionary *known, span text);
void dictionary_free(dictionary *known);

#endif
