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

/// The most lattice cells in one period, for every octave.
inline constexpr double period_cell_limit = 1e9;

/// After how many units a field repeats along x, y and z. 0 means never.
using Period = std::array<double, 3>;

namespace detail {

struct Octave {
    /// Lattice cells per unit.
    double frequency = 1;
    float amplitude = 1;
    /// The frequency along each axis. Only tiling makes it differ from `frequency`.
    std::array<double, dimension_limit> scale{};
    /// Moves the lattice by part of a cell, so that the lattices of octaves do not line up.
    std::array<float, dimension_limit> shift{};
    std::array<std::uint32_t, dimension_limit> key{};
    /// After how many cells the lattice repeats. 0 stands for 2^32.
    std::array<std::uint32_t, dimension_limit> cells{};

    Octave() = default;

    Octave(Seed seed, double cells_per_unit, float share, const Period& period = {})
        : frequency(cells_per_unit), amplitude(share) {
        for (std::size_t axis = 0; axis < dimension_limit; ++axis) {
            const std::uint64_t drawn = seed.at(axis).value();
            scale[axis] = frequency;
            shift[axis] = random::to_unit(drawn);
            key[axis] = static_cast<std::uint32_t>(drawn);
            if (axis < period.size() && period[axis] > 0) {
                const double halves = clamp(2 * period[axis] * frequency, 1.0, 0x1p31);
                cells[axis] = (static_cast<std::uint32_t>(halves) + 1) / 2;
                scale[axis] = cells[axis] / period[axis];
            }
        }
    }
};

/// N points, or a block of them: where the coordinates along each axis start.
template <std::size_t D>
using Points = std::array<const double*, D>;

/// The lanes of doubles that fit where N floats do.
template <int N>
using Doubles = simd::Lanes<double, (N > 1 ? N / 2 : 1)>;

/// A lattice cell along one axis, and how far into it each of N coordinates lies, from 0 to 1.
template <int N>
struct Spot {
    simd::Uints<N> cell;
    simd::Floats<N> fraction;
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

/// Brings coordinates into [0, period]. Nothing rounds if they and the period are whole numbers, or
/// whole multiples of one power of two.
template <int N>
SEEDBED_INLINE simd::Lanes<double, N> wrap(const simd::Lanes<double, N>& along, double period) {
    const auto rest = along - floor(along / period) * period;
    return clamp(select(rest < 0.0, rest + period, rest), 0, period);
}

/// The cell `steps` on from `cell`, for `steps` from -1 to 1.
template <int N>
SEEDBED_INLINE simd::Uints<N> neighbour(const Octave& octave, std::size_t axis,
                                        const simd::Uints<N>& cell, int steps) {
    const simd::Uints<N> next = cell + static_cast<std::uint32_t>(steps);
    const std::uint32_t cells = octave.cells[axis];
    return cells == 0 ? next : smaller(next, steps < 0 ? next + cells : next - cells);
}

/// Finds the N numbers at `coordinates` on the lattice.
template <int N>
SEEDBED_INLINE Spot<N> find_spot(const Octave& octave, std::size_t axis,
                                 const double* coordinates) {
    constexpr int half = Doubles<N>::count;
    std::array<simd::Floats<half>, 2> fractions;
    std::array<simd::Uints<2 * half>, 2> cells;
    SEEDBED_UNROLL
    for (std::size_t part = 0; part < 2; ++part) {
        const auto along = Doubles<N>::load(coordinates + part * (N / 2));
        const auto position = along * octave.scale[axis] + double{octave.shift[axis]};
        const auto whole = floor(position);
        fractions[part] = simd::convert<float>(position - whole);
        // This sum has the integer in the low bits of its mantissa.
        cells[part] = simd::as<std::uint32_t>(whole + 0x1.8p52);
    }
    const auto cell = simd::shuffle_by<N>(cells[0], cells[1], [](int i) { return 2 * i; });
    return {neighbour(octave, axis, cell, 0),
            simd::shuffle_by<N>(fractions[0], fractions[1], [](int i) { return i; })};
}

/// Names a lattice plane. XOR across the axes and a multiplication give a corner's top bits.
template <int N>
SEEDBED_INLINE simd::Uints<N> hash_plane(const Octave& octave, std::size_t axis,
                                         const simd::Uints<N>& cell) {
    const auto keyed = cell * axis_strides[axis] + octave.key[axis];
    return keyed ^ keyed >> 15;
}

template <int N>
SEEDBED_INLINE Place<N> locate(const Octave& octave, std::size_t axis, const double* coordinates) {
    const Spot<N> spot = find_spot<N>(octave, axis, coordinates);
    const simd::Floats<N>& t = spot.fraction;
    return {{hash_plane(octave, axis, spot.cell),
             hash_plane(octave, axis, neighbour(octave, axis, spot.cell, 1))},
            t,
            t * t * t * (t * (t * 6 - 15) + 10)};
}

template <int N, std::size_t D>
SEEDBED_INLINE std::array<Place<N>, D> locate(const Octave& octave, const Points<D>& points) {
    std::array<Place<N>, D> places;
    SEEDBED_UNROLL
    for (std::size_t axis = 0; axis < D; ++axis) {
        places[axis] = locate<N>(octave, axis, points[axis]);
    }
    return places;
}

} // namespace seedbed::noise::detail
SEEDBED_EXACT_END
