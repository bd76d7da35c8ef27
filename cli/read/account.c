#include "read/account.h"

#include "read/spelling.h"
#include "support/memory.h"

enum { MAX_LISTED_COLUMNS = 8 };

static void describe_positions(char **line, const layout *plan) {
    size_t first = plan->values[0] + 1, last = plan->values[plan->value_count - 1] + 1;
    if (first == last)
        append(line, "column %zu", first);
    else
        append(line, "columns %zu to %zu", first, last);
    if (plan->shape == ABUT_BOXES && plan->dimensions > 1)
        append(line, ", as %s", plan->dimensions == 2 ? "x0,y0,x1,y1" : "one corner and then the other");
    if (plan->shape == ABUT_SPHERES)
        append(line, ", with the radius last");
}

static void describe_columns(char **line, const layout *plan) {
    if (plan->by_position && (!plan->names.count || plan->value_count > MAX_LISTED_COLUMNS)) {
        describe_positions(line, plan);
        return;
    }
    for (int i = 0; i < plan->value_count; i++)
        append(line, "%s%s", i ? "," : "", layout_name(plan, plan->values[i]).text);
    if (plan->shape == ABUT_BOXES && plan->forms[0] >= CORNER_AND_SIZE)
        append(line, " (%s and size)", plan->forms[0] == CENTRE_AND_SIZE ? "centre" : "corner");
}

static void describe_groups(char **line, const layout *plan) {
    for (int i = 0; i < plan->key_count; i++)
        append(line, "%s%s", i ? "," : "; grouped by ", layout_name(plan, plan->keys[i]).text);
    for (size_t i = 0; i < plan->names.count && !plan->key_count; i++)
        if (i != plan->id && names_group(text_list_get(&plan->names, i))) {
            append(line, "; not grouped (try --by %s)", layout_name(plan, i).text);
            return;
        }
}

static void describe_unread(char **line, const layout *plan) {
    for (size_t i = 0; i < plan->names.count; i++)
        if (!layout_uses(plan, i) && names_part_of(text_list_get(&plan->names, i), plan->shape))
            append(line, "; %s is not used", layout_name(plan, i).text);
}

void print_account(const input *in, bool with_name) {
    static const char *const singular[] = {"box", "point", "sphere"};
    const layout *plan = &in->plan;
    char *line = NULL;
    append(&line, "%s%s", with_name ? in->name : "", with_name ? ": " : "");
    if (plan->value_count) {
        append(&line, "%s in %dD from ", counted(in->count, singular[plan->shape], shape_names[plan->shape]).text,
               plan->dimensions);
        describe_columns(&line, plan);
        describe_unread(&line, plan);
        describe_groups(&line, plan);
    } else {
        append(&line, "no rows: the input is empty");
    }
    note("%s%s", line, in->remarks ? in->remarks : "");
    free(line);
}
