/* The loader: any type, shape and stride becomes records of float keys, so that what follows knows none of those.

   A record is `low, high` for each key axis, then the row number as a uint32. Keys are finite, and a monotone map of
   the shape's bounding box, so two shapes that pair always have keys that overlap or touch. */
#ifndef ABUT_GEOMETRY_KEYS_H
#define ABUT_GEOMETRY_KEYS_H

#include "geometry/shadow.h"

#define ABUT_MAX_KEY_AXES 8

/* key = (value - origin) * scale. Floats are densest around 0, so the origin lies amid the data. */
typedef struct abut_key_axis {
    int axis;
    double origin, scale;   /* always 0 and 1 for float32 coordinates */
    int64_t integer_origin; /* in place of origin for int64 */
} abut_key_axis;

/* Keys compare only if they were loaded in the same frame. */
typedef struct abut_frame {
    int count; /* all axes in order if there are at most ABUT_MAX_KEY_AXES, or else the most selective, in order */
    abut_key_axis axes[ABUT_MAX_KEY_AXES];
} abut_frame;

static inline size_t abut_record_floats(int key_axes) {
    return 2 * (size_t)key_axes + 1;
}

static inline uint32_t abut_record_id(const float *record, size_t floats) {
    uint32_t id;
    memcpy(&id, record + floats - 1, sizeof id);
    return id;
}

/* Looks at a sample of the two sets, which may be one and the same, and may still hold bad rows. */
void abut_choose_frame(const abut_set *a, const abut_set *b, double within, abut_frame *frame);

/* From best to worst. */
typedef enum abut_key_quality {
    ABUT_KEYS_EXACT,   /* comparing the keys, closed or strict, is the exact test */
    ABUT_KEYS_ROUNDED, /* keys that overlap or touch need the exact test */
    ABUT_KEYS_BAD      /* a row is refused: abut_check_rows names it */
} abut_key_quality;

/* Loads rows first to first + count. High keys are raised by `within`, so give the same value for both sets. */
abut_key_quality abut_load_records(const abut_set *set, const abut_frame *frame, double within, size_t first,
                                   size_t count, float *records);

#endif
