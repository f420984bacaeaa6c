// Lattice noise at one point in 2D or 3D. Four lanes run across the corners, with the arithmetic of
// Blend and so with its bits.
#pragma once

#include <seedbed/core/config.hpp>
#include <seedbed/noise/blend.hpp>
#include <seedbed/noise/octave.hpp>
#include <seedbed/simd.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

SEEDBED_EXACT_BEGIN
namespace seedbed::noise::detail {

using Four = simd::Floats<4>;

template <int Lane>
SEEDBED_INLINE Four spread(const Four& x) {
    return simd::shuffle<Lane, Lane, Lane, Lane>(x, x);
}

/// One octave. `planes` is by axis and then side, and lane k of `t` is the fraction along axis k.
template <class Kind, std::size_t D>
SEEDBED_INLINE float blend_point(const std::array<std::array<std::uint32_t, 2>, D>& planes,
                                 const Four& t, float amplitude) {
    constexpr std::size_t count = terms<Kind, D - 1>;
    const Four faded = fade(t);
    const Four above = spread<0>(faded) * (amplitude * Kind::unit);
    const std::array<Four, 2> weights = {amplitude * Kind::unit - above, above};

    // Lanes 0 and 1 hold the ramp below along y, and lanes 2 and 3 the ramp above.
    const auto along_x = [&](std::uint32_t z_plane) SEEDBED_INLINE_LAMBDA {
        Ramp<4, count> sum;
        SEEDBED_UNROLL
        for (std::size_t side = 0; side < 2; ++side) {
            const std::uint32_t edge = z_plane ^ planes[0][side];
            const auto pairs = [&](std::size_t axis) SEEDBED_INLINE_LAMBDA {
                return Kind::template pairs<D>(axis, (edge ^ planes[1][0]) * corner_multiplier,
                                               (edge ^ planes[1][1]) * corner_multiplier);
            };
            Four height = pairs(1);
            if constexpr (Kind::sloped) {
                height += pairs(0) * (side == 0 ? spread<0>(t) : spread<0>(t) - 1);
            }
            SEEDBED_UNROLL
            for (std::size_t k = 0; k < count; ++k) {
                const Four term = (k == 0 ? height : pairs(2)) * weights[side];
                sum[k] = side == 0 ? term : sum[k] + term;
            }
        }
        return sum;
    };
    Four sides;
    if constexpr (D == 2) {
        sides = along_x(0)[0];
    } else {
        sides = Crossing<4, count>(along_x(planes[2][0]), along_x(planes[2][1]))
                    .at(spread<2>(t), spread<2>(faded))[0];
    }
    if constexpr (Kind::sloped) {
        return Crossing<1, 2>({sides[0], sides[1]}, {sides[2], sides[3]}).at(t[1], faded[1])[0][0];
    } else {
        return Crossing<1, 1>({sides[0]}, {sides[2]}).at(t[1], faded[1])[0][0];
    }
}

template <class Kind, std::size_t D>
struct LatticePoint {
    static constexpr bool wide = false;

    static constexpr double density(std::size_t /*axis*/) { return 1; }

    template <int N>
    SEEDBED_INLINE static float value(const Octave& octave, const Spot<4>& spot) {
        std::array<std::array<std::uint32_t, 2>, D> planes;
        SEEDBED_UNROLL
        for (std::size_t axis = 0; axis < D; ++axis) {
            const simd::Uints<1> cell = spot.cell[static_cast<int>(axis)];
            planes[axis] = {hash_plane(octave, axis, cell)[0],
                            hash_plane(octave, axis, cell + 1)[0]};
        }
        return blend_point<Kind, D>(planes, spot.fraction, octave.amplitude);
    }
};

} // namespace seedbed::noise::detail
SEEDBED_EXACT_END
