// Boost.Geometry's packed R-tree over a set of boxes, at its fastest node size.
#pragma once

#include "set.hpp"

#define BOOST_ALLOW_DEPRECATED_HEADERS
#include <boost/geometry.hpp>
#include <boost/geometry/index/rtree.hpp>

template <class Number, int dimensions>
struct BoostTree {
    using Point = boost::geometry::model::point<Number, dimensions, boost::geometry::cs::cartesian>;
    using Box = boost::geometry::model::box<Point>;
    using Entry = std::pair<Box, uint32_t>;
    using Tree = boost::geometry::index::rtree<Entry, boost::geometry::index::linear<8>>;

    static Box box(const Set &boxes, size_t row) {
        Box corners;
        static_assert(sizeof corners == sizeof(Number[2 * dimensions]));
        std::memcpy(static_cast<void *>(&corners), static_cast<const char *>(boxes.data) + row * sizeof corners,
                    sizeof corners);
        return corners;
    }

    static Tree build(const Set &boxes) {
        std::vector<Entry> entries;
        entries.reserve(boxes.count);
        for (size_t row = 0; row < boxes.count; row++)
            entries.emplace_back(box(boxes, row), row);
        return Tree(entries);
    }
};
