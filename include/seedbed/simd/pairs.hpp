// Points of two 16-bit coordinates, one point to a lane. Their distance takes two instructions.
#pragma once

#include <seedbed/core/config.hpp>
#include <seedbed/simd/lanes.hpp>
#include <seedbed/simd/operations.hpp>

#include <cstdint>

namespace seedbed::simd {

/// dx * dx + dy * dy, where x and y are the halves of a lane, and differences wrap to int16_t.
template <int N>
SEEDBED_INLINE Ints<N> squared_distance(const Uints<N>& a, const Uints<N>& b) {
    Ints<N> out{};
    if constexpr (detail::is_vector<N> && requires(Lanes<std::int16_t, 2 * N> gaps) {
                      Ints<N>::Native::square_pairs(out.native, gaps.native);
                  }) {
        const auto gaps = as<std::int16_t>(as<std::uint16_t>(a) - as<std::uint16_t>(b));
        Ints<N>::Native::square_pairs(out.native, gaps.native);
        return out;
    } else {
        const Ints<N> dx = as<std::int32_t>((a - b) << 16) >> 16;
        const Ints<N> dy = as<std::int32_t>(a - (b & 0xFFFF'0000U)) >> 16;
        return as<std::int32_t>(as<std::uint32_t>(dx * dx) + as<std::uint32_t>(dy * dy));
    }
}

} // namespace seedbed::simd
