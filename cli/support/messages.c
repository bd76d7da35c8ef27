#include "support/messages.h"

#include "support/progress.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void say(const char *prefix, const char *format, va_list values) {
    progress_clear();
    fputs(prefix, stderr);
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
}

void complain(const char *format, ...) {
    va_list values;
    va_start(values, format);
    say("abut: ", format, values);
    va_end(values);
}

void note(const char *format, ...) {
    va_list values;
    va_start(values, format);
    say("", format, values);
    va_end(values);
}

phrase with_commas(uint64_t count) {
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%" PRIu64, count);
    phrase result = {{0}};
    char *next = result.text;
    for (int i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0)
            *next++ = ',';
        *next++ = digits[i];
    }
    return result;
}

phrase counted(uint64_t count, const char *one, const char *many) {
    phrase result = with_commas(count);
    size_t length = strlen(result.text);
    snprintf(result.text + length, sizeof result.text - length, " %s", count == 1 ? one : many);
    return result;
}
