// Lengths in bulk, by each form, against VOLK's exact magnitude.
#include "harness/bench.hpp"
#include "harness/scenes.hpp"

#include <volk/volk.h>
#include <volk/volk_alloc.hh>

#include <algorithm>
#include <cmath>

namespace {

constexpr double classic_target = 2;

// The target is for arrays in cache. Past that, every form waits for memory.
constexpr size_t cached_count = 2048, uncached_count = size_t{1} << 22;

struct Form {
    const char *name;
    abut_length_form form;
    double min_error, max_error;
};

constexpr Form exact = {"exact", ABUT_LENGTH_EXACT, 0, 0};
constexpr Form forms[] = {
    {"classic", ABUT_LENGTH_CLASSIC, ABUT_CLASSIC_MIN_ERROR, ABUT_CLASSIC_MAX_ERROR},
    {"linear", ABUT_LENGTH_LINEAR, ABUT_LINEAR_MIN_ERROR, ABUT_LINEAR_MAX_ERROR},
    {"taylor", ABUT_LENGTH_TAYLOR, ABUT_TAYLOR_MIN_ERROR, ABUT_TAYLOR_MAX_ERROR},
    {"quadratic", ABUT_LENGTH_QUADRATIC, ABUT_QUADRATIC_MIN_ERROR, ABUT_QUADRATIC_MAX_ERROR},
    {"lower", ABUT_LENGTH_LOWER, ABUT_LOWER_MIN_ERROR, ABUT_LOWER_MAX_ERROR},
    {"minimax", ABUT_LENGTH_MINIMAX, ABUT_MINIMAX_MIN_ERROR, ABUT_MINIMAX_MAX_ERROR},
    {"two_lines", ABUT_LENGTH_TWO_LINES, ABUT_TWO_LINES_MIN_ERROR, ABUT_TWO_LINES_MAX_ERROR},
    exact,
};

abut_status by_abut(abut_context *context, abut_length_form form, const float *vectors, size_t count, float *lengths) {
    return abut_lengths(context, form, vectors, count, lengths);
}

abut_status by_abut(abut_context *context, abut_length_form form, const int16_t *vectors, size_t count,
                    int16_t *lengths) {
    return abut_lengths_i16(context, form, vectors, count, reinterpret_cast<uint16_t *>(lengths));
}

void by_volk(const float *vectors, size_t count, float *lengths) {
    volk_32fc_magnitude_32f(lengths, reinterpret_cast<const lv_32fc_t *>(vectors), count);
}

void by_volk(const int16_t *vectors, size_t count, int16_t *lengths) {
    volk_16ic_magnitude_16i(lengths, reinterpret_cast<const lv_16sc_t *>(vectors), count);
}

// Both contestants use the same arrays, aligned as VOLK likes them.
template <class Number>
struct Arrays {
    volk::vector<Number> vectors, lengths;

    // Long enough for whole numbers to show a form's error, and short enough for VOLK's signed results.
    Arrays(size_t count, uint64_t seed) : lengths(count) {
        Random random(seed);
        while (vectors.size() < 2 * count) {
            double length = random.between(10000, 29000), angle = random.between(-M_PI, M_PI);
            vectors.push_back(static_cast<Number>(length * std::cos(angle)));
            vectors.push_back(static_cast<Number>(length * std::sin(angle)));
        }
    }

    std::pair<double, double> error_range() const {
        std::pair<double, double> range = {INFINITY, -INFINITY};
        for (size_t i = 0; i < lengths.size(); i++) {
            double error = lengths[i] / std::hypot(double(vectors[2 * i]), double(vectors[2 * i + 1])) - 1;
            range = {std::min(range.first, error), std::max(range.second, error)};
        }
        return range;
    }

    // The answers differ by design, so to agree is to keep one's own bounds.
    bool keeps_bounds(const Form &form) const {
        constexpr double rounding = 1e-4;
        auto [least, most] = error_range();
        return least >= form.min_error - rounding && most <= form.max_error + rounding;
    }
};

template <class Number>
void race_form(Bench &bench, const char *type, const Form &form, size_t count) {
    std::string name = format("lengths/%s/%s/%zu", type, form.name, count);
    if (!bench.wants(name))
        return;
    Arrays<Number> arrays(count, bench.options.seed);
    const Number *vectors = arrays.vectors.data();
    Number *lengths = arrays.lengths.data();
    Context context = bench.context();
    auto run = [&](size_t) { check(by_abut(context.get(), form.form, vectors, count, lengths), context); };
    Contestant ours = {"abut", run, [&](size_t) { return uint64_t{arrays.keeps_bounds(form)}; }};
    Contestant theirs = {"VOLK", [&](size_t) { by_volk(vectors, count, lengths); },
                         [&](size_t) { return uint64_t{arrays.keeps_bounds(exact)}; }};
    auto note = [&] {
        run(0);
        auto [least, most] = arrays.error_range();
        return format("error %+.2f%% to %+.2f%%", 100 * least, 100 * most);
    };
    bool judged = form.form == ABUT_LENGTH_CLASSIC && count <= cached_count;
    bench.race({name, judged ? classic_target : 0, rotation(count), {ours, theirs}, note});
}

void race_lengths(Bench &bench) {
    for (size_t count : bench.sizes({cached_count, uncached_count})) {
        for (const Form &form : forms)
            race_form<float>(bench, "float32", form, count);
        for (const Form &form : forms)
            race_form<int16_t>(bench, "int16", form, count);
    }
}

const Suite suite(race_lengths);

} // namespace
