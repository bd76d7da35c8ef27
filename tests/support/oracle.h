/* The rules for a pair, spelled out in GMP's rationals: slow, and plainly right. */
#ifndef TESTS_SUPPORT_ORACLE_H
#define TESTS_SUPPORT_ORACLE_H

#include <abut/core.h>

#include <gmp.h>

/* An infinite value reads as a number far past every double. */
void oracle_number(const abut_set *set, size_t row, int column, mpq_t number);
void oracle_shadow(const abut_set *set, size_t row, int axis, mpq_t low, mpq_t high);

/* Whether the two rows pair, groups included. The sets hold no bad rows; a stride of 0 means packed. */
bool oracle_touch(const abut_set *set_a, size_t a, const abut_set *set_b, size_t b, double within, bool strict);

/* The gap between the two surfaces, good to the last place of a double; 0 if they touch. */
double oracle_distance(const abut_set *set_a, size_t a, const abut_set *set_b, size_t b);

/* The same, long enough to order any two. It initialises `distance`. */
void oracle_long_distance(const abut_set *set_a, size_t a, const abut_set *set_b, size_t b, mpf_t distance);
double oracle_round(const mpf_t number);

/* For boxes with finite corners: the volume that they share, and the volume that they cover. */
void oracle_volumes(const abut_set *set_a, size_t a, const abut_set *set_b, size_t b, mpq_t shared, mpq_t covered);

#endif
