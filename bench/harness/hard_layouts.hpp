// Layouts that turn grids and sweeps quadratic. Each has a few pairs a row at most.
#pragma once

#include "scenes.hpp"

// How much the cost of one row may grow from the smallest size to the largest, which is ten times the size. Linear
// gives 1 and quadratic 10; time gets room for a few logarithms and for outgrowing the cache.
constexpr double time_growth_limit = 2, memory_growth_limit = 1.25;

using HardLayouts = std::vector<std::pair<const char *, Job (*)(size_t count, Random &random)>>;

HardLayouts hard_layouts();
