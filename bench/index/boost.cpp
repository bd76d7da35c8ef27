#include "harness/boost_tree.hpp"
#include "peer.hpp"

#include <boost/iterator/function_output_iterator.hpp>

namespace {

template <int dimensions>
class BoostIndex : public PeerIndex {
    using Boost = BoostTree<float, dimensions>;

  public:
    explicit BoostIndex(const Set &boxes) : tree(Boost::build(boxes)) {}

    void windows(const Set &boxes, std::vector<abut_pair> &found) const override {
        for (uint32_t row = 0; row < boxes.count; row++)
            tree.query(boost::geometry::index::intersects(Boost::box(boxes, row)), collect(row, found));
    }

    // Boost gives neither distances nor an order, and is not asked to.
    void nearest(const Set &points, size_t k, std::vector<abut_pair> &found) const override {
        for (uint32_t row = 0; row < points.count; row++) {
            typename Boost::Point point;
            std::memcpy(static_cast<void *>(&point), points.row<float>(row), sizeof point);
            tree.query(boost::geometry::index::nearest(point, k), collect(row, found));
        }
    }

  private:
    static auto collect(uint32_t row, std::vector<abut_pair> &found) {
        return boost::make_function_output_iterator([row, &found](const typename Boost::Entry &hit) {
            found.push_back({row, hit.second});
        });
    }

    typename Boost::Tree tree;
};

} // namespace

std::unique_ptr<PeerIndex> boost_index(const Set &boxes) {
    if (boxes.dimensions == 2)
        return std::make_unique<BoostIndex<2>>(boxes);
    return std::make_unique<BoostIndex<3>>(boxes);
}
