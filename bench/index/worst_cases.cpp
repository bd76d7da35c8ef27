// On the hard layouts, the cost of one row or one query must grow slowly with the size of the index.
#include "harness/bench.hpp"
#include "harness/hard_layouts.hpp"

#include <algorithm>

namespace {

constexpr size_t few_queries = 1000;

// Seconds for a row of the index, or for a query.
struct Costs {
    double build, join, windows, nearest;
};

// The queries are the layout's other set, or else its own rows: all of them for the join, and a few for the rest.
Costs measure(Bench &bench, const std::string &name, const Job &job) {
    const Set &items = job.b ? *job.b : job.a;
    abut_set few = job.a;
    few.count = std::min(few.count, few_queries);
    if (size_t step = job.a.count / few_queries; step > 2 && !few.groups) { // spread over the set, at an odd step
        step -= 1 - step % 2;
        few.data = job.a.slice(step / 2, job.a.count).data;
        few.stride = step * (static_cast<const char *>(job.a.slice(1, 2).data) - static_cast<const char *>(job.a.data));
    }
    Context context = bench.context();
    abut_index *index = nullptr;
    abut_pairs pairs = {};
    abut_hits hits = {};
    auto time = [&](const char *what, size_t count, const std::function<abut_status()> &call) {
        Contestant abut = {"abut", [&](size_t) { check(call(), context); }, [](size_t) { return 0; }};
        return bench.race({format("%s/%s/%zu", name.c_str(), what, items.count), 0, 1, {abut}}).seconds / double(count);
    };
    auto query = [&](const abut_set &shapes) {
        abut_query request = {&shapes, job.within, job.strict, false, 0};
        return abut_index_query(context.get(), index, &request, &pairs);
    };
    abut_nearest ten = {&few, 10, 0, 0};
    Costs costs = {time("build", items.count,
                        [&] {
                            abut_index_destroy(index);
                            return abut_index_create(context.get(), &items, &index);
                        }),
                   time("join", job.a.count, [&] { return query(job.a); }),
                   time("windows", few.count, [&] { return query(few); }),
                   time("nearest", few.count, [&] { return abut_index_nearest(context.get(), index, &ten, &hits); })};
    abut_index_destroy(index);
    abut_pairs_free(&pairs);
    abut_hits_free(&hits);
    return costs;
}

// An index is fresh memory, and the larger one is far past the cache. Where a query passes between rods, no tree of
// boxes does better than the square root of their number.
constexpr double build_growth_limit = 2 * time_growth_limit, query_growth_limit = 3.2 * time_growth_limit;

const Suite suite([](Bench &bench) {
    for (const auto &[layout, make] : hard_layouts()) {
        const std::string name = format("index/worst/%s", layout);
        if (!bench.wants(name))
            continue;
        std::vector<Costs> costs;
        for (size_t count : bench.sizes({100000, 1000000})) {
            Random random(bench.options.seed);
            costs.push_back(measure(bench, name, make(std::max<size_t>(count, 2), random)));
        }
        auto hold = [&](const char *what, double Costs::*cost, double limit) {
            if (costs.size() > 1)
                bench.at_most(name + what, costs.back().*cost / costs.front().*cost, "growth of the time for one",
                              limit);
        };
        hold("/build", &Costs::build, build_growth_limit);
        hold("/join", &Costs::join, time_growth_limit);
        hold("/windows", &Costs::windows, query_growth_limit);
        hold("/nearest", &Costs::nearest, query_growth_limit);
    }
});

} // namespace
