#include "index/ranking.h"

bool abut_wins_near_tie(const abut_rule *rule, const abut_hit *a, const abut_hit *b) {
    /* A rounded distance is 0 only if the exact one is. */
    bool exactly = rule && a->distance > 0 && b->distance > 0;
    int order = exactly ? abut_compare_distances(rule, a->query, a->item, b->item)
                        : (a->distance > b->distance) - (a->distance < b->distance);
    return order ? order < 0 : a->item < b->item;
}

static abut_hit *heap_of(const abut_ranking *ranking) {
    return (abut_hit *)ranking->answers->items + ranking->first;
}

/* Puts `hit` in the place of the top. */
static void sink(const abut_rule *rule, abut_hit *heap, size_t count, abut_hit hit) {
    size_t place = 0;
    for (size_t child; (child = 2 * place + 1) < count; place = child) {
        child += child + 1 < count && abut_hit_precedes(rule, &heap[child], &heap[child + 1]);
        if (!abut_hit_precedes(rule, &hit, &heap[child]))
            break;
        heap[place] = heap[child];
    }
    heap[place] = hit;
}

bool abut_rank_hit(abut_ranking *ranking, abut_hit hit) {
    size_t place = ranking->answers->count - ranking->first;
    if (place == ranking->wanted) {
        bool better = abut_hit_precedes(ranking->rule, &hit, heap_of(ranking));
        if (better)
            sink(ranking->rule, heap_of(ranking), place, hit);
        return better;
    }
    if (!abut_add_answers(ranking->answers, 1))
        return false;
    abut_hit *heap = heap_of(ranking);
    for (; place > 0 && abut_hit_precedes(ranking->rule, &heap[(place - 1) / 2], &hit); place = (place - 1) / 2)
        heap[place] = heap[(place - 1) / 2];
    heap[place] = hit;
    return true;
}

void abut_finish_ranking(abut_ranking *ranking) {
    for (size_t count = ranking->answers->count - ranking->first; count > 1; count--) {
        abut_hit *heap = heap_of(ranking), last = heap[count - 1];
        heap[count - 1] = heap[0];
        sink(ranking->rule, heap, count - 1, last);
    }
}
