/* The sweep: filter candidates by their bytes, a block at a time, then confirm the survivors by their keys. Whether a
   candidate hits cannot be predicted, so both loops write every result and advance only past the good ones. */
#include "kernels/cells.inc"
#include "kernels/deal.inc"
#include "kernels/spread.inc"

enum { WORD_BITS = 32 };

typedef struct row_bytes {
    vbyte highs[ABUT_MAX_KEY_AXES], widths[ABUT_MAX_KEY_AXES];
} row_bytes;

/* Shadows overlap when 0 <= row's high - target's low <= the sum of their widths. That still holds modulo 256, and a
   width of 255 passes everything. */
KERNEL_INLINE uint32_t filter_word(const uint8_t *targets, size_t pitch, const row_bytes *row, int filter_axes) {
    uint32_t bits = 0;
#pragma GCC unroll 2
    for (int part = 0; part < WORD_BITS; part += VECTOR_BYTES) {
        vbyte apart = {0};
#pragma GCC unroll 7
        for (int k = 0; k < filter_axes; k++) {
            const uint8_t *lows = targets + part + 2 * pitch * k;
            vbyte distance = row->highs[k] - load_bytes(lows);
            apart |= excess_bytes(excess_bytes(distance, load_bytes(lows + pitch)), row->widths[k]);
        }
        bits |= zero_byte_bits(apart) << part;
    }
    return bits;
}

/* Notes the survivors among `count` targets, in one word or two. Empty words are noted too, and dropped later. */
KERNEL_INLINE void filter_block(const abut_sorted *targets, size_t first, size_t count, const row_bytes *ours,
                                uint64_t row, int filter_axes, int words, abut_survivors *list) {
    uint64_t bits = filter_word(targets->bytes + first, targets->pitch, ours, filter_axes);
    if (words == 2) {
        const uint64_t both = 1 + ((uint64_t)1 << WORD_BITS);
        bits |= (uint64_t)filter_word(targets->bytes + first + WORD_BITS, targets->pitch, ours, filter_axes)
                << WORD_BITS;
        store_halves(list->bits + list->count, lowest_bits(bits, count));
        store_halves(list->rows + list->count, row * both);
        store_halves(list->firsts + list->count, first * both + ((uint64_t)WORD_BITS << WORD_BITS));
    } else {
        list->bits[list->count] = (uint32_t)lowest_bits(bits, count);
        list->rows[list->count] = (uint32_t)row;
        list->firsts[list->count] = (uint32_t)first;
    }
    list->count += words;
}

KERNEL_INLINE void filter_rows(abut_scan *scan, int filter_axes, int words) {
    const size_t block = (size_t)words * WORD_BITS;
    const abut_sorted rows = *scan->rows, targets = *scan->targets;
    abut_survivors list = scan->waiting;
    size_t row = scan->remaining.first;
    for (size_t end_row = scan->remaining.end; row < end_row && list.count + 2 <= ABUT_SCAN_PAIRS; row++) {
        row_bytes ours;
#pragma GCC unroll 7
        for (int k = 0; k < filter_axes; k++) {
            const uint8_t *low = rows.bytes + row + 2 * rows.pitch * k;
            ours.widths[k] = splat_byte(low + rows.pitch);
            ours.highs[k] = splat_byte(low) + ours.widths[k];
        }
        size_t first = rows.candidates[row].first, end = rows.candidates[row].end;
        for (; __builtin_expect(end - first > block, 0); first += block)
            filter_block(&targets, first, block, &ours, row, filter_axes, words, &list);
        filter_block(&targets, first, end - first, &ours, row, filter_axes, words, &list);
    }
    scan->remaining.first = (uint32_t)row;
    scan->waiting.count = list.count;
}

typedef struct suspects {
    uint32_t rows[ABUT_SCAN_ROOM], targets[ABUT_SCAN_ROOM]; /* positions in the sorted lists, and later their ids */
    uint32_t apart[ABUT_SCAN_ROOM];                         /* a bit for each key that parts the two */
    size_t count;
} suspects;

/* Takes one survivor from each of the latest words: a loop over all of a word's bits would end at an unpredictable
   time. Words that still have some keep waiting. */
static void take_survivors(abut_survivors *waiting, suspects *taken) {
    const abut_survivors list = *waiting;
    size_t kept = list.count > ABUT_SCAN_PAIRS ? list.count - ABUT_SCAN_PAIRS : 0, count = 0;
    memset(list.bits + list.count, 0, sizeof(vuint));
    for (size_t i = kept; i < list.count; i += LANES) {
        vuint bits = load_words(list.bits + i), rows = load_words(list.rows + i), firsts = load_words(list.firsts + i);
        vuint rest = bits & (bits - 1);
        uint32_t some = lane_bits(bits == 0) ^ ALL_LANES, more = lane_bits(rest == 0) ^ ALL_LANES;
        store_selected(taken->rows + count, rows, some);
        count += store_selected(taken->targets + count, firsts + bit_numbers(bits ^ rest), some);
        store_selected(list.rows + kept, rows, more);
        store_selected(list.firsts + kept, firsts, more);
        kept += store_selected(list.bits + kept, rest, more);
    }
    waiting->count = kept;
    taken->count = count;
}

/* With the high keys negated, one comparison tests both ends: (a.low, -a.high) against (b.high, -b.low). */
KERNEL_INLINE uint32_t parting_keys(const float *a, const float *b, int axes, bool strict, bool guests) {
    uint32_t apart = 0;
#pragma GCC unroll 4
    for (int key = 0; key < 2 * axes; key += LANES) {
        vfloat ours = load_floats(a + key), theirs = load_floats(b + key);
        vfloat opposite = -swap_neighbours(theirs);
        vint parted = strict ? ours >= opposite : ours > opposite;
        apart |= lane_bits(guests ? parted | (max_floats(ours, theirs) == ABUT_GUEST) : parted) << key;
    }
    return apart;
}

KERNEL_INLINE void compare_keys(const abut_scan *scan, suspects *restrict taken, int axes, bool strict, bool guests) {
    const abut_sorted rows = *scan->rows, targets = *scan->targets;
    const size_t floats = abut_sorted_floats(axes);
#pragma GCC unroll 4
    for (size_t i = 0; i < taken->count; i++) {
        size_t row = taken->rows[i], target = taken->targets[i];
        taken->rows[i] = rows.ids[row];
        taken->targets[i] = targets.ids[target];
        taken->apart[i] = parting_keys(rows.keys + row * floats, targets.keys + target * floats, axes, strict, guests);
    }
}

static size_t write_pairs(suspects *taken, int axes, abut_pair_order order, abut_pair *pairs) {
    const uint32_t keys = (1U << 2 * axes) - 1;
    size_t count = 0;
    memset(taken->apart + taken->count, 0xFF, sizeof(vuint));
    for (size_t i = 0, end = taken->count; i < end; i += LANES) {
        vuint rows = load_words(taken->rows + i), targets = load_words(taken->targets + i);
        vint swap = order == ABUT_LOWER_FIRST ? rows > targets : splat_int(-(order == ABUT_TARGET_FIRST));
        vuint change = (rows ^ targets) & (vuint)swap;
        uint32_t hits = lane_bits((load_words(taken->apart + i) & keys) == 0);
        count += store_selected_pairs(pairs + count, rows ^ change, targets ^ change, hits);
    }
    return count;
}

KERNEL_INLINE void scan_axes(abut_scan *scan, int axes, suspects *taken) {
    if (scan->narrow)
        filter_rows(scan, axes - 1, 1);
    else
        filter_rows(scan, axes - 1, 2);
    take_survivors(&scan->waiting, taken);
    if (scan->strict)
        compare_keys(scan, taken, axes, true, true);
    else if (scan->guests)
        compare_keys(scan, taken, axes, false, true);
    else
        compare_keys(scan, taken, axes, false, false);
}

static size_t scan_step(abut_scan *scan, abut_pair *pairs) {
    suspects taken;
    taken.count = 0;
    WITH_CONSTANT_AXES(scan->axes, scan_axes(scan, AXES, &taken));
    return write_pairs(&taken, scan->axes, scan->order, pairs);
}

#include "kernels/runs.inc"

static const abut_sweep_kernels sweep_kernels = {count_at_most, find_cells, count_batch, deal_batch,
                                                 place_records, fill_bytes, scan_step,   spread_records,
                                                 probe_step,    cut_runs,   meet_runs};
