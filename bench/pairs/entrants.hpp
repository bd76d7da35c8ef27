// Turns abut and its peers into contestants for a list of jobs.
#pragma once

#include "harness/bench.hpp"
#include "peers.hpp"

using Jobs = std::vector<Job>;

struct Peer {
    const char *name;
    void (*find)(const Job &, Pairs &); // null = abut on one thread
};

// Every contestant keeps its result's memory from run to run, and abut its context; the cold run starts without them.
Outcome race_pairs(Bench &bench, const std::string &name, double target, const Jobs &jobs,
                   const std::vector<Peer> &peers, int threads = 1);

// The most that abut holds at once on one thread, beyond input and output.
size_t scratch_bytes(const Bench &bench, const Job &job);
