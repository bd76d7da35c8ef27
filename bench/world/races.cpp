// A frame of a live world: hand over the new positions, and get the contacts that began and ended.
#include "harness/bench.hpp"
#include "motion.hpp"

#include <algorithm>
#include <chrono>

namespace {

// Scenery is shown for what it is: with it, a peer only goes through the pairs that it has kept for the few.
double target_for(Movers movers, size_t count) {
    if (movers == Movers::scenery)
        return 0;
    return movers != Movers::all && count <= 1000 ? 4 : 6;
}

uint64_t digest_events(const std::vector<abut_pair> &began, const std::vector<abut_pair> &ended) {
    return 3 * digest_pairs(began.data(), began.size(), false) + digest_pairs(ended.data(), ended.size(), false);
}

class Player {
  public:
    Player(const Bench &bench, const Crowd &start)
        : crowd(start), context(bench.context()),
          world(abut_world_create(context.get(), crowd.dimensions), abut_world_destroy), bodies(crowd.sizes.size()) {
        check(world ? ABUT_OK : ABUT_NO_MEMORY, context);
        for (size_t body = 0; body < bodies.size(); body++) {
            abut_body_def def = {};
            std::copy_n(crowd.positions[body].begin(), 3, def.position);
            std::copy_n(crowd.sizes[body].begin(), 3, def.max);
            def.user = body;
            def.layer = crowd.may_move(uint32_t(body)) ? 0 : 1;
            check(abut_world_add(world.get(), &def, &bodies[body]), context);
        }
        check(abut_world_step(world.get(), &events), context);
    }

    void run() {
        auto start = std::chrono::steady_clock::now();
        if (crowd.moved.size() == bodies.size())
            place(bodies, crowd.positions);
        else
            place_few();
        check(abut_world_step(world.get(), &events), context);
        double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        frames.push_back(seconds * 1e3);
    }

    uint64_t digest() const {
        return digest_events(users(events.began, events.began_count), users(events.ended, events.ended_count));
    }

    // The first frame, which may build a tree, has its own column.
    std::string note() const {
        double sum = 0, worst = 0;
        for (size_t frame = 1; frame < frames.size(); frame++) {
            sum += frames[frame];
            worst = std::max(worst, frames[frame]);
        }
        const abut_contact *contacts;
        size_t count;
        check(abut_world_contacts(world.get(), &contacts, &count), context);
        return format("mean %.3g, worst %.3g of %zu frames; %.1f contacts a body", sum / double(frames.size() - 1),
                      worst, frames.size() - 1, double(count) / double(bodies.size()));
    }

    Crowd crowd;

  private:
    static std::vector<abut_pair> users(const abut_contact *contacts, size_t count) {
        std::vector<abut_pair> pairs(count);
        for (size_t i = 0; i < count; i++)
            pairs[i] = {uint32_t(contacts[i].user_a), uint32_t(contacts[i].user_b)};
        return pairs;
    }

    void place(const std::vector<abut_body> &which, const std::vector<Vector> &where) {
        check(abut_world_place(world.get(), which.data(), which.size(), where[0].data(), sizeof(Vector)), context);
    }

    void place_few() {
        few.resize(crowd.moved.size());
        few_positions.resize(few.size());
        for (size_t i = 0; i < few.size(); i++) {
            few[i] = bodies[crowd.moved[i]];
            few_positions[i] = crowd.positions[crowd.moved[i]];
        }
        place(few, few_positions);
    }

    Context context;
    std::unique_ptr<abut_world, void (*)(abut_world *)> world;
    std::vector<abut_body> bodies, few;
    std::vector<Vector> few_positions;
    abut_events events = {};
    std::vector<double> frames;
};

Contestant enter_peer(const char *name, std::unique_ptr<Peer> (*create)(const Crowd &), const Crowd &start) {
    auto crowd = std::make_shared<Crowd>(start);
    std::shared_ptr<Peer> peer = create(start);
    peer->step(start);
    return {name, [=](size_t) { peer->step(*crowd); }, [=](size_t) { return digest_events(peer->began, peer->ended); },
            [=](size_t) { crowd->advance(); }};
}

void race_world(Bench &bench, const std::string &name, double least_ratio, const Crowd &start) {
    Player player(bench, start);
    size_t frames = std::clamp<size_t>(50000 / start.moved.size(), 4, 200);
    Race race = {name, least_ratio, frames, {}, [&] { return player.note(); }};
    race.contestants.push_back({"abut", [&](size_t) { player.run(); }, [&](size_t) { return player.digest(); },
                                [&](size_t) { player.crowd.advance(); }});
    if (!bench.options.alone) {
        race.contestants.push_back(enter_peer("Bullet", bullet_at_once, start));
        race.contestants.push_back(enter_peer("Bullet late", bullet_deferred, start));
    }
    if (!bench.options.alone && start.dimensions == 2) {
        race.contestants.push_back(enter_peer("cpBBTree", chipmunk_tree, start));
        race.contestants.push_back(enter_peer("cpSpaceHash", chipmunk_hash, start));
    }
    bench.race(race);
}

const Suite suite([](Bench &bench) {
    const std::pair<const char *, Movers> kinds[] = {
        {"all", Movers::all}, {"any-5%", Movers::any_few}, {"same-5%", Movers::same_few}, {"scenery", Movers::scenery}};
    for (const char *scene : {"uniform", "clustered"})
        for (auto [kind, movers] : kinds)
            for (int dimensions : {2, 3})
                for (size_t count : bench.sizes({1000, 10000, 100000})) {
                    std::string name = format("world/%s/%s/%dd/%zu", scene, kind, dimensions, count);
                    if (!bench.wants(name))
                        continue;
                    Random random(bench.options.seed);
                    race_world(bench, name, target_for(movers, count),
                               Crowd(scene_boxes(scene, count, dimensions, random), movers, bench.options.seed + 1));
                }
});

} // namespace
