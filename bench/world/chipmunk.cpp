#include "motion.hpp"

#include <chipmunk/chipmunk.h>

namespace {

constexpr double frames_a_second = 60; // the tree pads a box by a tenth of a second's motion
constexpr double cell_side = 2;

// Bodies that never move go into a static index, as in a cpSpace.
class Chipmunk : public Peer {
  public:
    Chipmunk(const Crowd &crowd, bool hashed) : Peer(crowd), bodies(boxes.size()) {
        still = create(hashed, nullptr);
        moving = create(hashed, still);
        if (!hashed)
            cpBBTreeSetVelocityFunc(moving, velocity_of);
        for (uint32_t body = 0; body < bodies.size(); body++) {
            bodies[body] = {&boxes[body], body, {0, 0}};
            cpSpatialIndexInsert(crowd.may_move(body) ? moving : still, &bodies[body], body);
        }
    }
    Chipmunk(const Chipmunk &) = delete;
    Chipmunk &operator=(const Chipmunk &) = delete;
    ~Chipmunk() override {
        cpSpatialIndexFree(moving);
        cpSpatialIndexFree(still);
    }

  private:
    struct Body {
        const Box *box;
        uint32_t number;
        std::array<float, 2> velocity;
    };

    static cpBB box_of(void *body) {
        const Box &box = *static_cast<Body *>(body)->box;
        return {box.low[0], box.low[1], box.high[0], box.high[1]};
    }
    static cpVect velocity_of(void *body) {
        const auto &velocity = static_cast<Body *>(body)->velocity;
        return {velocity[0] * frames_a_second, velocity[1] * frames_a_second};
    }
    static cpCollisionID found(void *a, void *b, cpCollisionID id, void *peer) {
        static_cast<Chipmunk *>(peer)->offer(static_cast<Body *>(a)->number, static_cast<Body *>(b)->number);
        return id;
    }

    cpSpatialIndex *create(bool hashed, cpSpatialIndex *static_index) const {
        return hashed ? cpSpaceHashNew(cell_side, int(2 * boxes.size()), box_of, static_index)
                      : cpBBTreeNew(box_of, static_index);
    }

    void search(const Crowd &crowd) override {
        for (uint32_t body : crowd.moved)
            bodies[body].velocity = {crowd.velocities[body][0], crowd.velocities[body][1]};
        cpSpatialIndexReindexQuery(moving, found, this);
    }

    std::vector<Body> bodies;
    cpSpatialIndex *still, *moving;
};

} // namespace

std::unique_ptr<Peer> chipmunk_tree(const Crowd &crowd) {
    return std::make_unique<Chipmunk>(crowd, false);
}

std::unique_ptr<Peer> chipmunk_hash(const Crowd &crowd) {
    return std::make_unique<Chipmunk>(crowd, true);
}
