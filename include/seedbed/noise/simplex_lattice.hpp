// The lattice of simplex noise, as two boxes of points, the second at the centres of the first's
// cells. That is the triangular lattice in 2D and Perlin's own in 3D, but lying along the axes, so
// it tiles, and each axis can be measured alone.
#pragma once

#include <seedbed/core/config.hpp>
#include <seedbed/core/math.hpp>
#include <seedbed/noise/octave.hpp>
#include <seedbed/simd.hpp>
#include <seedbed/simd/quads.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

SEEDBED_EXACT_BEGIN
namespace seedbed::noise::detail {

struct SimplexShape {
    /// Of a kernel.
    double radius_squared;
    /// One over the most that the kernels at a place could add up to, rounded down.
    float gain;
    /// The most that the noise could rise over one unit at frequency 1, rounded up.
    double slope;
};

template <std::size_t D, bool Smooth>
inline constexpr SimplexShape simplex_shape = std::array<SimplexShape, 6>{{
    {0.5, 99.2F, 7.4},
    {2.0 / 3, 18.12F, 4.7},
    {0.5, 107.6F, 7.9},
    {0.75, 11.52F, 5.3},
    {2.0 / 3, 29.49F, 6.8},
    {1, 2.662F, 4.9},
}}[2 * (D - 2) + (Smooth ? 1 : 0)];

/// A little short, so that rounding never brings a point that was passed over within reach.
template <std::size_t D, bool Smooth>
inline constexpr auto simplex_reach = static_cast<float>(0.9999 *
                                                         simplex_shape<D, Smooth>.radius_squared);

/// The side of a cell at frequency 1.
template <std::size_t D>
constexpr double simplex_side(std::size_t axis) {
    constexpr std::array<double, 2> triangular = {math::sqrt(2.0 / 3), math::sqrt(2)};
    return D == 2 ? triangular[axis] : 1;
}

/// By axis, then by direction: unit vectors that, with their negatives, favour no direction.
template <std::size_t D>
inline constexpr auto simplex_gradients = [] {
    std::array<std::array<float, 8>, D> table{};
    for (std::size_t axis = 0; axis < D; ++axis) {
        for (std::size_t index = 0; index < 8; ++index) {
            const double turns = (static_cast<double>(index) + 0.5) / 16;
            const auto angle = math::sin_cos_turns(axis < 2 ? turns : 5 * turns + 0.1);
            table[axis][index] =
                static_cast<float>((axis % 2 == 0 ? angle.cos : angle.sin) * math::sqrt(2.0 / D));
        }
    }
    return table;
}();

/// No formula spreads 16 points evenly over a sphere. These minimise the error of the second and
/// fourth moments, and keep clear of the axes and the diagonals.
template <>
inline constexpr std::array<std::array<float, 8>, 3> simplex_gradients<3> = {{
    {0.4840F, 0.7282F, -0.3424F, -0.2803F, 0.7038F, 0.4448F, -0.2420F, 0.9746F},
    {0.8711F, 0.3823F, 0.3404F, 0.2465F, 0.3769F, -0.7822F, 0.8852F, -0.2237F},
    {0.0832F, -0.5689F, -0.8757F, 0.9277F, 0.6022F, -0.4362F, -0.3972F, 0.0104F},
}};

/// Turns the XOR of a point's planes into its top bits: a sign, and then a direction.
inline constexpr std::array<std::uint32_t, 2> simplex_mixers = {0x2C1B'3C6DU, 0x9E37'79B1U};

/// The gradient that `hash` picks, before its sign.
template <std::size_t D, int N>
SEEDBED_INLINE std::array<simd::Floats<N>, D> simplex_gradient(const simd::Uints<N>& hash) {
    std::array<simd::Floats<N>, D> gradient;
    if constexpr (N == 4) {
        // Narrow registers cannot hold a table, so whole vectors are loaded and transposed.
        static constexpr auto by_direction = [] {
            std::array<std::array<float, 4>, 16> table{};
            for (std::size_t i = 0; i < 16 * D; ++i) {
                table[i / D][i % D] = simplex_gradients<D>[i % D][i / D % 8];
            }
            return table;
        }();
        const simd::Uints<N> picks = hash >> 28;
        const auto quad = simd::load_quads<float, N>(
            [&](int lane) SEEDBED_INLINE_LAMBDA { return by_direction[picks[lane]].data(); });
        SEEDBED_UNROLL
        for (std::size_t axis = 0; axis < D; ++axis) {
            gradient[axis] = quad[axis];
        }
    } else {
        SEEDBED_UNROLL
        for (std::size_t axis = 0; axis < D; ++axis) {
            gradient[axis] = lookup(simplex_gradients<D>[axis], hash >> 28);
        }
    }
    return gradient;
}

/// `octave`, counting the cells of the 2D lattice. A period still holds a whole number of them.
SEEDBED_INLINE Octave triangular_cells(const Octave& octave) {
    Octave out;
    out.amplitude = octave.amplitude;
    SEEDBED_UNROLL
    for (std::size_t axis = 0; axis < 2; ++axis) {
        double density = 1 / simplex_side<2>(axis);
        out.cells[axis] = octave.cells[axis];
        if (const double cells = octave.cells[axis]; octave.cells[axis] != 0) {
            out.cells[axis] = (static_cast<std::uint32_t>(2 * cells * density) + 1) / 2;
            density = out.cells[axis] / cells;
        }
        out.scale[axis] = octave.scale[axis] * density;
        out.anchor[axis] = octave.anchor[axis];
        out.key[axis] = octave.key[axis];
    }
    return out;
}

/// The planes of one box on either side of N coordinates: the nearer, and then the farther.
template <int N>
struct Straddle {
    /// From the plane to the coordinate.
    std::array<simd::Floats<N>, 2> offset;
    std::array<simd::Uints<N>, 2> plane;
};

/// For both boxes. `planes` names those of the cell before, the cell itself and the next.
template <int N>
SEEDBED_INLINE std::array<Straddle<N>, 2> straddle(const simd::Floats<N>& side,
                                                   const simd::Floats<N>& fraction,
                                                   const std::array<simd::Uints<N>, 3>& planes) {
    using Floats = simd::Floats<N>;
    const Floats along = fraction * side;
    const Floats centred = along - side / 2;
    const auto upper = fraction >= 0.5F;
    const Floats to_near = simd::as<float>(upper & simd::as<std::int32_t>(side));
    const Floats to_far = side - to_near;
    return {{{{along - to_near, along - to_far},
              {select(upper, planes[2], planes[1]), select(upper, planes[1], planes[2])}},
             {{centred, centred - (to_near - to_far)},
              {planes[1], select(upper, planes[2], planes[0])}}}};
}

/// The same along one axis of the lattice.
template <int N, std::size_t D>
SEEDBED_INLINE std::array<Straddle<N>, 2> straddle(std::size_t axis,
                                                   const simd::Floats<N>& fraction,
                                                   const std::array<simd::Uints<N>, 3>& planes) {
    return straddle<N>(static_cast<float>(simplex_side<D>(axis)), fraction, planes);
}

/// A kernel's weight, from the square of its radius less that of the distance.
template <int N>
SEEDBED_INLINE simd::Floats<N> falloff(const simd::Floats<N>& room) {
    const simd::Floats<N> inside = larger(room, 0);
    const simd::Floats<N> squared = inside * inside;
    return squared * squared;
}

/// `value`, negated where the top bit of `hash` is set.
template <int N>
SEEDBED_INLINE simd::Floats<N> signed_by(const simd::Uints<N>& hash, const simd::Floats<N>& value) {
    return simd::as<float>(simd::as<std::uint32_t>(value) ^ (hash & 0x8000'0000U));
}

} // namespace seedbed::noise::detail
SEEDBED_EXACT_END
