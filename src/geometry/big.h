/* Exact arithmetic on stored values, in one signed integer of fixed size that carries a power of two. */
#ifndef ABUT_GEOMETRY_BIG_H
#define ABUT_GEOMETRY_BIG_H

#include <abut/core.h>

/* Doubles span 2,098 bits. This holds any polynomial of degree four in them, with 300 bits to spare for its sums. */
enum { ABUT_BIG_DIGITS = 276 };

/* sign * the sum of digits[i] * 2^(32 (place + i)). Zeros at both ends are not kept, so values of like size cost
   little. Do not copy or clear a whole one: use abut_big_from_integer(big, 0). */
typedef struct abut_big {
    int sign; /* -1, 0 or 1 */
    int count, place;
    uint32_t digits[ABUT_BIG_DIGITS];
} abut_big;

void abut_big_from_integer(abut_big *big, int64_t value);
/* `value` is finite. */
void abut_big_from_double(abut_big *big, double value);
void abut_big_read(abut_big *big, abut_type type, const char *row, int column);

/* The result may be an operand. */
void abut_big_add(abut_big *result, const abut_big *a, const abut_big *b);
void abut_big_subtract(abut_big *result, const abut_big *a, const abut_big *b);
void abut_big_multiply(abut_big *result, const abut_big *a, const abut_big *b);

/* The sign of a - b. */
int abut_big_compare(const abut_big *a, const abut_big *b);

/* The value is the result * 2^exponent, to within an ulp. The exponent is even, which suits a square root. */
double abut_big_round(const abut_big *big, int *exponent);

#endif
