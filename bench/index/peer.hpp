// A peer's index over float32 boxes in 2D or 3D.
#pragma once

#include "harness/set.hpp"

class PeerIndex {
  public:
    virtual ~PeerIndex() = default;
    // Each appends (query, item).
    virtual void windows(const Set &boxes, std::vector<abut_pair> &found) const = 0;
    virtual void nearest(const Set &points, size_t k, std::vector<abut_pair> &found) const = 0;
};

std::unique_ptr<PeerIndex> boost_index(const Set &boxes);
