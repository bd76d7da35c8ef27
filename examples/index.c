/* One index over a level's walls, and the three kinds of question that it answers. */
#include <abut/abut.h>

#include <stdio.h>

int main(void) {
    const float walls[][4] = {{0, 0, 10, 1}, {4, 1, 5, 6}, {8, 3, 12, 4}};
    const float view[] = {3, 2, 9, 5}, player[] = {6, 4}, shot[] = {6, 4, 0, -1}; /* from the player, downwards */
    abut_set level = {.data = walls, .count = 3, .dimensions = 2, .type = ABUT_F32};
    abut_set window = {.data = view, .count = 1, .dimensions = 2, .type = ABUT_F32};
    abut_set point = {.data = player, .count = 1, .dimensions = 2, .type = ABUT_F32, .shape = ABUT_POINTS};

    abut_context *context = abut_context_create(NULL);
    abut_index *index = NULL;
    abut_pairs seen = {0};
    abut_hits near = {0}, struck = {0};
    bool failed = abut_index_create(context, &level, &index) ||
                  abut_index_query(context, index, &(abut_query){.shapes = &window, .sorted = true}, &seen) ||
                  abut_index_nearest(context, index, &(abut_nearest){.shapes = &point, .k = 2}, &near) ||
                  abut_index_cast(context, index, &(abut_rays){.data = shot, .count = 1, .type = ABUT_F32}, &struck);
    if (failed)
        fprintf(stderr, "%s\n", abut_context_error(context));

    for (size_t i = 0; i < seen.count; i++)
        printf("wall %u is in view\n", seen.items[i].b);
    for (size_t i = 0; i < near.count; i++)
        printf("wall %u is %g away\n", near.items[i].item, near.items[i].distance);
    if (struck.count)
        printf("the shot hits wall %u after %g\n", struck.items[0].item, struck.items[0].distance);

    abut_pairs_free(&seen);
    abut_hits_free(&near);
    abut_hits_free(&struck);
    abut_index_destroy(index);
    abut_context_destroy(context);
    return failed;
}
