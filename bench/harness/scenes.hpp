// Generated inputs. The same seed gives the same scene.
#pragma once

#include "set.hpp"

#include <random>

class Random {
  public:
    explicit Random(uint64_t seed) : engine(seed) {}
    double between(double low, double high) { return std::uniform_real_distribution<double>(low, high)(engine); }
    double normal(double spread) { return spread * bell(engine); }
    size_t below(size_t bound) { return engine() % bound; }

    std::mt19937_64 engine;

  private:
    std::normal_distribution<double> bell;
};

// The five that the headline figures are taken on, and further ones that guard against tuning to those five.
inline const char *const main_scenes[] = {"uniform", "clustered", "mixed", "thin", "stadium"};
inline const char *const further_scenes[] = {"rings", "lattice", "nested", "sorted", "tracks"};

// Boxes with the low corner first and about 3 pairs a box, in a world that is centred on the origin and as wide as that
// takes. A typical side is 1 long, or 100 in integers.
Set scene_boxes(const std::string &scene, size_t count, int dimensions, Random &random, abut_type type = ABUT_F32);

// Points, spread so that each has about `neighbours` others within a distance of 1.
Set scene_points(const std::string &scene, size_t count, int dimensions, double neighbours, Random &random,
                 abut_type type = ABUT_F32);
