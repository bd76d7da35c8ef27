#include "read/records.h"

#include "read/number.h"
#include "support/memory.h"

#include <inttypes.h>

enum { PARSER_BLOCK = 1 << 16 };

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

static void start_parser(records *rows) {
    csv_init(&rows->parser, CSV_STRICT | CSV_STRICT_FINI | CSV_EMPTY_IS_NULL);
    csv_set_delim(&rows->parser, (unsigned char)rows->delimiter);
    csv_set_blk_size(&rows->parser, PARSER_BLOCK);
}

void records_start(records *rows, source *from, char delimiter) {
    *rows = (records){.from = from, .delimiter = delimiter};
    start_parser(rows);
}

void records_free(records *rows) {
    csv_free(&rows->parser);
    text_list_free(&rows->unquoted);
    free(rows->cells);
}

static void read_more(records *rows) {
    source_fill(rows->from);
    rows->next_feed = rows->next_return = rows->next_quote = NULL;
}

/* The offset of the next such byte in what is unread, or the length of that. */
static inline size_t find(const records *rows, const char **known, char byte) {
    span unread = rows->from->unread;
    if (!*known || *known < unread.text) {
        const char *found = memchr(unread.text, byte, unread.length);
        *known = found ? found : unread.text + unread.length;
    }
    return (size_t)(*known - unread.text);
}

static size_t first_line_end(records *rows) {
    size_t feed = find(rows, &rows->next_feed, '\n'), carriage_return = find(rows, &rows->next_return, '\r');
    return feed < carriage_return ? feed : carriage_return;
}

static size_t later_line_end(span text, size_t start) {
    while (start < text.length && text.text[start] != '\n' && text.text[start] != '\r')
        start++;
    return start;
}

/* Reads on until the line at `start` is in the window with all of its line end. False if that is too far. */
static inline bool find_line_end(records *rows, size_t start, size_t *end) {
    for (;;) {
        *end = start ? later_line_end(rows->from->unread, start) : first_line_end(rows);
        if (*end > MAX_RECORD_BYTES)
            return false;
        if (*end + 1 < rows->from->unread.length || rows->from->finished)
            return true;
        read_more(rows);
    }
}

static size_t past_line_end(span text, size_t end) {
    return end == text.length ? end : end + (span_starts(span_after(text, end), "\r\n") ? 2 : 1);
}

static inline void add_cell(records *rows, span cell) {
    rows->cells = reserve(rows->cells, &rows->cell_capacity, rows->width + 1, sizeof *rows->cells);
    rows->cells[rows->width++] = span_trim(cell);
}

/* Starts a row on the line that ends here. */
static span start_line(records *rows, size_t end) {
    rows->line = (span){rows->from->unread.text, end};
    if (span_starts(rows->line, BYTE_ORDER_MARK)) /* on any line, for files joined end to end */
        rows->line = span_after(rows->line, sizeof BYTE_ORDER_MARK - 1);
    rows->width = 0;
    return rows->line;
}

static void split_line(records *rows, size_t end) {
    span rest = start_line(rows, end);
    if (rows->delimiter != BLANKS) {
        do
            add_cell(rows, span_take(&rest, rows->delimiter));
        while (rest.text);
        return;
    }
    for (rest = span_trim(rest); rest.length; rest = span_trim(rest)) {
        size_t length = 0;
        while (length < rest.length && !is_blank(rest.text[length]))
            length++;
        add_cell(rows, (span){rest.text, length});
        rest = span_after(rest, length);
    }
}

/* Most quotes only wrap whole cells, which can then be used where they lie. False for any other line. */
static bool split_wrapped_cells(records *rows, size_t end) {
    span rest = start_line(rows, end);
    do {
        if (!span_starts(rest, "\"")) {
            span cell = span_take(&rest, rows->delimiter);
            if (span_starts(span_trim(cell), "\""))
                return false;
            add_cell(rows, cell);
            continue;
        }
        rest = span_after(rest, 1);
        add_cell(rows, span_take(&rest, '"'));
        if (!rest.text || (rest.length && rest.text[0] != rows->delimiter))
            return false;
        rest = rest.length ? span_after(rest, 1) : (span){NULL, 0};
    } while (rest.text);
    return true;
}

static bool has_quoted_cell(const records *rows) {
    if (records_at_comment(rows))
        return false;
    for (size_t i = 0; i < rows->width; i++)
        if (span_starts(rows->cells[i], "\""))
            return true;
    return false;
}

static void on_cell(void *text, size_t length, void *user) {
    records *rows = user;
    if (text || rows->delimiter != BLANKS)
        text_list_add(&rows->unquoted, (span){text ? text : "", length});
}

static void on_row(int terminator, void *user) {
    (void)terminator;
    ((records *)user)->row_ended = true;
}

/* Feeds libcsv whole lines, from `start`, until it ends the row. Returns how many, or 0 if the quotes are bad. */
static uint64_t parse_quoted(records *rows, size_t start, size_t *end) {
    rows->unquoted.count = 0;
    rows->row_ended = false;
    for (uint64_t lines = 1;; lines++) {
        span unread = rows->from->unread;
        size_t next = past_line_end(unread, *end);
        if (csv_parse(&rows->parser, unread.text + start, next - start, on_cell, on_row, rows) != next - start)
            return 0;
        if (rows->row_ended)
            return lines;
        if (next == *end)
            return csv_fini(&rows->parser, on_cell, on_row, rows) == 0 ? lines : 0;
        start = next;
        if (!find_line_end(rows, start, end))
            return 0;
    }
}

/* Returns where the row ends, given where its first line does. */
static size_t split_quoted(records *rows, size_t first_end) {
    size_t start = first_end - rows->line.length, end = first_end;
    uint64_t lines = parse_quoted(rows, start, &end);
    if (lines == 0) {
        csv_free(&rows->parser);
        start_parser(rows);
        rows->bad_quotes = true;
        split_line(rows, first_end);
        return first_end;
    }
    rows->line.text = rows->from->unread.text + start;
    rows->lines_read += lines - 1;
    rows->spans_lines = lines > 1;
    rows->width = 0;
    for (size_t i = 0; i < rows->unquoted.count; i++)
        add_cell(rows, text_list_get(&rows->unquoted, i));
    return end;
}

static size_t split_row(records *rows, size_t end) {
    bool has_quote = find(rows, &rows->next_quote, '"') < end;
    if (has_quote && rows->delimiter != BLANKS && split_wrapped_cells(rows, end))
        return end;
    split_line(rows, end);
    return has_quote && has_quoted_cell(rows) ? split_quoted(rows, end) : end;
}

bool records_next(records *rows) {
    source *from = rows->from;
    for (;;) {
        size_t end;
        rows->line_number = ++rows->lines_read;
        if (!find_line_end(rows, 0, &end)) {
            from->failed = true;
            return fail("%s: line %" PRIu64 " is longer than %d MiB", from->name, rows->line_number,
                        MAX_RECORD_BYTES >> 20);
        }
        if (from->unread.length == 0 || from->failed)
            return false;
        rows->bad_quotes = rows->spans_lines = false;
        end = split_row(rows, end);
        from->unread = span_after(from->unread, past_line_end(from->unread, end));
        for (size_t i = 0; i < rows->width; i++)
            if (rows->cells[i].length)
                return true;
    }
}

bool records_at_comment(const records *rows) {
    return span_starts(span_trim(rows->line), "# ");
}

bool records_at_hash(const records *rows) {
    span first = rows->cells[0];
    if (!span_starts(first, "#"))
        return false;
    /* A spreadsheet fills a column that is too narrow for its number with #. */
    bool overflowed = span_starts(first, "###") && rows->width > 1 && number_like(rows->cells[1]);
    return !overflowed && !is_among(first, "#N/A #REF! #DIV/0! #VALUE! #NAME? #NUM! #NULL! #SPILL! #CALC! #ERROR!");
}
