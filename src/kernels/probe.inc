/* Testing a few records against many, without sorting the many. */

static void spread_records(const float *records, abut_spread *spread) {
    const size_t floats = abut_record_floats(spread->axes), count = spread->count;
    for (size_t key = 0; key + 1 < floats; key += 2)
        for (size_t i = 0; i < count; i += LANES) {
            vfloat lows, highs;
            load_neighbours(records + i * floats + key, floats, &lows, &highs);
            memcpy(spread->keys[key] + i, &lows, sizeof lows);
            memcpy(spread->keys[key + 1] + i, &highs, sizeof highs);
        }
    for (size_t i = 0; i < count; i++)
        memcpy(spread->ids + i, records + (i + 1) * floats - 1, sizeof *spread->ids);
}

KERNEL_INLINE size_t probe_axes(const float *record, const abut_spread *spread, int axes, abut_pair_order order,
                                abut_pair *restrict pairs) {
    vuint ours = (vuint)splat_int((int32_t)abut_record_id(record, abut_record_floats(axes)));
    size_t count = 0;
    for (size_t i = 0; i < spread->count; i += LANES) {
        vint meet = LANE_NUMBERS < (int32_t)(spread->count - i);
#pragma GCC unroll 8
        for (int key = 0; key < 2 * axes; key += 2)
            meet &= (load_floats(spread->keys[key] + i) <= record[key + 1]) &
                    (load_floats(spread->keys[key + 1] + i) >= record[key]);
        uint32_t hits = lane_bits(meet);
        if (hits) {
            vuint theirs = load_words(spread->ids + i);
            count += order == ABUT_ROW_FIRST ? store_selected_pairs(pairs + count, ours, theirs, hits)
                                             : store_selected_pairs(pairs + count, theirs, ours, hits);
        }
    }
    return count;
}

static size_t probe_record(const float *record, const abut_spread *spread, abut_pair_order order, abut_pair *pairs) {
    size_t count = 0;
    WITH_CONSTANT_AXES(spread->axes, count = probe_axes(record, spread, AXES, order, pairs));
    return count;
}
