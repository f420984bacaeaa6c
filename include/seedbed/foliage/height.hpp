// The third stage: from distance and radius to height, and from height to 16-bit grey.
#pragma once

#include <seedbed/core/color.hpp>
#include <seedbed/foliage/options.hpp>
#include <seedbed/foliage/rows.hpp>

#include <cmath>
#include <cstdint>

SEEDBED_EXACT_BEGIN
namespace seedbed::foliage {

/// Writes sqrt(d(2r - d)), the height in pixels of a round branch of radius r at distance d from
/// its edge, and 0 outside the plant. `out` may be either input.
inline Result<> height_map(View2<float> out, View2<const float> distance, View2<const float> radius,
                           Context& ctx = Context().self()) {
    SEEDBED_TRY(require_cells(out, "height"));
    SEEDBED_TRY(detail::require_finite(distance, "distance", out.extent()));
    SEEDBED_TRY(detail::require_finite(radius, "radius", out.extent()));
    return detail::for_each_row(ctx, "foliage: height", out.extent(), [&](int y) {
        const float* const d = distance.row(y);
        const float* const r = radius.row(y);
        float* const to = out.row(y);
        for (int x = 0; x < out.width(); ++x) {
            to[x] = d[x] > 0 ? std::sqrt(larger(d[x] * (2 * r[x] - d[x]), 0.0F)) : 0;
        }
    });
}

/// Writes heights as shares of a range, which it returns: `options.height_range`, or the tallest
/// height where that is 0. Heights below 0 or above the range are clipped.
inline Result<float> encode_height(View2<std::uint16_t> out, View2<const float> height,
                                   const Options& options = {}, Context& ctx = Context().self()) {
    SEEDBED_TRY(require_cells(out, "encoded height"));
    SEEDBED_TRY(detail::require_finite(height, "height", out.extent()));
    SEEDBED_TRY(validate(options));
    float range = options.height_range;
    for (int y = 0; options.height_range == 0 && y < out.height(); ++y) {
        for (int x = 0; x < out.width(); ++x) {
            range = larger(range, height(x, y));
        }
    }
    SEEDBED_TRY(detail::for_each_row(ctx, "foliage: encoding", out.extent(), [&](int y) {
        const float divisor = range > 0 ? range : 1;
        const float* const from = height.row(y);
        std::uint16_t* const to = out.row(y);
        for (int x = 0; x < out.width(); ++x) {
            to[x] = quantize<std::uint16_t>(from[x] / divisor);
        }
    }));
    return range;
}

} // namespace seedbed::foliage
SEEDBED_EXACT_END
