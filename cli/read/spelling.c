/* The one table of spellings. docs/cli.md lists it. */
#include "read/spelling.h"

#include "support/memory.h"

#define LONGITUDE_WORDS "lon lng long longitude"

/* An axis word stands alone, or joins a role word on either side: x, xmin, min_x, "Lon Max", cx. */
static const char *const axis_words[] = {
    [AXIS_X] = ("x easting " LONGITUDE_WORDS),
    [AXIS_Y] = "y northing lat latitude",
    [AXIS_Z] = "z",
};

static const char *const role_words[ROLE_COUNT] = {
    [ROLE_POSITION] = "pos position coord",
    [ROLE_CENTRE] = "c center centre centroid mid",
    [ROLE_SIZE] = "size",
    [ROLE_MIN] = "min minimum lo low lower left ll lowerleft sw",
    [ROLE_MAX] = "max maximum hi high upper right ur upperright ne",
    [ROLE_START] = "start begin tl topleft ul upperleft",
    [ROLE_END] = "end stop br bottomright lr lowerright",
    [ROLE_TOP] = "top",
    [ROLE_BOTTOM] = "bottom",
    [ROLE_0] = "0",
    [ROLE_1] = "1",
    [ROLE_2] = "2",
    [ROLE_3] = "3",
};

static const struct {
    const char *words;
    meaning meaning;
} whole_names[] = {
    {"left west", {AXIS_X, ROLE_MIN}},
    {"right east", {AXIS_X, ROLE_MAX}},
    {"south", {AXIS_Y, ROLE_MIN}},
    {"north", {AXIS_Y, ROLE_MAX}},
    {"top", {AXIS_Y, ROLE_TOP}},
    {"bottom", {AXIS_Y, ROLE_BOTTOM}},
    {"w width", {AXIS_X, ROLE_SIZE}},
    {"h height", {AXIS_Y, ROLE_SIZE}},
    {"d depth", {AXIS_Z, ROLE_SIZE}},
    {"start begin chromstart starttime", {AXIS_NONE, ROLE_MIN}},
    {"end stop chromend endtime", {AXIS_NONE, ROLE_MAX}},
    {"length duration", {AXIS_NONE, ROLE_SIZE}},
    {"r radius", {AXIS_NONE, ROLE_RADIUS}},
    {"diameter", {AXIS_NONE, ROLE_DIAMETER}},
    {"g", {AXIS_NONE, ROLE_COLOUR}},
};

/* Any of these may come first: bbox_x, bb_left. */
static const char PREFIXES[] = "bbox box bb";

static const char GROUP_NAMES[] = "filename file filepath image imageid imagename imagepath img imgid imgname frame "
                                  "frameid page pagenum chrom chr chromosome";

/* The spellings of each unit, with degrees first. */
static const char *const units[] = {"deg degrees \xC2\xB0",
                                    "m metres meters",
                                    "mm",
                                    "cm",
                                    "km",
                                    "nm",
                                    "um \xC2\xB5m",
                                    "in",
                                    "ft",
                                    "mi",
                                    "px pixel pixels",
                                    "pt",
                                    "s sec",
                                    "ms",
                                    "ns",
                                    "bp"};

enum { NO_UNIT = -1, DEGREES };

/* Parts of the names of columns that would change a shape if they were read. */
static const char *const unread_parts[] = {
    [ABUT_BOXES] = "angle theta rotation yaw",
    [ABUT_POINTS] = "width height size radius diam",
    [ABUT_SPHERES] = "",
};

static int find_unit(span word) {
    phrase plain = plain_name(word);
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (is_among(span_of(plain.text), units[i]))
            return (int)i;
    return NO_UNIT;
}

/* Takes a unit off the end of a name, as in width_px or "r (mm)". */
static int take_unit(span *name) {
    size_t start = name->length;
    while (start && !strchr("_ .-/([", name->text[start - 1]))
        start--;
    int unit = start > 1 ? find_unit(span_after(*name, start)) : NO_UNIT;
    if (unit != NO_UNIT)
        name->length = start - 1;
    return unit;
}

static role role_of(span word) {
    for (role each = 0; each < ROLE_COUNT; each++)
        if (role_words[each] && is_among(word, role_words[each]))
            return each;
    return ROLE_UNKNOWN;
}

static role role_beside(span name, span axis_word) {
    if (name.length < axis_word.length)
        return ROLE_UNKNOWN;
    size_t rest = name.length - axis_word.length;
    role found = ROLE_UNKNOWN;
    if (span_equals((span){name.text, axis_word.length}, axis_word))
        found = rest ? role_of(span_after(name, axis_word.length)) : ROLE_POSITION;
    if (!found && span_equals(span_after(name, rest), axis_word))
        found = role_of((span){name.text, rest});
    return found;
}

static meaning look_up(span name) {
    for (size_t i = 0; i < COUNT_OF(whole_names); i++)
        if (is_among(name, whole_names[i].words))
            return whole_names[i].meaning;
    for (axis_name axis = 0; axis < AXIS_NONE; axis++)
        for (span rest = span_of(axis_words[axis]); rest.length;) {
            role found = role_beside(name, span_take(&rest, ' '));
            if (found)
                return (meaning){axis, found};
        }
    return (meaning){AXIS_NONE, ROLE_UNKNOWN};
}

meaning meaning_of(span name) {
    take_unit(&name);
    phrase plain = plain_name(name);
    span word = span_of(plain.text);
    meaning found = look_up(word);
    for (span rest = span_of(PREFIXES); rest.length && !found.role;) {
        span prefix = span_take(&rest, ' ');
        if (word.length > prefix.length && span_equals((span){word.text, prefix.length}, prefix))
            found = look_up(span_after(word, prefix.length));
    }
    return found;
}

bool is_known_name(span name) {
    role found = meaning_of(name).role;
    return found != ROLE_UNKNOWN && found != ROLE_COLOUR;
}

bool names_longitude(span name) {
    take_unit(&name);
    phrase plain = plain_name(name);
    for (span rest = span_of(LONGITUDE_WORDS); rest.length;)
        if (role_beside(span_of(plain.text), span_take(&rest, ' ')))
            return true;
    return false;
}

bool names_group(span name) {
    phrase plain = plain_name(name);
    return is_among(span_of(plain.text), GROUP_NAMES);
}

bool names_part_of(span name, abut_shape shape) {
    phrase plain = plain_name(name);
    for (span rest = span_of(unread_parts[shape]); rest.length;)
        if (strstr(plain.text, shown(span_take(&rest, ' ')).text))
            return true;
    return false;
}

static int unit_of(span name) {
    int unit = take_unit(&name);
    return unit == NO_UNIT && names_longitude(name) ? DEGREES : unit;
}

bool units_differ(span name, span other) {
    return unit_of(name) != NO_UNIT && unit_of(other) != NO_UNIT && unit_of(name) != unit_of(other);
}

bool is_unit(span text) {
    phrase plain = plain_name(text);
    return find_unit(text) != NO_UNIT || is_among(span_of(plain.text), "unit units") ||
           (!plain.text[0] && (span_starts(text, "---") || span_starts(text, ":--")));
}
