#include "support/decimal.h"

#include <charconv>
#include <cmath>
#include <fast_float/fast_float.h>

bool decimal_parse(const char *text, size_t length, char mark, double *value) {
    const fast_float::parse_options options(fast_float::chars_format::general, mark);
    const auto result = fast_float::from_chars_advanced(text, text + length, *value, options);
    return result.ec != std::errc::invalid_argument && result.ptr == text + length;
}

char *decimal_print(char *text, double value) {
    // Left to itself, to_chars writes 100000 as 1e+05.
    const bool plain = value == 0 || (std::fabs(value) >= 1e-4 && std::fabs(value) < 1e16);
    const auto format = plain ? std::chars_format::fixed : std::chars_format::scientific;
    return std::to_chars(text, text + DECIMAL_MAX_LENGTH, value, format).ptr;
}
