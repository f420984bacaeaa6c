// What the stages share for walking an image: rows in parallel, and the checks on a stage's input.
#pragma once

#include <seedbed/core/parallel.hpp>
#include <seedbed/core/view.hpp>

#include <cstdint>
#include <string_view>

namespace seedbed::foliage::detail {

/// Calls `body(y)` for each row, maybe at the same time.
template <class Body>
Result<> for_each_row(Context& ctx, std::string_view stage, const Extent2& extent,
                      const Body& body) {
    const int rows = ceil_div(1 << 15, extent[0]);
    return parallel_for(ctx, stage, to_size(ceil_div(extent[1], rows)), [&](std::size_t task) {
        const int top = static_cast<int>(task) * rows;
        for (int y = top; y - top < rows && y < extent[1]; ++y) {
            body(y);
        }
    });
}

/// Refuses an input that has another size than `extent`, or holds a NaN or an infinity.
inline Result<> require_finite(View2<const float> input, std::string_view name,
                               const Extent2& extent) {
    SEEDBED_TRY(require_extent(input, name, extent));
    for (int y = 0; y < input.height(); ++y) {
        const float* const row = input.row(y);
        for (int x = 0; x < input.width(); ++x) {
            if (!is_finite(row[x])) {
                return invalid_input(name, " is not a finite number at pixel (", x, ", ", y, ")");
            }
        }
    }
    return {};
}

/// The pixel furthest inside the plant among (x, y) and its eight neighbours.
[[nodiscard]] SEEDBED_INLINE Extent2 deepest_around(const View2<const float>& distance, int x,
                                                    int y) {
    Extent2 deepest{x, y};
    for (int j = larger(y - 1, 0); j <= smaller(y + 1, distance.height() - 1); ++j) {
        for (int i = larger(x - 1, 0); i <= smaller(x + 1, distance.width() - 1); ++i) {
            deepest = distance(i, j) > distance[deepest] ? Extent2{i, j} : deepest;
        }
    }
    return deepest;
}

} // namespace seedbed::foliage::detail
