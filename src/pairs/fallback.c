/* The streamed segment tree of Zomorodian and Edelsbrunner, in n log^d n + pairs.

   Two spans meet when the rank of one, a point, lies inside the other. So halve the range of the points on one axis:
   a span that covers a whole part meets every point in it, and those pairs need only the remaining axes. The tree is
   walked, never stored. Lists stay in item order, which is that of the first axis, so a scan on it needs no sort. */
#include "core/sample.h"
#include "pairs/collect.h"
#include "pairs/ranks.h"

typedef struct list {
    const uint32_t *items;
    size_t count;
} list;

typedef struct tree {
    abut_solver *solver;
    abut_ranks ranks;
    size_t written; /* pairs at the sink's end that it has not taken yet */
    abut_status status;
} tree;

/* What two items must still show: that they meet on `axis` and all after it, and on the first. With `inside`, only
   by the second list's rank lying inside the first's span on `axis`. */
typedef struct demand {
    int axis;
    bool inside;
} demand;

static void flush(tree *walk) {
    if (walk->status == ABUT_OK)
        walk->status = abut_collect(walk->solver, walk->written, !abut_shadows_decide(walk->solver->engine));
    walk->written = 0;
}

static void emit(tree *walk, uint32_t first, uint32_t second) {
    const abut_ranks *ranks = &walk->ranks;
    uint32_t a = ranks->rows[first], b = ranks->rows[second];
    bool swap = walk->solver->engine->sides == 2 ? ranks->sides[first] : a > b;
    abut_sink_end(walk->solver)[walk->written++] = (abut_pair){swap ? b : a, swap ? a : b};
    if (walk->written == ABUT_SCAN_PAIRS)
        flush(walk);
}

static bool meets(const abut_ranks *ranks, uint32_t first, uint32_t second, demand open) {
    for (int axis = open.axis; axis < ranks->axes; axis++) {
        abut_span a = abut_span_of(ranks, first, axis), b = abut_span_of(ranks, second, axis);
        bool ordered = a.rank < b.rank || axis != open.axis || !open.inside;
        if (!(ordered & (a.rank < b.end) & (b.rank < a.end) &
              ((a.rank > b.rank ? a.rank : b.rank) >= ranks->guests[axis])))
            return false;
    }
    return true;
}

static size_t count_below(list items, size_t bound) {
    size_t low = 0;
    for (size_t high = items.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (items.items[middle] < bound)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The pairs in which the target begins inside the row on the first axis. */
static void scan(tree *walk, list rows, list targets, bool rows_first, demand open) {
    const abut_ranks *ranks = &walk->ranks;
    bool whole_ranges = open.axis == ranks->axes && abut_counts_ranges(walk->solver->engine);
    size_t first = count_below(targets, ranks->guests[0]);
    for (size_t i = 0; i < rows.count && walk->status == ABUT_OK; i++) {
        uint32_t row = rows.items[i];
        size_t end = abut_span_of(ranks, row, 0).end;
        while (first < targets.count && targets.items[first] <= row)
            first++;
        if (whole_ranges) {
            size_t count = count_below((list){targets.items + first, targets.count - first}, end);
            walk->status = abut_collect_count(walk->solver, count);
            continue;
        }
        for (size_t j = first; j < targets.count && targets.items[j] < end && walk->status == ABUT_OK; j++)
            if (meets(ranks, rows_first ? row : targets.items[j], rows_first ? targets.items[j] : row, open))
                emit(walk, row, targets.items[j]);
    }
}

static void scan_both_ways(tree *walk, list a, list b, demand open) {
    scan(walk, a, b, true, open);
    scan(walk, b, a, false, open);
}

typedef struct extremes {
    size_t least_rank, greatest_rank, least_end;
} extremes;

static extremes find_extremes(const abut_ranks *ranks, list items, int axis) {
    extremes found = {SIZE_MAX, 0, SIZE_MAX};
    for (size_t i = 0; i < items.count; i++) {
        abut_span span = abut_span_of(ranks, items.items[i], axis);
        found.least_rank = span.rank < found.least_rank ? span.rank : found.least_rank;
        found.greatest_rank = span.rank > found.greatest_rank ? span.rank : found.greatest_rank;
        found.least_end = span.end < found.least_end ? span.end : found.least_end;
    }
    return found;
}

/* The first axis from this one on that could part an item of one list from one of the other. */
static int next_parting_axis(const abut_ranks *ranks, list a, list b, int axis) {
    for (; axis < ranks->axes; axis++) {
        extremes of_a = find_extremes(ranks, a, axis), of_b = find_extremes(ranks, b, axis);
        bool guests_in_both = of_a.least_rank < ranks->guests[axis] && of_b.least_rank < ranks->guests[axis];
        if (guests_in_both || of_a.greatest_rank >= of_b.least_end || of_b.greatest_rank >= of_a.least_end)
            break;
    }
    return axis;
}

/* For a loop over a list, whose spans lie too far apart for the processor to foresee. */
static abut_span next_span(const abut_ranks *ranks, list items, size_t i, int axis) {
    __builtin_prefetch(abut_span_place(ranks, items.items[abut_at_most(i + ABUT_FETCH_AHEAD, items.count - 1)], axis));
    return abut_span_of(ranks, items.items[i], axis);
}

typedef struct rank_range {
    size_t least, greatest;
} rank_range;

/* Keeps the points in the range, and narrows it to theirs. */
static list points_within(const abut_ranks *ranks, list points, int axis, rank_range *range, uint32_t *kept) {
    size_t count = 0, width = range->greatest - range->least, least = SIZE_MAX, greatest = 0;
    for (size_t i = 0; i < points.count; i++) {
        size_t offset = next_span(ranks, points, i, axis).rank - range->least, within = offset <= width;
        kept[count] = points.items[i];
        count += within;
        least = offset < least ? offset : least;
        greatest = (offset & -within) > greatest ? offset & -within : greatest;
    }
    *range = (rank_range){range->least + least, range->least + greatest};
    return (list){kept, count};
}

/* Returns the spans that cover the range, and leaves those that only reach into it. `room` holds the list twice. */
static list take_covering(const abut_ranks *ranks, list *spans, int axis, rank_range range, uint32_t *room) {
    uint32_t *covering = room, *partial = room + spans->count;
    size_t covering_count = 0, partial_count = 0;
    for (size_t i = 0; i < spans->count; i++) {
        abut_span span = next_span(ranks, *spans, i, axis);
        bool covers = (span.rank < range.least) & (span.end > range.greatest);
        covering[covering_count] = partial[partial_count] = spans->items[i];
        covering_count += covers;
        partial_count += !covers & (span.rank < range.greatest) & (span.end > range.least) & (span.end > span.rank + 1);
    }
    *spans = (list){partial, partial_count};
    return (list){covering, covering_count};
}

static void join(tree *walk, list a, list b, int axis);

/* The pairs in which a point with its rank in the range lies inside a span. */
static void stab(tree *walk, list spans, list points, int axis, rank_range range) {
    abut_arena *scratch = walk->solver->scratch;
    abut_mark mark = scratch->top;
    uint32_t *room = abut_take(scratch, points.count + 2 * spans.count, sizeof *room);
    if (walk->status == ABUT_OK)
        walk->status =
            room ? abut_poll(walk->solver, 1 + (spans.count + points.count) / ABUT_SCAN_PAIRS) : ABUT_NO_MEMORY;
    if (walk->status != ABUT_OK || !room)
        return;
    points = points_within(&walk->ranks, points, axis, &range, room);
    spans.count = points.count ? spans.count : 0;
    join(walk, take_covering(&walk->ranks, &spans, axis, range, room + points.count), points, axis + 1);
    if (spans.count < SCANNED_RECORDS || points.count < SCANNED_RECORDS) {
        scan_both_ways(walk, spans, points, (demand){axis, true});
    } else {
        size_t middle = range.least + (range.greatest - range.least + 1) / 2;
        stab(walk, spans, points, axis, (rank_range){range.least, middle - 1});
        stab(walk, spans, points, axis, (rank_range){middle, range.greatest});
    }
    scratch->top = mark;
}

/* Guests are never points, so two of them never pair. */
static void stab_all(tree *walk, list spans, list points, int axis) {
    if (walk->ranks.guests[axis] < walk->ranks.count)
        stab(walk, spans, points, axis, (rank_range){walk->ranks.guests[axis], walk->ranks.count - 1});
}

/* Two lists with no item in common, whose items meet on the axes from the second to before `axis`. */
static void join(tree *walk, list a, list b, int axis) {
    if (a.count == 0 || b.count == 0)
        return;
    bool short_list = a.count < SCANNED_RECORDS || b.count < SCANNED_RECORDS;
    if (!short_list)
        axis = next_parting_axis(&walk->ranks, a, b, axis);
    if (short_list || axis == walk->ranks.axes) {
        scan_both_ways(walk, a, b, (demand){axis, false});
    } else {
        stab_all(walk, a, b, axis);
        stab_all(walk, b, a, axis);
    }
}

static void join_with_itself(tree *walk, list items) {
    int axis = next_parting_axis(&walk->ranks, items, items, 1);
    if (axis == walk->ranks.axes)
        scan(walk, items, items, true, (demand){axis, false});
    else
        stab_all(walk, items, items, axis);
}

abut_status abut_run_fallback(abut_solver *solver, const abut_column *column, const abut_axis_order *order) {
    tree walk = {.solver = solver};
    walk.status = abut_rank_column(solver, column, order, &walk.ranks);
    if (walk.status != ABUT_OK)
        return walk.status;
    uint32_t *items = abut_take(solver->scratch, walk.ranks.count, sizeof *items);
    if (!items)
        return ABUT_NO_MEMORY;
    size_t a_count = column->sides[0].count, next[2] = {0, a_count};
    for (size_t item = 0; item < walk.ranks.count; item++)
        items[next[walk.ranks.sides[item]]++] = (uint32_t)item;
    if (solver->engine->sides == 2)
        join(&walk, (list){items, a_count}, (list){items + a_count, column->sides[1].count}, 1);
    else
        join_with_itself(&walk, (list){items, a_count});
    flush(&walk);
    return walk.status;
}
