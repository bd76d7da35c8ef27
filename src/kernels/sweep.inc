/* The sweep: filter candidates by their bytes, a block at a time, then confirm the survivors by their keys. Whether a
   candidate hits cannot be predicted, so both loops write every result and advance only past the good ones. */
#include "geometry/keys.h"
#include "kernels/cells.inc"

/* Shadows overlap when 0 <= target's high - row's low <= the sum of their widths. That still holds modulo 256, and a
   width of 255 passes everything. */
KERNEL_INLINE uint64_t filter_block(const uint8_t *targets, size_t pitch, const vbyte *lows, const vbyte *widths,
                                    int filter_axes) {
    uint64_t bits = 0;
#pragma GCC unroll 4
    for (int part = 0; part < ABUT_BLOCK; part += VECTOR_BYTES) {
        vbyte apart = {0};
#pragma GCC unroll 7
        for (int k = 0; k < filter_axes; k++) {
            const uint8_t *highs = targets + part + 2 * pitch * k;
            apart |= excess_bytes(excess_bytes(load_bytes(highs) - lows[k], load_bytes(highs + pitch)), widths[k]);
        }
        bits |= zero_byte_bits(apart) << part;
    }
    return bits;
}

KERNEL_INLINE void filter_rows(abut_scan *scan, int filter_axes) {
    const abut_sorted rows = *scan->rows, targets = *scan->targets;
    abut_survivors *next = scan->waiting + scan->waiting_count, *enough = scan->waiting + ABUT_SCAN_PAIRS;
    size_t row = scan->remaining.first;
    for (size_t end_row = scan->remaining.end; row < end_row && next < enough; row++) {
        vbyte lows[ABUT_MAX_KEY_AXES], widths[ABUT_MAX_KEY_AXES];
#pragma GCC unroll 7
        for (int k = 0; k < filter_axes; k++) {
            const uint8_t *high = rows.bytes + row + 2 * rows.pitch * k;
            widths[k] = (vbyte){0} + high[rows.pitch];
            lows[k] = ((vbyte){0} + *high) - widths[k];
        }
        size_t first = rows.candidates[row].first, end = rows.candidates[row].end;
        do {
            uint64_t bits = filter_block(targets.bytes + first, targets.pitch, lows, widths, filter_axes);
            bits = lowest_bits(bits, end - first);
            next->bits = bits;
            next->row = (uint32_t)row;
            next->first = (uint32_t)first;
            next += bits != 0;
            first += ABUT_BLOCK;
        } while (first < end);
    }
    scan->remaining.first = (uint32_t)row;
    scan->waiting_count = next - scan->waiting;
}

/* Negating the high keys lets one comparison test both ends: (a.low, -a.high) against (b.high, -b.low). */
KERNEL_INLINE bool records_pair(const float *a, const float *b, int axes, bool strict) {
    const vint negate_highs = alternate(0, INT32_MIN);
    uint32_t apart = 0;
#pragma GCC unroll 4
    for (int key = 0; key < 2 * axes; key += LANES) {
        vfloat ours = load_floats(a + key), theirs = load_floats(b + key);
        vfloat left = (vfloat)((vint)ours ^ negate_highs);
        vfloat right = (vfloat)(swap_neighbours((vint)theirs) ^ negate_highs);
        vint both_guests = max_floats(ours, theirs) == ABUT_GUEST;
        apart |= lane_bits((strict ? left >= right : left > right) | both_guests) << key;
    }
    return (apart & ((1U << 2 * axes) - 1)) == 0;
}

/* Tests one survivor of each block: a loop over all of a block's bits would end at an unpredictable time. */
KERNEL_INLINE size_t confirm_survivors(abut_scan *scan, int axes, bool strict, abut_pair *pairs) {
    const float *rows = scan->rows->records, *targets = scan->targets->records;
    const size_t floats = abut_record_floats(axes);
    abut_survivors *end = scan->waiting + scan->waiting_count;
    abut_survivors *kept = scan->waiting_count > ABUT_SCAN_PAIRS ? end - ABUT_SCAN_PAIRS : scan->waiting;
    size_t count = 0;
    for (const abut_survivors *next = kept; next < end; next++) {
        abut_survivors block = *next;
        const float *row = rows + block.row * floats;
        const float *target = targets + (block.first + (size_t)(unsigned)__builtin_ctzll(block.bits)) * floats;
        block.bits &= block.bits - 1;
        *kept = block;
        kept += block.bits != 0;
        memcpy(&pairs[count].a, row + floats - 1, sizeof pairs->a);
        memcpy(&pairs[count].b, target + floats - 1, sizeof pairs->b);
        count += records_pair(row, target, axes, strict);
    }
    scan->waiting_count = kept - scan->waiting;
    return count;
}

static void order_pairs(abut_pair *pairs, size_t count, abut_pair_order order) {
    for (size_t i = 0; order != ABUT_ROW_FIRST && i < count; i += LANES / 2) {
        vint ids = (vint)load_floats(pairs + i), swapped = swap_neighbours(ids);
        vint swap = order == ABUT_TARGET_FIRST ? ~(vint){0} : ((vuint)ids > (vuint)swapped) ^ alternate(0, -1);
        ids ^= (ids ^ swapped) & swap;
        memcpy(pairs + i, &ids, sizeof ids);
    }
}

KERNEL_INLINE size_t scan_axes(abut_scan *scan, int axes, abut_pair *pairs) {
    filter_rows(scan, axes - 1);
    size_t count =
        scan->strict ? confirm_survivors(scan, axes, true, pairs) : confirm_survivors(scan, axes, false, pairs);
    order_pairs(pairs, count, scan->order);
    return count;
}

static size_t scan_step(abut_scan *scan, abut_pair *pairs) {
    switch (scan->axes) {
    case 1:
        return scan_axes(scan, 1, pairs);
    case 2:
        return scan_axes(scan, 2, pairs);
    case 3:
        return scan_axes(scan, 3, pairs);
    case 4:
        return scan_axes(scan, 4, pairs);
    case 5:
        return scan_axes(scan, 5, pairs);
    case 6:
        return scan_axes(scan, 6, pairs);
    case 7:
        return scan_axes(scan, 7, pairs);
    default:
        return scan_axes(scan, ABUT_MAX_KEY_AXES, pairs);
    }
}

static const abut_sweep_kernels sweep_kernels = {count_at_most, find_cells, find_columns, fill_bytes, scan_step};
