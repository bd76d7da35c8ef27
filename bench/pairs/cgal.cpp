#include "peers.hpp"

#include <CGAL/box_intersection_d.h>

template <>
struct CGAL::Box_intersection_d::box_limits<int64_t> {
    static int64_t inf() { return INT64_MIN; }
    static int64_t sup() { return INT64_MAX; }
};

namespace {

// Below this many boxes CGAL scans. Its default of 10 is several times slower.
constexpr std::ptrdiff_t cutoff = 3000;

// Smaller than CGAL's own box with a handle, and without its atomic counter of ids.
template <class Number, int dimensions>
struct Box {
    using NT = Number;
    using ID = uint32_t;

    Number corners[2 * dimensions];
    uint32_t number;

    static int dimension() { return dimensions; }
    ID id() const { return number; }
    NT min_coord(int axis) const { return corners[axis]; }
    NT max_coord(int axis) const { return corners[dimensions + axis]; }
};

template <class Number, int dimensions>
auto load(Layout<Number, dimensions> /*layout*/, const Set &set, size_t first) {
    std::vector<Box<Number, dimensions>> boxes(set.count);
    for (size_t row = 0; row < set.count; row++) {
        std::copy_n(static_cast<const Number *>(set.data) + row * 2 * dimensions, 2 * dimensions, boxes[row].corners);
        boxes[row].number = uint32_t(first + row);
    }
    return boxes;
}

} // namespace

void cgal_pairs(const Job &job, Pairs &found) {
    with_layout(job.a, [&](auto layout) {
        // CGAL wants ids that differ across the two sets.
        const auto first_b = uint32_t(job.b ? job.a.count : 0);
        auto report = [&](const auto &a, const auto &b) { found.push_back({a.number, b.number - first_b}); };
        auto a = load(layout, job.a, 0);
        if (job.b) {
            auto b = load(layout, *job.b, first_b);
            CGAL::box_intersection_d(a.begin(), a.end(), b.begin(), b.end(), report, cutoff);
        } else {
            CGAL::box_self_intersection_d(a.begin(), a.end(), report, cutoff);
        }
    });
}
