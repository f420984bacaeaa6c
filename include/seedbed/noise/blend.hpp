// Blends the corners of a lattice cell one axis at a time, after Perlin, "Improving Noise" (2002):
// x, then the highest axis down to y. Points and grids share every step, so they give the same
// bits.
#pragma once

#include <seedbed/core/config.hpp>
#include <seedbed/noise/octave.hpp>
#include <seedbed/simd.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

SEEDBED_EXACT_BEGIN
namespace seedbed::noise::detail {

/// A linear function of the offset from a lattice corner, negated where `sign` has its top bit.
/// Kinds of corner that are not `sloped` leave `slope` unset.
template <int N, std::size_t D>
struct Corner {
    simd::Uints<N> sign;
    simd::Floats<N> height;
    std::array<simd::Floats<N>, D> slope;

    SEEDBED_INLINE simd::Floats<N> with_sign(const simd::Floats<N>& x) const {
        return simd::as<float>(simd::as<std::uint32_t>(x) ^ sign);
    }
};

/// Mixes the XOR of a corner's planes into the top bits.
inline constexpr std::uint32_t corner_multiplier = 0x2C1B'3C6DU;

/// What is left of the corners once some axes are blended: a linear function of axes 1 to K - 1.
/// Entry 0 is its value on the lattice, and entry k its slope along axis k.
template <int N, std::size_t K>
using Ramp = std::array<simd::Floats<N>, K>;

/// GCC would copy a whole array through the stack, 16 bytes at a time, and stall on reading it.
template <int N, std::size_t K>
SEEDBED_INLINE void assign(Ramp<N, K>& to, const Ramp<N, K>& from) {
    SEEDBED_UNROLL
    for (std::size_t k = 0; k < K; ++k) {
        to[k] = from[k];
    }
}

/// The entries of a ramp over axes 1 to K - 1.
template <class Kind, std::size_t K>
inline constexpr std::size_t terms = Kind::sloped ? K : 1;

/// The ramps on both sides of a cell along their last axis, ready to be blended at any fraction.
template <int N, std::size_t K>
struct Crossing {
    Ramp<N, K> below;
    /// The ramp above, measured from the plane below, less the ramp below.
    Ramp<N, K> change;

    SEEDBED_INLINE Crossing(const Ramp<N, K>& lower, const Ramp<N, K>& upper) {
        SEEDBED_UNROLL
        for (std::size_t k = 0; k < K; ++k) {
            below[k] = lower[k];
            change[k] = (k == 0 && K > 1 ? upper[0] - upper[K - 1] : upper[k]) - lower[k];
        }
    }

    SEEDBED_INLINE auto at(const simd::Floats<N>& fraction, const simd::Floats<N>& fade) const {
        if constexpr (K == 1) {
            return Ramp<N, 1>{below[0] + fade * change[0]};
        } else {
            Ramp<N, K - 1> out;
            out[0] = (below[0] + below[K - 1] * fraction) +
                     fade * (change[0] + change[K - 1] * fraction);
            SEEDBED_UNROLL
            for (std::size_t k = 1; k < K - 1; ++k) {
                out[k] = below[k] + fade * change[k];
            }
            return out;
        }
    }
};

/// The cells of N points. A Kind says what corners hold:
///   sloped               Whether they have slopes.
///   unit                 A factor on their heights and slopes.
///   at<N, D>(hash)       N corners.
///   pairs<D>(axis, a, b) For one point, lanes 0 and 2 get the slopes of corners a and b along
///                        `axis`. Along y they get the heights, and lanes 1 and 3 the slopes.
template <class Kind, int N, std::size_t D>
class Blend {
public:
    using Floats = simd::Floats<N>;
    using Uints = simd::Uints<N>;

    /// `places` is borrowed, and only the axes that are blended need to be set.
    SEEDBED_INLINE Blend(const std::array<Place<N>, D>& places, float amplitude) : places_(places) {
        weights_[1] = places[0].fade * (amplitude * Kind::unit);
        weights_[0] = amplitude * Kind::unit - weights_[1];
    }

    SEEDBED_INLINE Floats value() const { return ramp<1>(0U)[0]; }

    /// Blends x and the axes from K up, on the lattice planes of the other axes that `hash` names.
    template <std::size_t K>
    SEEDBED_INLINE Ramp<N, terms<Kind, K>> ramp(const Uints& hash) const {
        if constexpr (K == D) {
            return along_x(hash);
        } else {
            const Place<N>& place = places_[K];
            using Cell = Crossing<N, terms<Kind, K + 1>>;
            if constexpr (N == 1 && D - K <= 3) {
                return Cell(ramp<K + 1>(hash ^ place.plane[0]), ramp<K + 1>(hash ^ place.plane[1]))
                    .at(place.fraction, place.fade);
            } else {
                // A real loop keeps the code from doubling with every dimension.
                std::array<Ramp<N, terms<Kind, K + 1>>, 2> sides;
                for (std::size_t side = 0; side < 2; ++side) {
                    assign(sides[side], ramp<K + 1>(hash ^ place.plane[side]));
                }
                return Cell(sides[0], sides[1]).at(place.fraction, place.fade);
            }
        }
    }

private:
    /// Blends the two corners of the lattice edge along x that `edge` names.
    SEEDBED_INLINE Ramp<N, terms<Kind, D>> along_x(const Uints& edge) const {
        const Place<N>& x = places_[0];
        Ramp<N, terms<Kind, D>> sum;
        SEEDBED_UNROLL
        for (std::size_t side = 0; side < 2; ++side) {
            const auto corner = Kind::template at<N, D>((edge ^ x.plane[side]) * corner_multiplier);
            const Floats weight = corner.with_sign(weights_[side]);
            Floats height = corner.height;
            if constexpr (Kind::sloped) {
                height += corner.slope[0] * (side == 0 ? x.fraction : x.fraction - 1);
            }
            SEEDBED_UNROLL
            for (std::size_t k = 0; k < terms<Kind, D>; ++k) {
                const Floats term = (k == 0 ? height : corner.slope[k]) * weight;
                sum[k] = side == 0 ? term : sum[k] + term;
            }
        }
        return sum;
    }

    const std::array<Place<N>, D>& places_;
    /// The shares of the corners below and above along x, with the amplitude in them.
    std::array<Floats, 2> weights_;
};

} // namespace seedbed::noise::detail
SEEDBED_EXACT_END
