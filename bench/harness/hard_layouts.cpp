#include "hard_layouts.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace {

using Row = std::vector<double>;

// Row `i` of the set is `make(i)`.
template <class Make>
Set in_order(size_t count, abut_type type, Make make, abut_shape shape = ABUT_BOXES) {
    Row values;
    size_t width = 0;
    for (size_t i = 0; i < count; i++) {
        Row row = make(i);
        width = row.size();
        values.insert(values.end(), row.begin(), row.end());
    }
    return make_set(values, int(shape == ABUT_BOXES ? width / 2 : width), type, shape);
}

template <class Make>
Set shuffled(size_t count, Random &random, Make make, abut_type type = ABUT_F32) {
    std::vector<size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::shuffle(order.begin(), order.end(), random.engine);
    return in_order(count, type, [&](size_t i) { return make(order[i]); });
}

Row unit_square(Random &random, double from, double width) {
    double x = from + random.between(0, width), y = from + random.between(0, width);
    return {x, y, x + 1, y + 1};
}

Job bars(size_t count, Random &random) {
    auto n = double(count);
    return {shuffled(count, random, [&](size_t i) {
        auto at = double(i);
        return i % 2 != 0 ? Row{0, at, n, at + 1} : Row{n + 1 + at, 0, n + 2 + at, n};
    })};
}

Job square_rings(size_t count, Random &random) {
    return {shuffled(count, random, [](size_t i) {
        auto in = double(i - i % 4 + 1), out = in + 1;
        const Row sides[] = {
            {-out, in, out, out}, {-out, -out, out, -in}, {in, -out, out, out}, {-out, -out, -in, out}};
        return sides[i % 4];
    })};
}

// Three families of rods that run through one cube and pass between each other.
Job rods(size_t count, Random &random) {
    auto side = size_t(std::sqrt(double(count) / 3)) + 1;
    return {shuffled(count, random, [&](size_t i) {
        size_t along = i % 3, cell[] = {i / 3 % side, i / 3 / side};
        Row row(6);
        row[3 + along] = 4 * double(side);
        for (size_t k = 0; k < 2; k++) {
            size_t axis = (along + 1 + k) % 3;
            row[axis] = double(4 * cell[k] + 2 * k);
            row[3 + axis] = row[axis] + 1;
        }
        return row;
    })};
}

Job far_tenth(size_t count, Random &random) {
    return {shuffled(
        count, random, [&](size_t i) { return unit_square(random, i % 10 == 0 ? 1e12 : 0, std::sqrt(count)); },
        ABUT_F64)};
}

Job burst(size_t count, Random &random) {
    return {shuffled(
        count, random,
        [&](size_t i) {
            double start = i % 20 == 0 ? random.between(0, 1e15) : 4e14 + random.between(0, double(count));
            return Row{start, start + 2};
        },
        ABUT_F64)};
}

Job geometric_sizes(size_t count, Random &random) {
    auto term = [&](size_t i) { return std::exp(600 * double(i) / double(count) - 300); };
    return {shuffled(
        count, random,
        [&](size_t i) {
            return Row{term(i), term(i), term(i + 2), term(i + 2)};
        },
        ABUT_F64)};
}

// One row in each `period` is a small box, which is all that a sample with that stride sees. The rest are sheets.
template <size_t period>
Job boxes_and_sheets(size_t count, Random &random) {
    double width = std::sqrt(count);
    return {in_order(count, ABUT_F32, [&](size_t i) {
        if (i % period != 0)
            return Row{0, 0, 2 + double(i), width, width, 2.5 + double(i)};
        Row square = unit_square(random, 0, width);
        return Row{square[0], square[1], 0, square[2], square[3], 1};
    })};
}

Job timestamps(size_t count, Random &random) {
    const int64_t epoch = 1'700'000'000'000'000'000, hour = 3'600'000'000'000;
    std::vector<int64_t> ends;
    for (size_t i = 0; i < count; i++) {
        int64_t start = epoch + int64_t(random.below(hour));
        ends.insert(ends.end(), {start, start + int64_t(random.below(4 * hour / count))});
    }
    return {make_set(ends, 1)};
}

Job equal_points(size_t count, Random & /*random*/) {
    return {in_order(
                count, ABUT_F32,
                [](size_t) {
                    return Row{1, 2};
                },
                ABUT_POINTS),
            std::nullopt, 0, true};
}

Job two_piles(size_t count, Random &random) {
    auto pile = [&](double at) {
        return in_order(count / 2, ABUT_F32, [&](size_t) { return unit_square(random, at, 0.5); });
    };
    return {pile(0), pile(1.75)};
}

Job ten_against_many(size_t count, Random &random) {
    Set both = scene_boxes("uniform", count + 10, 2, random);
    return {both.slice(0, 10), both.slice(10, both.count)};
}

Job groups_of_two(size_t count, Random &random) {
    Set boxes = in_order(count, ABUT_F32, [&](size_t) { return unit_square(random, 0, 2); });
    auto owner = std::make_shared<std::pair<Set, std::vector<uint32_t>>>(boxes, std::vector<uint32_t>(count));
    std::vector<uint32_t> &groups = owner->second;
    std::generate(groups.begin(), groups.end(), [row = 0U]() mutable { return row++ / 2; });
    std::shuffle(groups.begin(), groups.end(), random.engine);
    boxes.groups = groups.data();
    boxes.rows = owner;
    return {boxes};
}

Job one_axis_of_many(size_t count, Random &random) {
    const size_t dimensions = 16, separating = 11;
    return {in_order(count, ABUT_F32, [&](size_t) {
        Row row(2 * dimensions);
        for (size_t axis = 0; axis < dimensions; axis++) {
            row[axis] = random.between(0, axis == separating ? double(count) : 1);
            row[dimensions + axis] = row[axis] + 1;
        }
        return row;
    })};
}

} // namespace

HardLayouts hard_layouts() {
    return {{"bars", bars},
            {"square-rings", square_rings},
            {"rods", rods},
            {"far-tenth", far_tenth},
            {"burst", burst},
            {"geometric-sizes", geometric_sizes},
            {"alternating-sheets", boxes_and_sheets<2>},
            {"periodic-sheets", boxes_and_sheets<16>},
            {"timestamps", timestamps},
            {"equal-points", equal_points},
            {"two-piles", two_piles},
            {"ten-against-many", ten_against_many},
            {"groups-of-two", groups_of_two},
            {"one-axis-of-many", one_axis_of_many}};
}
