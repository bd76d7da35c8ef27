#include "write/results.h"

#include "support/decimal.h"
#include "support/memory.h"
#include "support/progress.h"

#include <csv.h>
#include <inttypes.h>
#include <unistd.h>

enum {
    FLUSH_BYTES = 1 << 16,
    MAX_NUMERIC_ROW = (2 + MAX_MEASURES) * (DECIMAL_MAX_LENGTH + 1),
    NPY_PREAMBLE = 10,
    NPY_ALIGNMENT = 64,
};

bool results_check_options(const arguments *given) {
    const char *path = option_text(given, "output");
    if (has_extension(path, ".tsv .bed .xlsx .xls .ods .json .parquet .npz .gz"))
        return fail("the result is CSV or an array; give -o a name that ends in .csv or .npy");
    return !has_extension(path, ".npy") || !option_text(given, "id") ||
           fail("a .npy file holds row numbers, not names; leave out --id, or write a .csv file");
}

bool results_need_count(const output *out) {
    return has_extension(out->path, ".npy");
}

static inline char *make_room(results *table, size_t size) {
    table->buffer = reserve(table->buffer, &table->capacity, table->used + size, 1);
    return table->buffer + table->used;
}

static inline void put_bytes(results *table, const void *bytes, size_t size) {
    memcpy(make_room(table, size), bytes, size);
    table->used += size;
}

/* ---- CSV ---- */

/* Four digits as the bytes of a word, the first digit lowest, split in all lanes at once. */
static inline uint32_t four_digits(uint32_t value) {
    uint32_t hundreds = value / 100, pairs = hundreds | (value - 100 * hundreds) << 16;
    uint32_t tens = (pairs * 103 >> 10) & 0x000F000F;
    return tens | (pairs - 10 * tens) << 8;
}

/* Row numbers have random lengths, so this finds the length without a branch. It may scribble 8 bytes ahead. */
static inline char *print_row_number(char *text, uint32_t value) {
    if (value >= 100000000)
        return text + sprintf(text, "%" PRIu32, value);
    uint64_t digits = four_digits(value / 10000) | (uint64_t)four_digits(value % 10000) << 32;
    int leading_zeros = __builtin_ctzll(digits | (uint64_t)1 << 56) / 8;
    digits = (digits | 0x3030303030303030U) >> 8 * leading_zeros;
    for (int i = 0; i < 8; i++)
        text[i] = (char)(digits >> 8 * i);
    return text + 8 - leading_zeros;
}

/* A spreadsheet would run it as a formula. */
static bool is_formula(span name) {
    return name.length && name.text[0] && strchr("=+-@\t\r\n", name.text[0]) &&
           !(number_like(name) && is_digit(name.text[name.length - 1]));
}

static bool needs_quotes(span name) {
    for (size_t i = 0; i < name.length; i++) {
        char byte = name.text[i];
        if (byte == ',' || byte == '"' || byte == ';' || (unsigned char)byte < ' ')
            return true;
    }
    return false;
}

/* At most, with its quotes doubled, two around it, and an apostrophe. */
static size_t room_for(span name) {
    return 2 * name.length + 3;
}

static char *print_name(char *text, span name) {
    bool guarded = is_formula(name);
    if (guarded)
        *text++ = '\'';
    if (!needs_quotes(name))
        return (char *)memcpy(text, name.text, name.length) + name.length;
    size_t length = csv_write(text, room_for(name) - 1, name.text, name.length);
    if (guarded) { /* the apostrophe belongs inside the quotes */
        text[-1] = '"';
        text[0] = '\'';
    }
    return text + length;
}

static inline span name_of(const input *in, uint32_t row) {
    return in->plan.id == NO_COLUMN ? (span){NULL, 0} : text_list_get(&in->ids, row);
}

static inline void put_csv_row(results *table, uint32_t a, uint32_t b, const double *measures) {
    span a_name = name_of(table->a, a), b_name = name_of(table->b, b);
    char *next = make_room(table, MAX_NUMERIC_ROW + room_for(a_name) + room_for(b_name));
    next = a_name.text ? print_name(next, a_name) : print_row_number(next, a);
    *next++ = ',';
    next = b_name.text ? print_name(next, b_name) : print_row_number(next, b);
    for (int i = 0; i < table->measure_count; i++) {
        *next++ = ',';
        next = decimal_print(next, measures[i]);
    }
    *next++ = '\n';
    table->used = (size_t)(next - table->buffer);
}

static void put_csv_header(results *table) {
    put_bytes(table, "a,b", 3);
    for (int i = 0; i < table->measure_count; i++) {
        put_bytes(table, ",", 1);
        put_bytes(table, table->measure_names[i], strlen(table->measure_names[i]));
    }
    put_bytes(table, "\n", 1);
}

/* ---- .npy: an (m, 2) array of int64, or with measures m records ---- */

static void put_npy_header(results *table, uint64_t count) {
    char order = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? '<' : '>';
    char *header = NULL;
    if (table->measure_count) {
        append(&header, "{'descr': [('a', '%ci8'), ('b', '%ci8')", order, order);
        for (int i = 0; i < table->measure_count; i++)
            append(&header, ", ('%s', '%cf8')", table->measure_names[i], order);
        append(&header, "], 'fortran_order': False, 'shape': (%" PRIu64 ",), }", count);
    } else {
        append(&header, "{'descr': '%ci8', 'fortran_order': False, 'shape': (%" PRIu64 ", 2), }", order, count);
    }
    append(&header, "%*s\n", (int)(NPY_ALIGNMENT - 1 - (NPY_PREAMBLE + strlen(header)) % NPY_ALIGNMENT), "");
    size_t length = strlen(header);
    const unsigned char preamble[NPY_PREAMBLE] = {0x93, 'N', 'U', 'M',           'P',
                                                  'Y',  1,   0,   length & 0xFF, (length >> 8) & 0xFF};
    put_bytes(table, preamble, sizeof preamble);
    put_bytes(table, header, length);
    free(header);
}

static void put_npy_row(results *table, uint32_t a, uint32_t b, const double *measures) {
    const int64_t rows[] = {a, b};
    put_bytes(table, rows, sizeof rows);
    for (int i = 0; i < table->measure_count; i++)
        put_bytes(table, &measures[i], sizeof *measures);
}

/* ---- Either ---- */

static bool flush(results *table) {
    size_t size = table->used;
    table->used = 0;
    return output_write(table->out, table->buffer, size);
}

void results_begin(results *table, uint64_t count) {
    if (isatty(fileno(table->out->file)))
        progress_disable();
    table->is_npy = results_need_count(table->out);
    if (table->is_npy)
        put_npy_header(table, count);
    else
        put_csv_header(table);
}

bool results_add(results *table, uint32_t a, uint32_t b, const double *measures) {
    if (table->is_npy)
        put_npy_row(table, a, b, measures);
    else
        put_csv_row(table, a, b, measures);
    return table->used < FLUSH_BYTES || flush(table);
}

bool results_end(results *table, bool complete) {
    complete = complete && flush(table);
    free(table->buffer);
    return complete;
}
