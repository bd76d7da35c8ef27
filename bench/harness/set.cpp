#include "set.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <regex>

namespace {

size_t number_size(abut_type type) {
    return type == ABUT_F32 || type == ABUT_I32 ? 4 : 8;
}

template <class Number>
Set adopt(std::vector<Number> values, int dimensions, abut_type type, abut_shape shape) {
    auto rows = std::make_shared<std::vector<Number>>(std::move(values));
    Set set = {{rows->data(), 0, dimensions, type, shape, 0, nullptr}, rows};
    set.count = rows->size() * sizeof(Number) / number_size(type) / set.width();
    return set;
}

template <class Number>
std::vector<Number> convert(const std::vector<double> &values) {
    std::vector<Number> numbers(values.size());
    std::transform(values.begin(), values.end(), numbers.begin(),
                   [](double value) { return Number(std::is_integral_v<Number> ? std::round(value) : value); });
    return numbers;
}

// Reads what numpy.save writes for a C-ordered, little-endian table of one of abut's four types.
Set read_npy(const std::filesystem::path &path, abut_shape shape) {
    const std::regex table(R"('descr': '<([fi][48])', 'fortran_order': False, 'shape': \((\d+), (\d+)\))");
    const std::vector<std::string> types = {"f4", "f8", "i4", "i8"};
    const int preamble_bytes = 10;
    std::ifstream file(path, std::ios::binary);
    std::string header;
    std::smatch fields;
    if (!std::getline(file.ignore(preamble_bytes), header) || !std::regex_search(header, fields, table))
        throw std::runtime_error(path.string() + " is not a C-ordered table of float32, float64, int32 or int64");

    auto type = abut_type(ABUT_F32 + (std::find(types.begin(), types.end(), fields[1]) - types.begin()));
    int width = std::stoi(fields[3]);
    int dimensions = shape == ABUT_BOXES ? width / 2 : width - int(shape == ABUT_SPHERES);
    std::vector<char> bytes(std::istreambuf_iterator<char>(file), {});
    if (dimensions < 1 || (shape == ABUT_BOXES && width % 2 != 0) ||
        bytes.size() != std::stoul(fields[2]) * width * number_size(type))
        throw std::runtime_error(path.string() + " is cut off, or its columns do not suit its name");
    return adopt(std::move(bytes), dimensions, type, shape);
}

} // namespace

size_t Set::width() const {
    return shape == ABUT_BOXES ? 2 * dimensions : dimensions + int(shape == ABUT_SPHERES);
}

Set Set::slice(size_t first, size_t end) const {
    Set part = *this;
    part.data = static_cast<const char *>(data) + first * width() * number_size(type);
    part.count = end - first;
    return part;
}

Set make_set(const std::vector<double> &values, int dimensions, abut_type type, abut_shape shape) {
    switch (type) {
    case ABUT_F32:
        return adopt(convert<float>(values), dimensions, type, shape);
    case ABUT_F64:
        return adopt(values, dimensions, type, shape);
    case ABUT_I32:
        return adopt(convert<int32_t>(values), dimensions, type, shape);
    default:
        return make_set(convert<int64_t>(values), dimensions, shape);
    }
}

Set make_set(std::vector<int64_t> values, int dimensions, abut_shape shape) {
    return adopt(std::move(values), dimensions, ABUT_I64, shape);
}

std::vector<NamedSet> read_sets(const std::string &folder, abut_shape shape) {
    const char *const endings[] = {".boxes", ".points", ".spheres"};
    std::vector<NamedSet> sets;
    if (folder.empty())
        return sets;
    for (const auto &entry : std::filesystem::directory_iterator(folder))
        if (const auto &path = entry.path(); path.extension() == ".npy" && path.stem().extension() == endings[shape])
            sets.push_back({path.stem().stem(), read_npy(path, shape)});
    std::sort(sets.begin(), sets.end(), [](const NamedSet &a, const NamedSet &b) { return a.name < b.name; });
    return sets;
}

const char *type_name(abut_type type) {
    const char *const names[] = {"f32", "f64", "i32", "i64"};
    return names[type - ABUT_F32];
}
