/* Runs: cutting records into them, and finding the pairs in two of them. */

/* Vector `v` of a record's keys, with zeros after the last. */
KERNEL_INLINE vfloat load_keys(const float *record, size_t v, int axes) {
    return (vfloat)((vint)load_floats(record + v * LANES) & (LANE_NUMBERS < 2 * axes - (int32_t)v * LANES));
}

KERNEL_INLINE size_t cut_axes(const float *records, size_t count, int axes, const float *limits, uint32_t first,
                              float *restrict boxes, uint32_t *restrict starts) {
    enum { MOST_VECTORS = 2 * ABUT_MAX_KEY_AXES / LANES };
    const size_t floats = abut_record_floats(axes), vectors = (2 * (size_t)axes + LANES - 1) / LANES;
    size_t runs = 0;
    for (size_t i = 0; i < count; runs++) {
        starts[runs] = first + (uint32_t)i;
        vfloat least[MOST_VECTORS], most[MOST_VECTORS];
        for (size_t v = 0; v < vectors; v++)
            least[v] = most[v] = load_keys(records + i * floats, v, axes);
        for (size_t end = count - i < ABUT_RUN ? count : i + ABUT_RUN; ++i < end;) {
            vint strays = {0};
            for (size_t v = 0; v < vectors; v++) {
                vfloat keys = load_keys(records + i * floats, v, axes);
                strays |= max_floats(most[v], keys) - min_floats(least[v], keys) > load_floats(limits + v * LANES);
            }
            if (lane_bits(strays))
                break;
            for (size_t v = 0; v < vectors; v++) {
                least[v] = min_floats(least[v], load_keys(records + i * floats, v, axes));
                most[v] = max_floats(most[v], load_keys(records + i * floats, v, axes));
            }
        }
#pragma GCC unroll 8
        for (int key = 0; key < 2 * axes; key += 2, boxes++) {
            boxes[0] = least[key / LANES][key % LANES];
            boxes[axes] = most[key / LANES][key % LANES + 1];
        }
        boxes += axes;
    }
    return runs;
}

static size_t cut_runs(const float *records, size_t count, int axes, const float *limits, uint32_t first, float *boxes,
                       uint32_t *starts) {
    size_t runs = 0;
    WITH_CONSTANT_AXES(axes, runs = cut_axes(records, count, AXES, limits, first, boxes, starts));
    return runs;
}

KERNEL_INLINE uint32_t run_meeting(abut_spread spread, size_t first, const float *box, size_t step, int axes) {
    uint32_t bits = 0;
#pragma GCC unroll 4
    for (size_t lane = 0; lane < ABUT_RUN; lane += LANES)
        bits |= lane_bits(lanes_meeting(spread, first + lane, box, step, axes)) << lane;
    return bits;
}

/* Each row of a run against those after it. A lane gathers the word of one row. */
KERNEL_INLINE void meet_within(abut_runs runs, uint32_t run, int axes, abut_survivors *list) {
    uint32_t first = runs.starts[run], count = runs.starts[run + 1] - first;
#pragma GCC unroll 4
    for (uint32_t lane = 0; lane < ABUT_RUN; lane += LANES) {
        vint bits = {0};
#pragma GCC unroll 1
        for (uint32_t target = lane + 1; target < ABUT_RUN; target++)
            bits |=
                lanes_meeting(runs.spread, first + lane, runs.spread.keys + first + target, runs.spread.pitch, axes) &
                1 << target;
        bits &= ((1 << count) - 1) & -(splat_int(2 << lane) << LANE_NUMBERS);
        vuint rows = (vuint)LANE_NUMBERS + first + lane, firsts = (vuint){0} + first;
        memcpy(list->bits + list->count + lane, &bits, sizeof bits);
        memcpy(list->rows + list->count + lane, &rows, sizeof rows);
        memcpy(list->firsts + list->count + lane, &firsts, sizeof firsts);
    }
    list->count += count - 1;
}

/* Only the rows that reach the other run's box are tested against its rows: as a rule, one or two. */
KERNEL_INLINE void meet_between(abut_runs rows, abut_runs targets, abut_pair runs, int axes, abut_survivors *list) {
    float box[2 * ABUT_MAX_KEY_AXES];
#pragma GCC unroll 16
    for (int key = 0; key < 2 * axes; key++)
        box[key] = targets.boxes[2 * (size_t)axes * runs.b + key / 2 + key % 2 * axes];
    uint32_t first_row = rows.starts[runs.a], first = targets.starts[runs.b];
    uint32_t near =
        run_meeting(rows.spread, first_row, box, 1, axes) & ((1U << (rows.starts[runs.a + 1] - first_row)) - 1);
    for (uint32_t present = (1U << (targets.starts[runs.b + 1] - first)) - 1; near; near &= near - 1) {
        uint32_t row = first_row + (uint32_t)__builtin_ctz(near);
        list->bits[list->count] =
            present & run_meeting(targets.spread, first, rows.spread.keys + row, rows.spread.pitch, axes);
        list->rows[list->count] = row;
        list->firsts[list->count++] = first;
    }
}

KERNEL_INLINE void meet_axes(abut_meeting *meeting, int axes) {
    const abut_runs rows = *meeting->rows, targets = *meeting->targets;
    abut_survivors list = meeting->waiting;
    const abut_pair *next = meeting->next;
    for (; next < meeting->end && list.count + ABUT_RUN <= ABUT_SCAN_PAIRS; next++)
        if (next->a == next->b && meeting->rows == meeting->targets)
            meet_within(rows, next->a, axes, &list);
        else
            meet_between(rows, targets, *next, axes, &list);
    meeting->next = next;
    meeting->waiting.count = list.count;
}

static size_t meet_runs(abut_meeting *meeting, abut_pair *pairs) {
    WITH_CONSTANT_AXES(meeting->axes, meet_axes(meeting, AXES));
    suspects taken;
    take_survivors(&meeting->waiting, &taken);
    for (size_t i = 0; i < taken.count; i += LANES)
        store_selected_pairs(pairs + i, load_words(taken.rows + i), load_words(taken.targets + i), ALL_LANES);
    return taken.count;
}
