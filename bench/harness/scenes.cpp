#include "scenes.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <queue>

namespace {

constexpr double pairs_a_box = 2.8;
constexpr double integer_side = 100;
// How many pairs of a sample decide a world's width: more is slower, and closer to the wanted density.
constexpr double deciding_pairs = 400;

// Centres in a world from -0.5 to 0.5, which is stretched afterwards, and sides, which are not. Rows are in no order.
struct Draft {
    size_t count;
    int dimensions;
    std::vector<double> centres, sides;

    double *centre(size_t row) { return &centres[row * dimensions]; }
    double *side(size_t row) { return &sides[row * dimensions]; }
};

void leave_uniform(Draft & /*draft*/, Random & /*random*/) {}

// Moves each row near one of the first `hubs` centres, as far as that hub's spread.
template <class Spread>
void gather(Draft &draft, Random &random, size_t hubs, Spread spread) {
    hubs = std::min(hubs, draft.count);
    std::vector<double> middles(draft.centre(0), draft.centre(0) + hubs * draft.dimensions);
    for (size_t row = 0; row < draft.count; row++) {
        size_t hub = random.below(hubs);
        for (int axis = 0; axis < draft.dimensions; axis++)
            draft.centre(row)[axis] = middles[hub * draft.dimensions + axis] + random.normal(spread(hub));
    }
}

// Spreads run from 0.3% to 9% of the world.
void cluster(Draft &draft, Random &random) {
    gather(draft, random, 50, [](size_t hub) { return 0.003 * std::pow(30, double(hub) / 49); });
}

void nest_clusters(Draft &draft, Random &random) {
    for (int level = 0; level < 3; level++)
        gather(draft, random, size_t(std::pow(6, level + 1)), [=](size_t) { return 0.05 / std::pow(8, level); });
}

void mix_sizes(Draft &draft, Random &random) {
    for (size_t row = 0; row < draft.count; row++) {
        double size = std::exp(random.normal(1.25));
        for (int axis = 0; axis < draft.dimensions; axis++)
            draft.side(row)[axis] *= size;
    }
}

void make_thin(Draft &draft, Random &random) {
    for (size_t row = 0; row < draft.count; row++)
        draft.side(row)[random.below(draft.dimensions)] *= 100;
}

void fill_stadium(Draft &draft, Random &random) {
    for (size_t row = 0; row < draft.count; row++)
        if (random.below(100) != 0)
            for (int axis = 0; axis < draft.dimensions; axis++)
                draft.centre(row)[axis] *= 1e-4;
}

// Eight concentric circles, or shells.
void make_rings(Draft &draft, Random &random) {
    for (size_t row = 0; row < draft.count; row++) {
        double *centre = draft.centre(row), *end = centre + draft.dimensions;
        std::generate(centre, end, [&] { return random.normal(1); });
        double radius = double(1 + random.below(8)) / 16 + random.normal(1e-4);
        double length = std::sqrt(std::inner_product(centre, end, centre, 0.0));
        std::transform(centre, end, centre, [=](double value) { return value * radius / length; });
    }
}

// Many rows share a coordinate, and some a place.
void snap_to_lattice(Draft &draft, Random & /*random*/) {
    double cells = std::ceil(std::pow(double(draft.count), 1.0 / draft.dimensions));
    for (double &value : draft.centres)
        value = std::floor(value * cells) / cells;
}

Draft draft_scene(const std::string &scene, size_t count, int dimensions, Random &random) {
    static const std::map<std::string, void (*)(Draft &, Random &)> shapers = {
        {"uniform", leave_uniform}, {"clustered", cluster},   {"mixed", mix_sizes},      {"thin", make_thin},
        {"stadium", fill_stadium},  {"rings", make_rings},    {"nested", nest_clusters}, {"lattice", snap_to_lattice},
        {"sorted", leave_uniform},  {"tracks", leave_uniform}};
    Draft draft = {count, dimensions, {}, {}};
    for (size_t i = 0; i < count * dimensions; i++) {
        draft.centres.push_back(random.between(-0.5, 0.5));
        draft.sides.push_back(random.between(0.5, 1.5));
    }
    shapers.at(scene)(draft, random);
    return draft;
}

// The width that gives about `wanted` pairs a row. `closeness` is the inverse of the width at which two rows just pair,
// so the answer is a quantile of it over a sample.
template <class Closeness>
double world_width(size_t count, double wanted, Closeness closeness) {
    double sample = std::min(double(count), std::sqrt(deciding_pairs * double(count) / wanted));
    size_t rank = 1 + size_t(wanted * sample * sample / double(count));
    std::priority_queue<double> closest;
    for (size_t a = 0; a < size_t(sample); a++)
        for (size_t b = 0; b < a; b++) {
            double value = closeness(a, b);
            if (closest.size() == rank && value >= closest.top())
                continue;
            closest.push(value);
            if (closest.size() > rank)
                closest.pop();
        }
    return closest.empty() || closest.top() == 0 ? 1 : 1 / closest.top();
}

// Four rows become slabs that span the world on every axis but one.
void add_slabs(Draft &draft, double width, Random &random) {
    for (int slab = 0; slab < 4; slab++) {
        size_t row = random.below(draft.count);
        for (int axis = 0; axis < draft.dimensions; axis++) {
            bool across = axis == slab % draft.dimensions;
            draft.centre(row)[axis] *= across ? 1 : 0;
            draft.side(row)[axis] = across ? width / 10 : width;
        }
    }
}

// Winding lines of about 100 boxes, each next to the last, with ten times the room on each axis.
void lay_tracks(Draft &draft, double width, Random &random) {
    std::vector<double> heading(draft.dimensions);
    for (size_t row = 0; row < draft.count; row++) {
        bool starts = row == 0 || random.below(100) == 0;
        for (int axis = 0; axis < draft.dimensions; axis++) {
            heading[axis] = std::clamp(starts ? random.normal(1) : heading[axis] + random.normal(0.2), -1.0, 1.0);
            double &centre = draft.centre(row)[axis];
            centre = starts ? 10 * centre : draft.centre(row - 1)[axis] + heading[axis] / width;
        }
    }
}

} // namespace

Set scene_boxes(const std::string &scene, size_t count, int dimensions, Random &random, abut_type type) {
    Draft draft = draft_scene(scene, count, dimensions, random);
    double width = world_width(count, pairs_a_box, [&](size_t a, size_t b) {
        double worst = 0;
        for (int axis = 0; axis < dimensions; axis++)
            worst = std::max(worst, 2 * std::abs(draft.centre(a)[axis] - draft.centre(b)[axis]) /
                                        (draft.side(a)[axis] + draft.side(b)[axis]));
        return worst;
    });
    if (scene == "mixed")
        add_slabs(draft, width, random);
    if (scene == "tracks")
        lay_tracks(draft, width, random);
    std::vector<size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    if (scene == "sorted")
        std::sort(order.begin(), order.end(), [&](size_t a, size_t b) { return *draft.centre(a) < *draft.centre(b); });

    double unit = type == ABUT_I32 || type == ABUT_I64 ? integer_side : 1;
    std::vector<double> corners;
    corners.reserve(2 * draft.centres.size());
    for (size_t row : order)
        for (double half : {-0.5, 0.5})
            for (int axis = 0; axis < dimensions; axis++)
                corners.push_back(unit * (draft.centre(row)[axis] * width + half * draft.side(row)[axis]));
    return make_set(corners, dimensions, type);
}

Set scene_points(const std::string &scene, size_t count, int dimensions, double neighbours, Random &random,
                 abut_type type) {
    Draft draft = draft_scene(scene, count, dimensions, random);
    double width = std::sqrt(world_width(count, neighbours / 2, [&](size_t a, size_t b) {
        double square = 0;
        for (int axis = 0; axis < dimensions; axis++)
            square += std::pow(draft.centre(a)[axis] - draft.centre(b)[axis], 2);
        return square;
    }));
    for (double &value : draft.centres)
        value *= width;
    return make_set(draft.centres, dimensions, type, ABUT_POINTS);
}
