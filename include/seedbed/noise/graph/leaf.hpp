// Where a graph's values come from: any source or callable, behind one call per block of samples.
#pragma once

#include <seedbed/core/view.hpp>
#include <seedbed/noise/interval.hpp>
#include <seedbed/noise/octave.hpp>

#include <array>
#include <cstddef>

namespace seedbed::noise {

/// Every result in a graph saturates here, so that even a product of two is finite.
inline constexpr float value_limit = 1e18F;

namespace detail {

inline constexpr std::size_t most_axes = 4;

/// The samples along each axis of a block. Axes that it does not have count one.
using Sides = Extent<most_axes>;

/// Entries past a leaf's own axes are unused. Coordinates are readable for 16 past their end.
class Leaf {
public:
    virtual ~Leaf() = default;

    virtual void values(int lanes, const Points<most_axes>& points, std::size_t count,
                        float* out) const = 0;
    virtual void gradients(const Points<most_axes>& points, std::size_t count, float* out,
                           const std::array<float*, most_axes>& slopes) const = 0;
    [[nodiscard]] virtual Interval bounds(const Box<most_axes>& box) const = 0;

    /// A block without gaps, whose coordinates along each axis are listed, at most `spacing` apart.
    struct Grid {
        Sides sides;
        Points<most_axes> listed;
        double spacing;
    };

    /// Whether it has the two functions below. Otherwise grids reach it as points.
    [[nodiscard]] virtual bool fills_grids() const { return false; }
    [[nodiscard]] virtual std::size_t room_bytes(const Sides& /*largest*/) const { return 0; }
    virtual void fill(int /*lanes*/, const Grid& /*grid*/, float* /*out*/,
                      std::byte* /*room*/) const {}
};

/// The first `Count` entries, padded with `rest` if there are fewer.
template <std::size_t Count, class T, std::size_t D>
[[nodiscard]] std::array<T, Count> resized(const std::array<T, D>& entries, T rest = {}) {
    std::array<T, Count> out{};
    for (std::size_t i = 0; i < Count; ++i) {
        out[i] = i < D ? entries[i] : rest;
    }
    return out;
}

} // namespace detail
} // namespace seedbed::noise
