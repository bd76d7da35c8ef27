#include "read/number.h"

#include "support/decimal.h"
#include "support/memory.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { MAX_DIGITS_IN_UINT64 = 19, MAX_TIDIED_LENGTH = 96 };

phrase number_shown(number value) {
    phrase result = {{0}};
    if (value.is_whole)
        snprintf(result.text, sizeof result.text, "%" PRId64, value.whole);
    else
        decimal_print(result.text, value.real);
    return result;
}

/* Arrays are converted in place, so elements of different types overlap: hence memcpy. */
typedef union element {
    float f32;
    double f64;
    int32_t i32;
    int64_t i64;
} element;

number number_load(const void *array, abut_type type, size_t index) {
    element stored;
    if (type_size(type) == 4) {
        memcpy(&stored, (const char *)array + 4 * index, 4);
        return type == ABUT_F32 ? real_number(stored.f32) : whole_number(stored.i32);
    }
    memcpy(&stored, (const char *)array + 8 * index, 8);
    return type == ABUT_F64 ? real_number(stored.f64) : whole_number(stored.i64);
}

bool number_fits(number value, abut_type type) {
    double rounded = number_rounded(value);
    switch (type) {
    case ABUT_F32:
        return number_fits_double(value) &&
               (!isfinite(rounded) || (fabs(rounded) <= FLT_MAX && (float)rounded == rounded));
    case ABUT_F64:
        return number_fits_double(value);
    case ABUT_I32:
        return number_fits_int64(value) && rounded >= INT32_MIN && rounded <= INT32_MAX;
    default:
        return number_fits_int64(value);
    }
}

void number_store(void *array, abut_type type, size_t index, number value) {
    element stored;
    if (type == ABUT_F32)
        stored.f32 = (float)number_rounded(value);
    else if (type == ABUT_F64)
        stored.f64 = number_rounded(value);
    else if (type == ABUT_I32)
        stored.i32 = (int32_t)number_rounded(value);
    else
        stored.i64 = value.is_whole ? value.whole : (int64_t)value.real;
    if (type_size(type) == 4)
        memcpy((char *)array + 4 * index, &stored, 4);
    else
        memcpy((char *)array + 8 * index, &stored, 8);
}

static size_t count_leading(span text, char byte) {
    size_t count = 0;
    while (count < text.length && text.text[count] == byte)
        count++;
    return count;
}

/* A whole number beyond int64 is taken only where a double holds it exactly. */
static parse_result parse_huge(span digits, bool negative, number *value) {
    double real;
    char printed[DBL_MAX_10_EXP + 2];
    decimal_parse(digits.text, digits.length, '.', &real);
    snprintf(printed, sizeof printed, "%.0f", real);
    *value = real_number(negative ? -real : real);
    return span_equals(span_of(printed), digits) ? PARSED : OUT_OF_RANGE;
}

/* `magnitude` is the value of the digits, modulo 2^64. */
static inline parse_result parse_whole(span digits, uint64_t magnitude, bool negative, number *value) {
    if (digits.length >= MAX_DIGITS_IN_UINT64) {
        digits = span_after(digits, count_leading(digits, '0'));
        if (digits.length > MAX_DIGITS_IN_UINT64 || magnitude > (uint64_t)INT64_MAX + negative)
            return parse_huge(digits, negative, value);
    }
    *value = whole_number((int64_t)(negative ? 0 - magnitude : magnitude));
    return PARSED;
}

static parse_result parse_real(span text, char mark, bool negative, number *value) {
    double real;
    if (!text.length || text.text[0] == '-' || !decimal_parse(text.text, text.length, mark, &real))
        return NOT_A_NUMBER;
    if (isinf(real) && (text.text[0] | 0x20) != 'i')
        return OUT_OF_RANGE;
    *value = real_number(negative ? -real : real);
    if (real < 0x1p53 && number_fits_int64(*value))
        *value = whole_number((int64_t)value->real);
    return PARSED;
}

/* 1.234 and 1,234 may be a little over one, or over a thousand. */
static bool could_be_thousands(span digits, span fraction) {
    return digits.length >= 1 && digits.length <= 3 && digits.text[0] != '0' && fraction.length == 3 &&
           is_digit(fraction.text[1]) && is_digit(fraction.text[2]);
}

/* A sign, digits, a mark, more digits and an exponent, as programs write them. */
static inline parse_result parse_plain(span text, notation *style, number *value) {
    bool negative = span_starts(text, "-");
    text = span_after(text, negative || span_starts(text, "+"));
    span digits = {text.text, 0};
    uint64_t magnitude = 0;
    while (digits.length < text.length && is_digit(text.text[digits.length]))
        magnitude = 10 * magnitude + (uint64_t)(text.text[digits.length++] - '0');
    if (digits.length == text.length) {
        style->omitted = true;
        return digits.length ? parse_whole(digits, magnitude, negative, value) : NOT_A_NUMBER;
    }

    char mark = text.text[digits.length];
    if (mark != '.' && mark != ',')
        return parse_real(text, '.', negative, value);
    span fraction = span_after(text, digits.length + 1);
    bool is_whole = digits.length && count_leading(fraction, '0') == fraction.length;
    if (is_whole && mark == ',' && !fraction.length)
        return NOT_A_NUMBER;
    parse_result result =
        is_whole ? parse_whole(digits, magnitude, negative, value) : parse_real(text, mark, negative, value);
    if (result != PARSED)
        return result;
    if (style->mark && style->mark != mark)
        return OTHER_MARK;
    style->mark = mark;
    style->certain = style->certain || !could_be_thousands(digits, fraction);
    return PARSED;
}

/* Copies the text with typographic minus signs and spaces as their plain forms. */
static span simplify(span text, char *buffer) {
    static const char *const forms[][2] = {
        {"\xE2\x88\x92", "-"}, {"\xC2\xA0", " "}, {"\xE2\x80\xAF", " "}, {"\xE2\x80\x89", " "}, {"\xE2\x80\x99", "'"}};
    size_t length = 0;
    while (text.length) {
        size_t taken = 1;
        buffer[length] = text.text[0];
        for (size_t i = 0; i < COUNT_OF(forms) && text.text[0] & 0x80; i++)
            if (span_starts(text, forms[i][0])) {
                buffer[length] = forms[i][1][0];
                taken = strlen(forms[i][0]);
            }
        length++;
        text = span_after(text, taken);
    }
    return span_trim((span){buffer, length});
}

/* Copies the text without separators of thousands. The copy is empty unless all of them stand where they should. */
static span without_thousands(span text, char mark, char *buffer) {
    size_t length = 0, run = 0, i = 0;
    char separator = 0;
    if (span_starts(text, "-") || span_starts(text, "+"))
        buffer[length++] = text.text[i++];
    bool leads_with_zero = span_starts(span_after(text, i), "0");
    for (; i < text.length && text.text[i] != mark; i++) {
        char byte = text.text[i];
        if (is_digit(byte)) {
            buffer[length++] = byte;
            run++;
            continue;
        }
        if (separator ? byte != separator || run != 3 : !byte || !strchr("., '", byte) || run < 1 || run > 3)
            return (span){buffer, 0};
        separator = byte;
        run = 0;
    }
    memcpy(buffer + length, text.text + i, text.length - i);
    return (span){buffer, separator && run == 3 && !leads_with_zero ? length + text.length - i : 0};
}

/* As people and spreadsheets write them. */
static parse_result parse_formatted(span text, notation *style, number *value) {
    char simplified[MAX_TIDIED_LENGTH], ungrouped[MAX_TIDIED_LENGTH];
    text = simplify(text, simplified);
    parse_result result = parse_plain(text, style, value);
    if (result == PARSED || result == OUT_OF_RANGE)
        return result;
    if (style->declared) {
        span bare = without_thousands(text, style->mark, ungrouped);
        return bare.length ? parse_plain(bare, style, value) : result;
    }
    for (const char *mark = ".,"; *mark; mark++)
        if (parse_plain(without_thousands(text, *mark, ungrouped), &(notation){.mark = *mark}, value) == PARSED)
            return UNDECLARED_THOUSANDS;
    return result;
}

parse_result number_parse(span text, notation *style, number *value) {
    parse_result result = parse_plain(text, style, value);
    return result == PARSED || text.length > MAX_TIDIED_LENGTH ? result : parse_formatted(text, style, value);
}

bool number_like(span text) {
    number value;
    return number_parse(text, &(notation){0}, &value) != NOT_A_NUMBER;
}
