#include "peers.hpp"

#include <nanoflann.hpp>

namespace {

constexpr size_t leaf_size = 24;

template <class Number, int dimensions>
struct Cloud {
    const Number *points;
    size_t count;

    size_t kdtree_get_point_count() const { return count; }
    Number kdtree_get_pt(size_t row, size_t axis) const { return points[row * dimensions + axis]; }
    template <class Box>
    bool kdtree_get_bbox(Box & /*box*/) const {
        return false;
    }
};

// Takes hits straight to the result. nanoflann's distances are rounded, so it searches a hair further, and the few hits
// at the very edge are measured again in higher precision.
template <class Number, int dimensions>
struct Collector {
    static constexpr Number hair = 16 * std::numeric_limits<Number>::epsilon();

    const Cloud<Number, dimensions> &cloud;
    Pairs &found;
    long double limit;
    Number sure = Number(limit) * (1 - hair), possible = Number(limit) * (1 + hair);
    uint32_t query = 0;

    bool full() const { return true; }
    Number worstDist() const { return possible; }
    bool addPoint(Number square, uint32_t row) {
        if (query < row && (square < sure || precise_square(row) <= limit))
            found.push_back({query, row});
        return true;
    }
    long double precise_square(uint32_t row) const {
        long double square = 0;
        for (int axis = 0; axis < dimensions; axis++) {
            long double gap =
                static_cast<long double>(cloud.kdtree_get_pt(row, axis)) - cloud.kdtree_get_pt(query, axis);
            square += gap * gap;
        }
        return square;
    }
};

template <class Number, int dimensions>
void search(Layout<Number, dimensions> /*layout*/, const Job &job, Pairs &found) {
    using Points = Cloud<Number, dimensions>;
    const Points cloud = {static_cast<const Number *>(job.a.data), job.a.count};
    // The constructor builds the tree.
    const nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<Number, Points>, Points, dimensions> tree(
        dimensions, cloud, {leaf_size});
    Collector<Number, dimensions> collector = {cloud, found, static_cast<long double>(job.within) * job.within};
    for (uint32_t row : tree.vAcc) {
        collector.query = row;
        tree.findNeighbors(collector, cloud.points + size_t(row) * dimensions, {});
    }
}

} // namespace

void nanoflann_pairs(const Job &job, Pairs &found) {
    auto body = [&](auto layout) { search(layout, job, found); };
    if (job.a.type == ABUT_F32)
        with_dimensions<float, 2, 3>(job.a, body);
    else
        with_dimensions<double, 2, 3>(job.a, body);
}
