#include "world/search.h"

enum { RECORD_BATCH = 256 }; /* proxies that go down a tree together */

typedef struct visit {
    abut_judge *judge;
    const abut_proxy *a, *b;
    abut_status status;
} visit;

static size_t batch_size(size_t first, size_t count, size_t most) {
    return count - first < most ? count - first : most;
}

static bool take_pairs(void *user, const abut_pair *pairs, size_t count) {
    visit *job = user;
    abut_pair tags[ABUT_JUDGE_BATCH];
    for (size_t first = 0; first < count && job->status == ABUT_OK; first += ABUT_JUDGE_BATCH) {
        size_t size = batch_size(first, count, ABUT_JUDGE_BATCH);
        for (size_t i = 0; i < size; i++)
            tags[i] = (abut_pair){job->a[pairs[first + i].a].tag, job->b[pairs[first + i].b].tag};
        job->status = job->judge->take(job->judge, tags, size);
    }
    return job->status == ABUT_OK;
}

static abut_set set_of(const abut_world *world, const abut_proxy_list *list) {
    return (abut_set){.data = list->items,
                      .count = list->count,
                      .dimensions = world->dimensions,
                      .type = ABUT_F32,
                      .stride = sizeof *list->items};
}

abut_status abut_search_proxies(abut_judge *judge, const abut_proxy_list *a, const abut_proxy_list *b) {
    if (!a->count || b->count <= (a == b))
        return ABUT_OK;
    judge->still_only = false;
    abut_set set_a = set_of(judge->world, a), set_b = set_of(judge->world, b);
    abut_search search = {.a = &set_a, .b = a == b ? NULL : &set_b};
    visit job = {judge, a->items, b->items, ABUT_OK};
    abut_status status = abut_visit_pairs(judge->world->context, &search, take_pairs, &job);
    return job.status != ABUT_OK ? job.status : status;
}

static bool take_items(void *user, const uint32_t *boxes, const uint32_t *items, size_t count) {
    visit *job = user;
    abut_pair tags[ABUT_JUDGE_BATCH];
    for (size_t first = 0; first < count && job->status == ABUT_OK; first += ABUT_JUDGE_BATCH) {
        size_t size = batch_size(first, count, ABUT_JUDGE_BATCH);
        for (size_t i = 0; i < size; i++)
            tags[i] = (abut_pair){job->a[boxes[first + i]].tag, items[first + i] | ABUT_BOTH_MOMENTS};
        job->status = job->judge->take(job->judge, tags, size);
    }
    return job->status == ABUT_OK;
}

abut_status abut_search_still(abut_judge *judge, const abut_proxy_list *a, abut_layer *layer) {
    if (!a->count)
        return ABUT_OK;
    int axes = judge->world->dimensions;
    judge->still_only = true;
    visit job = {.judge = judge, .status = abut_refresh_tree(judge->world, layer)};
    float records[RECORD_BATCH * 7 + ABUT_OVERRUN / sizeof(float)];
    for (size_t first = 0; first < a->count && job.status == ABUT_OK; first += RECORD_BATCH) {
        size_t size = batch_size(first, a->count, RECORD_BATCH);
        job.a = a->items + first;
        for (size_t i = 0; i < size; i++)
            for (int axis = 0; axis < axes; axis++) {
                records[i * (2 * axes + 1) + 2 * axis] = job.a[i].corners[axis];
                records[i * (2 * axes + 1) + 2 * axis + 1] = job.a[i].corners[axes + axis];
            }
        abut_tree_overlap(&layer->tree.tree, records, size, false, take_items, &job);
    }
    return job.status;
}

abut_status abut_search_moment(abut_judge *judge, abut_moment moment, const uint64_t layer_pairs[ABUT_LAYERS]) {
    abut_world *world = judge->world;
    uint64_t occupied = world->occupied[moment], wanted = 0;
    for (ABUT_EACH_LAYER(number, occupied)) {
        wanted |= layer_pairs[number] & occupied;
        world->layers[number].proxies.count = 0;
    }
    for (uint32_t slot = 0; wanted && slot < world->slot_count; slot++) {
        int number = world->members[slot].layer[moment];
        if (abut_exists(world, slot, moment) && wanted & ABUT_LAYER(number) &&
            !abut_add_proxy(world, &world->layers[number].proxies, abut_bounds_at(world, slot, moment),
                            slot | ABUT_MOMENT_BIT(moment)))
            return abut_fail_memory(world->context);
    }
    for (ABUT_EACH_LAYER(a, wanted))
        for (ABUT_EACH_LAYER(b, layer_pairs[a] & wanted & ABUT_ALL_LAYERS << a)) {
            abut_status status = abut_search_proxies(judge, &world->layers[a].proxies, &world->layers[b].proxies);
            if (status != ABUT_OK)
                return status;
        }
    return ABUT_OK;
}
