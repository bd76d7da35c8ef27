#include "peers.hpp"

#include <embree3/rtcore.h>

namespace {

RTCDevice device() {
    static RTCDevice shared = rtcNewDevice("threads=1");
    return shared;
}

template <class Number, int dimensions>
struct Collider {
    const Number *boxes;
    Pairs &found;

    const Number *box(size_t row) const { return boxes + row * 2 * dimensions; }

    // Rounding to float keeps order, so it can add candidates but never lose a pair.
    static void bound(const RTCBoundsFunctionArguments *call) {
        const Number *box = static_cast<Collider *>(call->geometryUserPtr)->box(call->primID);
        auto end = [&](int side, int axis) { return axis < dimensions ? float(box[side * dimensions + axis]) : 0.0F; };
        *call->bounds_o = {end(0, 0), end(0, 1), end(0, 2), 0, end(1, 0), end(1, 1), end(1, 2), 0};
    }

    // Embree gives candidates, each in both orders.
    static void confirm(void *user, RTCCollision *candidates, unsigned count) {
        auto *self = static_cast<Collider *>(user);
        for (const RTCCollision *pair = candidates; pair < candidates + count; pair++) {
            if (pair->primID0 >= pair->primID1)
                continue;
            const Number *a = self->box(pair->primID0), *b = self->box(pair->primID1);
            bool overlap = true;
            for (int axis = 0; axis < dimensions; axis++)
                overlap &= (a[axis] <= b[dimensions + axis]) & (b[axis] <= a[dimensions + axis]);
            if (overlap)
                self->found.push_back({pair->primID0, pair->primID1});
        }
    }
};

template <class Number, int dimensions>
void collide(Layout<Number, dimensions> /*layout*/, const Set &set, Pairs &found) {
    Collider<Number, dimensions> collider = {static_cast<const Number *>(set.data), found};
    RTCScene scene = rtcNewScene(device());
    rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_LOW);
    rtcSetSceneFlags(scene, RTC_SCENE_FLAG_DYNAMIC);
    RTCGeometry geometry = rtcNewGeometry(device(), RTC_GEOMETRY_TYPE_USER);
    rtcSetGeometryBuildQuality(geometry, RTC_BUILD_QUALITY_LOW);
    rtcSetGeometryUserPrimitiveCount(geometry, unsigned(set.count));
    rtcSetGeometryUserData(geometry, &collider);
    rtcSetGeometryBoundsFunction(geometry, collider.bound, nullptr);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene, geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(scene);
    rtcCollide(scene, scene, collider.confirm, &collider);
    rtcReleaseScene(scene);
}

} // namespace

void embree_pairs(const Job &job, Pairs &found) {
    with_layout(job.a, [&](auto layout) { collide(layout, job.a, found); });
}
