// The other libraries' ways to all pairs. Each builds its index, and appends the exact pairs to `found`.
#pragma once

#include "harness/set.hpp"

#include <stdexcept>

using Pairs = std::vector<abut_pair>;

// Boxes, with the low corner first.
void boost_pairs(const Job &job, Pairs &found);
void cgal_pairs(const Job &job, Pairs &found);
void embree_pairs(const Job &job, Pairs &found); // one set, in up to 3D

// One set of points in 2D or 3D, within a distance.
void nanoflann_pairs(const Job &job, Pairs &found);

template <class Type, int count>
struct Layout {
    using Number = Type;
    static constexpr int dimensions = count;
};

template <class Number, int... choices, class Body>
void with_dimensions(const Set &set, Body body) {
    if (!((set.dimensions == choices && (body(Layout<Number, choices>()), true)) || ...))
        throw std::runtime_error("the peers are not built for " + std::to_string(set.dimensions) + "D " +
                                 type_name(set.type));
}

// Calls `body` with the set's Layout, since the peers are fastest with both known to the compiler.
template <class Body>
void with_layout(const Set &set, Body body) {
    switch (set.type) {
    case ABUT_F32:
        return with_dimensions<float, 1, 2, 3, 4, 8>(set, body);
    case ABUT_F64:
        return with_dimensions<double, 1, 2, 3>(set, body);
    case ABUT_I32:
        return with_dimensions<int32_t, 1, 2, 3>(set, body);
    default:
        return with_dimensions<int64_t, 1, 2, 3>(set, body);
    }
}
