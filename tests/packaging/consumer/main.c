#include <abut/abut.h>

#include <math.h>
#include <stdio.h>

int main(void) {
    float corners[] = {0, 0, 2, 2, 5, 5, 6, 6, 1, 1, 3, 3};
    abut_set boxes = {.data = corners, .count = 3, .dimensions = 2, .type = ABUT_F32};
    abut_search search = {.a = &boxes};
    abut_pairs pairs = {0};
    if (abut_find_pairs(NULL, &search, &pairs) != ABUT_OK)
        return 1;
    for (size_t i = 0; i < pairs.count; i++)
        printf("%u %u\n", pairs.items[i].a, pairs.items[i].b);

    corners[0] = NAN;
    puts(abut_status_text(abut_find_pairs(NULL, &search, &pairs)));
    abut_pairs_free(&pairs);
    return 0;
}
