// Fits a repeated module into a length, by stretching every copy alike.
#pragma once

#include <seedbed/core/config.hpp>
#include <seedbed/core/scalar.hpp>

#include <cstdint>

SEEDBED_EXACT_BEGIN
namespace seedbed {

struct Fit {
    std::int64_t count = 1;
    /// The length of each copy.
    double each = 0;
};

/// The count whose stretch is nearest to 1 as a ratio, and at least one. From one module's length
/// up, the stretch is between 0.7 and 1.42. Both arguments must be finite and above 0.
[[nodiscard]] inline Fit fit_modules(double length, double module_length) {
    const double ratio = smaller(length / module_length, 0x1p53);
    const double fewer = floor(ratio);
    const double count = larger(ratio * ratio > fewer * (fewer + 1) ? fewer + 1 : fewer, 1.0);
    return {static_cast<std::int64_t>(count), length / count};
}

} // namespace seedbed
SEEDBED_EXACT_END
