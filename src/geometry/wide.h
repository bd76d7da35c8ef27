/* Numbers with twice the precision of a double and an exponent that cannot overflow, for volumes and their ratios. */
#ifndef ABUT_GEOMETRY_WIDE_H
#define ABUT_GEOMETRY_WIDE_H

#include "geometry/twin.h"

#include <math.h>

/* (head + tail) * 2^exponent, never negative. The head is the sum, rounded to a double. */
typedef struct abut_wide {
    double head, tail;
    int exponent;
} abut_wide;

/* Knuth's sum of two doubles, without error. */
SPECIALISED abut_wide abut_wide_sum(double a, double b, int exponent) {
    double head = a + b, b_part = head - a;
    return (abut_wide){head, (a - (head - b_part)) + (b - b_part), exponent};
}

SPECIALISED abut_wide abut_wide_with_exponent(abut_wide number, int exponent) {
    int shift = number.exponent - exponent;
    return shift ? (abut_wide){ldexp(number.head, shift), ldexp(number.tail, shift), exponent} : number;
}

/* Brings the head to where products and their errors stay in range. Everyday numbers are there already. */
SPECIALISED abut_wide abut_wide_tame(abut_wide number) {
    if ((number.head > 0x1p-200 && number.head < 0x1p200) || number.head == 0)
        return number;
    return abut_wide_with_exponent(number, number.exponent + ilogb(number.head));
}

/* Veltkamp's split: the upper 26 bits, so that the halves of two doubles multiply without rounding. */
SPECIALISED double abut_upper_half(double value) {
    double scaled = value * (0x1p27 + 1);
    return scaled - (scaled - value);
}

/* Dekker's a * b - product, without error, where `product` is a * b rounded. */
SPECIALISED double abut_product_error(double a, double b, double product) {
    double a_upper = abut_upper_half(a), a_lower = a - a_upper, b_upper = abut_upper_half(b), b_lower = b - b_upper;
    return a_upper * b_upper - product + a_upper * b_lower + a_lower * b_upper + a_lower * b_lower;
}

/* These take and give tame numbers. */

SPECIALISED abut_wide abut_wide_multiply(abut_wide a, abut_wide b) {
    double product = a.head * b.head;
    double rest = abut_product_error(a.head, b.head, product) + (a.head * b.tail + a.tail * b.head);
    return abut_wide_tame(abut_wide_sum(product, rest, a.exponent + b.exponent));
}

/* a + sign * b, where neither a, b nor the result is 0. */
SPECIALISED abut_wide abut_wide_add(abut_wide a, double sign, abut_wide b) {
    int exponent = a.exponent > b.exponent ? a.exponent : b.exponent;
    a = abut_wide_with_exponent(a, exponent);
    b = abut_wide_with_exponent(b, exponent);
    abut_wide heads = abut_wide_sum(a.head, sign * b.head, exponent);
    return abut_wide_tame(abut_wide_sum(heads.head, heads.tail + (a.tail + sign * b.tail), exponent));
}

SPECIALISED double abut_wide_round(abut_wide number) {
    return abut_wide_with_exponent(number, 0).head;
}

/* a / b, rounded to a double. */
SPECIALISED double abut_wide_ratio(abut_wide a, abut_wide b) {
    double quotient = a.head / b.head, product = quotient * b.head;
    double remainder = a.head - product - abut_product_error(quotient, b.head, product) + a.tail - quotient * b.tail;
    return abut_wide_round((abut_wide){quotient + remainder / b.head, 0, a.exponent - b.exponent});
}

#endif
