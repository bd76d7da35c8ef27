#include "kernels/tracks.h"

/* Bit 4 * moment + lane is set where the two cores meet. */
KERNEL_INLINE uint32_t meeting_lanes(const abut_track *a, const abut_track *b) {
    uint32_t bits = 0;
#pragma GCC unroll 2
    for (int lane = 0; lane < 8; lane += LANES) {
        vint meet = (load_floats(&a->low[lane / 4]) <= load_floats(&b->high[lane / 4])) &
                    (load_floats(&b->low[lane / 4]) <= load_floats(&a->high[lane / 4]));
        bits |= lane_bits(meet) << lane;
    }
    return bits;
}

#define EACH_BYTE(value) (UINT64_MAX / 0xFF * (value))

/* The first byte is the lowest. */
KERNEL_INLINE uint64_t word_of(const uint8_t bytes[8]) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(word) : word;
}

/* Takes meeting_lanes in each byte, and gives a verdict in each. Adding 1 to three bits carries if all are set. */
KERNEL_INLINE uint64_t verdicts_of(uint64_t lanes) {
    uint64_t meet = (lanes & EACH_BYTE(0x77)) + EACH_BYTE(0x11);
    uint64_t now = meet >> 3 & EACH_BYTE(1), then = meet >> 7 & EACH_BYTE(1);
    uint64_t unsure = ~(lanes >> 3 & lanes >> 7) & EACH_BYTE(1);
    return (now & ~then) * ABUT_BEGAN | (then & ~now) * ABUT_ENDED | unsure * ABUT_UNSURE;
}

/* Bit i is set if byte i holds a verdict other than ABUT_UNCHANGED. */
KERNEL_INLINE uint64_t changed_bits(uint64_t verdicts) {
    return ((verdicts | verdicts >> 1) & EACH_BYTE(1)) * 0x0102040810204080U >> 56;
}

/* Settles a pair with a radius, unless it is too close to call, or one of them is absent or has changed its layer. */
KERNEL_INLINE abut_verdict rounded_verdict(const abut_track *a, const abut_track *b) {
    float gaps[2][4];
#pragma GCC unroll 2
    for (int lane = 0; lane < 8; lane += LANES) {
        vfloat gap =
            max_floats((vfloat){0}, max_floats(load_floats(&a->low[lane / 4]) - load_floats(&b->high[lane / 4]),
                                               load_floats(&b->low[lane / 4]) - load_floats(&a->high[lane / 4])));
        memcpy(gaps[lane / 4], &gap, sizeof gap);
    }
    bool sure = a->high[ABUT_NOW][3] + b->high[ABUT_NOW][3] == 0, touch[2];
#pragma GCC unroll 2
    for (int moment = 0; moment < 2; moment++) {
        double x = gaps[moment][0], y = gaps[moment][1], z = gaps[moment][2], squared = x * x + y * y + z * z;
        double reach = (double)a->low[moment][3] + b->low[moment][3];
        touch[moment] = squared <= reach * reach * (1 - 0x1p-21); /* the gaps were rounded to floats */
        sure &= touch[moment] | (squared > reach * reach * (1 + 0x1p-21));
    }
    return (touch[ABUT_NOW] > touch[ABUT_THEN]) * ABUT_BEGAN | (touch[ABUT_THEN] > touch[ABUT_NOW]) * ABUT_ENDED |
           !sure * ABUT_UNSURE;
}

/* Nearly all pairs are unchanged, so the loop over all of them only compares, and the rest is done 64 at a time. */
static size_t sift_tracks(const abut_track *tracks, abut_pair *tags, size_t count, uint8_t *verdicts) {
    size_t kept = 0;
    for (size_t first = 0; first < count; first += 64) {
        const abut_pair *block = tags + first;
        size_t size = count - first < 64 ? count - first : 64;
        uint8_t lanes[64];
        memset(lanes, 0xFF, sizeof lanes);
#pragma GCC unroll 4
        for (size_t i = 0; i < size; i++)
            lanes[i] =
                (uint8_t)meeting_lanes(&tracks[block[i].a & ABUT_SLOT_MASK], &tracks[block[i].b & ABUT_SLOT_MASK]);
        uint64_t words[8], changed = 0;
        for (int word = 0; word < 8; word++) {
            words[word] = verdicts_of(word_of(lanes + 8 * word));
            changed |= changed_bits(words[word]) << 8 * word;
        }
        for (; changed; changed &= changed - 1) {
            unsigned i = (unsigned)__builtin_ctzll(changed);
            abut_pair pair = block[i];
            abut_verdict verdict = words[i / 8] >> i % 8 * 8 & ABUT_UNSURE;
            if (verdict == ABUT_UNSURE)
                verdict = rounded_verdict(&tracks[pair.a & ABUT_SLOT_MASK], &tracks[pair.b & ABUT_SLOT_MASK]);
            tags[kept] = pair;
            verdicts[kept] = (uint8_t)verdict;
            kept += verdict != ABUT_UNCHANGED;
        }
    }
    return kept;
}

static const abut_track_kernels track_kernels = {sift_tracks};
