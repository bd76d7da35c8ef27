// The index against Boost's R-tree: building it, windows, and the ten nearest.
#include "harness/bench.hpp"
#include "harness/scenes.hpp"
#include "peer.hpp"

#include <algorithm>
#include <cstring>

namespace {

constexpr double build_target = 5, query_target = 2.5;
constexpr size_t query_count = 10000, neighbours = 10;

using Index = std::shared_ptr<abut_index>;

Index build_index(const Context &context, const Set &boxes) {
    abut_index *index = nullptr;
    check(abut_index_create(context.get(), &boxes, &index), context);
    return {index, abut_index_destroy};
}

// Queries lie where the boxes do, in no order: each is within a few sides of a random box.
Set make_queries(const Set &boxes, abut_shape shape, Random &random) {
    int dimensions = boxes.dimensions;
    std::vector<double> values;
    for (size_t query = 0; query < query_count; query++) {
        const auto *box = boxes.row<float>(random.below(boxes.count));
        for (int axis = 0; axis < dimensions; axis++)
            values.push_back((box[axis] + box[dimensions + axis]) / 2 + random.between(-2, 1));
        for (int axis = 0; axis < dimensions && shape == ABUT_BOXES; axis++)
            values.push_back(values[values.size() - dimensions] + random.between(1, 3));
    }
    return make_set(values, dimensions, ABUT_F32, shape);
}

// Boost orders by float distances and breaks ties as they come, so its neighbours need only be as near as abut's.
class NearestReferee {
  public:
    NearestReferee(const Set &items, const Set &queries) : boxes(items), points(queries) {}

    // How many of the pairs are distinct, and no farther than their query's last exact neighbour.
    uint64_t count_right(std::vector<abut_pair> pairs, const abut_hits &exact) const {
        auto key = [](abut_pair pair) { return std::pair(pair.a, pair.b); };
        std::sort(pairs.begin(), pairs.end(), [&](abut_pair a, abut_pair b) { return key(a) < key(b); });
        pairs.erase(std::unique(pairs.begin(), pairs.end(), [&](abut_pair a, abut_pair b) { return key(a) == key(b); }),
                    pairs.end());
        std::vector<double> theirs(pairs.size());
        std::transform(pairs.begin(), pairs.end(), theirs.begin(), [&](abut_pair pair) { return distance(pair); });
        size_t k = exact.count / points.count, right = 0;
        for (size_t first = 0; first + k <= theirs.size(); first += k)
            std::sort(&theirs[first], &theirs[first] + k);
        for (size_t i = 0; i < std::min(theirs.size(), exact.count); i++)
            right += std::abs(theirs[i] - exact.items[i].distance) <= 1e-5 * theirs[i];
        return right;
    }

  private:
    double distance(abut_pair pair) const {
        const auto *point = points.row<float>(pair.a), *box = boxes.row<float>(pair.b);
        double square = 0;
        for (int axis = 0; axis < boxes.dimensions; axis++) {
            double gap = point[axis] - std::clamp<double>(point[axis], box[axis], box[boxes.dimensions + axis]);
            square += gap * gap;
        }
        return std::sqrt(square);
    }

    const Set &boxes, &points;
};

struct Case {
    Bench &bench;
    Context context;
    std::vector<Set> inputs; // only building rotates among them: the queries are varied enough
    Set windows, points;
    Index index;
    std::unique_ptr<PeerIndex> peer;
    abut_pairs pairs = {};
    abut_hits hits = {};
    std::vector<abut_pair> found = {};

    ~Case() {
        abut_pairs_free(&pairs);
        abut_hits_free(&hits);
    }

    void query(const abut_index *of, const abut_set &shapes) {
        abut_query request = {};
        request.shapes = &shapes;
        check(abut_index_query(context.get(), of, &request, &pairs), context);
    }

    void nearest(const abut_set &shapes, abut_hits &result) const {
        abut_nearest request = {};
        request.shapes = &shapes;
        request.k = neighbours;
        check(abut_index_nearest(context.get(), index.get(), &request, &result), context);
    }

    void peer_windows(const PeerIndex &of, const Set &shapes) {
        found.clear();
        of.windows(shapes, found);
    }

    uint64_t pairs_digest() const { return digest_pairs(pairs.items, pairs.count, true); }
    uint64_t found_digest() const { return digest_pairs(found.data(), found.size(), true); }

    template <class Call>
    static void one_by_one(const Set &queries, Call call) {
        abut_set one = queries;
        one.count = 1;
        size_t width = queries.width();
        for (uint32_t row = 0; row < queries.count; row++) {
            one.data = static_cast<const float *>(queries.data) + row * width;
            call(row, one);
        }
    }

    // A tree is judged by what it answers. Freeing the last one is not timed.
    void race_build(const std::string &name, double target) {
        Index ours;
        std::unique_ptr<PeerIndex> theirs;
        auto probes = [&](size_t input) { return inputs[input].slice(0, std::min<size_t>(inputs[input].count, 100)); };
        Contestant abut = {"abut", [&](size_t input) { ours = build_index(context, inputs[input]); },
                           [&](size_t input) { return query(ours.get(), probes(input)), pairs_digest(); },
                           [&](size_t) { ours.reset(); }};
        Contestant boost = {"Boost", [&](size_t input) { theirs = boost_index(inputs[input]); },
                            [&](size_t input) { return peer_windows(*theirs, probes(input)), found_digest(); },
                            [&](size_t) { theirs.reset(); }};
        bench.race({name, target, inputs.size(), {abut, boost}});
    }

    void race_windows(const std::string &name, double target, bool singly) {
        Contestant abut = {"abut", [&](size_t) { query(index.get(), windows); },
                           [&](size_t) { return pairs_digest(); }};
        if (singly)
            abut = {"abut",
                    [&](size_t) {
                        found.clear();
                        one_by_one(windows, [&](uint32_t row, const abut_set &one) {
                            query(index.get(), one);
                            for (size_t i = 0; i < pairs.count; i++)
                                found.push_back({row, pairs.items[i].b});
                        });
                    },
                    [&](size_t) { return found_digest(); }};
        Contestant boost = {"Boost", [&](size_t) { peer_windows(*peer, windows); },
                            [&](size_t) { return found_digest(); }};
        bench.race({name, target, 1, {abut, boost}, [&] {
                        return format("%.1f hits a window", double(found.size()) / query_count);
                    }});
    }

    void race_nearest(const std::string &name, double target, bool singly) {
        NearestReferee referee(inputs[0], points);
        abut_hits few = {};
        nearest(points, hits);
        auto keep = [&](uint32_t row, const abut_set &one) {
            nearest(one, few);
            for (size_t i = 0; i < few.count; i++)
                found.push_back({row, few.items[i].item});
        };
        auto judge = [&](size_t) { return referee.count_right(found, hits); };
        Contestant abut = {"abut", [&](size_t) { nearest(points, hits); }, [&](size_t) { return hits.count; }};
        if (singly)
            abut = {"abut", [&](size_t) { found.clear(), one_by_one(points, keep); }, judge};
        Contestant boost = {"Boost", [&](size_t) { found.clear(), peer->nearest(points, neighbours, found); }, judge};
        bench.race({name, target, 1, {abut, boost}});
        abut_hits_free(&few);
    }
};

void race_scene(Bench &bench, const std::string &scene, int dimensions, size_t count, bool judged) {
    auto name = [&](const char *job) { return format("index/%s/%s/%dd/%zu", job, scene.c_str(), dimensions, count); };
    auto wants = [&](const char *job) { return bench.wants(name(job)); };
    const char *const query_jobs[] = {"windows", "nearest", "one-window", "one-nearest"};
    bool queried = std::any_of(std::begin(query_jobs), std::end(query_jobs), wants);
    if (!wants("build") && !queried)
        return;
    Random random(bench.options.seed);
    std::vector<Set> inputs = {scene_boxes(scene, count, dimensions, random)};
    Set windows = make_queries(inputs[0], ABUT_BOXES, random), points = make_queries(inputs[0], ABUT_POINTS, random);
    while (wants("build") && inputs.size() < rotation(count))
        inputs.push_back(scene_boxes(scene, count, dimensions, random));
    Case race = {bench, bench.context(), inputs, windows, points, nullptr, nullptr};
    if (wants("build"))
        race.race_build(name("build"), judged ? build_target : 0);
    if (!queried)
        return;
    race.index = build_index(race.context, inputs[0]);
    race.peer = bench.options.alone ? nullptr : boost_index(inputs[0]);
    if (wants("windows"))
        race.race_windows(name("windows"), judged ? query_target : 0, false);
    if (wants("nearest"))
        race.race_nearest(name("nearest"), judged ? query_target : 0, false);
    // The same queries with a call for each, to show what a batch saves.
    if (wants("one-window") && scene == "uniform")
        race.race_windows(name("one-window"), 0, true);
    if (wants("one-nearest") && scene == "uniform")
        race.race_nearest(name("one-nearest"), 0, true);
}

const Suite suite([](Bench &bench) {
    for (int dimensions : {2, 3}) {
        for (size_t count : bench.sizes({1000, 10000, 100000, 1000000}))
            for (const char *scene : main_scenes)
                race_scene(bench, scene, dimensions, count, count >= 1000);
        for (size_t count : bench.sizes({10, 100, 100000}))
            for (const char *scene : further_scenes)
                race_scene(bench, scene, dimensions, count, count >= 1000);
    }
});

} // namespace
