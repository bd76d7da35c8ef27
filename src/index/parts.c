#include "index/parts.h"

#include <float.h>
#include <math.h>

enum {
    CROWD_SIZE = 64,   /* fewer rows are quicker to test one by one than to search through a part of their own */
    DEEPEST_CROWD = 16 /* enough for frames within frames to span all doubles */
};

/* Keys that differ by less than this share of their distance from the origin are only a few floats apart. */
#define CROWD_WIDTH 0x1p-22F
#define LEAST_CROWD_WIDTH 0x1p-100F /* near underflow */

/* No smaller scale, so that a difference that overflows a double is past the range of a key in any case. */
#define LEAST_SCALE 0x1p-896

/* No row's key is farther out than this, if the scale can help it: its square must fit a float. */
#define FARTHEST_KEY 0x1p60

/* How far the farthest float64 row lies from the origin on any one axis, going by its nearer corner. */
static double farthest_row(const abut_set *rows, const abut_frame *frame) {
    double farthest = 0;
    for (size_t i = 0; i < rows->count; i++)
        for (const abut_key_axis *key = frame->axes; key < frame->axes + frame->count; key++) {
            double one = fabs(abut_read_double(ABUT_F64, abut_row(rows, i), key->axis) - key->origin);
            if (one <= farthest)
                continue;
            const char *row = abut_row(rows, i);
            double other = fabs(abut_read_double(ABUT_F64, row, abut_second_corner(rows) + key->axis) - key->origin);
            one = one < other ? one : other;
            farthest = one > farthest && one < INFINITY ? one : farthest;
        }
    return farthest;
}

void abut_choose_index_frame(const abut_set *rows, abut_frame *frame) {
    abut_choose_frame(rows, rows, 0, frame);
    if (rows->type != ABUT_F64)
        return;
    double scale = 0;
    for (const abut_key_axis *key = frame->axes; key < frame->axes + frame->count; key++)
        if (key->scale != 1 && (scale == 0 || key->scale < scale)) /* 1 is for an axis with no spread */
            scale = key->scale;
    scale = fmax(fmin(scale > 0 ? scale : 1, FARTHEST_KEY / farthest_row(rows, frame)), LEAST_SCALE);
    for (int k = 0; k < frame->count; k++)
        frame->axes[k].scale = scale;
}

const abut_part *abut_part_for(const abut_index *index, const uint32_t *groups, size_t row) {
    const abut_part *part = index->parts;
    if (!index->set.groups || index->part_count == 0)
        return index->part_count ? part : NULL;
    uint32_t group = groups[row];
    for (size_t count = index->part_count; count > 1; count -= count / 2)
        part += part[count / 2].group <= group ? count / 2 : 0;
    return part->group == group ? part : NULL;
}

/* ---- Finding crowds, which lie side by side in the leaves ---- */

typedef struct stretch {
    size_t start, end;
} stretch;

/* The values of the record at a place in the leaves are ABUT_TREE_WIDTH floats apart. */
static const float *leaf_lane(const abut_tree *tree, size_t place) {
    return abut_tree_node(tree->nodes, tree->axes, place / ABUT_TREE_WIDTH) + place % ABUT_TREE_WIDTH;
}

static float crowd_width(const abut_tree *tree, size_t place) {
    const float *lane = leaf_lane(tree, place);
    float farthest = 0;
    for (int axis = 0; axis < tree->axes; axis++) {
        float low = lane[2 * axis * ABUT_TREE_WIDTH], high = lane[(2 * axis + 1) * ABUT_TREE_WIDTH];
        float distance = low > -high ? low : -high;
        farthest = distance > farthest ? distance : farthest;
    }
    return farthest * CROWD_WIDTH + LEAST_CROWD_WIDTH;
}

static bool keys_are_close(const abut_tree *tree, size_t a, size_t b, float width) {
    const float *one = leaf_lane(tree, a), *other = leaf_lane(tree, b);
    for (int row = 0; row < 2 * tree->axes; row++)
        if (fabsf(one[row * ABUT_TREE_WIDTH] - other[row * ABUT_TREE_WIDTH]) > width)
            return false;
    return true;
}

/* The first crowd from place `from` on, or an empty stretch at `count`. */
static stretch next_crowd(const abut_tree *tree, size_t from, size_t count, bool rounded) {
    for (size_t probe = from; probe + CROWD_SIZE / 2 < count; probe += CROWD_SIZE / 2) {
        float width = rounded ? crowd_width(tree, probe) : 0;
        if (!keys_are_close(tree, probe, probe + CROWD_SIZE / 2, width))
            continue;
        stretch crowd = {probe, probe};
        while (crowd.start > from && keys_are_close(tree, probe, crowd.start - 1, width))
            crowd.start--;
        while (crowd.end < count && keys_are_close(tree, probe, crowd.end, width))
            crowd.end++;
        if (crowd.end - crowd.start >= CROWD_SIZE)
            return crowd;
    }
    return (stretch){count, count};
}

/* ---- Building ---- */

typedef struct builder {
    abut_context *context;
    const abut_index *index;
    int depth;
} builder;

static bool build_part(builder job, abut_part *part, float *records, size_t count, void *memory, bool fitted);

static uint32_t leaf_item(const abut_tree *tree, size_t place) {
    return *abut_tree_links(leaf_lane(tree, place), tree->axes);
}

static bool rows_are_equal(const abut_set *rows, const abut_tree *tree, stretch crowd) {
    const char *first = abut_row(rows, leaf_item(tree, crowd.start));
    for (size_t place = crowd.start + 1; place < crowd.end; place++)
        if (memcmp(first, abut_row(rows, leaf_item(tree, place)), rows->stride) != 0)
            return false;
    return true;
}

/* The order of a tree is stable, so equal rows are still ascending. */
static bool list_crowd(builder job, const abut_tree *tree, size_t start, abut_crowd *crowd) {
    crowd->size = crowd->count * sizeof(uint32_t);
    uint32_t *rows = crowd->memory = abut_allocate(&job.index->allocator, 1, crowd->size);
    for (size_t i = 0; rows && i < crowd->count; i++)
        rows[i] = leaf_item(tree, start + i);
    crowd->equal_rows = rows;
    return rows;
}

static bool nest_crowd(builder job, const abut_tree *tree, size_t start, abut_crowd *crowd) {
    size_t floats = abut_record_floats(tree->axes);
    abut_set rows = job.index->rows;
    char *gathered = abut_take(&job.context->scratch, crowd->count, rows.stride);
    float *records = abut_take(&job.context->scratch, crowd->count, floats * sizeof *records);
    crowd->size = abut_tree_size(crowd->count, tree->axes);
    crowd->memory = abut_allocate(&job.index->allocator, 1, crowd->size);
    if (!gathered || !records || !crowd->memory)
        return false;
    for (size_t i = 0; i < crowd->count; i++)
        memcpy(gathered + i * rows.stride, abut_row(&rows, leaf_item(tree, start + i)), rows.stride);
    rows.data = gathered;
    rows.count = crowd->count;
    abut_choose_index_frame(&rows, &crowd->frame);
    crowd->part.frame = &crowd->frame;
    crowd->part.exact = abut_load_records(&rows, &crowd->frame, 0, 0, rows.count, records) == ABUT_KEYS_EXACT;
    for (size_t i = 0; i < crowd->count; i++) {
        uint32_t row = leaf_item(tree, start + i);
        memcpy(records + (i + 1) * floats - 1, &row, sizeof row);
    }
    job.depth++;
    return build_part(job, &crowd->part, records, crowd->count, crowd->memory, true);
}

/* Writes one record for the box around a stretch of the leaves, and returns the place of the next. */
static float *write_record(const abut_tree *tree, stretch places, uint32_t item, float *record) {
    for (int row = 0; row < 2 * tree->axes; row++) {
        record[row] = leaf_lane(tree, places.start)[row * ABUT_TREE_WIDTH];
        for (size_t place = places.start + 1; place < places.end; place++) {
            float side = leaf_lane(tree, place)[row * ABUT_TREE_WIDTH];
            record[row] = (row % 2 ? side > record[row] : side < record[row]) ? side : record[row];
        }
    }
    memcpy(record + 2 * tree->axes, &item, sizeof item);
    return record + abut_record_floats(tree->axes);
}

/* Makes the part's crowds, and builds its tree again with one item for each. */
static bool gather_crowds(builder job, abut_part *part, float *records, size_t count, void *memory, bool rounded) {
    const abut_tree *tree = &part->tree;
    float *record = records;
    for (size_t place = 0, number = 0; place < count; number++) {
        stretch found = next_crowd(tree, place, count, rounded);
        for (; place < found.start; place++)
            record = write_record(tree, (stretch){place, place + 1}, leaf_item(tree, place), record);
        if (place == count)
            break;
        abut_crowd *crowd = &part->crowds[number];
        crowd->count = found.end - found.start;
        abut_mark mark = job.context->scratch.top;
        bool made = rows_are_equal(&job.index->rows, tree, found) ? list_crowd(job, tree, place, crowd)
                                                                  : nest_crowd(job, tree, place, crowd);
        job.context->scratch.top = mark;
        if (!made)
            return false;
        record = write_record(tree, found, (uint32_t)(job.index->rows.count + number), record);
        place = found.end;
    }
    size_t left = (size_t)(record - records) / abut_record_floats(tree->axes);
    return abut_tree_build(job.context, records, left, tree->axes, memory, &part->tree);
}

/* A key at the end of its range stands for anything beyond, and a ray can go there: such a side becomes infinite. */
static void open_edges(const abut_index *index, const abut_part *part) {
    const abut_tree *tree = &part->tree;
    for (int row = 0; row < 2 * tree->axes; row++) {
        float outward = row % 2 ? 1 : -1, edge = FLT_MAX;
        if (index->rows.type == ABUT_I64) {
            uint64_t origin = abut_order_integer(part->frame->axes[row / 2].integer_origin);
            edge = fminf((float)(row % 2 ? UINT64_MAX - origin : origin), 0x1p63F) * (1 - FLT_EPSILON);
        }
        /* From the root down, and no further if the root has no such side. */
        bool any = true;
        for (size_t node = tree->root + 1; any && node-- > 0;) {
            float *sides = abut_tree_node(tree->nodes, tree->axes, node) + row * ABUT_TREE_WIDTH;
            any = node != tree->root;
            for (int lane = 0; lane < ABUT_TREE_WIDTH; lane++)
                if (sides[lane] * outward >= edge) {
                    sides[lane] = outward * INFINITY;
                    any = true;
                }
        }
    }
}

static bool build_part(builder job, abut_part *part, float *records, size_t count, void *memory, bool fitted) {
    const abut_set *rows = &job.index->rows;
    const abut_tree *tree = &part->tree;
    if (!abut_tree_build(job.context, records, count, part->frame->count, memory, &part->tree))
        return false;
    bool rounded = !part->exact && rows->type != ABUT_F32; /* no frame gives float32 better keys */
    size_t crowds = 0;
    stretch found = {0, 0};
    while (job.depth < DEEPEST_CROWD && (found = next_crowd(tree, found.end, count, rounded)).start < count)
        crowds += !fitted || found.end - found.start < count || rows_are_equal(rows, tree, found);
    if (crowds && crowds <= UINT32_MAX - rows->count) {
        part->crowds = abut_allocate(&job.index->allocator, crowds, sizeof *part->crowds);
        if (!part->crowds)
            return false;
        memset(part->crowds, 0, crowds * sizeof *part->crowds);
        part->crowd_count = (uint32_t)crowds;
        if (!gather_crowds(job, part, records, count, memory, rounded))
            return false;
    }
    if (!part->exact)
        open_edges(job.index, part);
    return true;
}

bool abut_build_part(abut_context *context, const abut_index *index, abut_part *part, float *records, size_t count,
                     void *memory, bool fitted) {
    return build_part((builder){context, index, 0}, part, records, count, memory, fitted);
}

void abut_free_part(const abut_index *index, abut_part *part) {
    if (!part->crowds)
        return;
    for (abut_crowd *crowd = part->crowds; crowd < part->crowds + part->crowd_count; crowd++) {
        abut_free_part(index, &crowd->part);
        abut_release(&index->allocator, crowd->memory, 1, crowd->size);
    }
    abut_release(&index->allocator, part->crowds, part->crowd_count, sizeof *part->crowds);
}
