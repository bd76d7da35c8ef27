/* BED: a chromosome, a start and an end, then optional columns. Intervals are half open, so touching is no overlap. */
#include "read/builder.h"
#include "read/formats.h"
#include "read/records.h"
#include "support/memory.h"

#include <ctype.h>

enum { CHROM, START, END };

static const char COLUMN_NAMES[] =
    "chrom start end name score strand thickStart thickEnd itemRgb blockCount blockSizes blockStarts";

static bool next_feature(records *rows) {
    while (records_next(rows)) {
        span line = span_trim(rows->line), first = rows->cells[0];
        bool is_setting = span_starts(line, "track ") || span_starts(line, "browser ") ||
                          (is_among(first, "track browser") && (rows->width == 1 || !number_like(rows->cells[START])));
        if (!is_setting && !span_starts(first, "#"))
            return true;
    }
    return false;
}

static bool parse_position(span cell, number *value) {
    notation style = {0};
    return number_parse(cell, &style, value) == PARSED && value->is_whole && value->whole >= 0 &&
           (!style.mark || style.certain);
}

bool looks_like_bed(span head) {
    source from = source_of(head);
    records rows;
    records_start(&rows, &from, '\t');
    number value;
    bool is_bed = head.length <= MAX_RECORD_BYTES && next_feature(&rows) && rows.width > END &&
                  span_starts(rows.cells[CHROM], "chr") && rows.cells[CHROM].length > 3 &&
                  !islower((unsigned char)rows.cells[CHROM].text[3]) && parse_position(rows.cells[START], &value) &&
                  parse_position(rows.cells[END], &value);
    records_free(&rows);
    return is_bed;
}

static bool plan_columns(input *in, const read_settings *settings) {
    columns found = {0};
    for (span rest = span_of(COLUMN_NAMES); rest.text; found.width++)
        text_list_add(&found.header, span_take(&rest, ' '));
    char *by = NULL;
    append(&by, "chrom%s%s", settings->by ? "," : "", settings->by ? settings->by : "");
    read_settings fixed = {.has_shape = settings->has_shape,
                           .shape = settings->shape,
                           .by = by,
                           .id = settings->id,
                           .any_order = settings->any_order};
    bool good = layout_resolve(&in->plan, &found, &fixed, in->name);
    free(by);
    text_list_free(&found.header);
    return good;
}

static size_t needed_width(const layout *plan) {
    size_t last = plan->id != NO_COLUMN && plan->id > END ? plan->id : END;
    for (int i = 0; i < plan->key_count; i++)
        last = plan->keys[i] > last ? plan->keys[i] : last;
    return last + 1;
}

static bool read_features(records *rows, builder *shapes) {
    const layout *plan = &shapes->in->plan;
    size_t width = needed_width(plan);
    while (next_feature(rows)) {
        shapes->line = rows->line_number;
        if (rows->spans_lines)
            return refuse_row(shapes, "a quote is not closed on its line");
        if (rows->width < width)
            return refuse_row(shapes, "it has %s, so no %s; BED has chrom, start and end, with tabs between",
                              counted(rows->width, "column", "columns").text, layout_name(plan, width - 1).text);
        if (shapes->in->count == 0 && strstr(plain_name(rows->cells[START]).text, "start"))
            continue;
        number ends[2];
        for (size_t i = START; i <= END; i++)
            if (!parse_position(rows->cells[i], &ends[i - START]))
                return refuse_row(shapes, "%s is '%s', but BED positions are whole numbers from 0",
                                  layout_name(plan, i).text, shown(rows->cells[i]).text);
        if (!builder_add(shapes, ends, rows->cells))
            return false;
    }
    return true;
}

bool bed_read(input *in, source *from, const read_settings *settings, dictionary *groups) {
    in->is_bed = true;
    append(&in->remarks, "; BED, so touching does not count");
    records rows;
    records_start(&rows, from, memchr(from->unread.text, '\t', from->unread.length) ? '\t' : BLANKS);
    builder shapes = {.in = in, .groups = groups};
    bool good = plan_columns(in, settings) && read_features(&rows, &shapes);
    builder_free(&shapes);
    records_free(&rows);
    return good;
}
