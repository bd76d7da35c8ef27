#include "bench.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdarg>
#include <cstdio>
#include <stdexcept>

namespace {

// A peer that has run for this long sits out the remaining laps, unless more laps could still change the ratio.
constexpr double patience_seconds = 1.0;
constexpr double contender_margin = 1.3;
constexpr int contender_laps = 3;

struct Times {
    double cold = 0, best = INFINITY, spent = 0;
    int laps = 0;

    void add_lap(double seconds, size_t inputs) {
        best = std::min(best, seconds / double(inputs));
        spent += seconds;
        laps++;
    }
};

double time_runs(const Contestant &contestant, size_t first, size_t end) {
    auto start = std::chrono::steady_clock::now();
    for (size_t input = first; input < end; input++)
        contestant.run(input);
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double time_one(const Contestant &contestant, size_t input) {
    if (contestant.prepare)
        contestant.prepare(input);
    return time_runs(contestant, input, input + 1);
}

double time_lap(const Contestant &contestant, size_t inputs) {
    if (!contestant.prepare)
        return time_runs(contestant, 0, inputs);
    double seconds = 0;
    for (size_t input = 0; input < inputs; input++)
        seconds += time_one(contestant, input);
    return seconds;
}

// The first lap, in which each answer is compared with abut's.
std::vector<Times> checked_lap(const Race &race, size_t contestants) {
    std::vector<Times> times(contestants);
    std::vector<uint64_t> expected;
    for (size_t turn = 0; turn < contestants; turn++) {
        const Contestant &contestant = race.contestants[turn];
        double seconds = 0;
        for (size_t input = 0; input < race.inputs; input++) {
            seconds += time_one(contestant, input);
            if (input == 0)
                times[turn].cold = seconds;
            if (turn == 0)
                expected.push_back(contestant.digest(input));
            else if (contestant.digest(input) != expected[input])
                throw std::runtime_error(race.name + ": " + contestant.name + " and abut give different answers");
        }
        times[turn].add_lap(seconds, race.inputs);
    }
    return times;
}

// 0 if there is no peer.
size_t fastest_peer(const std::vector<Times> &times) {
    size_t fastest = 0;
    for (size_t turn = 1; turn < times.size(); turn++)
        if (fastest == 0 || times[turn].best < times[fastest].best)
            fastest = turn;
    return fastest;
}

bool sits_out(const std::vector<Times> &times, size_t turn) {
    bool contender = times[turn].best <= contender_margin * times[fastest_peer(times)].best;
    return times[turn].spent > patience_seconds && (!contender || times[turn].laps >= contender_laps);
}

std::string milliseconds(double seconds) {
    int decimals = std::clamp(2 - int(std::floor(std::log10(seconds * 1e3))), 0, 6);
    return format("%.*f", decimals, seconds * 1e3);
}

void print_row(const std::string &name, const std::string &times, const std::string &verdict) {
    std::printf("%-42s %-51s %s\n", name.c_str(), times.c_str(), verdict.c_str());
    std::fflush(stdout);
}

std::string columns(const std::string &name, const std::string &best, const std::string &cold) {
    return format("%-11s %9s %9s", name.c_str(), best.c_str(), cold.c_str());
}

} // namespace

Bench::Bench(Options chosen) : options(std::move(chosen)) {
    if (!options.csv.empty()) {
        csv.open(options.csv);
        if (!csv)
            throw std::runtime_error("cannot write " + options.csv);
        csv << "case,contestant,best_ms,cold_ms,ratio,target\n";
    }
    print_row("case", format("%9s %9s  ", "abut ms", "cold") + columns("best peer", "ms", "cold"), "   ratio  target");
}

Context Bench::context(int threads, abut_allocator allocator) const {
    abut_context_options chosen = {};
    chosen.threads = threads;
    chosen.kernels = options.kernels;
    chosen.allocator = allocator;
    abut_context *created = abut_context_create(&chosen);
    if (!created)
        throw std::runtime_error("no context: does this processor have the chosen kernels?");
    return {created, abut_context_destroy};
}

Outcome Bench::race(const Race &race) {
    std::vector<Times> times = checked_lap(race, options.alone ? 1 : race.contestants.size());
    for (int lap = 1; lap < options.laps; lap++)
        for (size_t turn = 0; turn < times.size(); turn++)
            if (options.alone || !sits_out(times, turn))
                times[turn].add_lap(time_lap(race.contestants[turn], race.inputs), race.inputs);

    for (size_t turn = 0; turn < times.size() && csv.is_open(); turn++)
        csv << race.name << ',' << race.contestants[turn].name << ',' << times[turn].best * 1e3 << ','
            << times[turn].cold * 1e3 << ',' << times[turn].best / times[0].best << ',' << race.target << std::endl;

    Outcome outcome = {times[0].best, 0};
    std::string row = format("%9s %9s  ", milliseconds(times[0].best).c_str(), milliseconds(times[0].cold).c_str());
    std::string verdict;
    if (size_t peer = fastest_peer(times)) {
        outcome.ratio = times[peer].best / times[0].best;
        row += columns(race.contestants[peer].name, milliseconds(times[peer].best), milliseconds(times[peer].cold));
        verdict = judge(race.name, outcome.ratio, ">=", race.target, outcome.ratio >= race.target);
    }
    print_row(race.name, row, race.note ? format("%-22s ", verdict.c_str()) + race.note() : verdict);
    return outcome;
}

void Bench::mean_at_least(const std::string &name, const std::vector<Outcome> &outcomes, double target) {
    if (outcomes.empty() || options.alone)
        return;
    double logarithms = 0;
    for (const Outcome &outcome : outcomes)
        logarithms += std::log(outcome.ratio);
    double mean = std::exp(logarithms / double(outcomes.size()));
    print_row(name, format("geometric mean of %zu", outcomes.size()), judge(name, mean, ">=", target, mean >= target));
}

void Bench::at_most(const std::string &name, double value, const std::string &unit, double limit) {
    print_row(name, unit, judge(name, value, "<=", limit, value <= limit));
}

std::string Bench::judge(const std::string &name, double value, const char *relation, double target, bool met) {
    if (target == 0)
        return format("%8.2f", value);
    std::string verdict = format("%8.2f  %s %-4g", value, relation, target);
    judged++;
    if (met)
        return verdict;
    misses.push_back(format("%-42s %s", name.c_str(), verdict.c_str()));
    return verdict + " MISS";
}

void Bench::print_summary() const {
    std::printf("\n%zu of %zu targets met (seed %ju)%s\n", judged - misses.size(), judged, uintmax_t(options.seed),
                misses.empty() ? "." : ". Missed:");
    for (const std::string &miss : misses)
        std::puts(miss.c_str());
}

std::vector<Suite::Races> &Suite::all() {
    static std::vector<Races> suites;
    return suites;
}

size_t rotation(size_t items) {
    if (items >= 100000)
        return 1;
    return items >= 10000 ? 4 : std::min<size_t>(256, std::max<size_t>(8, 32000 / items));
}

uint64_t digest_pairs(const abut_pair *pairs, size_t count, bool ordered) {
    uint64_t sum = count;
    for (size_t i = 0; i < count; i++) {
        uint64_t a = pairs[i].a, b = pairs[i].b;
        uint64_t bits = ordered || a < b ? a << 32 | b : b << 32 | a;
        for (int round = 0; round < 3; round++)
            bits = (bits ^ bits >> 31) * 0x9e3779b97f4a7c15U;
        sum += bits ^ bits >> 31;
    }
    return sum;
}

void check(abut_status status, const Context &context) {
    if (status != ABUT_OK)
        throw std::runtime_error(abut_context_error(context.get()));
}

std::string format(const char *pattern, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, pattern);
    std::vsnprintf(text, sizeof text, pattern, arguments);
    va_end(arguments);
    return text;
}
