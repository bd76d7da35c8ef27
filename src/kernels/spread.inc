/* Records laid out by key, and one box tested against many of them. */

static void spread_records(const float *records, size_t count, int axes, abut_spread spread) {
    const size_t floats = abut_record_floats(axes);
    for (size_t key = 0; key + 1 < floats; key += 2)
        for (size_t i = 0; i < count; i += LANES) {
            vfloat lows, highs;
            load_neighbours(records + i * floats + key, floats, &lows, &highs);
            memcpy(spread.keys + key * spread.pitch + i, &lows, sizeof lows);
            memcpy(spread.keys + (key + 1) * spread.pitch + i, &highs, sizeof highs);
        }
}

/* Which of the next LANES records have keys that overlap or touch the box, whose own lie `step` floats apart. */
KERNEL_INLINE vint lanes_meeting(abut_spread spread, size_t first, const float *box, size_t step, int axes) {
    vint meet = ~(vint){0};
#pragma GCC unroll 8
    for (size_t key = 0; key < 2 * (size_t)axes; key += 2)
        meet &= (load_floats(spread.keys + key * spread.pitch + first) <= box[(key + 1) * step]) &
                (load_floats(spread.keys + (key + 1) * spread.pitch + first) >= box[key * step]);
    return meet;
}

KERNEL_INLINE size_t probe_axes(const abut_probing *probing, const float *record, int axes, abut_pair *restrict pairs) {
    vuint ours = (vuint)splat_int((int32_t)abut_record_id(record, abut_record_floats(axes)));
    size_t count = 0;
    for (size_t i = 0; i < probing->count; i += LANES) {
        uint32_t hits = lane_bits(lanes_meeting(probing->spread, i, record, 1, axes));
        if (hits) {
            hits &= lane_bits(LANE_NUMBERS < (int32_t)(probing->count - i));
            vuint theirs = (vuint)LANE_NUMBERS + (uint32_t)(probing->first + i);
            count += probing->order == ABUT_ROW_FIRST ? store_selected_pairs(pairs + count, ours, theirs, hits)
                                                      : store_selected_pairs(pairs + count, theirs, ours, hits);
        }
    }
    return count;
}

static size_t probe_record(const abut_probing *probing, const float *record, int axes, abut_pair *pairs) {
    size_t count = 0;
    WITH_CONSTANT_AXES(axes, count = probe_axes(probing, record, AXES, pairs));
    return count;
}
