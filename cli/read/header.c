#include "read/header.h"

#include "read/spelling.h"
#include "support/memory.h"

#define PICK_COLUMNS "say which to read with --columns, as in --columns xmin=NAME,ymin=NAME,xmax=NAME,ymax=NAME"

/* Where each role stands in the header. */
typedef struct roles {
    size_t column[AXIS_COUNT][ROLE_COUNT];
    size_t twin[AXIS_COUNT][ROLE_COUNT]; /* a second column with the same role */
    layout *plan;
    const char *file;
} roles;

/* Two roles that make one axis of a box. */
typedef struct pairing {
    role first, second;
    box_form form;
} pairing;

static const pairing corner_pairings[] = {
    {ROLE_MIN, ROLE_MAX, ORDERED_ENDS}, {ROLE_START, ROLE_END, ANY_ENDS}, {ROLE_TOP, ROLE_BOTTOM, ANY_ENDS},
    {ROLE_0, ROLE_1, ANY_ENDS},         {ROLE_1, ROLE_2, ANY_ENDS},       {0},
};

static const pairing size_pairings[] = {
    {ROLE_MIN, ROLE_SIZE, CORNER_AND_SIZE},
    {ROLE_START, ROLE_SIZE, CORNER_AND_SIZE},
    {ROLE_TOP, ROLE_SIZE, CORNER_AND_SIZE},
    {ROLE_BOTTOM, ROLE_SIZE, CORNER_AND_SIZE},
    {ROLE_0, ROLE_SIZE, CORNER_AND_SIZE},
    {ROLE_1, ROLE_SIZE, CORNER_AND_SIZE},
    {ROLE_POSITION, ROLE_SIZE, CORNER_AND_SIZE},
    {ROLE_CENTRE, ROLE_SIZE, CENTRE_AND_SIZE},
    {0},
};

static bool has(const roles *found, axis_name axis, role wanted) {
    return found->column[axis][wanted] != NO_COLUMN;
}

static void find_roles(roles *found, const text_list *names) {
    memset(found->column, 0xFF, sizeof found->column);
    memset(found->twin, 0xFF, sizeof found->twin);
    for (size_t i = 0; i < names->count; i++) {
        meaning said = meaning_of(text_list_get(names, i));
        (has(found, said.axis, said.role) ? found->twin : found->column)[said.axis][said.role] = i;
    }
    if (has(found, AXIS_NONE, ROLE_COLOUR) && has(found, AXIS_NONE, ROLE_RADIUS)) {
        size_t *radius = &found->column[AXIS_NONE][ROLE_RADIUS], *twin = &found->twin[AXIS_NONE][ROLE_RADIUS];
        if (strcmp(plain_name(text_list_get(names, *radius)).text, "r") == 0)
            *radius = *twin;
        *twin = NO_COLUMN;
    }
    /* Beside a longitude, and without a width, a height or a depth is measured from the sea. */
    if (has(found, AXIS_X, ROLE_POSITION) && !has(found, AXIS_X, ROLE_SIZE) &&
        names_longitude(text_list_get(names, found->column[AXIS_X][ROLE_POSITION])))
        found->column[AXIS_Y][ROLE_SIZE] = found->column[AXIS_Z][ROLE_SIZE] = NO_COLUMN;
}

/* A column of the axis with a role in this range, if there is one. */
static size_t any_column(const roles *found, axis_name axis, role first, role last) {
    for (role each = first; each <= last; each++)
        if (has(found, axis, each))
            return found->column[axis][each];
    return NO_COLUMN;
}

static size_t any_end(const roles *found, axis_name axis) {
    return any_column(found, axis, ROLE_MIN, ROLE_3);
}
static size_t any_position(const roles *found, axis_name axis) {
    return any_column(found, axis, ROLE_POSITION, ROLE_CENTRE);
}

static const pairing *next_pairing(const roles *found, axis_name axis, const pairing *from) {
    while (from->first && !(has(found, axis, from->first) && has(found, axis, from->second)))
        from++;
    return from->first ? from : NULL;
}

static bool refuse_either(const roles *found, size_t one, size_t other) {
    return fail("%s: the header can be read two ways, by %s (column %zu) or by %s (column %zu); " PICK_COLUMNS,
                found->file, layout_name(found->plan, one).text, one + 1, layout_name(found->plan, other).text,
                other + 1);
}

static bool take(const roles *found, axis_name axis, role wanted, size_t *column) {
    *column = found->column[axis][wanted];
    return found->twin[axis][wanted] == NO_COLUMN || refuse_either(found, *column, found->twin[axis][wanted]);
}

/* Takes the column with either of two roles, of which there must not be both. */
static bool take_either(const roles *found, axis_name axis, role one, role other, size_t *column) {
    if (has(found, axis, one) && has(found, axis, other))
        return refuse_either(found, found->column[axis][one], found->column[axis][other]);
    return take(found, axis, has(found, axis, one) ? one : other, column);
}

/* An axis that makes no side of the box must not look as if it were meant to. */
static bool check_unused_axis(const roles *found, axis_name axis, bool by_size) {
    size_t stray = any_end(found, axis);
    if (stray == NO_COLUMN && (by_size || axis != AXIS_Z))
        stray = any_position(found, axis);
    if (stray == NO_COLUMN && by_size && axis != AXIS_Z)
        stray = found->column[axis][ROLE_SIZE];
    return stray == NO_COLUMN ||
           fail("%s: the header has %s, but nothing to complete that side of a box; add --shape points if the rows are "
                "points, or " PICK_COLUMNS,
                found->file, layout_name(found->plan, stray).text);
}

static bool read_box_axis(const roles *found, axis_name axis, const pairing *used, size_t *first, size_t *second) {
    const pairing *rival = next_pairing(found, axis, used + 1);
    if (rival)
        return refuse_either(found, found->column[axis][used->first], found->column[axis][rival->first]);
    if (has(found, axis, ROLE_3)) /* the corners of a polygon */
        return refuse_either(found, found->column[axis][used->second], found->column[axis][ROLE_3]);
    found->plan->starts_at_top |= used->first == ROLE_TOP;
    return take(found, axis, used->first, first) && take(found, axis, used->second, second);
}

static bool read_boxes(const roles *found, axis_name first_axis, axis_name last_axis) {
    /* Corners win: a width and height beside them describe the image. */
    const pairing *pairings = size_pairings;
    for (axis_name axis = first_axis; axis <= last_axis; axis++)
        if (next_pairing(found, axis, corner_pairings))
            pairings = corner_pairings;

    layout *plan = found->plan;
    size_t seconds[AXIS_COUNT];
    for (axis_name axis = first_axis; axis <= last_axis; axis++) {
        const pairing *used = next_pairing(found, axis, pairings);
        int next = plan->dimensions;
        if (used ? !read_box_axis(found, axis, used, &plan->values[next], &seconds[next])
                 : !check_unused_axis(found, axis, pairings == size_pairings))
            return false;
        if (used)
            plan->forms[plan->dimensions++] = used->form;
    }
    plan->shape = ABUT_BOXES;
    plan->value_count = 2 * plan->dimensions;
    memcpy(plan->values + plan->dimensions, seconds, (size_t)plan->dimensions * sizeof *seconds);
    return true;
}

static bool read_centres(const roles *found, abut_shape shape, bool shape_is_given) {
    layout *plan = found->plan;
    for (axis_name axis = AXIS_X; axis <= AXIS_Z; axis++)
        if (any_position(found, axis) != NO_COLUMN &&
            !take_either(found, axis, ROLE_POSITION, ROLE_CENTRE, &plan->values[plan->dimensions++]))
            return false;
    if (!shape_is_given && (any_position(found, AXIS_X) == NO_COLUMN || any_position(found, AXIS_Y) == NO_COLUMN))
        return fail("%s: the header has %s, but not both an x and a y; add --shape %s if that is all, or name the "
                    "columns with --columns, as in --columns x=NAME,y=NAME",
                    found->file, layout_name(plan, plan->values[0]).text, shape_names[shape]);
    plan->shape = shape;
    plan->value_count = plan->dimensions;
    plan->has_diameter = shape == ABUT_SPHERES && has(found, AXIS_NONE, ROLE_DIAMETER);
    return shape == ABUT_POINTS ||
           take_either(found, AXIS_NONE, ROLE_RADIUS, ROLE_DIAMETER, &plan->values[plan->value_count++]);
}

/* For each kind of shape, a column that suggests it, if any does. */
typedef struct signs {
    size_t box, interval, point, sphere;
} signs;

static signs find_signs(const roles *found) {
    signs seen = {NO_COLUMN, NO_COLUMN, NO_COLUMN, NO_COLUMN};
    for (int axis = AXIS_Z; axis >= AXIS_X; axis--) {
        if (any_position(found, axis) != NO_COLUMN)
            seen.point = any_position(found, axis);
        if (any_end(found, axis) != NO_COLUMN)
            seen.box = any_end(found, axis);
        else if (next_pairing(found, axis, size_pairings))
            seen.box = found->column[axis][ROLE_SIZE];
    }
    /* In x1,x2,x3,... the numbers count columns, not corners. */
    bool counts = has(found, AXIS_X, ROLE_3) || (has(found, AXIS_X, ROLE_0) && has(found, AXIS_X, ROLE_2));
    if (counts && any_end(found, AXIS_Y) == NO_COLUMN)
        seen.box = NO_COLUMN;
    if (next_pairing(found, AXIS_NONE, corner_pairings) || next_pairing(found, AXIS_NONE, size_pairings))
        seen.interval = found->column[AXIS_NONE][ROLE_MIN];
    if (seen.point != NO_COLUMN)
        seen.sphere = any_column(found, AXIS_NONE, ROLE_RADIUS, ROLE_DIAMETER);
    return seen;
}

static bool refuse_shapes(const roles *found, size_t box, size_t other, abut_shape other_shape) {
    return fail("%s: the header can be read two ways, as boxes by %s or as %s by %s; choose with --shape or --columns",
                found->file, layout_name(found->plan, box).text, shape_names[other_shape],
                layout_name(found->plan, other).text);
}

static bool read_shape(const roles *found, signs seen, const read_settings *settings) {
    size_t box = seen.box != NO_COLUMN ? seen.box : seen.interval;
    abut_shape shape = box != NO_COLUMN ? ABUT_BOXES : seen.sphere != NO_COLUMN ? ABUT_SPHERES : ABUT_POINTS;
    if (settings->has_shape) {
        const size_t sign_of[] = {[ABUT_BOXES] = box, [ABUT_POINTS] = seen.point, [ABUT_SPHERES] = seen.sphere};
        if (sign_of[settings->shape] == NO_COLUMN)
            return fail("%s: the column names describe %s, not %s; give --shape one for each file, as in boxes,points, "
                        "or rename them with --columns",
                        found->file, shape_names[shape], shape_names[settings->shape]);
        shape = settings->shape;
    } else if (box != NO_COLUMN && seen.sphere != NO_COLUMN) {
        return refuse_shapes(found, box, seen.sphere, ABUT_SPHERES);
    } else if (seen.box == NO_COLUMN && box != NO_COLUMN && seen.point != NO_COLUMN) {
        return refuse_shapes(found, box, seen.point, ABUT_POINTS);
    }
    if (shape != ABUT_BOXES)
        return read_centres(found, shape, settings->has_shape);
    if (seen.box == NO_COLUMN)
        return read_boxes(found, AXIS_NONE, AXIS_NONE);
    return seen.interval == NO_COLUMN ? read_boxes(found, AXIS_X, AXIS_Z)
                                      : refuse_either(found, seen.box, seen.interval);
}

/* The two values on each axis of a box must share a unit, and so must all those of a sphere. */
static bool check_units(const roles *found, const text_list *names) {
    const layout *plan = found->plan;
    for (int axis = 0; axis < plan->dimensions && plan->shape != ABUT_POINTS; axis++) {
        size_t one = plan->values[axis],
               other = plan->values[plan->dimensions + (plan->shape == ABUT_BOXES ? axis : 0)];
        if (units_differ(text_list_get(names, one), text_list_get(names, other)))
            return fail("%s: %s and %s are in different units; convert them to one, or " PICK_COLUMNS, found->file,
                        layout_name(plan, one).text, layout_name(plan, other).text);
    }
    return true;
}

header_result header_read(layout *plan, const text_list *names, const read_settings *settings, const char *file) {
    roles found = {.plan = plan, .file = file};
    find_roles(&found, names);
    signs seen = find_signs(&found);
    if (seen.box == NO_COLUMN && seen.interval == NO_COLUMN && seen.point == NO_COLUMN)
        return HEADER_SAYS_NOTHING;
    return read_shape(&found, seen, settings) && check_units(&found, names) ? HEADER_READ : HEADER_REFUSED;
}
