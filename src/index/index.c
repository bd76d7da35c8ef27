/* Making an index: copy the rows, load their keys, and build a part for each group. */
#include "index/parts.h"
#include "pairs/sort.h"

/* Some milliseconds of work. */
enum { ROWS_PER_REPORT = 1 << 17 };

static const char set_name[] = "the set";

/* The rows in the order of their groups, as (group, row). Without groups there is no list, and one group of all. */
typedef struct grouping {
    abut_pair *members;
    size_t count;
} grouping;

static abut_status sort_into_groups(abut_context *context, const abut_set *set, grouping *groups) {
    *groups = (grouping){NULL, set->count};
    if (!set->groups || set->count == 0)
        return ABUT_OK;
    groups->members = abut_take(&context->scratch, set->count, sizeof *groups->members);
    if (!groups->members)
        return abut_fail_memory(context);
    uint32_t greatest = 0;
    for (size_t row = 0; row < set->count; row++) {
        groups->members[row] = (abut_pair){set->groups[row], (uint32_t)row};
        greatest = set->groups[row] > greatest ? set->groups[row] : greatest;
    }
    return abut_sort_pairs(context, groups->members, set->count, (size_t)greatest + 1, set->count);
}

static size_t group_end(grouping groups, size_t start) {
    size_t end = groups.members ? start : groups.count;
    while (end < groups.count && groups.members[end].a == groups.members[start].a)
        end++;
    return end;
}

static void copy_rows(const abut_set *set, size_t row_size, char *to) {
    if (set->stride == row_size && set->count)
        memcpy(to, set->data, set->count * row_size);
    else
        for (size_t row = 0; row < set->count; row++)
            memcpy(to + row * row_size, abut_row(set, row), row_size);
}

/* An index with its rows and empty parts, or NULL. `trees` gets the memory for the parts' trees. */
static abut_index *allocate_index(abut_context *context, const abut_set *set, grouping groups, int axes, char **trees) {
    size_t parts = 0, tree_bytes = 0;
    for (size_t start = 0, end; start < set->count; start = end, parts++) {
        end = group_end(groups, start);
        tree_bytes += abut_tree_size(end - start, axes);
    }
    size_t row_size = abut_row_length(set->shape, set->dimensions) * abut_type_size(set->type);
    size_t row_bytes = set->count * row_size, group_bytes = set->groups ? set->count * sizeof *set->groups : 0;
    size_t size = sizeof(abut_index) + parts * sizeof(abut_part) + row_bytes + group_bytes + tree_bytes;
    abut_index *index = abut_allocate(&context->options.allocator, 1, size);
    if (!index)
        return NULL;
    *index = (abut_index){.rows = *set,
                          .parts = (abut_part *)(index + 1),
                          .part_count = parts,
                          .size = size,
                          .allocator = context->options.allocator};
    memset(index->parts, 0, parts * sizeof(abut_part));
    char *rows = (char *)(index->parts + parts);
    copy_rows(set, row_size, rows);
    index->rows.data = rows;
    index->rows.stride = row_size;
    index->rows.groups = NULL;
    index->set = index->rows;
    if (set->groups)
        index->set.groups = memcpy(rows + row_bytes, set->groups, group_bytes);
    *trees = rows + row_bytes + group_bytes;
    return index;
}

/* The records of all rows, in the order of their groups, or NULL without memory. */
static float *load_in_order(abut_context *context, const abut_index *index, grouping groups,
                            abut_key_quality *quality) {
    size_t floats = abut_record_floats(index->frame.count);
    float *ordered = abut_take(&context->scratch, groups.count, floats * sizeof(float));
    abut_mark mark = context->scratch.top;
    float *loaded = groups.members ? abut_take(&context->scratch, groups.count, floats * sizeof(float)) : ordered;
    if (!ordered || !loaded)
        return NULL;
    *quality = abut_load_records(&index->rows, &index->frame, 0, 0, groups.count, loaded);
    for (size_t i = 0; groups.members && i < groups.count; i++)
        memcpy(ordered + i * floats, loaded + groups.members[i].b * floats, floats * sizeof(float));
    context->scratch.top = mark;
    return ordered;
}

static abut_status build_parts(abut_context *context, abut_index *index, grouping groups, char *trees) {
    abut_key_quality quality;
    float *records = load_in_order(context, index, groups, &quality);
    if (!records)
        return abut_fail_memory(context);
    if (quality == ABUT_KEYS_BAD)
        return abut_check_rows(context, &index->rows, set_name);
    int axes = index->frame.count;
    abut_part *part = index->parts;
    for (size_t start = 0, end; start < groups.count; start = end, part++) {
        end = group_end(groups, start);
        bool due = start / ROWS_PER_REPORT != end / ROWS_PER_REPORT;
        if (due && abut_report_progress(context, (double)start / (double)groups.count) != ABUT_OK)
            return ABUT_STOPPED;
        part->frame = &index->frame;
        part->group = groups.members ? groups.members[start].a : 0;
        part->exact = quality == ABUT_KEYS_EXACT;
        float *first = records + start * abut_record_floats(axes);
        if (!abut_build_part(context, index, part, first, end - start, trees, index->part_count == 1))
            return abut_fail_memory(context);
        trees += abut_tree_size(end - start, axes);
    }
    return ABUT_OK;
}

static abut_status create_index(abut_context *context, const abut_set *given, abut_index **result) {
    if (!result)
        return abut_fail(context, ABUT_INVALID, "the place for the index is NULL");
    *result = NULL;
    abut_set set;
    grouping groups;
    abut_status status = abut_check_set(context, given, set_name, &set);
    if (status != ABUT_OK || (status = sort_into_groups(context, &set, &groups)) != ABUT_OK)
        return status;
    char *trees;
    int axes = set.dimensions < ABUT_MAX_KEY_AXES ? set.dimensions : ABUT_MAX_KEY_AXES;
    abut_index *index = allocate_index(context, &set, groups, axes, &trees);
    if (!index)
        return abut_fail_memory(context);
    abut_choose_index_frame(&index->rows, &index->frame);
    status = build_parts(context, index, groups, trees);
    if (status == ABUT_OK)
        *result = index;
    else
        abut_index_destroy(index);
    return status;
}

abut_status abut_index_create(abut_context *context, const abut_set *set, abut_index **index) {
    abut_call call;
    return abut_call_end(&call, create_index(abut_call_begin(&call, context), set, index));
}

void abut_index_destroy(abut_index *index) {
    if (!index)
        return;
    for (size_t i = 0; i < index->part_count; i++)
        abut_free_part(index, &index->parts[i]);
    abut_allocator allocator = index->allocator;
    abut_release(&allocator, index, 1, index->size);
}

const abut_set *abut_index_set(const abut_index *index) {
    return index ? &index->set : NULL;
}
