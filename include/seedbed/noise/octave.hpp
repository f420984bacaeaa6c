// One octave of lattice noise, and where a coordinate falls on its lattice. The cell is found in
// double precision, so only the fraction inside it is ever a float and far places lose no detail.
#pragma once

#include <seedbed/core/config.hpp>
#include <seedbed/random/hash.hpp>
#include <seedbed/random/seed.hpp>
#include <seedbed/random/uniform.hpp>
#include <seedbed/simd.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace seedbed::noise {

inline constexpr std::size_t dimension_limit = 7;
/// Up to here, a double holds every whole coordinate.
inline constexpr std::int64_t coordinate_limit = std::int64_t{1} << 53;
/// In lattice cells per unit, for every octave.
inline constexpr double frequency_limit = 1e9;

namespace detail {

struct Octave {
    double frequency = 1;
    float amplitude = 1;
    /// Moves the lattice by part of a cell, so that the lattices of octaves do not line up.
    std::array<float, dimension_limit> shift{};
    std::array<std::uint32_t, dimension_limit> key{};

    Octave() = default;

    Octave(Seed seed, double cells_per_unit, float share)
        : frequency(cells_per_unit), amplitude(share) {
        for (std::size_t axis = 0; axis < dimension_limit; ++axis) {
            const std::uint64_t drawn = seed.at(axis).value();
            shift[axis] = random::to_unit(drawn);
            key[axis] = static_cast<std::uint32_t>(drawn);
        }
    }
};

/// Unrelated odd numbers, one per axis.
inline constexpr auto axis_strides = [] {
    std::array<std::uint32_t, dimension_limit> strides{};
    for (std::size_t axis = 0; axis < dimension_limit; ++axis) {
        strides[axis] = static_cast<std::uint32_t>(random::hash(0, axis)) | 1U;
    }
    return strides;
}();

/// Where N coordinates fall along one axis.
template <int N>
struct Place {
    /// The hashes of the lattice planes below and above. XOR across the axes names a corner.
    std::array<simd::Uints<N>, 2> plane;
    simd::Floats<N> fraction;
    /// The weight of the plane above: Perlin's quintic of the fraction.
    simd::Floats<N> fade;
};

} // namespace detail
} // namespace seedbed::noise

SEEDBED_EXACT_BEGIN
namespace seedbed::noise::detail {

/// The lanes that are NaN or too far out. It tests the bits, so it works under -ffast-math.
template <int N>
SEEDBED_INLINE auto past_limit(const simd::Lanes<double, N>& coordinates) {
    constexpr auto limit = std::bit_cast<std::int64_t>(static_cast<double>(coordinate_limit));
    return (simd::as<std::int64_t>(coordinates) & INT64_MAX) > limit;
}

/// Places the N numbers at `coordinates`. The lattice repeats after 2^32 cells.
template <int N>
SEEDBED_INLINE Place<N> locate(const Octave& octave, std::size_t axis, const double* coordinates) {
    constexpr int half = N > 1 ? N / 2 : 1;
    std::array<simd::Floats<half>, 2> fractions;
    std::array<simd::Uints<2 * half>, 2> cells;
    SEEDBED_UNROLL
    for (std::size_t part = 0; part < 2; ++part) {
        const auto along = simd::Lanes<double, half>::load(coordinates + part * (N / 2));
        const auto position = along * octave.frequency + double{octave.shift[axis]};
        const auto whole = floor(position);
        fractions[part] = simd::convert<float>(position - whole);
        // This sum has the integer in the low bits of its mantissa.
        cells[part] = simd::as<std::uint32_t>(whole + 0x1.8p52);
    }
    const auto t = simd::shuffle_by<N>(fractions[0], fractions[1], [](int i) { return i; });
    const auto cell = simd::shuffle_by<N>(cells[0], cells[1], [](int i) { return 2 * i; });
    const auto below = cell * axis_strides[axis] + octave.key[axis];
    const auto above = below + axis_strides[axis];
    return {{below ^ below >> 15, above ^ above >> 15}, t, t * t * t * (t * (t * 6 - 15) + 10)};
}

} // namespace seedbed::noise::detail
SEEDBED_EXACT_END
