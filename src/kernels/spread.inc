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

/* Within one small set, hits are too common to be worth a branch. */
KERNEL_INLINE size_t probe_axes(abut_probing *probing, int axes, bool one_set, abut_pair *restrict pairs) {
    const abut_probing job = *probing;
    const size_t floats = abut_record_floats(axes);
    size_t count = 0, next = job.next;
    for (; next < job.few_count && count + job.count <= ABUT_SCAN_PAIRS; next++) {
        vuint ours = (vuint)splat_int((int32_t)next);
        for (size_t i = one_set ? next + 1 : 0; i < job.count; i += LANES) {
            vint meet = lanes_meeting(job.spread, i, job.few + next * floats, 1, axes);
            if (!one_set && !lane_bits(meet))
                continue;
            uint32_t hits = lane_bits(meet & (LANE_NUMBERS < (int32_t)(job.count - i)));
            vuint theirs = (vuint)LANE_NUMBERS + (uint32_t)(job.first + i);
            count += !one_set && job.order == ABUT_TARGET_FIRST
                         ? store_selected_pairs(pairs + count, theirs, ours, hits)
                         : store_selected_pairs(pairs + count, ours, theirs, hits);
        }
    }
    probing->next = next;
    return count;
}

static size_t probe_step(abut_probing *probing, int axes, abut_pair *pairs) {
    size_t count = 0;
    WITH_CONSTANT_AXES(axes, count = probing->order == ABUT_LOWER_FIRST ? probe_axes(probing, AXES, true, pairs)
                                                                        : probe_axes(probing, AXES, false, pairs));
    return count;
}
