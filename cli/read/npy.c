/* NumPy's .npy, versions 1 to 3: a header that is a Python dictionary, then the bytes of the array. */
#include "read/builder.h"
#include "read/formats.h"
#include "support/memory.h"

#include <math.h>

/* The array is read a piece at a time, so that a header that promises more than there is costs no memory. */
enum { MAX_HEADER_BYTES = 1 << 16, PIECE_BYTES = 1 << 24 };

typedef struct array {
    char kind; /* f, i or u */
    size_t item_size;
    bool swapped, column_major;
    size_t rows, width;
    unsigned char *bytes;
} array;

/* ---- The header ---- */

static const char *skip_spaces(const char *text) {
    return text + strspn(text, " ");
}

static const char *value_of(const char *header, const char *key) {
    const char *found = strstr(header, key);
    found = found ? strchr(found, ':') : NULL;
    return found ? skip_spaces(found + 1) : "";
}

static bool parse_type(array *matrix, const char *text, const char *file) {
    if (*text == '[')
        return fail("%s holds records with named fields; save a plain 2D array, with a row for each shape", file);
    if ((*text != '\'' && *text != '"') || !text[1] || !strchr("<>|=", text[1]) || !text[2])
        return fail("%s: the .npy header is damaged: it gives no type", file);
    matrix->swapped = text[1] == (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? '>' : '<');
    matrix->kind = text[2];
    size_t size = matrix->item_size = strtoul(text + 3, NULL, 10);
    bool is_usual = size == 2 || size == 4 || size == 8;
    if (matrix->kind == 'f' ? is_usual || size == sizeof(long double)
                            : strchr("iu", matrix->kind) && (is_usual || size == 1))
        return true;
    return fail("%s holds values of type '%s', not real numbers that this machine has; convert them with "
                "astype(\"float64\") or astype(\"int64\")",
                file, shown((span){text + 1, strcspn(text + 1, "'\"")}).text);
}

static bool parse_shape(array *matrix, const char *text, const char *file) {
    size_t extents[2] = {0, 1}, rank = 0;
    bool is_tuple = *text == '(';
    for (text += is_tuple; is_digit(*(text = skip_spaces(text))); rank++) {
        char *end;
        unsigned long long extent = strtoull(text, &end, 10);
        if (rank < 2)
            extents[rank] = extent > UINT32_MAX ? SIZE_MAX : (size_t)extent;
        text = end + strspn(end, "L ,");
    }
    if (!is_tuple || *text != ')')
        return fail("%s: the .npy header is damaged: it gives no shape", file);
    if (rank != 1 && rank != 2)
        return fail("%s has %zu axes; reshape it to two, with a row for each shape", file, rank);
    matrix->rows = extents[0];
    matrix->width = extents[1];
    if (matrix->rows > UINT32_MAX || matrix->width > UINT32_MAX ||
        (matrix->width && matrix->rows > SIZE_MAX / sizeof(long double) / matrix->width))
        return fail("%s is too large: a file may have at most %s rows", file, with_commas(UINT32_MAX).text);
    return true;
}

static bool read_header(array *matrix, source *from) {
    unsigned char magic[sizeof NPY_MAGIC + 1] = {0}, length_bytes[4] = {0};
    bool whole = source_read(from, magic, sizeof magic) == sizeof magic;
    int version = magic[sizeof NPY_MAGIC - 1];
    if (whole && (version < 1 || version > 3))
        return fail("%s is .npy version %d; versions 1 to 3 are known", from->name, version);
    size_t length_size = version == 1 ? 2 : 4, length = 0;
    whole = whole && source_read(from, length_bytes, length_size) == length_size;
    for (size_t i = 0; i < length_size; i++)
        length |= (size_t)length_bytes[i] << 8 * i;
    if (length > MAX_HEADER_BYTES)
        return fail("%s: the .npy header is damaged: it claims %s bytes", from->name, with_commas(length).text);

    char *header = allocate(length + 1, 1);
    bool good =
        (whole && source_read(from, header, length) == length) || fail("%s is cut off in its header", from->name);
    const char *order = value_of(header, "fortran_order");
    matrix->column_major = span_starts(span_of(order), "True");
    good = good && parse_type(matrix, value_of(header, "descr"), from->name) &&
           parse_shape(matrix, value_of(header, "shape"), from->name);
    if (good && !matrix->column_major && !span_starts(span_of(order), "False"))
        good = fail("%s: the .npy header is damaged: it gives no memory order", from->name);
    free(header);
    return good;
}

/* ---- The values ---- */

static bool read_bytes(array *matrix, source *from) {
    size_t total = matrix->rows * matrix->width * matrix->item_size, capacity = 0;
    for (size_t done = 0; done < total;) {
        size_t piece = total - done < PIECE_BYTES ? total - done : PIECE_BYTES;
        matrix->bytes = reserve(matrix->bytes, &capacity, done + piece, 1);
        size_t count = source_read(from, matrix->bytes + done, piece);
        done += count;
        if (count < piece)
            return fail("%s is cut off: its header promises %s bytes of numbers, and %s follow", from->name,
                        with_commas(total).text, with_commas(done).text);
    }
    char extra;
    return !source_read(from, &extra, 1) ||
           fail("%s has more bytes after its array; save one array to a file", from->name);
}

static double from_half(uint16_t bits) {
    int exponent = bits >> 10 & 0x1F, fraction = bits & 0x3FF;
    double magnitude = exponent == 0x1F ? (fraction ? NAN : INFINITY)
                       : exponent       ? ldexp(fraction + 0x400, exponent - 25)
                                        : ldexp(fraction, -24);
    return bits >> 15 ? -magnitude : magnitude;
}

static bool from_long_double(long double wide, number *value) {
    bool is_whole = wide >= -0x1p63L && wide < 0x1p63L && (long double)(int64_t)wide == wide;
    *value = is_whole ? whole_number((int64_t)wide) : real_number((double)wide);
    return is_whole || isnan(wide) || value->real == wide;
}

typedef union item {
    unsigned char bytes[sizeof(long double)];
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
    float f32;
    double f64;
    long double wide;
} item;

static bool from_float(const item *stored, size_t size, number *value) {
    if (size > sizeof(double))
        return from_long_double(stored->wide, value);
    *value = real_number(size == 2 ? from_half(stored->u16) : size == 4 ? stored->f32 : stored->f64);
    return true;
}

static bool from_signed(const item *stored, size_t size, number *value) {
    *value = whole_number(size == 1   ? (int8_t)stored->u8
                          : size == 2 ? (int16_t)stored->u16
                          : size == 4 ? (int32_t)stored->u32
                                      : (int64_t)stored->u64);
    return true;
}

static bool from_unsigned(const item *stored, size_t size, number *value) {
    uint64_t bits = size == 1 ? stored->u8 : size == 2 ? stored->u16 : size == 4 ? stored->u32 : stored->u64;
    *value = bits <= INT64_MAX ? whole_number((int64_t)bits) : real_number((double)bits);
    return value->is_whole || (value->real < 0x1p64 && (uint64_t)value->real == bits);
}

/* False if neither int64 nor a double holds the value. */
static bool decode(const array *matrix, size_t row, size_t column, number *value) {
    item stored = {{0}};
    size_t size = matrix->item_size;
    const unsigned char *bytes =
        matrix->bytes + size * (matrix->column_major ? column * matrix->rows + row : row * matrix->width + column);
    for (size_t i = 0; i < size; i++)
        stored.bytes[i] = bytes[matrix->swapped ? size - 1 - i : i];
    if (matrix->kind == 'f')
        return from_float(&stored, size, value);
    return matrix->kind == 'i' ? from_signed(&stored, size, value) : from_unsigned(&stored, size, value);
}

static bool decode_or_refuse(const array *matrix, const builder *shapes, size_t column, number *value) {
    return decode(matrix, shapes->in->count, column, value) ||
           refuse_row(
               shapes,
               "column %zu holds a value near %s that neither int64 nor a double holds exactly; if rounding will "
               "do, convert the array with astype(\"float64\")",
               column + 1, number_shown(*value).text);
}

/* Writes a key or an id as the text that a table would have for it. */
static bool spell_out(const array *matrix, const builder *shapes, size_t column, phrase *text, span *cells) {
    number value;
    if (!decode_or_refuse(matrix, shapes, column, &value))
        return false;
    *text = number_shown(value);
    cells[column] = span_of(text->text);
    return true;
}

static bool build_row(const array *matrix, builder *shapes, span *cells) {
    const layout *plan = &shapes->in->plan;
    number values[MAX_VALUES];
    phrase keys[MAX_KEYS], id;
    for (int i = 0; i < plan->value_count; i++)
        if (!decode_or_refuse(matrix, shapes, plan->values[i], &values[i]))
            return false;
    for (int i = 0; i < plan->key_count; i++)
        if (!spell_out(matrix, shapes, plan->keys[i], &keys[i], cells))
            return false;
    return (plan->id == NO_COLUMN || spell_out(matrix, shapes, plan->id, &id, cells)) &&
           builder_add(shapes, values, cells);
}

static bool build_rows(const array *matrix, input *in, dictionary *groups) {
    builder shapes = {.in = in, .groups = groups};
    span *cells = allocate(matrix->rows ? matrix->width : 0, sizeof *cells);
    bool good = true;
    while (good && in->count < matrix->rows)
        good = build_row(matrix, &shapes, cells);
    free(cells);
    builder_free(&shapes);
    return good;
}

static bool is_as_library_wants(const array *matrix, const layout *plan) {
    return plan->by_position && (size_t)plan->value_count == matrix->width && !matrix->swapped &&
           !matrix->column_major && matrix->kind != 'u' && (matrix->item_size == 4 || matrix->item_size == 8);
}

bool npy_read(input *in, source *from, const read_settings *settings, dictionary *groups) {
    array matrix = {0};
    bool good = read_header(&matrix, from);
    if (good && matrix.rows == 0 && matrix.width <= 1) /* what an empty list becomes */
        return true;
    good = good && layout_resolve(&in->plan, &(columns){.width = matrix.width}, settings, in->name) &&
           read_bytes(&matrix, from);
    if (good && is_as_library_wants(&matrix, &in->plan)) {
        bool is_wide = matrix.item_size == 8;
        in->type = matrix.kind == 'f' ? (is_wide ? ABUT_F64 : ABUT_F32) : (is_wide ? ABUT_I64 : ABUT_I32);
        in->values = matrix.bytes;
        in->count = matrix.rows;
        return true;
    }
    good = good && build_rows(&matrix, in, groups);
    free(matrix.bytes);
    return good;
}
