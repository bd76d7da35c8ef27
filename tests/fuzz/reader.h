/* What the fuzz targets of the three readers share. */
#ifndef FUZZ_READER_H
#define FUZZ_READER_H

#include "read/account.h"
#include "read/formats.h"

#include <math.h>
#include <stdlib.h>

/* Reads every value, group and name, so that the sanitizers see any that is missing. */
static void check_input(const input *in, const dictionary *groups, bool may_hold_nan) {
    size_t width = (size_t)in->plan.value_count;
    for (size_t row = 0; row < in->count; row++) {
        for (size_t i = 0; i < width; i++)
            if (isnan(number_rounded(number_load(in->values, in->type, row * width + i))) && !may_hold_nan)
                abort();
        if (in->plan.key_count && in->groups[row] >= groups->texts.count)
            abort();
        if (in->plan.id != NO_COLUMN)
            shown(text_list_get(&in->ids, row));
    }
    if (in->count && (in->plan.dimensions < 1 || in->plan.dimensions > ABUT_MAX_DIMENSIONS))
        abort();
}

/* Reads the bytes as a file of this name, with no options and then with those that its length picks. */
static int fuzz_reader(const uint8_t *bytes, size_t size, const char *name) {
    static const read_settings choices[] = {
        {.has_shape = true, .shape = ABUT_BOXES, .any_order = true, .hash_rows = HASH_ROWS_KEEP},
        {.has_shape = true, .shape = ABUT_POINTS, .decimal_mark = ',', .id = "1"},
        {.has_shape = true, .shape = ABUT_SPHERES, .decimal_mark = '.', .by = "1,2"},
        {.columns = "cx=1,cy=2,w=3,h=4", .delimiter = ' ', .hash_rows = HASH_ROWS_SKIP},
        {.columns = "x,y,diameter,name", .id = "name"},
        {.by = "1", .id = "5"},
        {.by = "name", .id = "name"},
    };
    const read_settings both[] = {{0}, choices[size % (sizeof choices / sizeof *choices)]};
    for (int i = 0; i < 2 && size; i++) {
        FILE *file = fmemopen((void *)bytes, size, "rb");
        input in;
        dictionary groups = {0};
        if (input_read(&in, file, name, &both[i], &groups)) {
            check_input(&in, &groups, bytes[0] == (uint8_t)NPY_MAGIC[0]); /* an array is checked by the library */
            print_account(&in, true);
        }
        input_free(&in);
        dictionary_free(&groups);
        fclose(file);
    }
    return 0;
}

#endif
