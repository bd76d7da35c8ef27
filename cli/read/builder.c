#include "read/builder.h"

#include "read/spelling.h"
#include "support/memory.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>

#define TOO_LARGE_BESIDE_DECIMALS                                                                                      \
    "cannot be held exactly beside decimals; subtract a common origin, or scale all to whole numbers"

enum { MAX_MESSAGE = 640 };

void complain_of_row(const builder *rows, const char *format, ...) {
    char message[MAX_MESSAGE];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    if (rows->line)
        complain("%s: line %" PRIu64 " (row %zu): %s", rows->in->name, rows->line, rows->in->count, message);
    else
        complain("%s: row %zu: %s", rows->in->name, rows->in->count, message);
}

void builder_free(builder *rows) {
    text_list_free(&rows->key_parts);
    text_list_free(&rows->key);
}

static phrase name_of(const builder *rows, int place) {
    return layout_name(&rows->in->plan, rows->in->plan.values[place]);
}

/* ---- Boxes from their parts ---- */

static bool refuse_order(const builder *rows, int axis, number low, number high) {
    phrase low_name = name_of(rows, axis), high_name = name_of(rows, axis + rows->in->plan.dimensions);
    double from = number_rounded(low), to = number_rounded(high);
    bool may_wrap = names_longitude(span_of(low_name.text)) ||
                    strstr(plain_name(span_of(low_name.text)).text, "west") ||
                    (axis == 0 && from > 90 && from <= 180 && to < -90 && to >= -180);
    return refuse_row(rows, "%s %s is above %s %s. %sIf the two are only swapped, add --any-order", low_name.text,
                      number_shown(low).text, high_name.text, number_shown(high).text,
                      may_wrap ? "If the box crosses the date line, split it into two rows at 180. " : "");
}

static bool is_above(number low, number high) {
    return low.is_whole && high.is_whole ? low.whole > high.whole : number_rounded(low) > number_rounded(high);
}

/* Whole numbers give exact ends, or none. */
static bool whole_ends(box_form form, number *position, number *size) {
    int64_t at = position->whole, extent = size->whole;
    if (form == CORNER_AND_SIZE)
        return !__builtin_add_overflow(at, extent, &size->whole);
    if (extent % 2 == 0)
        return !__builtin_sub_overflow(at, extent / 2, &position->whole) &&
               !__builtin_add_overflow(at, extent / 2, &size->whole);
    *position = real_number((double)at - (double)extent / 2);
    *size = real_number((double)at + (double)extent / 2);
    return fabs(position->real) < 0x1p51 && fabs(size->real) < 0x1p51;
}

/* Decimals give each end rounded once, as it would be in any program that works in doubles. */
static bool real_ends(box_form form, number *position, number *size) {
    if (!number_fits_double(*position) || !number_fits_double(*size))
        return false;
    double at = number_rounded(*position), extent = number_rounded(*size);
    *position = real_number(form == CORNER_AND_SIZE ? at : at - extent / 2);
    *size = real_number(form == CORNER_AND_SIZE ? at + extent : at + extent / 2);
    return isfinite(at) && (isinf(extent) || (isfinite(position->real) && isfinite(size->real)));
}

static bool make_ends(const builder *rows, int axis, number *first, number *second) {
    const layout *plan = &rows->in->plan;
    box_form form = plan->forms[axis];
    if (form == ANY_ENDS || form == ORDERED_ENDS)
        return form == ANY_ENDS || !is_above(*first, *second) || refuse_order(rows, axis, *first, *second);
    number position = *first, size = *second;
    if ((position.is_whole && size.is_whole ? whole_ends : real_ends)(form, first, second))
        return true;
    return refuse_row(
        rows, "%s %s with %s %s gives an end that neither int64 nor a double can hold; subtract a common origin",
        name_of(rows, axis).text, number_shown(position).text, name_of(rows, axis + plan->dimensions).text,
        number_shown(size).text);
}

static bool halve(const builder *rows, number *diameter) {
    if (diameter->is_whole && diameter->whole % 2 == 0)
        diameter->whole /= 2;
    else if (number_fits_double(*diameter))
        *diameter = real_number(number_rounded(*diameter) / 2);
    else
        return refuse_row(rows, "half of %s " TOO_LARGE_BESIDE_DECIMALS, number_shown(*diameter).text);
    return true;
}

static bool make_shape(const builder *rows, number *values) {
    const layout *plan = &rows->in->plan;
    for (int i = 0; i < plan->value_count; i++) {
        if (values[i].is_whole || isfinite(values[i].real))
            continue;
        if (isnan(values[i].real))
            return refuse_row(rows, "%s is NaN", name_of(rows, i).text);
        if (plan->shape != ABUT_BOXES)
            return refuse_row(rows, "%s is infinite, which only a box's corner may be", name_of(rows, i).text);
    }
    for (int axis = 0; axis < plan->dimensions && plan->shape == ABUT_BOXES; axis++)
        if (!make_ends(rows, axis, &values[axis], &values[axis + plan->dimensions]))
            return false;
    if (plan->shape == ABUT_SPHERES && number_rounded(values[plan->dimensions]) < 0)
        return refuse_row(rows, "%s is negative", name_of(rows, plan->dimensions).text);
    return !plan->has_diameter || halve(rows, &values[plan->dimensions]);
}

/* ---- Storing ---- */

static bool store_values(builder *rows, const number *values) {
    input *in = rows->in;
    size_t count = (size_t)in->plan.value_count, start = in->count * count, misfit;
    in->values = reserve(in->values, &rows->value_capacity, start + count, sizeof(int64_t));
    for (size_t i = 0; i < count && in->type == ABUT_I64; i++) {
        if (values[i].is_whole)
            ((int64_t *)in->values)[start + i] = values[i].whole;
        else if (!input_convert(in, ABUT_F64, &misfit))
            return refuse_row(rows, "this row has %s, and %s in row %zu " TOO_LARGE_BESIDE_DECIMALS,
                              number_shown(values[i]).text,
                              number_shown(number_load(in->values, ABUT_I64, misfit)).text, misfit / count);
    }
    for (size_t i = 0; i < count && in->type == ABUT_F64; i++) {
        if (!number_fits_double(values[i]))
            return refuse_row(rows, "%s " TOO_LARGE_BESIDE_DECIMALS, number_shown(values[i]).text);
        ((double *)in->values)[start + i] = number_rounded(values[i]);
    }
    return true;
}

static bool has_previous_key(const builder *rows, const span *cells) {
    const layout *plan = &rows->in->plan;
    for (int i = 0; i < plan->key_count; i++)
        if (!rows->key_parts.count || !span_equals(text_list_get(&rows->key_parts, (size_t)i), cells[plan->keys[i]]))
            return false;
    return true;
}

/* A frame that one program writes as 7 another writes as 7.0. */
static void add_key_part(text_list *key, span part) {
    number value;
    phrase digits;
    if (memchr(part.text, '.', part.length) && number_parse(part, &(notation){0}, &value) == PARSED && value.is_whole) {
        digits = number_shown(value);
        part = span_of(digits.text);
    }
    uint32_t length = (uint32_t)part.length; /* keeps "ab","c" apart from "a","bc" */
    text_list_add(key, (span){(const char *)&length, sizeof length});
    text_list_add(key, part);
}

static bool store_group(builder *rows, const span *cells) {
    input *in = rows->in;
    in->groups = reserve(in->groups, &rows->group_capacity, in->count + 1, sizeof *in->groups);
    if (has_previous_key(rows, cells)) {
        in->groups[in->count] = in->groups[in->count - 1];
        return true;
    }
    rows->key.count = rows->key_parts.count = 0;
    for (int i = 0; i < in->plan.key_count; i++) {
        span part = cells[in->plan.keys[i]];
        if (!part.length)
            return refuse_row(rows, "%s is empty, so the row has no group; fill it in on every row",
                              layout_name(&in->plan, in->plan.keys[i]).text);
        text_list_add(&rows->key_parts, part);
        add_key_part(&rows->key, part);
    }
    in->groups[in->count] =
        dictionary_number(rows->groups, (span){rows->key.bytes, rows->key.ends[rows->key.count - 1]});
    return true;
}

bool builder_add(builder *rows, number *values, const span *cells) {
    input *in = rows->in;
    if (in->count == UINT32_MAX)
        return refuse_row(rows, "a file may have at most %s rows", with_commas(UINT32_MAX).text);
    if (!make_shape(rows, values) || !store_values(rows, values) || (in->plan.key_count && !store_group(rows, cells)))
        return false;
    if (in->plan.id != NO_COLUMN)
        text_list_add(&in->ids, cells[in->plan.id]);
    in->count++;
    return true;
}
