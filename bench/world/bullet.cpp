#include "motion.hpp"

#include <BulletCollision/BroadphaseCollision/btDbvtBroadphase.h>

namespace {

// The share of a box's half size by which it is padded in its direction of motion: the best found for each mode.
constexpr btScalar prediction_at_once = 1, prediction_deferred = 0.25F;

btVector3 vector_of(const Vector &values) {
    return {values[0], values[1], values[2]};
}

class Bullet : public Peer {
  public:
    Bullet(const Crowd &crowd, bool deferred) : Peer(crowd) {
        broadphase.setVelocityPrediction(deferred ? prediction_deferred : prediction_at_once);
        for (const Box &box : boxes)
            proxies.push_back(
                broadphase.createProxy(vector_of(box.low), vector_of(box.high), 0, nullptr, 1, 1, nullptr));
        broadphase.m_deferedcollide = deferred;
    }
    Bullet(const Bullet &) = delete;
    Bullet &operator=(const Bullet &) = delete;
    // destroyProxy would go through all pairs for each body.
    ~Bullet() override {
        for (btBroadphaseProxy *proxy : proxies)
            btAlignedFree(proxy);
    }

  private:
    void search(const Crowd &crowd) override {
        for (uint32_t body : crowd.moved)
            broadphase.setAabb(proxies[body], vector_of(boxes[body].low), vector_of(boxes[body].high), nullptr);
        broadphase.calculateOverlappingPairs(nullptr);
        const btBroadphasePairArray &pairs = broadphase.getOverlappingPairCache()->getOverlappingPairArray();
        // Bullet numbers its proxies from 1, in the order of their creation.
        for (int i = 0; i < pairs.size(); i++)
            offer(pairs[i].m_pProxy0->m_uniqueId - 1, pairs[i].m_pProxy1->m_uniqueId - 1);
    }

    btDbvtBroadphase broadphase;
    std::vector<btBroadphaseProxy *> proxies;
};

} // namespace

std::unique_ptr<Peer> bullet_at_once(const Crowd &crowd) {
    return std::make_unique<Bullet>(crowd, false);
}

std::unique_ptr<Peer> bullet_deferred(const Crowd &crowd) {
    return std::make_unique<Bullet>(crowd, true);
}
