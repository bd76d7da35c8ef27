/* Reads the rows of a table. Whatever could be read in two ways is refused, with the way out. */
#include "read/builder.h"
#include "read/formats.h"
#include "read/records.h"
#include "read/spelling.h"
#include "read/survey.h"
#include "read/totals.h"
#include "support/memory.h"

#include <inttypes.h>

typedef struct table {
    const read_settings *settings;
    survey top;
    records rows;
    builder shapes;
    const layout *plan;
    size_t row_width; /* of the first row of data, which all must share */
    uint64_t skipped;

    notation style;
    uint64_t first_marked_line; /* where the first number with a decimal mark stood */

    size_t label_column;
    totals sums;
} table;

/* ---- Lines that are not rows ---- */

static span cell_at(const table *reader, size_t column) {
    return column < reader->rows.width ? reader->rows.cells[column] : span_of("");
}

static int count_values(const table *reader, bool (*test)(span)) {
    int count = 0;
    for (int i = 0; i < reader->plan->value_count; i++)
        count += test(cell_at(reader, reader->plan->values[i]));
    return count;
}

static bool repeats_header(const table *reader) {
    const text_list *header = &reader->top.found.header;
    for (size_t i = 0; i < header->count; i++)
        if (!span_equals(text_list_get(header, i), cell_at(reader, i)))
            return false;
    return header->count > 0;
}

/* Dashes alone may be missing values, unless the whole row is like that. */
static bool is_units(const table *reader) {
    if (2 * count_values(reader, is_unit) > reader->plan->value_count)
        return true;
    for (size_t i = 0; i < reader->rows.width; i++)
        if (plain_name(reader->rows.cells[i]).text[0] && !is_unit(reader->rows.cells[i]))
            return false;
    return true;
}

/* Units, a repeated header, or the fence that comes along when a table is copied from a web page. */
static bool is_furniture(const table *reader) {
    if (count_values(reader, number_like))
        return false;
    bool is_below_header = reader->top.header_line && reader->shapes.in->count == 0;
    return (is_below_header && is_units(reader)) || repeats_header(reader) || span_starts(reader->rows.line, "```");
}

typedef enum verdict { KEEP, SKIP, REFUSED } verdict;

static verdict judge_hash_row(const table *reader) {
    const records *rows = &reader->rows;
    bool could_be_data = rows->width == (reader->row_width ? reader->row_width : reader->plan->width) &&
                         !layout_uses(reader->plan, 0) && count_values(reader, number_like);
    if (records_at_comment(rows) || !could_be_data)
        return SKIP;
    if (span_starts(span_trim(rows->line), "\"") || reader->settings->hash_rows == HASH_ROWS_KEEP)
        return KEEP;
    if (reader->settings->hash_rows == HASH_ROWS_SKIP)
        return SKIP;
    complain_of_row(&reader->shapes,
                    "'%s' starts with #, like a comment, yet the row has its numbers; add --hash-rows keep "
                    "or --hash-rows skip",
                    shown(rows->cells[0]).text);
    return REFUSED;
}

/* ---- The shape of a row ---- */

/* Two stray quotes, such as ditto marks, would make the rows between them into one cell. */
static bool swallows_rows(const table *reader) {
    for (size_t i = 0; i < reader->rows.width; i++) {
        span cell = reader->rows.cells[i];
        size_t line_ends = 0, delimiters = 0;
        for (size_t k = 0; k < cell.length; k++) {
            line_ends += cell.text[k] == '\r' || (cell.text[k] == '\n' && (k == 0 || cell.text[k - 1] != '\r'));
            delimiters += cell.text[k] == reader->top.delimiter;
        }
        /* Trimming takes tabs from the ends of the cell, so there may be one fewer. */
        size_t expected = line_ends * (reader->rows.width - 1);
        if (line_ends && delimiters > 1 &&
            (delimiters == expected || (reader->top.delimiter == '\t' && delimiters + 1 == expected)))
            return true;
    }
    return false;
}

/* The first row may differ from the header by empty columns at the end. */
static bool fits_header(const table *reader) {
    const text_list *header = &reader->top.found.header;
    for (size_t i = reader->plan->width; i < reader->rows.width; i++)
        if (reader->rows.cells[i].length)
            return false;
    for (size_t i = reader->rows.width; i < reader->plan->width; i++)
        if (i >= header->count || text_list_get(header, i).length || layout_uses(reader->plan, i) ||
            i == reader->plan->id)
            return false;
    for (int i = 0; i < reader->plan->key_count; i++)
        if (reader->plan->keys[i] >= reader->rows.width)
            return false;
    return true;
}

static bool has_good_cells(const table *reader) {
    const records *rows = &reader->rows;
    /* Programs that write tabs often quote nothing, so there a lone quote is just text. */
    if ((rows->bad_quotes && reader->top.delimiter != '\t') || (rows->spans_lines && swallows_rows(reader)))
        return false;
    return reader->row_width ? rows->width == reader->row_width : fits_header(reader);
}

static bool refuse_cells(const table *reader) {
    const records *rows = &reader->rows;
    size_t expected = reader->row_width ? reader->row_width : reader->plan->width;
    if (rows->bad_quotes || (rows->spans_lines && swallows_rows(reader)))
        return refuse_row(&reader->shapes, "a quote is not closed where its cell ends: the file is cut off, or a quote "
                                           "inside a cell is not doubled, as in \"5\"\" pipe\"");
    if (!reader->row_width && reader->top.header_line && rows->width == expected + 1)
        return refuse_row(
            &reader->shapes,
            "it has %zu cells, not %zu. If the first column has no name, as when R writes "
            "row names, give it one in the header; a delimiter in a name or a number needs quotes around the cell",
            rows->width, expected);
    const char *cause = rows->width < expected ? "cells are missing, or the file is cut off"
                        : reader->top.delimiter == ','
                            ? "a comma in a name or a number needs quotes around the cell"
                            : "a delimiter in a name or a number needs quotes around the cell";
    return refuse_row(&reader->shapes, "it has %s, not %zu: %s. " OR_COMMENT,
                      counted(rows->width, "cell", "cells").text, expected, cause);
}

/* ---- Numbers ---- */

/* Such as 2024-01-31, 31.1.2024 or 09:30. */
static bool is_date_or_time(span cell) {
    size_t marks = 0;
    for (size_t i = 1; i + 1 < cell.length; i++)
        if (is_digit(cell.text[i - 1]) && is_digit(cell.text[i + 1]))
            marks += cell.text[i] == ':' ? 2 : cell.text[i] == '-' || cell.text[i] == '/' || cell.text[i] == '.';
    return marks >= 2;
}

static bool refuse_number(const table *reader, size_t column, parse_result result) {
    const builder *shapes = &reader->shapes;
    span cell = reader->rows.cells[column];
    phrase name = layout_name(reader->plan, column), text = shown(cell);
    if (result == UNDECLARED_THOUSANDS)
        return refuse_row(shapes,
                          "%s is '%s', which seems to have a thousands separator; say which mark is the decimal one "
                          "with --decimal point or --decimal comma",
                          name.text, text.text);
    if (result == OTHER_MARK)
        return refuse_row(shapes,
                          "%s is '%s', but the file's decimal mark is the %s; write all numbers one way, or, if one "
                          "mark separates thousands, name the other with --decimal",
                          name.text, text.text, reader->style.mark == ',' ? "comma" : "point");
    if (result == OUT_OF_RANGE)
        return refuse_row(shapes, "%s is %s, which neither int64 nor a double can hold; subtract a common origin",
                          name.text, text.text);
    if (is_date_or_time(cell))
        return refuse_row(shapes,
                          "%s is '%s'; write dates and times as numbers, such as days or seconds from any origin",
                          name.text, text.text);
    const char *advice = count_values(reader, number_like) && !strstr(plain_name(cell_at(reader, 0)).text, "total")
                             ? ""
                             : ". " OR_COMMENT;
    if (!cell.length)
        return refuse_row(shapes, "%s is empty%s", name.text, advice);
    return refuse_row(shapes, "%s is '%s', which is not a number such as -12.5%s", name.text, text.text, advice);
}

/* Only at the end is it clear that no number settles whether 1,234 is over a thousand. */
static bool check_notation(const table *reader) {
    const notation *style = &reader->style;
    input *in = reader->shapes.in;
    if (style->mark == ',' && (style->certain || style->declared))
        append(&in->remarks, "; decimal commas");
    if (!style->mark || style->certain || style->declared)
        return true;
    /* Where every number has three places, the file is far more likely a program's than a spreadsheet's. */
    if (style->mark == ',' || reader->top.delimiter == ';' || (reader->top.delimiter == '\t' && style->omitted))
        return fail("%s: line %" PRIu64
                    ": in numbers like 1%c234 the '%c' could be a decimal mark or a thousands separator; "
                    "say which mark is the decimal one with --decimal point or --decimal comma",
                    in->name, reader->first_marked_line, style->mark, style->mark);
    if (reader->top.delimiter == '\t')
        append(&in->remarks, "; 1.234 read as a decimal (--decimal comma makes it thousands)");
    return true;
}

/* ---- Reading ---- */

static verdict read_row(table *reader) {
    const records *rows = &reader->rows;
    verdict judged = span_starts(rows->cells[0], "#") && (records_at_comment(rows) || records_at_hash(rows))
                         ? judge_hash_row(reader)
                         : KEEP;
    if (judged != KEEP)
        return judged;
    if (!has_good_cells(reader))
        return is_furniture(reader) || refuse_cells(reader) ? SKIP : REFUSED;

    number values[MAX_VALUES];
    if (!reader->style.mark)
        reader->first_marked_line = rows->line_number;
    for (int i = 0; i < reader->plan->value_count; i++) {
        size_t column = reader->plan->values[i];
        parse_result result = number_parse(rows->cells[column], &reader->style, &values[i]);
        if (result != PARSED)
            return is_furniture(reader) || refuse_number(reader, column, result) ? SKIP : REFUSED;
    }
    reader->row_width = rows->width;
    totals_add(&reader->sums, reader->shapes.in, values, cell_at(reader, reader->label_column));
    if (builder_add(&reader->shapes, values, rows->cells))
        return KEEP;
    check_notation(reader); /* a doubtful mark may be why the row makes no sense */
    return REFUSED;
}

static bool read_rows(table *reader) {
    input *in = reader->shapes.in;
    /* The first column of text, or else the first that is no coordinate. */
    while (reader->label_column < reader->plan->width && layout_uses(reader->plan, reader->label_column))
        reader->label_column++;
    for (size_t i = reader->plan->width; i-- > 0;)
        if (!reader->top.found.numeric[i] && !layout_uses(reader->plan, i))
            reader->label_column = i;

    while (records_next(&reader->rows)) {
        uint64_t line = reader->shapes.line = reader->rows.line_number;
        verdict judged = line < reader->top.body_line ? SKIP : read_row(reader);
        if (judged == REFUSED)
            return false;
        reader->skipped += judged == SKIP && line != reader->top.header_line;
    }
    if (reader->skipped)
        append(&in->remarks, "; skipped %s",
               counted(reader->skipped, "title or comment line", "title or comment lines").text);
    if (reader->top.starts_by_counting)
        append(&in->remarks, "; the first row, 0,1,..., is read as a shape (if it is a header, start it with '# ')");
    return !reader->rows.from->failed && check_notation(reader) && totals_drop(&reader->sums, &reader->shapes);
}

bool table_read(input *in, source *from, const read_settings *settings, dictionary *groups) {
    table reader = {
        .settings = settings,
        .shapes = {.in = in, .groups = groups},
        .plan = &in->plan,
        .style = {.mark = settings->decimal_mark, .declared = settings->decimal_mark != 0},
    };
    bool good = survey_table(&reader.top, from, settings->delimiter);
    if (good && reader.top.found.width) {
        records_start(&reader.rows, from, reader.top.delimiter);
        good = layout_resolve(&in->plan, &reader.top.found, settings, in->name) && read_rows(&reader);
        records_free(&reader.rows);
    }
    builder_free(&reader.shapes);
    survey_free(&reader.top);
    return good;
}
