#include "motion.hpp"

#include <cmath>
#include <numeric>

namespace {

constexpr double top_speed = 0.1;
constexpr float leash = 2; // or a small scene would disperse, and lose its contacts
constexpr size_t few_share = 20;

void keep_apart(const std::vector<abut_pair> &pairs, size_t count, const std::vector<Box> &boxes,
                std::vector<abut_pair> &apart) {
    for (size_t i = 0; i < count; i++)
        if (!boxes[pairs[i].a].meets(boxes[pairs[i].b]))
            apart.push_back(pairs[i]);
}

} // namespace

Crowd::Crowd(const Set &boxes, Movers chosen, uint64_t seed)
    : dimensions(boxes.dimensions), positions(boxes.count), sizes(boxes.count), velocities(boxes.count),
      moved(chosen == Movers::all ? boxes.count : (boxes.count + few_share - 1) / few_share), movers(chosen),
      order(boxes.count), random(seed) {
    for (size_t body = 0; body < boxes.count; body++)
        for (int axis = 0; axis < dimensions; axis++) {
            positions[body][axis] = boxes.row<float>(body)[axis];
            sizes[body][axis] = boxes.row<float>(body)[dimensions + axis] - positions[body][axis];
            velocities[body][axis] = float(random.between(-top_speed, top_speed));
        }
    homes = positions;
    std::iota(order.begin(), order.end(), 0);
    std::iota(moved.begin(), moved.end(), 0);
}

void Crowd::advance() {
    for (size_t i = 0; i < moved.size() && movers == Movers::any_few; i++) {
        std::swap(order[i], order[i + random.below(order.size() - i)]);
        moved[i] = order[i];
    }
    for (uint32_t body : moved)
        for (int axis = 0; axis < dimensions; axis++) {
            positions[body][axis] += velocities[body][axis];
            if (std::abs(positions[body][axis] - homes[body][axis]) > leash)
                velocities[body][axis] = -velocities[body][axis];
        }
}

Peer::Peer(const Crowd &crowd) {
    for (uint32_t body = 0; body < crowd.positions.size(); body++)
        boxes.push_back(crowd.box(body));
    old_boxes = boxes;
}

void Peer::step(const Crowd &crowd) {
    for (uint32_t body : crowd.moved)
        boxes[body] = crowd.box(body);
    began.clear();
    ended.clear();
    keep_apart(touching, touching_count, boxes, ended);
    touching_count = 0;
    search(crowd);
    keep_apart(touching, touching_count, old_boxes, began);
    for (uint32_t body : crowd.moved)
        old_boxes[body] = boxes[body];
}
