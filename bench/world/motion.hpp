// A crowd of moving boxes, and the peers that follow it.
#pragma once

#include "harness/scenes.hpp"

#include <array>

using Vector = std::array<float, 3>;

struct Box {
    Vector low, high;

    bool meets(const Box &other) const {
        bool all = true;
        for (int axis = 0; axis < 3; axis++) {
            all &= low[axis] <= other.high[axis];
            all &= other.low[axis] <= high[axis];
        }
        return all;
    }
};

// With `scenery` the same few move too, but the contestants are told that the rest never will.
enum class Movers { all, any_few, same_few, scenery };

// Each body goes straight at up to a tenth of a typical side a frame, and turns back where it has gone far enough.
// Copies play the same frames.
class Crowd {
  public:
    Crowd(const Set &boxes, Movers chosen, uint64_t seed);

    void advance();
    Box box(uint32_t body) const {
        const Vector &at = positions[body], &size = sizes[body];
        return {at, {at[0] + size[0], at[1] + size[1], at[2] + size[2]}};
    }
    bool may_move(uint32_t body) const { return movers != Movers::scenery || body < moved.size(); }

    int dimensions;
    std::vector<Vector> positions, sizes, velocities;
    std::vector<uint32_t> moved; // in the last frame

  private:
    Movers movers;
    std::vector<Vector> homes;
    std::vector<uint32_t> order;
    Random random;
};

// A peer gives pairs whose padded boxes meet. This turns them into events in the cheapest way found: it tests the last
// frame's contacts on the new boxes, and the new contacts on the old boxes.
class Peer {
  public:
    explicit Peer(const Crowd &crowd);
    virtual ~Peer() = default;

    void step(const Crowd &crowd);
    void offer(uint32_t a, uint32_t b) {
        if (touching.size() == touching_count)
            touching.resize(2 * touching_count + 64);
        touching[touching_count] = {a, b};
        touching_count += boxes[a].meets(boxes[b]);
    }

    std::vector<Box> boxes;
    std::vector<abut_pair> began, ended;

  private:
    // Updates the moved bodies, and offers every pair that may touch, unless neither body can ever move.
    virtual void search(const Crowd &crowd) = 0;

    std::vector<Box> old_boxes;
    std::vector<abut_pair> touching;
    size_t touching_count = 0;
};

std::unique_ptr<Peer> chipmunk_tree(const Crowd &crowd);
std::unique_ptr<Peer> chipmunk_hash(const Crowd &crowd);
std::unique_ptr<Peer> bullet_at_once(const Crowd &crowd);
std::unique_ptr<Peer> bullet_deferred(const Crowd &crowd);
