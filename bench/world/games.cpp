// Frames that games ask for, and for which the peers have no call. They show that the cost follows the work.
#include "harness/bench.hpp"
#include "motion.hpp"

#include <cmath>

namespace {

constexpr size_t frames = 20, walkers = 1000;

class Game {
  public:
    explicit Game(const Bench &bench)
        : context(bench.context()), owner(abut_world_create(context.get(), 2), abut_world_destroy), world(owner.get()) {
        check(world ? ABUT_OK : ABUT_NO_MEMORY, context);
    }

    abut_body add(float x, float y, float side, float radius, int layer) const {
        abut_body_def def = {{x, y}, {}, {side, side}, radius, layer, false, 0};
        abut_body body;
        check(abut_world_add(world, &def, &body), context);
        return body;
    }

    void step(const std::vector<abut_body> &bodies, const std::vector<Vector> &positions) const {
        check(abut_world_place(world, bodies.data(), bodies.size(), positions[0].data(), sizeof(Vector)), context);
        check(abut_world_step(world, nullptr), context);
    }

    Context context;
    std::unique_ptr<abut_world, void (*)(abut_world *)> owner;
    abut_world *world;
};

void time_frames(Bench &bench, const std::string &name, const std::function<void(size_t)> &frame,
                 const std::function<void(size_t)> &prepare = nullptr) {
    bench.race({name, 0, frames, {{"abut", frame, [](size_t) { return uint64_t(0); }, prepare}}});
}

// All start at one spot and fly apart, past a ship that moves too.
void bullets_against_a_ship(Bench &bench, const std::string &name, size_t count) {
    Game game(bench);
    Random random(bench.options.seed);
    check(abut_world_set_layer_pair(game.world, 1, 1, false), game.context);
    std::vector<abut_body> bodies;
    std::vector<Vector> positions(count + 1), velocities;
    for (size_t i = 0; i <= count; i++) {
        bodies.push_back(game.add(0, 0, 0, 1, i < count));
        velocities.push_back({float(random.between(-1, 1)), float(random.between(-1, 1))});
    }
    time_frames(
        bench, name, [&](size_t) { game.step(bodies, positions); },
        [&](size_t) {
            for (size_t i = 0; i <= count; i++)
                positions[i] = {positions[i][0] + velocities[i][0], positions[i][1] + velocities[i][1]};
        });
}

// The scene of the races with all moving, but as circles, on eight layers that all collide.
void circles_on_layers(Bench &bench, const std::string &name, size_t count) {
    Game game(bench);
    Random random(bench.options.seed);
    Crowd crowd(scene_boxes("uniform", count, 2, random), Movers::all, bench.options.seed);
    std::vector<abut_body> bodies;
    for (size_t i = 0; i < count; i++)
        bodies.push_back(game.add(crowd.positions[i][0], crowd.positions[i][1], 0, crowd.sizes[i][0] / 2, int(i % 8)));
    time_frames(
        bench, name, [&](size_t) { game.step(bodies, crowd.positions); }, [&](size_t) { crowd.advance(); });
}

// A thousand walkers on floors of tiles. Each in turn slides, solid to the others, and then looks around.
void slides_and_queries(Bench &bench, const std::string &name, size_t count) {
    Game game(bench);
    Random random(bench.options.seed);
    auto side = size_t(std::sqrt(double(count)));
    for (size_t row = 0; row < side; row++)
        for (size_t column = 0; column < side; column++)
            game.add(float(column), float(4 * row), 1, 0, 1);
    std::vector<abut_body> bodies;
    for (size_t i = 0; i < walkers; i++)
        bodies.push_back(game.add(float(random.below(side)), float(4 * random.below(side) + 1), 0.8F, 0, 0));
    time_frames(bench, name, [&](size_t frame) {
        for (abut_body body : bodies) {
            Vector motion = {frame < frames / 2 ? 0.05F : -0.05F, -0.1F};
            abut_slide slide;
            check(abut_world_slide(game.world, body, motion.data(), ABUT_ALL_LAYERS, &slide), game.context);
            abut_figure sight = {{slide.position[0], slide.position[1]}, {slide.position[0], slide.position[1]}, 3};
            abut_body_hits hits;
            check(abut_world_query(game.world, &sight, 0, ABUT_LAYER(0), &hits), game.context);
        }
    });
}

const Suite suite([](Bench &bench) {
    const std::pair<const char *, void (*)(Bench &, const std::string &, size_t)> games[] = {
        {"bullets", bullets_against_a_ship}, {"circles", circles_on_layers}, {"1000-slides", slides_and_queries}};
    for (auto [kind, play] : games)
        for (size_t count : bench.sizes({1000, 100000}))
            if (std::string name = format("world/games/%s/%zu", kind, count); bench.wants(name))
                play(bench, name, count);
});

} // namespace
