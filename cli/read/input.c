#include "read/input.h"

#include "read/formats.h"
#include "support/memory.h"

/* What people mistake for a table, by its first bytes. */
static const struct {
    const char *magic, *problem;
} other_formats[] = {
    {"\xFF\xFE", "is UTF-16 or UTF-32 text; save it as UTF-8, or pipe it through 'iconv -f UTF-16 -t UTF-8'"},
    {"\xFE\xFF", "is UTF-16 text; save it as UTF-8, or pipe it through 'iconv -f UTF-16 -t UTF-8'"},
    {"\x1F\x8B", "is compressed with gzip; unpack it on the way in: gzip -dc FILE | abut pairs -"},
    {"PK\x03\x04", "is a zip archive, such as .xlsx, .ods or .npz; save the table as CSV, or the array as .npy"},
    {"\xD0\xCF\x11\xE0", "is an .xls workbook; save the table as CSV"},
    {"PAR1\x15", "is a Parquet file; save the table as CSV"},
    {"{\"", "is JSON; save the table as CSV"},
    {"[{", "is JSON; save the table as CSV"},
};

static bool check_is_text(const source *from) {
    for (size_t i = 0; i < COUNT_OF(other_formats); i++)
        if (span_starts(from->unread, other_formats[i].magic))
            return fail("%s %s", from->name, other_formats[i].problem);
    if (memchr(from->unread.text, '\0', from->unread.length < 4 ? from->unread.length : 4))
        return fail("%s is binary, or UTF-16 text; save the table as UTF-8", from->name);
    return true;
}

static bool read_any_format(input *in, source *from, const read_settings *settings, dictionary *groups) {
    if (span_starts(from->unread, NPY_MAGIC))
        return npy_read(in, from, settings, groups);
    if (has_extension(in->name, ".npy"))
        return fail("%s is cut off, or is not a .npy file: it does not start as one", in->name);
    if (!check_is_text(from))
        return false;
    bool is_bed = settings->format == FORMAT_BED;
    if (settings->format == FORMAT_ANY)
        is_bed = has_extension(in->name, ".bed") || (!settings->columns && looks_like_bed(from->unread));
    return (is_bed ? bed_read : table_read)(in, from, settings, groups);
}

bool input_read(input *in, FILE *file, const char *name, const read_settings *settings, dictionary *groups) {
    *in = (input){.name = name, .plan = {.shape = settings->shape, .id = NO_COLUMN}, .type = ABUT_I64};
    source from;
    source_start(&from, file, name);
    bool good = !from.failed && read_any_format(in, &from, settings, groups) && !from.failed;
    source_free(&from);
    size_t misfit;
    if (good && in->type == ABUT_I64) /* half the memory, and the library's quickest case */
        input_convert(in, ABUT_I32, &misfit);
    return good;
}

void input_free(input *in) {
    layout_free(&in->plan);
    text_list_free(&in->ids);
    free(in->values);
    free(in->groups);
    free(in->remarks);
}

abut_set input_set(const input *in) {
    return (abut_set){.data = in->values,
                      .count = in->count,
                      .dimensions = in->plan.dimensions,
                      .type = in->type,
                      .shape = in->plan.shape,
                      .groups = in->groups};
}

/* ---- Types ---- */

bool input_convert(input *in, abut_type type, size_t *misfit) {
    if (type == in->type)
        return true;
    size_t count = in->count * (size_t)in->plan.value_count;
    for (*misfit = 0; *misfit < count; ++*misfit)
        if (!number_fits(number_load(in->values, in->type, *misfit), type))
            return false;
    bool widens = type_size(type) > type_size(in->type);
    if (widens)
        in->values = reallocate(in->values, count, type_size(type));
    for (size_t step = 0; step < count; step++) {
        size_t i = widens ? count - 1 - step : step; /* so that no value is overwritten before it is read */
        number_store(in->values, type, i, number_load(in->values, in->type, i));
    }
    if (type_size(type) < type_size(in->type))
        in->values = reallocate(in->values, count, type_size(type));
    in->type = type;
    return true;
}

bool inputs_share_type(input *a, input *b) {
    size_t misfit;
    if (a->type == b->type || input_convert(a, b->type, &misfit) || input_convert(b, a->type, &misfit))
        return true;
    if (a->type != ABUT_I64 && b->type != ABUT_I64) /* float32 and int32: a double holds both */
        return input_convert(a, ABUT_F64, &misfit) && input_convert(b, ABUT_F64, &misfit);
    input *whole = a->type == ABUT_I64 ? a : b, *real = whole == a ? b : a;
    if (input_convert(whole, ABUT_F64, &misfit))
        return input_convert(real, ABUT_F64, &misfit);
    return fail(
        "%s: row %zu has %s, which a double cannot hold exactly, but the decimals in %s need doubles; subtract a "
        "common origin from both files, or scale them to whole numbers",
        whole->name, misfit / (size_t)whole->plan.value_count,
        number_shown(number_load(whole->values, ABUT_I64, misfit)).text, real->name);
}
