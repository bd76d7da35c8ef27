#include "read/layout.h"

#include "read/header.h"
#include "read/number.h"
#include "read/spelling.h"
#include "support/memory.h"

#include <stdio.h>

enum { MAX_LISTED_NAMES = 24, MAX_NAMED_COLUMNS = 1 << 20 };

const char *const shape_names[] = {"boxes", "points", "spheres", NULL};

typedef struct resolver {
    layout *plan;
    const columns *found;
    const read_settings *settings;
    const char *file;
} resolver;

static span name_or_empty(const text_list *names, size_t column) {
    return column < names->count ? text_list_get(names, column) : span_of("");
}

phrase layout_name(const layout *plan, size_t column) {
    phrase name = shown(name_or_empty(&plan->names, column));
    if (!name.text[0])
        snprintf(name.text, sizeof name.text, "column %zu", column + 1);
    return name;
}

static bool is_listed(const size_t *list, int count, size_t column) {
    for (int i = 0; i < count; i++)
        if (list[i] == column)
            return true;
    return false;
}

bool layout_uses(const layout *plan, size_t column) {
    return is_listed(plan->values, plan->value_count, column);
}

void layout_free(layout *plan) {
    text_list_free(&plan->names);
}

static char *list_names(const text_list *names) {
    char *list = NULL;
    for (size_t i = 0; i < names->count && i < MAX_LISTED_NAMES; i++)
        append(&list, "%s%s", i ? "," : "", shown(text_list_get(names, i)).text);
    append(&list, "%s", names->count > MAX_LISTED_NAMES ? ",..." : "");
    return list;
}

/* ---- Columns that the user names ---- */

/* Counts the columns with this name, as written or else in its plain form, and gives one of them. */
static size_t match_name(const text_list *names, span wanted, size_t *column) {
    phrase plain = plain_name(wanted);
    size_t count = 0;
    for (int loosely = 0; loosely < (plain.text[0] ? 2 : 1) && !count; loosely++)
        for (size_t i = 0; i < names->count; i++) {
            span name = text_list_get(names, i);
            if (loosely ? strcmp(plain_name(name).text, plain.text) == 0 : span_equals(name, wanted)) {
                *column = i;
                count++;
            }
        }
    return count;
}

static bool find_column(const resolver *with, const char *option, span wanted, size_t *column) {
    const text_list *names = &with->plan->names;
    wanted = span_trim(wanted);
    size_t count = match_name(names, wanted, column);
    if (count == 0)
        count = match_name(&with->found->header, wanted, column);
    if (count > 1)
        return fail("%s: %zu columns are named %s; give %s the number of one, counting from 1", with->file, count,
                    shown(wanted).text, option);
    if (count == 1)
        return true;
    number place;
    if (number_parse(wanted, &(notation){0}, &place) == PARSED && place.is_whole && place.whole >= 1 &&
        (uint64_t)place.whole <= with->plan->width) {
        *column = (size_t)place.whole - 1;
        return true;
    }
    char *list = list_names(names);
    complain("%s has no column '%s' for %s; give a number from 1 to %zu%s%s", with->file, shown(wanted).text, option,
             with->plan->width, names->count ? ", or one of " : "", list);
    free(list);
    return false;
}

static bool find_keys_and_id(const resolver *with) {
    layout *plan = with->plan;
    for (span rest = with->settings->by ? span_of(with->settings->by) : (span){0}; rest.text;) {
        size_t key;
        if (!find_column(with, "--by", span_take(&rest, ','), &key))
            return false;
        if (is_listed(plan->keys, plan->key_count, key))
            continue;
        if (plan->key_count == MAX_KEYS)
            return fail("--by takes at most %d columns", MAX_KEYS);
        plan->keys[plan->key_count++] = key;
    }
    return !with->settings->id || find_column(with, "--id", span_of(with->settings->id), &plan->id);
}

/* --columns frame,_,cx,cy,w,h */
static bool rename_all(const resolver *with, text_list *roles) {
    for (span rest = span_of(with->settings->columns); rest.text;) {
        span name = span_trim(span_take(&rest, ','));
        bool skipped = span_equals(name, span_of("_"));
        text_list_add(&with->plan->names, skipped ? name_or_empty(&with->found->header, roles->count) : name);
        text_list_add(roles, name);
    }
    return roles->count == with->plan->width ||
           fail("%s has %s, but --columns names %zu; name each in order, with _ for those to leave out, or pick some, "
                "as in --columns x=NAME,y=NAME",
                with->file, counted(with->plan->width, "column", "columns").text, roles->count);
}

/* --columns x=east_m,y=3 */
static bool rename_some(const resolver *with, text_list *roles) {
    if (with->plan->width > MAX_NAMED_COLUMNS)
        return fail("%s has too many columns to pick from", with->file);
    span *chosen = allocate(with->plan->width, sizeof *chosen);
    bool good = true;
    for (span rest = span_of(with->settings->columns); rest.text && good;) {
        span target = span_take(&rest, ','), name = span_take(&target, '=');
        size_t column = 0;
        if (!target.text || !is_known_name(name))
            good = fail("--columns: '%s' is not a known name, such as xmin, followed by =COLUMN", shown(name).text);
        else if ((good = find_column(with, "--columns", target, &column)) && chosen[column].text)
            good = fail("--columns picks %s twice", layout_name(with->plan, column).text);
        chosen[column] = name;
    }
    for (size_t i = 0; i < with->plan->width; i++)
        text_list_add(roles, chosen[i].text ? chosen[i] : span_of(""));
    free(chosen);
    return good;
}

/* ---- Columns without names ---- */

static bool is_coordinate(const resolver *with, size_t column) {
    const text_list *header = &with->found->header;
    if (column == with->plan->id || is_listed(with->plan->keys, with->plan->key_count, column))
        return false;
    if (header->count && column == 0) { /* a data frame's index */
        phrase name = plain_name(text_list_get(header, 0));
        if (!name.text[0] || is_among(span_of(name.text), "id index unnamed0"))
            return false;
    }
    return !with->found->numeric || with->found->numeric[column];
}

static bool collect_coordinates(const resolver *with) {
    layout *plan = with->plan;
    for (size_t i = 0; i < plan->width; i++) {
        if (!is_coordinate(with, i))
            continue;
        if (plan->value_count == MAX_VALUES)
            return fail("%s has %zu columns, too many for the limit of %d dimensions; rows must be shapes, and columns "
                        "their coordinates",
                        with->file, plan->width, ABUT_MAX_DIMENSIONS);
        plan->values[plan->value_count++] = i;
    }
    /* Text among the numbers may be a column of them that is written in some other way. */
    for (int i = 1; i < plan->value_count && with->found->numeric; i++)
        for (size_t between = plan->values[i - 1] + 1; between < plan->values[i]; between++)
            if (!with->found->numeric[between])
                return fail("%s: %s stands between columns of numbers but holds none; say what each column is with "
                            "--columns, as in --columns _,xmin,ymin,xmax,ymax",
                            with->file, layout_name(plan, between).text);
    return true;
}

static bool refuse_unknown_names(const resolver *with) {
    char *list = list_names(&with->plan->names);
    complain("%s: the column names %s describe no shape; say what they are with --columns, as in --columns "
             "_,xmin,ymin,xmax,ymax%s",
             with->file, list, with->settings->columns ? "" : ", or take the numbers in order with --shape");
    free(list);
    return false;
}

static bool read_by_position(const resolver *with) {
    layout *plan = with->plan;
    const read_settings *settings = with->settings;
    if (settings->columns || (with->found->header.count && !settings->has_shape))
        return refuse_unknown_names(with);
    if (!collect_coordinates(with))
        return false;
    int count = plan->value_count;
    phrase amount = counted((uint64_t)count, "column of numbers", "columns of numbers");
    if (!settings->has_shape && count != 4 && (with->found->numeric || count <= 2 || count % 2))
        return fail("%s has %s and no names for them; say what they are with --shape boxes, points or spheres, or with "
                    "--columns",
                    with->file, amount.text);
    plan->by_position = true;
    plan->shape = settings->has_shape ? settings->shape : ABUT_BOXES;
    plan->dimensions = plan->shape == ABUT_BOXES ? count / 2 : count - (plan->shape == ABUT_SPHERES);
    if (plan->dimensions < 1 || plan->dimensions > ABUT_MAX_DIMENSIONS || (plan->shape == ABUT_BOXES && count % 2))
        return fail("%s has %s, which cannot be %s in 1 to %d dimensions; pick the right ones with --columns",
                    with->file, amount.text, shape_names[plan->shape], ABUT_MAX_DIMENSIONS);
    return true;
}

bool layout_resolve(layout *plan, const columns *found, const read_settings *settings, const char *file) {
    *plan = (layout){.width = found->width, .id = NO_COLUMN};
    const resolver with = {plan, found, settings, file};
    bool renames_all = settings->columns && !strchr(settings->columns, '=');
    for (size_t i = 0; i < found->header.count && !renames_all; i++)
        text_list_add(&plan->names, text_list_get(&found->header, i));

    text_list roles = {0};
    header_result result = HEADER_REFUSED;
    if ((!settings->columns || (renames_all ? rename_all(&with, &roles) : rename_some(&with, &roles))) &&
        find_keys_and_id(&with))
        result = header_read(plan, settings->columns ? &roles : &found->header, settings, file);
    text_list_free(&roles);

    for (int axis = 0; axis < plan->dimensions && settings->any_order; axis++)
        if (plan->forms[axis] == ORDERED_ENDS)
            plan->forms[axis] = ANY_ENDS;
    return result == HEADER_SAYS_NOTHING ? read_by_position(&with) : result == HEADER_READ;
}
