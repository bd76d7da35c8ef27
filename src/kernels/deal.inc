/* The two passes of a split, a batch at a time. */

/* Where a batch goes. A span is how many more columns a record reaches than its home, as outer << 16 | inner. */
typedef struct addresses {
    uint32_t homes[ABUT_BATCH], spans[ABUT_BATCH];
    uint32_t crossers[ABUT_BATCH + LANES]; /* the records that cross a wall */
    size_t crosser_count;
    bool together[ABUT_BATCH / LANES]; /* whether a vector of records has one home, as is usual in ordered input */
} addresses;

KERNEL_INLINE void find_addresses(abut_dealing batch, size_t floats, addresses *found) {
    abut_ends outer_ends = {batch.records + 2 * (size_t)batch.cut_axes[0], floats, batch.count};
    abut_ends inner_ends = {batch.records + 2 * (size_t)batch.cut_axes[1], floats, batch.count};
    size_t crossers = 0;
    for (size_t i = 0; i < batch.count; i += LANES) {
        cell_range outer = cells_at(outer_ends, i, batch.grids[0]);
        vuint home = (vuint)outer.low, span = (vuint)(outer.high - outer.low) << 16;
        if (batch.inner_cells > 1) {
            cell_range inner = cells_at(inner_ends, i, batch.grids[1]);
            home = home * batch.inner_cells + (vuint)inner.low;
            span |= (vuint)(inner.high - inner.low);
        }
        memcpy(found->homes + i, &home, sizeof home);
        memcpy(found->spans + i, &span, sizeof span);
        vint positions = LANE_NUMBERS + (int32_t)i, present = positions < (int32_t)batch.count;
        crossers += store_selected(found->crossers + crossers, (vuint)positions, lane_bits(present & (span != 0)));
        found->together[i / LANES] = lane_bits(present & (home == home[0])) == ALL_LANES;
    }
    found->crosser_count = crossers;
}

KERNEL_INLINE void count_axes(const abut_dealing *batch, int axes, size_t *restrict sizes,
                              size_t *restrict differences) {
    addresses found;
    find_addresses(*batch, abut_record_floats(axes), &found);
    size_t i = 0, inner_cells = batch->inner_cells;
    for (size_t count = batch->count; i + LANES <= count; i += LANES)
        if (found.together[i / LANES])
            sizes[found.homes[i]] += LANES;
        else
#pragma GCC unroll 8
            for (size_t lane = 0; lane < LANES; lane++)
                sizes[found.homes[i + lane]]++;
    for (; i < batch->count; i++)
        sizes[found.homes[i]]++;

    for (i = 0; i < found.crosser_count; i++) {
        size_t home = found.homes[found.crossers[i]], span = found.spans[found.crossers[i]];
        size_t down = ((span >> 16) + 1) * inner_cells, across = (span & 0xFFFF) + 1;
        sizes[home]--;
        differences[home]++;
        differences[home + across]--;
        differences[home + down]--;
        differences[home + down + across]++;
    }
}

static void count_batch(const abut_dealing *batch, size_t *sizes, size_t *differences) {
    WITH_CONSTANT_AXES(batch->axes, count_axes(batch, AXES, sizes, differences));
}

/* Asks early for the lines that the column will need next: a write that misses the cache holds up all later ones. */
KERNEL_INLINE float *append_record(float *columns, size_t *cursor, const float *record, size_t floats) {
    float *place = columns + (*cursor)++ * floats;
    __builtin_prefetch(place + 32, 1);
    memcpy(place, record, floats * sizeof *place);
    return place;
}

KERNEL_INLINE void deal_guests(abut_dealing batch, const addresses *found, size_t floats, size_t *restrict cursors,
                               float *columns) {
    size_t outer_key = 2 * (size_t)batch.cut_axes[0], inner_key = 2 * (size_t)batch.cut_axes[1];
    for (size_t i = 0; i < found->crosser_count; i++) {
        size_t crosser = found->crossers[i], home = found->homes[crosser];
        size_t last_down = found->spans[crosser] >> 16, last_across = found->spans[crosser] & 0xFFFF;
        const float *record = batch.records + crosser * floats;
        /* One flat loop, which mostly runs once, whichever wall was crossed. A guest on one axis is marked twice. */
        size_t down = 0, across = 0;
        do {
            size_t wraps = across == last_across;
            down += wraps;
            across = (across + 1) & (wraps - 1);
            float *guest = append_record(columns, &cursors[home + down * batch.inner_cells + across], record, floats);
            guest[down ? outer_key : inner_key] = ABUT_GUEST;
            guest[across ? inner_key : outer_key] = ABUT_GUEST;
        } while ((down ^ last_down) | (across ^ last_across));
    }
}

KERNEL_INLINE void deal_axes(const abut_dealing *batch, int axes, size_t *restrict cursors, float *columns) {
    const size_t floats = abut_record_floats(axes), count = batch->count;
    const float *records = batch->records;
    addresses found;
    find_addresses(*batch, floats, &found);
    size_t i = 0;
    for (; i + LANES <= count; i += LANES)
        if (found.together[i / LANES]) {
            memcpy(columns + cursors[found.homes[i]] * floats, records + i * floats, LANES * floats * sizeof(float));
            cursors[found.homes[i]] += LANES;
        } else {
#pragma GCC unroll 8
            for (size_t lane = 0; lane < LANES; lane++)
                append_record(columns, &cursors[found.homes[i + lane]], records + (i + lane) * floats, floats);
        }
    for (; i < count; i++)
        append_record(columns, &cursors[found.homes[i]], records + i * floats, floats);
    deal_guests(*batch, &found, floats, cursors, columns);
}

static void deal_batch(const abut_dealing *batch, size_t *cursors, float *columns) {
    WITH_CONSTANT_AXES(batch->axes, deal_axes(batch, AXES, cursors, columns));
}
