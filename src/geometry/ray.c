/* Doubles settle nearly every case. Near a graze, or at an extreme scale, the big integer does. */
#include "geometry/ray.h"

#include "geometry/gap.h"

#include <float.h>
#include <math.h>

/* A product of four numbers within this factor of 1 neither overflows nor underflows. */
#define TAME_RANGE 0x1p200

/* Well above the relative error of a sum of 64 products. */
#define PLAIN_ERROR 0x1p-44

/* A difference below this share of its terms has lost too many bits to give a distance. */
#define CANCELLATION_LIMIT 0x1p-14

/* Whole numbers up to this are exact as doubles. */
#define EXACT_INTEGERS 0x1p53

typedef enum verdict { MISS, HIT, UNSURE } verdict;

static bool is_tame(double value) {
    return value == 0 || (fabs(value) > 1 / TAME_RANGE && fabs(value) < TAME_RANGE);
}

static bool was_exact(abut_type type, double value) {
    return type != ABUT_I64 || fabs(value) < EXACT_INTEGERS;
}

/* ---- The ray in the big integer ---- */

static void exact_direction(const abut_ray *ray, int axis, abut_big *direction) {
    abut_big_read(direction, ray->type, ray->row, ray->dimensions + axis);
    if (ray->segment) {
        abut_big origin;
        abut_big_read(&origin, ray->type, ray->row, axis);
        abut_big_subtract(direction, direction, &origin);
    }
}

/* Turns a coordinate into its offset from the origin. */
static void subtract_origin(const abut_ray *ray, int axis, abut_big *coordinate) {
    abut_big origin;
    abut_big_read(&origin, ray->type, ray->row, axis);
    abut_big_subtract(coordinate, coordinate, &origin);
}

static void add_product(abut_big *sum, const abut_big *a, const abut_big *b) {
    abut_big product;
    abut_big_multiply(&product, a, b);
    abut_big_add(sum, sum, &product);
}

/* head * 2^exponent, for what would not fit a double. */
typedef struct scaled {
    double head;
    int exponent;
} scaled;

static scaled rounded(const abut_big *big) {
    scaled number = {0, 0};
    if (big->sign)
        number.head = abut_big_round(big, &number.exponent);
    return number;
}

static scaled rounded_root(const abut_big *big) {
    scaled square = rounded(big);
    return (scaled){sqrt(square.head), square.exponent / 2};
}

static scaled exact_length(const abut_ray *ray) {
    abut_big square, direction;
    abut_big_from_integer(&square, 0);
    for (int axis = 0; axis < ray->dimensions; axis++) {
        exact_direction(ray, axis, &direction);
        add_product(&square, &direction, &direction);
    }
    return rounded_root(&square);
}

/* How far the ray has gone at t = above / below. */
static double distance_at(const abut_ray *ray, scaled above, scaled below) {
    scaled length = exact_length(ray);
    return ldexp(above.head / below.head * length.head, above.exponent - below.exponent + length.exponent);
}

/* ---- Reading a ray ---- */

static void measure_wild_ray(abut_ray *ray) {
    scaled length = exact_length(ray);
    ray->length = ldexp(length.head, length.exponent);
    for (int axis = 0; axis < ray->dimensions; axis++) {
        abut_big exact;
        exact_direction(ray, axis, &exact);
        scaled direction = rounded(&exact);
        double heading =
            exact.sign ? ldexp(fabs(direction.head) / length.head, direction.exponent - length.exponent) : 0;
        ray->heading[axis] = exact.sign * fmax(heading, DBL_TRUE_MIN);
    }
}

bool abut_read_ray(const abut_set *rays, size_t row, bool segment, abut_ray *ray) {
    ray->row = abut_row(rays, row);
    ray->type = rays->type;
    ray->dimensions = rays->dimensions;
    ray->segment = segment;
    ray->tame = true;
    double square = 0;
    for (int axis = 0; axis < ray->dimensions; axis++) {
        double origin = abut_read_double(ray->type, ray->row, axis);
        double second = abut_read_double(ray->type, ray->row, ray->dimensions + axis);
        if (!isfinite(origin) || !isfinite(second))
            return false;
        double direction = segment ? second - origin : second;
        ray->tame &= is_tame(direction) && was_exact(ray->type, origin) && was_exact(ray->type, second);
        ray->origin[axis] = origin;
        ray->direction[axis] = direction;
        square += direction * direction;
    }
    if (!ray->tame) {
        measure_wild_ray(ray);
        return true;
    }
    ray->length = sqrt(square);
    for (int axis = 0; axis < ray->dimensions; axis++)
        ray->heading[axis] = square > 0 ? ray->direction[axis] / ray->length : 0;
    return true;
}

/* ---- Boxes and points: the ray must be between the two sides of every axis at one time ---- */

/* A time, above / below. With `below` 0 it is infinite, with the sign of `above`. */
typedef struct fraction {
    abut_big above, below;
} fraction;

static void set_fraction(fraction *time, int above, int below) {
    abut_big_from_integer(&time->above, above);
    abut_big_from_integer(&time->below, below);
}

static bool is_later(const fraction *a, const fraction *b) {
    if (a->below.sign == 0 && b->below.sign == 0)
        return a->above.sign > b->above.sign;
    abut_big left, right;
    abut_big_multiply(&left, &a->above, &b->below);
    abut_big_multiply(&right, &b->above, &a->below);
    return abut_big_compare(&left, &right) > 0;
}

/* When the ray reaches a side. One that runs along the axis's sides counts as going up it at no speed; if it lies in
   the side, the time is `in_side` times infinity. */
static void side_time(const abut_ray *ray, int axis, abut_type type, abut_value side, int in_side, fraction *time) {
    exact_direction(ray, axis, &time->below);
    int way = time->below.sign < 0 ? -1 : 1;
    if (isinf(side.real)) {
        set_fraction(time, side.real > 0 ? way : -way, 0);
        return;
    }
    abut_big_from_value(&time->above, type, side);
    subtract_origin(ray, axis, &time->above);
    time->above.sign *= way;
    time->below.sign *= way;
    if (time->above.sign == 0 && time->below.sign == 0)
        set_fraction(time, in_side, 0);
}

static bool exact_box_hit(const abut_ray *ray, abut_rows rows, double *distance) {
    fraction times[3], *entry = &times[0], *exit = &times[1], *next = &times[2], *spare;
    set_fraction(entry, 0, 1);
    set_fraction(exit, 1, ray->segment);
    for (int axis = 0; axis < ray->dimensions; axis++) {
        abut_ends ends = abut_core_ends(rows, rows.b, axis);
        bool down = ray->heading[axis] < 0;
        side_time(ray, axis, rows.type, down ? ends.high : ends.low, -1, next);
        if (is_later(next, entry))
            spare = entry, entry = next, next = spare;
        side_time(ray, axis, rows.type, down ? ends.low : ends.high, 1, next);
        if (is_later(exit, next))
            spare = exit, exit = next, next = spare;
    }
    if (entry->below.sign == 0 || is_later(entry, exit))
        return false;
    *distance = distance_at(ray, rounded(&entry->above), rounded(&entry->below));
    return true;
}

/* Whether `entry`, which is not negative, comes by `exit`. The sign of each is exact. */
static verdict in_time(double entry, double exit) {
    if (entry > exit * (1 + PLAIN_ERROR))
        return MISS;
    return entry <= exit * (1 - PLAIN_ERROR) ? HIT : UNSURE;
}

/* From the origin to the two sides. Returns whether they are tame. */
static bool side_offsets(const abut_ray *ray, abut_rows rows, int axis, double *low, double *high) {
    double corner = abut_read_double(rows.type, rows.b.core, axis);
    double opposite = abut_read_double(rows.type, rows.b.core, axis + (rows.b.is_box ? rows.dimensions : 0));
    *low = (corner < opposite ? corner : opposite) - ray->origin[axis];
    *high = (corner > opposite ? corner : opposite) - ray->origin[axis];
    return is_tame(*low) && is_tame(*high) && was_exact(rows.type, corner) && was_exact(rows.type, opposite);
}

static bool box_hit(const abut_ray *ray, abut_rows rows, double *distance) {
    double entry = 0, exit = ray->segment ? 1 : INFINITY;
    bool sure = true;
    for (int axis = 0; axis < ray->dimensions; axis++) {
        double low, high, direction = ray->direction[axis];
        if (!side_offsets(ray, rows, axis, &low, &high))
            return exact_box_hit(ray, rows, distance);
        if (direction == 0) {
            if (low > 0 || high < 0)
                return false;
            continue;
        }
        double at_low = low / direction, at_high = high / direction;
        double near = at_low < at_high ? at_low : at_high, far = at_low > at_high ? at_low : at_high;
        near = near > 0 ? near : 0;
        /* An axis is not held against itself, or every flat box would be a near thing. */
        verdict enters = in_time(near, exit), stays = in_time(entry, far);
        if (enters == MISS || stays == MISS)
            return false;
        sure &= enters == HIT && stays == HIT;
        entry = near > entry ? near : entry;
        exit = far < exit ? far : exit;
    }
    bool hit = sure || exact_box_hit(ray, rows, distance);
    *distance = entry * ray->length; /* also after the exact test, so that boxes that share a side tie */
    return hit;
}

/* ---- Spheres: the ray is inside where speed t^2 - 2 approach t + outside is at most 0 ---- */

static bool exact_sphere_hit(const abut_ray *ray, abut_rows rows, double *distance) {
    abut_big speed, approach, outside, offset, direction;
    abut_big_read(&outside, rows.type, rows.b.radius, 0);
    abut_big_multiply(&outside, &outside, &outside);
    outside.sign = -outside.sign;
    abut_big_from_integer(&speed, 0);
    abut_big_from_integer(&approach, 0);
    for (int axis = 0; axis < ray->dimensions; axis++) {
        exact_direction(ray, axis, &direction);
        abut_big_read(&offset, rows.type, rows.b.core, axis);
        subtract_origin(ray, axis, &offset);
        add_product(&speed, &direction, &direction);
        add_product(&approach, &offset, &direction);
        add_product(&outside, &offset, &offset);
    }
    *distance = 0;
    if (outside.sign <= 0 || approach.sign <= 0)
        return outside.sign <= 0;

    abut_big discriminant, at_end;
    abut_big_multiply(&discriminant, &speed, &outside);
    discriminant.sign = -discriminant.sign;
    add_product(&discriminant, &approach, &approach);
    abut_big_add(&at_end, &speed, &outside);
    abut_big_subtract(&at_end, &at_end, &approach);
    bool ends_short = abut_big_compare(&approach, &speed) > 0 && abut_big_compare(&at_end, &approach) > 0;
    if (discriminant.sign < 0 || (ray->segment && ends_short))
        return false;
    scaled sum = rounded(&approach), root = rounded_root(&discriminant);
    sum.head += ldexp(root.head, root.exponent - sum.exponent); /* the root is the lesser */
    *distance = distance_at(ray, rounded(&outside), sum);
    return true;
}

static verdict plain_sphere_hit(const abut_ray *ray, abut_rows rows, double *distance) {
    double radius = abut_read_double(rows.type, rows.b.radius, 0), square_offset = 0, approach = 0;
    bool tame = is_tame(radius);
    for (int axis = 0; axis < ray->dimensions; axis++) {
        double centre = abut_read_double(rows.type, rows.b.core, axis), offset = centre - ray->origin[axis];
        tame &= is_tame(offset) && was_exact(rows.type, centre);
        square_offset += offset * offset;
        approach += offset * ray->heading[axis];
    }
    /* Along the heading the speed is 1, and a time is a distance. */
    double outside = square_offset - radius * radius, terms = square_offset + radius * radius;
    double discriminant = approach * approach - outside;
    *distance = 0;
    if (!tame || fabs(outside) <= terms * CANCELLATION_LIMIT)
        return UNSURE;
    if (outside < 0)
        return HIT;
    if (discriminant < -terms * PLAIN_ERROR)
        return MISS;
    if (discriminant < terms * CANCELLATION_LIMIT * CANCELLATION_LIMIT)
        return UNSURE;
    if (approach < 0)
        return MISS;
    *distance = outside / (approach + sqrt(discriminant));
    if (!ray->segment || *distance < ray->length * (1 - ABUT_RAY_ERROR))
        return HIT;
    return *distance > ray->length * (1 + ABUT_RAY_ERROR) ? MISS : UNSURE;
}

bool abut_ray_hits(const abut_ray *ray, const abut_set *set, size_t row, double *distance) {
    abut_rows rows = {.type = set->type, .dimensions = set->dimensions};
    rows.b = abut_solid_of(set->type, set->dimensions, set->shape, abut_row(set, row));
    if (set->shape != ABUT_SPHERES)
        return ray->tame ? box_hit(ray, rows, distance) : exact_box_hit(ray, rows, distance);
    verdict plain = ray->tame ? plain_sphere_hit(ray, rows, distance) : UNSURE;
    return plain == UNSURE ? exact_sphere_hit(ray, rows, distance) : plain == HIT;
}
