// On the hard layouts, all pairs must stay near linear.
#include "entrants.hpp"
#include "harness/hard_layouts.hpp"

#include <algorithm>

namespace {

const Suite suite([](Bench &bench) {
    for (const auto &[layout, make] : hard_layouts()) {
        const std::string name = format("worst/%s", layout);
        if (!bench.wants(name))
            continue;
        std::vector<double> seconds, bytes; // a row
        for (size_t count : bench.sizes({100000, 1000000})) {
            Random random(bench.options.seed);
            Job job = make(std::max<size_t>(count, 2), random);
            seconds.push_back(race_pairs(bench, format("%s/%zu", name.c_str(), count), 0, {job}, {}).seconds /
                              double(count));
            bytes.push_back(double(scratch_bytes(bench, job)) / double(count));
        }
        if (seconds.size() < 2)
            continue;
        bench.at_most(name + "/time", seconds.back() / seconds.front(), "growth of the time a row", time_growth_limit);
        bench.at_most(name + "/memory", bytes.back() / bytes.front(),
                      format("growth of the scratch a row, to %.0f bytes", bytes.back()), memory_growth_limit);
    }
});

} // namespace
