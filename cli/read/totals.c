#include "read/totals.h"

#include "support/memory.h"

#include <math.h>
#include <strings.h>

/* How closely a total, as a spreadsheet displays it, matches the sum above. */
static const double TOLERANCE = 1e-3;

static span last_label(const totals *sums) {
    return (span){sums->label, sums->label_length};
}

static void remark_on_last_row(totals *sums, input *in) {
    append(&in->remarks, "; row %zu, '%s', is read as a shape", in->count - 1, shown(last_label(sums)).text);
    sums->has_remarked = true;
}

/* The last letter goes first, as this runs for every row. */
static bool ends_in_total(span label) {
    const char *end = label.text + label.length;
    return label.length >= 5 && (end[-1] | 0x20) == 'l' && strncasecmp(end - 5, "total", 5) == 0;
}

void totals_add(totals *sums, input *in, const number *values, span label) {
    if (ends_in_total(last_label(sums)) && !sums->has_remarked)
        remark_on_last_row(sums, in); /* another row follows it, so it may be a subtotal */
    for (int i = 0; i < in->plan.value_count; i++) {
        sums->sums_above[i] += sums->last[i];
        sums->last[i] = number_rounded(values[i]);
    }
    sums->label_length = label.length < MAX_LABEL ? label.length : MAX_LABEL;
    memcpy(sums->label, label.text, sums->label_length);
    sums->first_has_label |= in->count == 0 && label.length;
}

static bool last_row_sums_up(const totals *sums, const input *in, double divisor) {
    for (int i = 0; i < in->plan.value_count; i++) {
        double expected = sums->sums_above[i] / divisor;
        if (!isfinite(expected) || fabs(sums->last[i] - expected) > TOLERANCE * fabs(expected))
            return false;
    }
    return true;
}

bool totals_drop(totals *sums, const builder *shapes) {
    input *in = shapes->in;
    if (in->count < 3)
        return true;
    span label = last_label(sums);
    phrase plain = plain_name(label);
    bool says_total = strstr(plain.text, "total") || is_among(span_of(plain.text), "sum summe gesamt all average mean");
    bool adds_up = last_row_sums_up(sums, in, 1);
    if (says_total && (adds_up || last_row_sums_up(sums, in, (double)(in->count - 1)))) {
        in->count--;
        append(&in->remarks, "; left out the last row, '%s', which sums up the others", shown(label).text);
    } else if (says_total) {
        remark_on_last_row(sums, in);
    } else if (adds_up && sums->first_has_label && !label.length) {
        in->count--;
        return refuse_row(shapes, "it has no name and holds the totals of the rows above. " OR_COMMENT);
    }
    return true;
}
