// An abut_set that owns its rows.
#pragma once

#include <abut/abut.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

// Copies share the rows.
struct Set : abut_set {
    std::shared_ptr<const void> rows;

    template <class Number>
    const Number *row(size_t index) const {
        return static_cast<const Number *>(data) + index * width();
    }
    size_t width() const;
    // The rows from `first` to before `end`.
    Set slice(size_t first, size_t end) const;
};

// Converts `values`, row after row, to the type. Integers are rounded.
Set make_set(const std::vector<double> &values, int dimensions, abut_type type, abut_shape shape = ABUT_BOXES);
Set make_set(std::vector<int64_t> values, int dimensions, abut_shape shape = ABUT_BOXES);

// The pairs within one set, or between two.
struct Job {
    Set a;
    std::optional<Set> b = std::nullopt;
    double within = 0;
    bool strict = false;
};

struct NamedSet {
    std::string name;
    Set set;
};

// Every NAME.boxes.npy, NAME.points.npy or NAME.spheres.npy, by name. None if `folder` is empty.
std::vector<NamedSet> read_sets(const std::string &folder, abut_shape shape);

const char *type_name(abut_type type);
