// All pairs, against the peers.
#include "entrants.hpp"
#include "harness/scenes.hpp"

#include <algorithm>

namespace {

constexpr double mean_target = 15, case_target = 8, small_target = 20, clustered_target = 14;
constexpr double second_thread_target = 1.7, radius_target = 5, scratch_limit = 64;

constexpr Peer embree = {"Embree", embree_pairs}, cgal = {"CGAL", cgal_pairs}, boost = {"Boost", boost_pairs};
constexpr Peer nanoflann = {"nanoflann", nanoflann_pairs}, one_thread = {"one thread", nullptr};

struct Case {
    std::string suite, scene;
    int dimensions;
    size_t count;
    abut_type type = ABUT_F32;

    std::string name() const { return format("%s/%s/%dd/%zu", suite.c_str(), scene.c_str(), dimensions, count); }

    // `make` turns the random source into one job.
    template <class Make>
    Jobs rotate(const Bench &bench, Make make) const {
        Random random(bench.options.seed);
        Jobs jobs;
        while (jobs.size() < rotation(count))
            jobs.push_back(make(random));
        return jobs;
    }
    Jobs boxes(const Bench &bench) const {
        return rotate(bench, [&](Random &random) { return Job{scene_boxes(scene, count, dimensions, random, type)}; });
    }
};

// Every combination that passes the filter.
template <class Scenes = std::vector<const char *>>
std::vector<Case> cases(const Bench &bench, const std::string &suite, const Scenes &scenes,
                        const std::vector<int> &dimensions, const std::vector<size_t> &sizes) {
    std::vector<Case> all;
    for (size_t count : bench.sizes(sizes))
        for (int axes : dimensions)
            for (const char *scene : scenes)
                if (Case one = {suite, scene, axes, count}; bench.wants(one.name()))
                    all.push_back(one);
    return all;
}

double headline_target(const Case &one) {
    if (one.count == 1000)
        return small_target;
    return one.scene == "clustered" && one.count == 10000 ? clustered_target : case_target;
}

void race_headline(Bench &bench) {
    std::vector<Outcome> outcomes;
    for (const Case &one : cases(bench, "pairs", main_scenes, {2, 3}, {1000, 10000, 100000, 1000000}))
        outcomes.push_back(
            race_pairs(bench, one.name(), headline_target(one), one.boxes(bench), {embree, cgal, boost}));
    for (const auto &[file, set] : read_sets(bench.options.data, ABUT_BOXES))
        if (std::string name = "pairs/real/" + file; bench.wants(name))
            outcomes.push_back(
                race_pairs(bench, name, case_target, {{set}},
                           set.dimensions <= 3 ? std::vector{embree, cgal, boost} : std::vector{cgal, boost}));
    bench.mean_at_least("pairs", outcomes, mean_target);
}

void race_further_scenes(Bench &bench) {
    for (const Case &one : cases(bench, "further", further_scenes, {2, 3}, {10, 1000, 100000}))
        race_pairs(bench, one.name(), one.count < 1000 ? 0 : case_target, one.boxes(bench), {embree, cgal, boost});
}

void race_two_sets(Bench &bench) {
    for (const Case &one : cases(bench, "two-sets", {"uniform", "clustered", "mixed"}, {2, 3}, {1000, 100000})) {
        Jobs jobs = one.rotate(bench, [&](Random &random) {
            Set both = scene_boxes(one.scene, 2 * one.count, one.dimensions, random);
            return Job{both.slice(0, one.count), both.slice(one.count, both.count)};
        });
        race_pairs(bench, one.name(), case_target, jobs, {cgal, boost});
    }
}

void race_other_layouts(Bench &bench) {
    for (const Case &one : cases(bench, "dimensions", {"uniform", "clustered"}, {1, 4, 8}, {1000, 100000}))
        race_pairs(bench, one.name(), case_target, one.boxes(bench), {cgal, boost});
    for (abut_type type : {ABUT_F64, ABUT_I32, ABUT_I64})
        for (Case one :
             cases(bench, format("types/%s", type_name(type)), {"uniform", "clustered"}, {2, 3}, {1000, 100000})) {
            one.type = type;
            race_pairs(bench, one.name(), case_target, one.boxes(bench), {cgal, boost});
        }
}

void race_radius(Bench &bench) {
    for (int neighbours : {5, 30})
        for (const Case &one :
             cases(bench, format("radius/%d", neighbours), {"uniform", "clustered"}, {3}, {100000, 1000000})) {
            Jobs jobs = one.rotate(bench, [&](Random &random) {
                return Job{scene_points(one.scene, one.count, one.dimensions, neighbours, random), std::nullopt, 1};
            });
            race_pairs(bench, one.name(), radius_target, jobs, {nanoflann});
        }
}

void race_two_threads(Bench &bench) {
    for (const Case &one : cases(bench, "threads", main_scenes, {2, 3}, {100000, 1000000}))
        race_pairs(bench, one.name(), second_thread_target, one.boxes(bench), {one_thread}, 2);
}

void measure_scratch(Bench &bench) {
    for (const Case &one : cases(bench, "memory", main_scenes, {3}, {1000000}))
        bench.at_most(one.name(), double(scratch_bytes(bench, one.boxes(bench)[0])) / double(one.count),
                      "bytes of scratch a box", one.count >= 1000000 ? scratch_limit : 0);
}

const Suite suite([](Bench &bench) {
    for (auto races : {race_headline, race_further_scenes, race_two_sets, race_other_layouts, race_radius,
                       race_two_threads, measure_scratch})
        races(bench);
});

} // namespace
