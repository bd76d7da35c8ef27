#include "entrants.hpp"

#include <algorithm>
#include <cstdlib>

namespace {

struct Result : abut_pairs {
    Result() : abut_pairs() {}
    Result(const Result &) = delete;
    Result &operator=(const Result &) = delete;
    ~Result() { abut_pairs_free(this); }
};

void find_pairs(const Context &context, const Job &job, Result &result) {
    abut_search search = {};
    search.a = &job.a;
    search.b = job.b ? &*job.b : nullptr;
    search.within = job.within;
    search.strict = job.strict;
    check(abut_find_pairs(context.get(), &search, &result), context);
}

Contestant enter_abut(const char *name, const Context &context, const Jobs &jobs, Result &result) {
    return {name, [&, context](size_t input) { find_pairs(context, jobs[input], result); },
            [&](size_t input) { return digest_pairs(result.items, result.count, jobs[input].b.has_value()); }};
}

Contestant enter_peer(const Peer &peer, const Jobs &jobs) {
    auto found = std::make_shared<Pairs>();
    return {peer.name,
            [&, found](size_t input) {
                found->clear();
                peer.find(jobs[input], *found);
            },
            [&, found](size_t input) { return digest_pairs(found->data(), found->size(), jobs[input].b.has_value()); }};
}

struct Meter {
    size_t live = 0, peak = 0;

    static void *allocate(void *user, size_t size) {
        auto *meter = static_cast<Meter *>(user);
        meter->live += size;
        meter->peak = std::max(meter->peak, meter->live);
        return std::malloc(size);
    }
    static void release(void *user, void *memory, size_t size) {
        static_cast<Meter *>(user)->live -= size;
        std::free(memory);
    }
};

} // namespace

Outcome race_pairs(Bench &bench, const std::string &name, double target, const Jobs &jobs,
                   const std::vector<Peer> &peers, int threads) {
    Result result, single;
    Race race = {name, target, jobs.size(), {enter_abut("abut", bench.context(threads), jobs, result)}};
    for (const Peer &peer : peers)
        race.contestants.push_back(peer.find ? enter_peer(peer, jobs)
                                             : enter_abut(peer.name, bench.context(), jobs, single));
    race.note = [&] { return format("%.1f pairs a row", double(result.count) / double(jobs.back().a.count)); };
    return bench.race(race);
}

size_t scratch_bytes(const Bench &bench, const Job &job) {
    // The first run gives the result its memory, so that the second allocates only scratch.
    Meter meter;
    Result result;
    find_pairs(bench.context(), job, result);
    find_pairs(bench.context(1, {Meter::allocate, Meter::release, &meter}), job, result);
    return meter.peak;
}
