#include "read/survey.h"

#include "read/number.h"
#include "read/records.h"
#include "read/spelling.h"
#include "support/memory.h"

#include <inttypes.h>

/* More rows reach past longer titles, and cost more on every small file. */
enum { SAMPLE_ROWS = 64 };

/* In order of preference. Commas may be decimal marks, and blanks may be inside cells. */
static const char DELIMITERS[] = {'\t', ';', '|', ',', BLANKS};

typedef struct sample_row {
    uint64_t line;
    size_t first_cell, width;
    size_t filled, numbers, known_names; /* counts of cells */
    bool hash;
} sample_row;

/* The first rows, as one delimiter splits them. */
typedef struct sample {
    char delimiter;
    sample_row rows[SAMPLE_ROWS];
    size_t count;
    text_list cells;
    const sample_row *typical; /* of the rows with numbers; NULL if none has any */
    const sample_row *header;  /* one with known names; or NULL */
    text_list comments;        /* those above the first number */
} sample;

static span cell_of(const sample *top, const sample_row *row, size_t column) {
    return column < row->width ? text_list_get(&top->cells, row->first_cell + column) : span_of("");
}

static void sample_free(sample *top) {
    text_list_free(&top->cells);
    text_list_free(&top->comments);
}

/* ---- Taking a sample ---- */

static sample_row describe_row(const records *rows, bool may_be_header) {
    sample_row row = {.line = rows->line_number, .width = rows->width, .hash = records_at_hash(rows)};
    for (size_t i = 0; i < rows->width; i++) {
        bool is_number = number_like(rows->cells[i]);
        row.filled += rows->cells[i].length > 0;
        row.numbers += is_number;
        row.known_names += may_be_header && !is_number && is_known_name(rows->cells[i]);
    }
    return row;
}

static bool is_comment(const records *rows, const sample_row *row) {
    return records_at_comment(rows) ||
           (row->hash && (row->numbers < 2 || number_like(span_after(rows->cells[0], 1))) && row->known_names < 2);
}

static const sample_row *most_common_row(const sample *top) {
    const sample_row *best = NULL, *end = top->rows + top->count;
    size_t best_count = 0;
    for (const sample_row *row = top->rows; row < end; row++) {
        size_t count = 0;
        for (const sample_row *other = top->rows; other < end; other++)
            count += other->width == row->width && other->numbers == row->numbers;
        if (row->numbers && row != top->header && count >= best_count) {
            best = row;
            best_count = count;
        }
    }
    return best;
}

static void take_sample(sample *top, span head, char delimiter) {
    *top = (sample){.delimiter = delimiter};
    source from = source_of(head);
    records rows;
    records_start(&rows, &from, delimiter);
    bool seen_numbers = false, header_is_settled = false;
    while (top->count < SAMPLE_ROWS && records_next(&rows)) {
        sample_row row = describe_row(&rows, !header_is_settled);
        if (is_comment(&rows, &row)) {
            if (!seen_numbers)
                text_list_add(&top->comments, rows.line);
            continue;
        }
        /* The last row of names above the numbers: a title may have such words in it too. */
        bool is_commented_out = row.hash && top->header;
        bool has_few_numbers = top->header ? !row.numbers : row.known_names > row.numbers || top->count == 0;
        if (row.known_names >= 2 && !is_commented_out && has_few_numbers)
            top->header = &top->rows[top->count];
        else if (row.numbers && top->header && row.width + 1 >= top->header->filled)
            header_is_settled = true;
        seen_numbers |= row.numbers > 0;
        row.first_cell = top->cells.count;
        for (size_t i = 0; i < rows.width; i++)
            text_list_add(&top->cells, rows.cells[i]);
        top->rows[top->count++] = row;
    }
    records_free(&rows);
    top->typical = most_common_row(top);
}

/* How much the sample looks like a table of numbers. */
static size_t score(const sample *top) {
    size_t total = 0;
    for (const sample_row *row = top->rows; row < top->rows + top->count; row++)
        if (row->width > 1)
            total += row->numbers < 2 ? row->numbers : 2;
    bool header_fits =
        top->header && (!top->typical || top->delimiter != BLANKS || top->header->width == top->typical->width);
    return header_fits ? 4 * (total + 1) : total;
}

static char choose_delimiter(span head) {
    char best = ',';
    size_t best_score = 0;
    for (size_t i = 0; i < sizeof DELIMITERS; i++) {
        if (!memchr(head.text, DELIMITERS[i], head.length))
            continue;
        sample top;
        take_sample(&top, head, DELIMITERS[i]);
        size_t its_score = score(&top);
        if (its_score && its_score >= 2 * best_score) {
            best = DELIMITERS[i];
            best_score = its_score;
        }
        sample_free(&top);
    }
    return best;
}

/* The whole lines at the start of the source: enough for a sample even if they are very long. */
static span read_head(source *from) {
    for (;;) {
        span head = from->unread;
        if (from->finished && head.length <= MAX_RECORD_BYTES)
            return head;
        size_t lines = 0, whole = 0;
        for (size_t i = 0; i < head.length && i < MAX_RECORD_BYTES; i++)
            if (head.text[i] == '\n' || head.text[i] == '\r') {
                lines++;
                whole = i;
            }
        if (lines >= 2 * (size_t)SAMPLE_ROWS || head.length > MAX_RECORD_BYTES)
            return (span){head.text, whole};
        source_fill(from);
    }
}

/* ---- Finding the header ---- */

static bool is_title(const sample *top, const sample_row *row) {
    if (!row->numbers)
        return true;
    bool is_narrow = row->width != top->typical->width;
    if (row->hash)
        return is_narrow;
    return row->numbers == 1 && top->typical->numbers > 1 && !number_like(cell_of(top, row, 0)) &&
           (is_narrow || row->filled <= 2);
}

static bool is_units(const sample *top, const sample_row *row) {
    size_t units = 0;
    for (size_t i = 0; i < row->width; i++)
        units += is_unit(cell_of(top, row, i));
    return 2 * units > row->filled;
}

/* From this column on, the row is 0,1,2,... */
static bool counts_up(const sample *top, const sample_row *row, size_t first) {
    for (size_t i = first; i < row->width; i++)
        if (!span_equals(cell_of(top, row, i), span_of(number_shown(whole_number((int64_t)(i - first))).text)))
            return false;
    return row->width >= first + 2;
}

/* A row of names that the tool does not know, just above the first row of numbers. */
static const sample_row *find_unknown_header(const sample *top, const sample_row *body) {
    if (!cell_of(top, body, 0).length && counts_up(top, body, 1))
        return body;
    size_t width = top->typical->width;
    for (const sample_row *row = body; row-- > top->rows;)
        if (!is_units(top, row)) {
            bool fits = top->delimiter == BLANKS ? row->width == width : 2 * row->filled > width;
            return fits && !row->numbers ? row : NULL;
        }
    return NULL;
}

/* NumPy's savetxt writes the header as a comment, and not always with the delimiter of the rows. */
static void read_comment_header(span comment, columns *found) {
    while (span_starts(comment = span_trim(comment), "#"))
        comment = span_after(comment, 1);
    for (size_t i = 0; i < sizeof DELIMITERS && !found->header.count; i++) {
        source from = source_of(comment);
        records words;
        records_start(&words, &from, DELIMITERS[i]);
        if (records_next(&words) && words.width >= found->width) {
            const span *names = words.cells + words.width - found->width;
            size_t known = 0;
            for (size_t k = 0; k < found->width; k++)
                known += is_known_name(names[k]);
            for (size_t k = 0; k < found->width && known >= 2 && (words.width == found->width || known == found->width);
                 k++)
                text_list_add(&found->header, names[k]);
        }
        records_free(&words);
    }
}

static bool take_header(survey *table, const sample *top, const sample_row *header, const char *file) {
    for (const sample_row *row = top->rows; row < header && top->typical; row++)
        if (row->width == top->typical->width && row->numbers >= top->typical->numbers && !row->hash)
            return fail("%s: line %" PRIu64 " looks like a row of data, but stands above the header on line %" PRIu64
                        "; move it, or start it with '# '",
                        file, row->line, header->line);
    table->header_line = header->line;
    table->body_line = header->line + 1;
    table->found.width = header->width;
    for (size_t i = 0; i < header->width; i++)
        text_list_add(&table->found.header, cell_of(top, header, i));
    return true;
}

static bool find_body(survey *table, const sample *top, const char *file) {
    if (top->header || (!top->typical && top->count == 1 && top->rows[0].width > 1))
        return take_header(table, top, top->header ? top->header : top->rows, file);
    if (!top->typical)
        return fail("%s: found no numbers in its first %s; is it a table?", file,
                    counted(top->count, "row", "rows").text);
    const sample_row *body = top->rows;
    while (body != top->typical && is_title(top, body))
        body++;
    const sample_row *header = find_unknown_header(top, body);
    if (header)
        return take_header(table, top, header, file);
    table->body_line = body->line;
    table->found.width = top->typical->width;
    table->starts_by_counting = counts_up(top, body, 0);
    for (size_t i = top->comments.count; i-- > 0;)
        read_comment_header(text_list_get(&top->comments, i), &table->found);
    return true;
}

/* The ends of a pasted list, such as [0 and 3], are columns of numbers: they must be refused, and not ignored. */
static bool holds_number(span cell) {
    while (span_starts(cell, "[") || span_starts(cell, "("))
        cell = span_after(cell, 1);
    while (cell.length && (cell.text[cell.length - 1] == ']' || cell.text[cell.length - 1] == ')'))
        cell.length--;
    return number_like(cell);
}

bool survey_table(survey *table, source *from, char delimiter) {
    span head = read_head(from);
    *table = (survey){.delimiter = delimiter};
    if (!delimiter)
        table->delimiter = choose_delimiter(head);
    sample top;
    take_sample(&top, head, table->delimiter);
    bool good = top.count ? find_body(table, &top, from->name)
                          : (from->finished && head.length == from->unread.length) ||
                                fail("%s: found no row in its first %s bytes; is it a table?", from->name,
                                     with_commas(from->unread.length).text);
    table->found.numeric = allocate(table->found.width, sizeof(bool));
    for (const sample_row *row = top.rows; row < top.rows + top.count; row++)
        for (size_t i = 0; i < table->found.width && i < row->width && row->line >= table->body_line; i++)
            table->found.numeric[i] |= holds_number(cell_of(&top, row, i));
    sample_free(&top);
    return good;
}

void survey_free(survey *table) {
    text_list_free(&table->found.header);
    free(table->found.numeric);
}
