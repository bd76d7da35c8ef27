/* Checks the integer lengths at all 2^32 pairs of int16. It takes minutes, so it is not among the tests. */
#include "support/forms.h"

#include <stdio.h>

int main(void) {
    for (int32_t dx = INT16_MIN; dx <= INT16_MAX; dx++) {
        const char *failed = check_int16_column(NULL, (int16_t)dx);
        if (failed) {
            printf("The %s form fails at dx = %d.\n", failed, (int)dx);
            return 1;
        }
    }
    puts("Every form keeps its bounds at every pair of int16.");
    return 0;
}
