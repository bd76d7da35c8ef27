// The referee: it times contestants in turn, checks that they agree, and holds the ratios against their targets.
#pragma once

#include <abut/abut.h>

#include <cstdint>
#include <fstream>
#include <functional>
#include <memory>
#include <regex>
#include <string>
#include <vector>

struct Options {
    std::regex filter{""};
    std::vector<size_t> sizes; // empty = each suite's own
    uint64_t seed = 1;
    int laps = 9;
    bool alone = false; // no peers, for profiling
    std::string data, csv;
    abut_kernels kernels = ABUT_KERNELS_BEST;
};

// Each function is told which of the race's inputs to use.
struct Contestant {
    std::string name;
    std::function<void(size_t input)> run;               // timed
    std::function<uint64_t(size_t input)> digest;        // of the last run's answer; all contestants must give the same
    std::function<void(size_t input)> prepare = nullptr; // before each run, not timed
};

struct Race {
    std::string name;                            // words between slashes: "pairs/uniform/2d/1000"
    double target;                               // the least ratio of the fastest peer's time to abut's; 0 = none
    size_t inputs;                               // a lap runs each of them once
    std::vector<Contestant> contestants;         // abut first
    std::function<std::string()> note = nullptr; // printed at the end of the row
};

struct Outcome {
    double seconds; // abut's best, per run
    double ratio;   // 0 without peers
};

using Context = std::shared_ptr<abut_context>;

class Bench {
  public:
    explicit Bench(Options chosen);

    const Options options;

    // Ask before making a case's input: the filter may leave it out.
    bool wants(const std::string &name) const { return std::regex_search(name, options.filter); }
    std::vector<size_t> sizes(const std::vector<size_t> &usual) const {
        return options.sizes.empty() ? usual : options.sizes;
    }
    Context context(int threads = 1, abut_allocator allocator = {}) const;

    Outcome race(const Race &race);
    // Holds the geometric mean of the outcomes' ratios against a target.
    void mean_at_least(const std::string &name, const std::vector<Outcome> &outcomes, double target);
    void at_most(const std::string &name, double value, const std::string &unit, double limit);

    void print_summary() const;

  private:
    std::string judge(const std::string &name, double value, const char *relation, double target, bool met);

    std::ofstream csv;
    size_t judged = 0;
    std::vector<std::string> misses;
};

// A file adds its races by defining one of these at namespace scope.
struct Suite {
    using Races = void (*)(Bench &);
    explicit Suite(Races races) noexcept { all().push_back(races); }
    static std::vector<Races> &all();
};

// How many inputs of this size to rotate among: a small one, repeated, would train the branch predictor.
size_t rotation(size_t items);

// The same for the same pairs in any order. With `ordered` false, (a, b) and (b, a) are one pair.
uint64_t digest_pairs(const abut_pair *pairs, size_t count, bool ordered);

// Throws the context's message unless the status is ABUT_OK.
void check(abut_status status, const Context &context);

std::string format(const char *pattern, ...) __attribute__((format(printf, 1, 2)));
