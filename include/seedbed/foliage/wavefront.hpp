// Several passes over a large image in one walk through memory. Each pass follows one row behind
// the one before, while that row is still in cache.
#pragma once

#include <seedbed/core/parallel.hpp>
#include <seedbed/core/view.hpp>

#include <string_view>

namespace seedbed::foliage::detail {

/// Calls `body(pass, y)` once for each pass and row, after the pass before has done rows y - 1 to
/// y + 1. The first and last rows count as neighbours.
template <class Body>
Result<> wavefront(Context& ctx, std::string_view stage, const Extent2& extent, int passes,
                   const Body& body) {
    const int height = extent[1];
    if (height < 2 * passes) {
        for (int i = 0; i < passes * height; ++i) {
            body(i / height, i % height);
        }
        return {};
    }
    const int rows = larger(ceil_div(1 << 15, extent[0]), 16 * passes);
    const auto bands = to_size(larger(height / rows, 1));
    // A band does without its neighbours by leaving one more row at each end in each pass.
    SEEDBED_TRY(parallel_for(ctx, stage, bands, [&](std::size_t band) {
        const int top = static_cast<int>(band) * rows;
        const int bottom = band + 1 == bands ? height : top + rows;
        for (int front = top; front < bottom; ++front) {
            for (int pass = 0; pass < passes && front - pass >= top + pass; ++pass) {
                body(pass, front - pass);
            }
        }
    }));
    return parallel_for(ctx, stage, bands, [&](std::size_t band) {
        const int seam = static_cast<int>(band) * rows;
        for (int pass = 1; pass < passes; ++pass) {
            for (int y = seam - pass; y < seam + pass; ++y) {
                body(pass, floor_mod(y, height));
            }
        }
    });
}

} // namespace seedbed::foliage::detail
