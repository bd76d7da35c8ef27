#include "bench.hpp"

#include <algorithm>
#include <cstdio>
#include <getopt.h>
#include <sstream>

namespace {

const char usage[] = "Races abut against its peers, and checks that all give the same answers.\n\n"
                     "  --filter REGEX   only the cases whose name matches, such as 'pairs/thin/3d'\n"
                     "  --sizes N,N,...  in place of each suite's own sizes\n"
                     "  --seed N         of the generated scenes (default 1)\n"
                     "  --laps N         the best one counts (default 9; slow peers get fewer)\n"
                     "  --data FOLDER    also race on its *.boxes.npy, *.points.npy and *.spheres.npy\n"
                     "  --csv FILE       write every contestant's times there\n"
                     "  --kernels NAME   best, plain, sse2, avx2, avx512 or neon\n"
                     "  --alone          run abut without peers, for profiling\n";

size_t positive_number(const std::string &text) {
    if (!std::regex_match(text, std::regex("[1-9][0-9]{0,8}")))
        throw std::invalid_argument("'" + text + "' is not a whole number from 1 to 999999999");
    return std::stoul(text);
}

std::vector<size_t> positive_numbers(const std::string &text) {
    std::vector<size_t> numbers;
    std::istringstream list(text);
    for (std::string item; std::getline(list, item, ',');)
        numbers.push_back(positive_number(item));
    return numbers;
}

abut_kernels kernels_named(const std::string &name) {
    const std::vector<std::string> names = {"best", "plain", "sse2", "avx2", "avx512", "neon"};
    auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end())
        throw std::invalid_argument("there are no kernels named '" + name + "'");
    return abut_kernels(found - names.begin());
}

// False if the usage is to be shown instead.
bool parse(int count, char **arguments, Options &options) {
    const option known[] = {{"filter", required_argument, nullptr, 'f'},  {"sizes", required_argument, nullptr, 'n'},
                            {"seed", required_argument, nullptr, 's'},    {"laps", required_argument, nullptr, 'l'},
                            {"data", required_argument, nullptr, 'd'},    {"csv", required_argument, nullptr, 'c'},
                            {"kernels", required_argument, nullptr, 'k'}, {"alone", no_argument, nullptr, 'a'},
                            {"help", no_argument, nullptr, 'h'},          {}};
    for (int letter = 0; (letter = getopt_long(count, arguments, "", known, nullptr)) != -1;) {
        if (letter == 'f')
            options.filter = optarg;
        else if (letter == 'n')
            options.sizes = positive_numbers(optarg);
        else if (letter == 's')
            options.seed = positive_number(optarg);
        else if (letter == 'l')
            options.laps = int(positive_number(optarg));
        else if (letter == 'd')
            options.data = optarg;
        else if (letter == 'c')
            options.csv = optarg;
        else if (letter == 'k')
            options.kernels = kernels_named(optarg);
        else if (letter == 'a')
            options.alone = true;
        else
            return false;
    }
    return optind == count;
}

} // namespace

int main(int count, char **arguments) try {
    Options options;
    if (!parse(count, arguments, options)) {
        std::fputs(usage, stderr);
        return 2;
    }
    Bench bench(options);
    for (Suite::Races races : Suite::all())
        races(bench);
    bench.print_summary();
    return 0;
} catch (const std::exception &error) {
    std::fprintf(stderr, "bench: %s\n", error.what());
    return 1;
}
