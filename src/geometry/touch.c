/* Without a reach the test only compares. With one, doubles settle all but near ties, and the big integer those. */
#include "core/sample.h"
#include "geometry/centres.h"
#include "geometry/gap.h"
#include "geometry/shadow.h"

#include <float.h>
#include <math.h>

/* With u = 2^-53: a gap is rounded once, so the sum of up to 64 squares is off by under 67 u of itself. The reach is
   a sum of terms that are not negative, each rounded up to three times, so its square is off by under 8 u. The two
   can only be confused when they are near each other, so 128 u of the square reach is enough, and leaves room for the
   roundings of the comparison. Underflow adds at most 2^-1075 for each square, and DBL_MIN covers all of those. */
#define FILTER_ERROR 0x1p-46

/* How many pairs ahead rows are fetched: more hides a longer wait for memory, but helps a short batch less. */
enum { PREFETCH_PAIRS = 16 };

/* Sets this small stay in a near cache, where fetching ahead costs more than it saves. */
enum { CACHED_BYTES = 1 << 20 };

/* ---- One pair ---- */

__attribute__((noinline)) static bool exactly_in_reach(const abut_rows *rows, double within, bool strict) {
    if (abut_rounded_reach(*rows, within) == 0)
        return abut_cores_meet(*rows, strict);
    int sign = abut_compare_gap(rows, within);
    return strict ? sign < 0 : sign <= 0;
}

SPECIALISED bool in_reach(abut_rows rows, double within, bool strict) {
    double square_gap = abut_rounded_square_gap(rows), reach = abut_rounded_reach(rows, within);
    double excess = square_gap - reach * reach;
    /* The 4 makes the doubt infinite wherever the reach might rival a square gap that has overflowed. */
    double doubt = 4 * (reach * reach) * (FILTER_ERROR / 4) + DBL_MIN;
    if (__builtin_expect(fabs(excess) > doubt, true))
        return excess < 0;
    abut_rows copy = rows; /* so that `rows` has no address, and stays in registers */
    return exactly_in_reach(&copy, within, strict);
}

static bool has_reach(const abut_rule *rule) {
    return abut_has_reach(rule->a, rule->within) || abut_has_reach(rule->b, rule->within);
}

static bool same_group(const abut_rule *rule, abut_pair pair) {
    return rule->a->groups[pair.a] == rule->b->groups[pair.b];
}

SPECIALISED bool pair_touches(const abut_rule *rule, abut_type type, abut_pair pair) {
    abut_rows rows = abut_rows_of(rule, type, pair);
    return has_reach(rule) ? in_reach(rows, rule->within, rule->strict) : abut_cores_meet(rows, rule->strict);
}

bool abut_rows_touch(const abut_rule *rule, uint32_t a, uint32_t b) {
    abut_pair pair = {a, b};
    if (rule->a->groups && !same_group(rule, pair))
        return false;
    switch (rule->a->type) {
    case ABUT_F32:
        return pair_touches(rule, ABUT_F32, pair);
    case ABUT_F64:
        return pair_touches(rule, ABUT_F64, pair);
    case ABUT_I32:
        return pair_touches(rule, ABUT_I32, pair);
    default:
        return pair_touches(rule, ABUT_I64, pair);
    }
}

bool abut_cores_touch(const float *a, float a_radius, const float *b, float b_radius, double within, bool strict,
                      int dimensions) {
    abut_rows rows = {ABUT_F32,
                      dimensions,
                      {(const char *)a, (const char *)&a_radius, true, true},
                      {(const char *)b, (const char *)&b_radius, true, true}};
    return abut_rounded_reach(rows, within) > 0 ? in_reach(rows, within, strict) : abut_cores_meet(rows, strict);
}

/* ---- A batch: one loop, with the type, the dimensions, the shapes and the test made constant in turn ---- */

/* CENTRES_IN_REACH is IN_REACH for two sets of points, or two of spheres. */
typedef enum test { CORES_MEET, IN_REACH, CENTRES_IN_REACH } test;

typedef struct batch {
    const abut_rule *rule;
    abut_pair *pairs;
    size_t count;
} batch;

/* It holds copies, which the stores to `pairs` cannot change, and so stay in registers. */
typedef struct sieve {
    abut_set a, b;
    double within;
    bool strict;
    abut_pair *pairs;
    size_t next, kept, prefetch_end;
} sieve;

SPECIALISED abut_rows rows_at(const sieve *work, size_t index) {
    const abut_set *a = &work->a, *b = &work->b;
    return (abut_rows){a->type, a->dimensions,
                       abut_solid_of(a->type, a->dimensions, a->shape, abut_row(a, work->pairs[index].a)),
                       abut_solid_of(a->type, a->dimensions, b->shape, abut_row(b, work->pairs[index].b))};
}

/* A row may lie across two cache lines. */
SPECIALISED void prefetch_row(const char *row, size_t bytes) {
    __builtin_prefetch(row);
    __builtin_prefetch(row + bytes - 1);
}

SPECIALISED void prefetch_pairs(const sieve *work, size_t first, size_t count) {
    size_t size = abut_type_size(work->a.type);
    size_t bytes_a = abut_row_length(work->a.shape, work->a.dimensions) * size;
    size_t bytes_b = abut_row_length(work->b.shape, work->b.dimensions) * size;
    if (first + count <= work->prefetch_end)
        for (size_t i = 0; i < count; i++) {
            prefetch_row(abut_row(&work->a, work->pairs[first + i].a), bytes_a);
            prefetch_row(abut_row(&work->b, work->pairs[first + i].b), bytes_b);
        }
}

/* Each of these gives a bit for each of the next `count` pairs, of at most 64, that passes. */
SPECIALISED uint64_t sift_rows(const sieve *work, size_t count, test kind) {
    uint64_t hits = 0;
    for (size_t i = 0; i < count; i++) {
        prefetch_pairs(work, work->next + i + PREFETCH_PAIRS, 1);
        abut_rows rows = rows_at(work, work->next + i);
        bool hit =
            kind == CORES_MEET ? abut_cores_meet(rows, work->strict) : in_reach(rows, work->within, work->strict);
        hits |= (uint64_t)hit << i;
    }
    return hits;
}

/* `count` is a multiple of 4. */
SPECIALISED uint64_t sift_centres(const sieve *work, size_t count) {
    const abut_pair *pairs = work->pairs + work->next;
    uint64_t hits = 0, doubts = 0;
    for (size_t i = 0; i < count; i += 4) {
        prefetch_pairs(work, work->next + i + PREFETCH_PAIRS, 4);
        const char *a[4], *b[4];
        for (int lane = 0; lane < 4; lane++) {
            a[lane] = abut_row(&work->a, pairs[i + lane].a);
            b[lane] = abut_row(&work->b, pairs[i + lane].b);
        }
        abut_verdicts four =
            abut_filter_centres(a, b, work->a.dimensions, work->a.shape == ABUT_SPHERES, (float)work->within);
        hits |= four.hits << i;
        doubts |= (four.hits ^ four.misses ^ 15) << i;
    }
    for (; doubts; doubts &= doubts - 1) {
        int bit = __builtin_ctzll(doubts);
        hits |= (uint64_t)in_reach(rows_at(work, work->next + bit), work->within, work->strict) << bit;
    }
    return hits;
}

/* Apart from the tests, because a store whose address waits for a test holds up the loads of the next. */
SPECIALISED void keep_hits(sieve *work, uint64_t hits, size_t count) {
    if (work->kept == work->next && hits == UINT64_MAX >> (64 - count))
        work->kept += count;
    else
        for (; hits; hits &= hits - 1)
            work->pairs[work->kept++] = work->pairs[work->next + __builtin_ctzll(hits)];
    work->next += count;
}

SPECIALISED size_t keep_passing(batch given, abut_type type, int dimensions, abut_shape shape_a, abut_shape shape_b,
                                test kind) {
    const abut_set *a = given.rule->a, *b = given.rule->b;
    size_t bytes = a->count * a->stride + (a == b ? 0 : b->count * b->stride);
    sieve work = {.a = {.data = a->data, .stride = a->stride, .type = type, .dimensions = dimensions, .shape = shape_a},
                  .b = {.data = b->data, .stride = b->stride, .type = type, .dimensions = dimensions, .shape = shape_b},
                  .within = given.rule->within,
                  .strict = given.rule->strict,
                  .pairs = given.pairs,
                  .prefetch_end = bytes > CACHED_BYTES ? given.count : 0};
    while (kind == CENTRES_IN_REACH && type == ABUT_F32 && given.count - work.next >= 4) {
        size_t count = abut_at_most((given.count - work.next) / 4 * 4, 64);
        keep_hits(&work, sift_centres(&work, count), count);
    }
    while (work.next < given.count) {
        size_t count = abut_at_most(given.count - work.next, 64);
        keep_hits(&work, sift_rows(&work, count, kind), count);
    }
    return work.kept;
}

SPECIALISED size_t keep_by_shapes(batch given, abut_type type, int dimensions) {
    abut_shape a = given.rule->a->shape, b = given.rule->b->shape;
    if (!has_reach(given.rule))
        return a == ABUT_BOXES && b == ABUT_BOXES
                   ? keep_passing(given, type, dimensions, ABUT_BOXES, ABUT_BOXES, CORES_MEET)
                   : keep_passing(given, type, dimensions, a, b, CORES_MEET);
    if (a == ABUT_POINTS && b == ABUT_POINTS)
        return keep_passing(given, type, dimensions, ABUT_POINTS, ABUT_POINTS, CENTRES_IN_REACH);
    if (a == ABUT_SPHERES && b == ABUT_SPHERES)
        return keep_passing(given, type, dimensions, ABUT_SPHERES, ABUT_SPHERES, CENTRES_IN_REACH);
    return keep_passing(given, type, dimensions, a, b, IN_REACH);
}

SPECIALISED size_t keep_by_dimensions(batch given, abut_type type) {
    switch (given.rule->a->dimensions) {
    case 1:
        return keep_by_shapes(given, type, 1);
    case 2:
        return keep_by_shapes(given, type, 2);
    case 3:
        return keep_by_shapes(given, type, 3);
    default:
        return keep_by_shapes(given, type, given.rule->a->dimensions);
    }
}

static size_t keep_same_group(const abut_rule *rule, abut_pair *pairs, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        abut_pair pair = pairs[i];
        pairs[kept] = pair;
        kept += same_group(rule, pair);
    }
    return kept;
}

size_t abut_keep_touching(const abut_rule *rule, abut_pair *pairs, size_t count) {
    batch given = {rule, pairs, rule->a->groups ? keep_same_group(rule, pairs, count) : count};
    switch (rule->a->type) {
    case ABUT_F32:
        return keep_by_dimensions(given, ABUT_F32);
    case ABUT_F64:
        return keep_by_dimensions(given, ABUT_F64);
    case ABUT_I32:
        return keep_by_dimensions(given, ABUT_I32);
    default:
        return keep_by_dimensions(given, ABUT_I64);
    }
}
