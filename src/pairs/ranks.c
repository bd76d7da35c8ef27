#include "pairs/ranks.h"

#include "core/sample.h"
#include "pairs/collect.h"

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

typedef struct entry {
    uint64_t key;
    uint32_t item;
} entry;

typedef struct ranking {
    const abut_engine *engine;
    abut_ranks *ranks;
    entry *lows, *highs, *spare;
} ranking;

/* A stable radix sort over the bits that differ. The two arrays may trade places. */
static void sort_entries(entry **entries, entry **spare, size_t count) {
    uint64_t differing = 0;
    for (size_t i = 0; i < count; i++)
        differing |= (*entries)[i].key ^ (*entries)[0].key;
    while (differing) {
        int shift = __builtin_ctzll(differing);
        differing &= ~((uint64_t)(DIGITS - 1) << shift);
        entry *from = *entries, *to = *spare;
        size_t starts[DIGITS + 1] = {0};
        for (size_t i = 0; i < count; i++)
            starts[(from[i].key >> shift) % DIGITS + 1]++;
        for (size_t digit = 1; digit < DIGITS; digit++)
            starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < count; i++)
            to[starts[(from[i].key >> shift) % DIGITS]++] = from[i];
        *entries = to;
        *spare = from;
    }
}

/* Among equal low ends, flat shadows come first. That is what makes the test on spans right when it is strict: a flat
   shadow meets none that begins where it does. */
static void sort_ends(ranking *job, int axis) {
    const abut_ranks *ranks = job->ranks;
    size_t flat = 0, wide = ranks->count;
    for (size_t item = 0; item < ranks->count; item++) {
        size_t soon = abut_at_most(item + ABUT_FETCH_AHEAD, ranks->count - 1);
        __builtin_prefetch(abut_row(&job->engine->sets[ranks->sides[soon]], ranks->rows[soon]));
        abut_shadow shadow =
            abut_row_shadow(&job->engine->sets[ranks->sides[item]], ranks->rows[item], axis, job->engine->rule.within);
        job->lows[shadow.low == shadow.high ? flat++ : --wide] = (entry){shadow.low, (uint32_t)item};
        job->highs[item] = (entry){shadow.high, (uint32_t)item};
    }
    sort_entries(&job->lows, &job->spare, ranks->count);
    sort_entries(&job->highs, &job->spare, ranks->count);
}

static void fill_spans(const ranking *job, int place) {
    const abut_ranks *ranks = job->ranks;
    bool strict = abut_strict_shadows(job->engine);
    for (size_t i = 0, reached = 0; i < ranks->count; i++) {
        uint64_t high = job->highs[i].key;
        while (reached < ranks->count && (strict ? job->lows[reached].key < high : job->lows[reached].key <= high))
            reached++;
        abut_span_place(ranks, job->lows[i].item, place)[0] = (uint32_t)i;
        abut_span_place(ranks, job->highs[i].item, place)[1] = (uint32_t)reached;
    }
}

/* Numbers the items in the order of the sorted low ends. */
static void renumber(ranking *job) {
    abut_ranks *ranks = job->ranks;
    for (size_t i = 0; i < ranks->count; i++) {
        uint32_t item = job->lows[i].item;
        job->spare[item] = (entry){(uint64_t)ranks->sides[item] << 32 | ranks->rows[item], (uint32_t)i};
    }
    for (size_t i = 0; i < ranks->count; i++) {
        entry old = job->spare[i];
        ranks->sides[old.item] = (uint8_t)(old.key >> 32);
        ranks->rows[old.item] = (uint32_t)old.key;
        job->lows[i].item = (uint32_t)i;
        job->highs[i].item = job->spare[job->highs[i].item].item;
    }
}

static void list_items(const abut_engine *engine, const abut_column *column, const abut_axis_order *order,
                       abut_ranks *ranks) {
    size_t item = 0, guests[ABUT_MAX_DIMENSIONS + 1] = {0};
    for (int side = 0; side < engine->sides; side++)
        for (size_t i = 0; i < column->sides[side].count; i++, item++) {
            const float *record = column->sides[side].keys + i * engine->record_floats;
            ranks->rows[item] = abut_record_id(record, engine->record_floats);
            ranks->sides[item] = (uint8_t)side;
            for (int k = 0; k < engine->frame.count; k++)
                guests[engine->frame.axes[k].axis] += record[2 * (size_t)k] == ABUT_GUEST;
        }
    for (int place = 0; place < order->count; place++)
        ranks->guests[place] = guests[order->axes[place]];
}

abut_status abut_rank_column(abut_solver *solver, const abut_column *column, const abut_axis_order *order,
                             abut_ranks *ranks) {
    size_t count = abut_column_size(column);
    *ranks = (abut_ranks){.count = count,
                          .axes = order->count,
                          .spans = abut_take(solver->scratch, count, order->count * sizeof *ranks->spans),
                          .rows = abut_take(solver->scratch, count, sizeof *ranks->rows),
                          .sides = abut_take(solver->scratch, count, sizeof *ranks->sides)};
    abut_mark mark = solver->scratch->top;
    entry *entries = abut_take(solver->scratch, count, 3 * sizeof *entries);
    if (!ranks->spans || !ranks->rows || !ranks->sides || !entries)
        return ABUT_NO_MEMORY;
    ranking job = {solver->engine, ranks, entries, entries + count, entries + 2 * count};
    list_items(solver->engine, column, order, ranks);
    abut_status status = ABUT_OK;
    for (int place = 0; status == ABUT_OK && place < order->count; place++) {
        sort_ends(&job, order->axes[place]);
        if (place == 0)
            renumber(&job);
        fill_spans(&job, place);
        status = abut_poll(solver, count / ABUT_BLOCK);
    }
    solver->scratch->top = mark;
    return status;
}
