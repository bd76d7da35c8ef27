/* A radix sort on just the bits in use: one pass over memory deals the pairs into piles by their top bits, and each
   pile is then sorted in the cache, from its lowest digit up. */
#include "pairs/sort.h"

#include "core/parallel.h"

#include <string.h>

enum {
    INSERTION_PAIRS = 40, /* up to here, clearing the counters costs more than moving pairs one by one */
    DIGIT_BITS = 11,      /* more saves passes, but the counters and the lines that they point to leave the cache */
    PILE_PAIRS = 8192,    /* the aim: a pile and its copy stay in the second-level cache */
    MAX_PILE_BITS = 10,
    MAX_STRIPES = 16 /* threads that share the dealing; each needs counters of its own */
};

typedef struct sorting {
    abut_pair *pairs, *copy;
    size_t count, piles, stripes;
    int b_bits, low_bits; /* low_bits are those of a key below the pile number */
    size_t *cursors;      /* by stripe, then pile */
} sorting;

typedef struct digit {
    int shift;
    size_t mask;
} digit;

static inline uint64_t key_of(abut_pair pair, int b_bits) {
    return (uint64_t)pair.a << b_bits | pair.b;
}

static int bits_below(size_t count) {
    return count > 1 ? 64 - __builtin_clzll(count - 1) : 0;
}

static void insertion_sort(const abut_pair *from, abut_pair *to, size_t count) {
    for (size_t i = 0; i < count; i++) {
        abut_pair pair = from[i];
        size_t place = i;
        for (; place > 0 && key_of(to[place - 1], 32) > key_of(pair, 32); place--)
            to[place] = to[place - 1];
        to[place] = pair;
    }
}

/* Both rows as one number, which on most processors is how they lie in memory. */
static inline uint64_t word_of(abut_pair pair) {
    return (uint64_t)pair.b << 32 | pair.a;
}

/* Adds the digits that cover `bits` of a word from `shift` up, and returns their end. */
static digit *cut_into_digits(digit *digits, int shift, int bits, int widest) {
    for (int passes = (bits + widest - 1) / widest; passes > 0; passes--) {
        int width = (bits + passes - 1) / passes;
        *digits++ = (digit){shift, ((size_t)1 << width) - 1};
        shift += width;
        bits -= width;
    }
    return digits;
}

static void sort_by_digit(const abut_pair *restrict from, abut_pair *restrict to, size_t count, digit by) {
    size_t sizes[1 << DIGIT_BITS];
    abut_pair *cursors[1 << DIGIT_BITS];
    memset(sizes, 0, (by.mask + 1) * sizeof *sizes);
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        sizes[word_of(from[i]) >> by.shift & by.mask]++;
    for (size_t value = 0; value <= by.mask; to += sizes[value++])
        cursors[value] = to;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        *cursors[word_of(from[i]) >> by.shift & by.mask]++ = from[i];
}

/* Sorts `from` by the low bits, into `result`, which is `from` or `spare`. */
static void sort_in_cache(const sorting *job, abut_pair *from, abut_pair *spare, abut_pair *result, size_t count) {
    if (count <= INSERTION_PAIRS) {
        insertion_sort(from, result, count);
        return;
    }
    int widest = bits_below(count) < DIGIT_BITS ? bits_below(count) : DIGIT_BITS;
    int b_bits = job->low_bits < job->b_bits ? job->low_bits : job->b_bits;
    digit digits[64], *end = cut_into_digits(digits, 32, b_bits, widest);
    end = cut_into_digits(end, 0, job->low_bits - b_bits, widest);
    for (const digit *by = digits; by < end; by++) {
        sort_by_digit(from, spare, count, *by);
        abut_pair *sorted = spare;
        spare = from;
        from = sorted;
    }
    if (from != result)
        memcpy(result, from, count * sizeof *result);
}

static size_t stripe_start(const sorting *job, size_t stripe) {
    return stripe == job->stripes ? job->count : job->count / job->stripes * stripe;
}

static void count_stripe(void *shared, size_t stripe, int worker) {
    (void)worker;
    const sorting job = *(const sorting *)shared;
    size_t *sizes = job.cursors + stripe * job.piles;
    memset(sizes, 0, job.piles * sizeof *sizes);
    for (size_t i = stripe_start(&job, stripe), end = stripe_start(&job, stripe + 1); i < end; i++)
        sizes[key_of(job.pairs[i], job.b_bits) >> job.low_bits]++;
}

static void deal_stripe(void *shared, size_t stripe, int worker) {
    (void)worker;
    const sorting job = *(const sorting *)shared;
    size_t *cursors = job.cursors + stripe * job.piles;
    for (size_t i = stripe_start(&job, stripe), end = stripe_start(&job, stripe + 1); i < end; i++) {
        abut_pair *place = job.copy + cursors[key_of(job.pairs[i], job.b_bits) >> job.low_bits]++;
        __builtin_prefetch(place + ABUT_OVERRUN / sizeof *place, 1);
        *place = job.pairs[i];
    }
}

static void sort_pile(void *shared, size_t pile, int worker) {
    (void)worker;
    const sorting *job = shared;
    const size_t *ends = job->cursors + (job->stripes - 1) * job->piles;
    size_t start = pile ? ends[pile - 1] : 0;
    sort_in_cache(job, job->copy + start, job->pairs + start, job->pairs + start, ends[pile] - start);
}

static void sort_by_piles(abut_context *context, sorting *job) {
    abut_parallel_for(context, job->stripes, count_stripe, job);
    size_t start = 0;
    for (size_t pile = 0; pile < job->piles; pile++)
        for (size_t stripe = 0; stripe < job->stripes; stripe++) {
            size_t *cursor = &job->cursors[stripe * job->piles + pile], size = *cursor;
            *cursor = start;
            start += size;
        }
    abut_parallel_for(context, job->stripes, deal_stripe, job);
    abut_parallel_for(context, job->piles, sort_pile, job);
}

abut_status abut_sort_pairs(abut_context *context, abut_pair *pairs, size_t count, size_t a_count, size_t b_count) {
    if (count <= INSERTION_PAIRS) {
        insertion_sort(pairs, pairs, count);
        return ABUT_OK;
    }
    int b_bits = bits_below(b_count), key_bits = bits_below(a_count) + b_bits;
    int pile_bits = count > 4 * (size_t)PILE_PAIRS ? bits_below(count / PILE_PAIRS) : 0;
    pile_bits = pile_bits < MAX_PILE_BITS ? pile_bits : MAX_PILE_BITS;
    pile_bits = pile_bits < key_bits ? pile_bits : key_bits;
    sorting job = {.pairs = pairs,
                   .count = count,
                   .piles = (size_t)1 << pile_bits,
                   .stripes = context->options.threads < MAX_STRIPES ? context->options.threads : MAX_STRIPES,
                   .b_bits = b_bits,
                   .low_bits = key_bits - pile_bits};
    abut_mark mark = context->scratch.top;
    job.cursors = abut_take(&context->scratch, job.stripes * job.piles, sizeof *job.cursors);
    job.copy = job.cursors ? abut_take(&context->scratch, count, sizeof *job.copy) : NULL;
    if (job.copy && pile_bits)
        sort_by_piles(context, &job);
    else if (job.copy)
        sort_in_cache(&job, pairs, job.copy, pairs, count);
    context->scratch.top = mark;
    return job.copy ? ABUT_OK : abut_fail(context, ABUT_NO_MEMORY, "out of memory to sort %zu pairs", count);
}
