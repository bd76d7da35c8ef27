/* One value on its way in: a whole number stays exact, and any other is the nearest double. */
#ifndef CLI_NUMBER_H
#define CLI_NUMBER_H

#include "support/text.h"

#include <abut/core.h>

typedef struct number {
    bool is_whole;
    union {
        int64_t whole;
        double real;
    };
} number;

static inline number whole_number(int64_t value) {
    return (number){.is_whole = true, .whole = value};
}
static inline number real_number(double value) {
    return (number){.is_whole = false, .real = value};
}

static inline double number_rounded(number value) {
    return value.is_whole ? (double)value.whole : value.real;
}

static inline bool number_fits_double(number value) {
    return !value.is_whole || ((double)value.whole < 0x1p63 && (int64_t)(double)value.whole == value.whole);
}

static inline bool number_fits_int64(number value) {
    return value.is_whole ||
           (value.real >= -0x1p63 && value.real < 0x1p63 && (double)(int64_t)value.real == value.real);
}

phrase number_shown(number value);

/* ---- In arrays ---- */

static inline size_t type_size(abut_type type) {
    return type == ABUT_F32 || type == ABUT_I32 ? 4 : 8;
}

number number_load(const void *array, abut_type type, size_t index);
bool number_fits(number value, abut_type type);

/* The value must fit the type. */
void number_store(void *array, abut_type type, size_t index, number value);

/* ---- From text ---- */

/* How one file writes its numbers, as far as is known. Start it zeroed, or with a declared mark. */
typedef struct notation {
    char mark;     /* the decimal mark: '.', ',' or 0 */
    bool declared; /* by the user, which also allows separators between thousands */
    bool certain;  /* some number had it where no separator of thousands could stand */
    bool omitted;  /* some number had none */
} notation;

typedef enum parse_result {
    PARSED,
    NOT_A_NUMBER,
    UNDECLARED_THOUSANDS,
    OTHER_MARK,  /* not the decimal mark of the numbers before it */
    OUT_OF_RANGE /* beyond a double, or a whole number that neither int64 nor a double holds */
} parse_result;

parse_result number_parse(span text, notation *style, number *value);

/* It is a number in some notation. */
bool number_like(span text);

#endif
