/* Prints each pair of boxes that touch. */
#include <abut/abut.h>

#include <stdio.h>

int main(void) {
    const float corners[][4] = {{0, 0, 2, 2}, {1, 1, 3, 3}, {3, 0, 5, 1}, {8, 8, 9, 9}};
    abut_set boxes = {.data = corners, .count = 4, .dimensions = 2, .type = ABUT_F32};

    abut_pairs pairs = {0};
    abut_status status = abut_find_pairs(NULL, &(abut_search){.a = &boxes, .sorted = true}, &pairs);
    if (status != ABUT_OK)
        fprintf(stderr, "%s\n", abut_status_text(status));
    for (size_t i = 0; i < pairs.count; i++)
        printf("%u touches %u\n", (unsigned)pairs.items[i].a, (unsigned)pairs.items[i].b);
    abut_pairs_free(&pairs);
    return status != ABUT_OK;
}
