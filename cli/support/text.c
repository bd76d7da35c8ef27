#include "support/text.h"

#include "support/memory.h"

#include <ctype.h>
#include <strings.h>

enum { MAX_SHOWN_BYTES = 48, FIRST_SLOT_COUNT = 256 };

phrase shown(span text) {
    phrase result = {{0}};
    size_t length = text.length;
    if (length > MAX_SHOWN_BYTES) {
        length = MAX_SHOWN_BYTES;
        while (length && (text.text[length] & 0xC0) == 0x80) /* not inside a UTF-8 character */
            length--;
        memset(result.text + length, '.', 3);
    }
    for (size_t i = 0; i < length; i++)
        result.text[i] = (char)(iscntrl((unsigned char)text.text[i]) ? '?' : text.text[i]);
    return result;
}

phrase plain_name(span name) {
    phrase result = {{0}};
    size_t length = 0;
    for (size_t i = 0; i < name.length && length < sizeof result.text - 1; i++) {
        unsigned char byte = (unsigned char)name.text[i];
        if (length && (byte == '(' || byte == '[') && i + 1 < name.length && !is_digit(name.text[i + 1]))
            break;
        if (span_starts(span_after(name, i), "\xC2\xA0")) /* a no-break space */
            i++;
        else if (isalnum(byte) || byte >= 0x80)
            result.text[length++] = (char)tolower(byte);
    }
    return result;
}

bool is_among(span word, const char *words) {
    for (span rest = span_of(words); rest.length;)
        if (span_equals(span_take(&rest, ' '), word))
            return true;
    return false;
}

bool has_extension(const char *path, const char *extensions) {
    const char *dot = path ? strrchr(path, '.') : NULL;
    for (span rest = span_of(extensions); dot && rest.length;) {
        span each = span_take(&rest, ' ');
        if (strlen(dot) == each.length && strncasecmp(dot, each.text, each.length) == 0)
            return true;
    }
    return false;
}

void text_list_add(text_list *list, span text) {
    size_t start = list->count ? list->ends[list->count - 1] : 0;
    list->bytes = reserve(list->bytes, &list->byte_capacity, start + text.length, 1);
    list->ends = reserve(list->ends, &list->end_capacity, list->count + 1, sizeof *list->ends);
    memcpy(list->bytes + start, text.text, text.length);
    list->ends[list->count++] = start + text.length;
}

void text_list_free(text_list *list) {
    free(list->bytes);
    free(list->ends);
    *list = (text_list){0};
}

/* FNV-1a, folded because its low bits mix poorly. */
static size_t hash(span text) {
    uint64_t state = 0xCBF29CE484222325U;
    for (size_t i = 0; i < text.length; i++)
        state = (state ^ (unsigned char)text.text[i]) * 0x100000001B3U;
    return (size_t)(state ^ state >> 32);
}

static uint32_t *find_slot(const dictionary *known, span text) {
    for (size_t i = hash(text);; i++) {
        uint32_t *slot = &known->slots[i & (known->slot_count - 1)];
        if (!*slot || span_equals(text_list_get(&known->texts, *slot - 1), text))
            return slot;
    }
}

static void add_slots(dictionary *known) {
    free(known->slots);
    known->slot_count = known->slot_count ? 4 * known->slot_count : FIRST_SLOT_COUNT;
    known->slots = allocate(known->slot_count, sizeof *known->slots);
    for (size_t i = 0; i < known->texts.count; i++)
        *find_slot(known, text_list_get(&known->texts, i)) = (uint32_t)i + 1;
}

uint32_t dictionary_number(dictionary *known, span text) {
    if (2 * known->texts.count >= known->slot_count)
        add_slots(known);
    uint32_t *slot = find_slot(known, text);
    if (!*slot) {
        text_list_add(&known->texts, text);
        *slot = (uint32_t)known->texts.count;
    }
    return *slot - 1;
}

void dictionary_free(dictionary *known) {
    text_list_free(&known->texts);
    free(known->slots);
    *known = (dictionary){0};
}
