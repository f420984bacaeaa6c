// Value noise: a random height at each lattice corner, blended smoothly. It is the cheapest noise,
// and shows its lattice more than the others do.
#pragma once

#include <seedbed/core/config.hpp>
#include <seedbed/noise/blend.hpp>
#include <seedbed/noise/lattice_kernel.hpp>
#include <seedbed/noise/source.hpp>
#include <seedbed/simd.hpp>

#include <cstddef>
#include <cstdint>

SEEDBED_EXACT_BEGIN
namespace seedbed::noise::detail {

struct ValueCorners {
    static constexpr bool sloped = false;
    /// Heights stop short of 1, to leave room for rounding.
    static constexpr float unit = 0.9999F * 0x1p-31F;

    template <int N, std::size_t D>
    SEEDBED_INLINE static Corner<N, D> at(const simd::Uints<N>& hash) {
        return {0U, simd::convert<float>(simd::as<std::int32_t>(hash)), {}};
    }

    template <std::size_t D>
    SEEDBED_INLINE static simd::Floats<4> pairs(std::size_t /*axis*/, std::uint32_t first,
                                                std::uint32_t second) {
        const auto both = simd::Lanes<std::uint64_t, 2>::from(
            [&](int i) SEEDBED_INLINE_LAMBDA { return i == 0 ? first : second; });
        return simd::convert<float>(simd::as<std::int32_t>(both));
    }
};

} // namespace seedbed::noise::detail
SEEDBED_EXACT_END

namespace seedbed::noise {

/// Smooth values within [-1, 1], in 1 to 7 dimensions. They are level at every lattice corner.
using Value = Source<detail::LatticeKernel<detail::ValueCorners>>;

} // namespace seedbed::noise
