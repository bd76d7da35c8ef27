#include "geometry/big.h"

#include "geometry/set.h"

/* Takes the digits without the zeros at their ends. */
static inline void store(abut_big *big, int sign, const uint32_t *digits, int count, int place) {
    while (count > 0 && digits[count - 1] == 0)
        count--;
    int first = 0;
    while (first < count && digits[first] == 0)
        first++;
    big->sign = count ? sign : 0;
    big->count = count - first;
    big->place = place + first;
    for (int i = first; i < count; i++)
        big->digits[i - first] = digits[i];
}

static void store_shifted(abut_big *big, bool negative, uint64_t magnitude, int exponent) {
    int shift = exponent & 31;
    uint64_t upper = magnitude >> (32 - shift);
    uint32_t digits[] = {(uint32_t)(magnitude << shift), (uint32_t)upper, (uint32_t)(upper >> 32)};
    store(big, negative ? -1 : 1, digits, 3, (exponent - shift) / 32);
}

void abut_big_from_integer(abut_big *big, int64_t value) {
    store_shifted(big, value < 0, value < 0 ? -(uint64_t)value : (uint64_t)value, 0);
}

void abut_big_from_double(abut_big *big, double value) {
    const uint64_t leading_one = (uint64_t)1 << 52;
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    uint64_t fraction = bits & (leading_one - 1);
    int biased = (int)(bits >> 52 & 0x7FF);
    store_shifted(big, bits >> 63, biased ? leading_one | fraction : fraction, biased ? biased - 1075 : -1074);
}

void abut_big_read(abut_big *big, abut_type type, const char *row, int column) {
    if (type == ABUT_I64)
        abut_big_from_integer(big, abut_read_integer(type, row, column));
    else
        abut_big_from_double(big, abut_read_double(type, row, column));
}

static int64_t signed_digit(const abut_big *big, int place) {
    unsigned index = (unsigned)(place - big->place);
    return index < (unsigned)big->count ? big->sign * (int64_t)big->digits[index] : 0;
}

static void negate(uint32_t *digits, int count) {
    uint64_t carry = 1;
    for (int i = 0; i < count; i++) {
        carry += (uint32_t)~digits[i];
        digits[i] = (uint32_t)carry;
        carry >>= 32;
    }
}

/* a + sign * b, in two's complement with one digit more than either has. */
static inline void combine(abut_big *result, const abut_big *a, int sign, const abut_big *b) {
    /* The place of a zero means nothing. */
    const abut_big *one = a->sign ? a : b, *other = b->sign ? b : one;
    int place = one->place < other->place ? one->place : other->place;
    int end = one->place + one->count, other_end = other->place + other->count;
    int count = (end > other_end ? end : other_end) + 1 - place;
    uint32_t digits[ABUT_BIG_DIGITS];
    int64_t carry = 0;
    for (int i = 0; i < count; i++) {
        carry += signed_digit(a, place + i) + sign * signed_digit(b, place + i);
        digits[i] = (uint32_t)carry;
        carry >>= 32;
    }
    if (carry < 0)
        negate(digits, count);
    store(result, carry < 0 ? -1 : 1, digits, count, place);
}

void abut_big_add(abut_big *result, const abut_big *a, const abut_big *b) {
    combine(result, a, 1, b);
}

void abut_big_subtract(abut_big *result, const abut_big *a, const abut_big *b) {
    combine(result, a, -1, b);
}

void abut_big_multiply(abut_big *result, const abut_big *a, const abut_big *b) {
    uint32_t digits[ABUT_BIG_DIGITS];
    for (int i = 0; i < a->count; i++) {
        uint64_t carry = 0;
        for (int j = 0; j < b->count; j++) {
            carry += (uint64_t)a->digits[i] * b->digits[j] + (i ? digits[i + j] : 0);
            digits[i + j] = (uint32_t)carry;
            carry >>= 32;
        }
        digits[i + b->count] = (uint32_t)carry;
    }
    store(result, a->sign * b->sign, digits, a->count ? a->count + b->count : 0, a->place + b->place);
}

int abut_big_compare(const abut_big *a, const abut_big *b) {
    abut_big difference;
    abut_big_subtract(&difference, a, b);
    return difference.sign;
}

double abut_big_round(const abut_big *big, int *exponent) {
    int top = big->count ? big->place + big->count - 1 : 0;
    *exponent = 32 * top;
    return (double)signed_digit(big, top - 2) * 0x1p-64 + (double)signed_digit(big, top - 1) * 0x1p-32 +
           (double)signed_digit(big, top);
}
