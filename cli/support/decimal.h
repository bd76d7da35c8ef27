/* Doubles from text and back, correctly rounded and free of the locale. */
#ifndef CLI_DECIMAL_H
#define CLI_DECIMAL_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { DECIMAL_MAX_LENGTH = 32 };

/* True if all of the text is one number with this decimal mark. It takes "inf" and "nan", but no leading plus. */
bool decimal_parse(const char *text, size_t length, char mark, double *value);

/* Writes the shortest text that reads back as the value, unterminated, and returns its end. */
char *decimal_print(char *text, double value);

#ifdef __cplusplus
}
#endif
#endif
