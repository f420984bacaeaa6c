// The gradient of one octave of lattice noise: the blend of each axis, with derivatives carried
// through it by the product rule.
#pragma once

#include <seedbed/core/config.hpp>
#include <seedbed/noise/blend.hpp>
#include <seedbed/noise/layers.hpp>
#include <seedbed/noise/octave.hpp>
#include <seedbed/simd.hpp>

#include <array>
#include <cstddef>

SEEDBED_EXACT_BEGIN
namespace seedbed::noise::detail {

/// Per cell, and in the unit of the corners. It blends the axes from K up, around the corner that
/// `hash` and `offsets` have reached along the others.
template <class Kind, std::size_t K, int N, std::size_t D>
SEEDBED_INLINE Sloped<N, D> blend_slopes(const std::array<Place<N>, D>& places,
                                         const simd::Uints<N>& hash,
                                         std::array<simd::Floats<N>, D>& offsets) {
    Sloped<N, D> out{};
    if constexpr (K == D) {
        const auto corner = Kind::template at<N, D>(hash * corner_multiplier);
        out.value = corner.with_sign(corner.height);
        if constexpr (Kind::sloped) {
            SEEDBED_UNROLL
            for (std::size_t axis = 0; axis < D; ++axis) {
                out.gradient[axis] = corner.with_sign(corner.slope[axis]);
                out.value += out.gradient[axis] * offsets[axis];
            }
        }
    } else {
        const Place<N>& place = places[K];
        const auto bump = place.fraction * (1 - place.fraction);
        const auto steepness = 30 * bump * bump;
        const std::array<simd::Floats<N>, 2> weights = {1 - place.fade, place.fade};
        for (std::size_t side = 0; side < 2; ++side) {
            offsets[K] = place.fraction - (side == 0 ? 0.0F : 1.0F);
            const auto part = blend_slopes<Kind, K + 1>(places, hash ^ place.plane[side], offsets);
            out.value += part.value * weights[side];
            SEEDBED_UNROLL
            for (std::size_t axis = 0; axis < D; ++axis) {
                out.gradient[axis] += part.gradient[axis] * weights[side];
            }
            out.gradient[K] += part.value * steepness * (side == 0 ? -1.0F : 1.0F);
        }
    }
    return out;
}

/// Not inlined, so that all kinds and dimensions share one copy.
template <int N>
SEEDBED_NOINLINE void locate_into(Place<N>& place, const Octave& octave, std::size_t axis,
                                  const double* coordinates) {
    place = Axis(octave, axis).locate<N>(coordinates);
}

template <class Kind, int N, std::size_t D>
SEEDBED_INLINE Sloped<N, D> lattice_slope(const Octave& octave, const Points<D>& points) {
    std::array<Place<N>, D> places;
    for (std::size_t axis = 0; axis < D; ++axis) {
        locate_into(places[axis], octave, axis, points[axis]);
    }
    std::array<simd::Floats<N>, D> offsets;
    Sloped<N, D> out = blend_slopes<Kind, 0>(places, simd::Uints<N>(0), offsets);
    for (std::size_t axis = 0; axis < D; ++axis) {
        out.gradient[axis] *=
            static_cast<float>(octave.amplitude * Kind::unit * octave.scale[axis]);
    }
    // The other order of blending would round differently.
    out.value = Blend<Kind, N, D>(places, octave.amplitude).value();
    return out;
}

} // namespace seedbed::noise::detail
SEEDBED_EXACT_END
