// What a lattice corner of Perlin noise holds: a sign, one of eight gradients, and a small height.
// Plain Perlin noise is zero at every corner, which draws its contours along the grid. The height
// frees them, and makes the noise about equally strong everywhere in a cell.
#pragma once

#include <seedbed/core/config.hpp>
#include <seedbed/core/math.hpp>
#include <seedbed/noise/blend.hpp>
#include <seedbed/simd.hpp>

#include <array>
#include <bit>
#include <cstddef>

SEEDBED_EXACT_BEGIN
namespace seedbed::noise::detail {

/// Component `axis` of unit vector `index`. Pairs of axes go round a circle at different speeds
/// and an odd axis out alternates, so the eight add up to zero and favour no direction (they are
/// a harmonic tight frame). None lies along an axis.
constexpr double frame_component(std::size_t dimensions, std::size_t axis, std::size_t index) {
    const double step = static_cast<double>(index) + 0.5;
    if (dimensions == 1) {
        return (step - 4) / 3.5;
    }
    const double scale = math::sqrt(1 / static_cast<double>(dimensions));
    const bool odd = dimensions % 2 == 1;
    if (odd && axis == 1) {
        return index % 2 == 0 ? scale : -scale;
    }
    const std::size_t slot = odd && axis > 1 ? axis - 1 : axis;
    const auto angle = math::sin_cos_turns(std::array{1.0, 3.0, 2.0}[slot / 2] * step / 8);
    return scale * math::sqrt(2) * (slot % 2 == 0 ? angle.cos : angle.sin);
}

template <std::size_t D>
struct Corners {
    float height;
    /// By axis, then by direction.
    std::array<std::array<float, 8>, D> gradients;
};

/// Unit gradients can add up to sqrt(D) / 2 at a cell's centre, and the height comes on top. Both
/// are scaled so that this reaches 1, less a margin for rounding.
template <std::size_t D>
inline constexpr Corners<D> corners = [] {
    const double height = 0.3 / math::sqrt(D == 1 ? 2 : D);
    const double scale = 0.9999 / (math::sqrt(D) / 2 + height);
    Corners<D> table{static_cast<float>(scale * height), {}};
    for (std::size_t axis = 0; axis < D; ++axis) {
        for (std::size_t index = 0; index < 8; ++index) {
            table.gradients[axis][index] =
                static_cast<float>(scale * frame_component(D, axis, index));
        }
    }
    return table;
}();

/// The same with the sign applied, for one lane: the height, and then the gradient.
template <std::size_t D>
inline constexpr auto signed_corners = [] {
    std::array<std::array<float, std::bit_ceil(D + 1)>, 16> table{};
    for (std::size_t index = 0; index < table.size(); ++index) {
        for (std::size_t k = 0; k <= D; ++k) {
            const float entry = k == 0 ? corners<D>.height : corners<D>.gradients[k - 1][index % 8];
            table[index][k] = index < 8 ? entry : -entry;
        }
    }
    return table;
}();

struct PerlinCorners {
    static constexpr bool sloped = true;

    /// The top bit picks the sign, and the next three the gradient.
    template <int N, std::size_t D>
    SEEDBED_INLINE static Corner<N, D> at(const simd::Uints<N>& hash) {
        Corner<N, D> corner;
        const auto& row = signed_corners<D>[hash[0] >> 28U];
        corner.sign = N == 1 ? simd::Uints<N>(0) : hash & 0x8000'0000U;
        corner.height = N == 1 ? row[0] : corners<D>.height;
        SEEDBED_UNROLL
        for (std::size_t axis = 0; axis < D; ++axis) {
            corner.slope[axis] =
                N == 1 ? row[axis + 1] : lookup(corners<D>.gradients[axis], hash >> 28);
        }
        return corner;
    }
};

} // namespace seedbed::noise::detail
SEEDBED_EXACT_END
