// Uniform integers, floats and chances. Bounded integers follow Lemire, "Fast Random Integer
// Generation in an Interval" (2019).
#pragma once

#include <seedbed/core/config.hpp>
#include <seedbed/random/bits.hpp>

#include <bit>
#include <concepts>
#include <cstdint>
#include <type_traits>

SEEDBED_EXACT_BEGIN
namespace seedbed::random::detail {

constexpr double weigh_ends(double lo, double hi, double t) {
    return lo * (1 - t) + hi * t;
}

} // namespace seedbed::random::detail
SEEDBED_EXACT_END

namespace seedbed::random {
namespace detail {

template <Generator G>
constexpr std::uint64_t up_to(G& generator, std::uint64_t highest) {
    if (highest >= UINT32_MAX) {
        const int spare = std::countl_zero(highest);
        std::uint64_t drawn = bits<std::uint64_t>(generator) >> spare;
        while (drawn > highest) {
            drawn = bits<std::uint64_t>(generator) >> spare;
        }
        return drawn;
    }
    const auto count = static_cast<std::uint32_t>(highest + 1);
    std::uint64_t product = std::uint64_t{bits<std::uint32_t>(generator)} * count;
    if (static_cast<std::uint32_t>(product) < count) {
        const std::uint32_t unfair = (0 - count) % count;
        while (static_cast<std::uint32_t>(product) < unfair) {
            product = std::uint64_t{bits<std::uint32_t>(generator)} * count;
        }
    }
    return product >> 32U;
}

} // namespace detail

/// An integer from `lo` to `hi`, both included, without bias. The type does not affect the draw.
template <std::integral T, Generator G>
[[nodiscard]] constexpr T integer(G& generator, T lo, T hi) {
    SEEDBED_ASSERT(lo <= hi);
    const auto first = static_cast<std::uint64_t>(+lo);
    return static_cast<T>(first +
                          detail::up_to(generator, static_cast<std::uint64_t>(+hi) - first));
}

/// An index from 0 to `count` - 1.
template <std::integral T, Generator G>
[[nodiscard]] constexpr T below(G& generator, T count) {
    SEEDBED_ASSERT(count > 0);
    return static_cast<T>(detail::up_to(generator, static_cast<std::uint64_t>(count) - 1));
}

/// The top bits of a hash as a number in [0, 1): a multiple of 2^-24 for float, 2^-53 for double.
template <std::floating_point T = float>
[[nodiscard]] constexpr T to_unit(std::uint64_t hashed) {
    if constexpr (std::is_same_v<T, float>) {
        return static_cast<float>(static_cast<std::int32_t>(hashed >> 40U)) * 0x1p-24F;
    } else {
        return static_cast<T>(static_cast<std::int64_t>(hashed >> 11U)) * 0x1p-53;
    }
}

/// A number in [0, 1).
template <std::floating_point T = float, Generator G>
[[nodiscard]] constexpr T unit(G& generator) {
    if constexpr (std::is_same_v<T, float>) {
        return to_unit<T>(std::uint64_t{bits<std::uint32_t>(generator)} << 32U);
    } else {
        return to_unit<T>(bits<std::uint64_t>(generator));
    }
}

/// A number in [lo, hi) for any finite bounds, or `lo` if they are equal.
template <std::floating_point T, Generator G>
[[nodiscard]] constexpr T uniform(G& generator, T lo, T hi) {
    SEEDBED_ASSERT(lo <= hi);
    const double t = unit<T>(generator);
    // Products of floats are exact as doubles, so that form may be inlined and fused freely.
    const auto drawn =
        static_cast<T>(std::is_same_v<T, float> ? double{lo} * (1 - t) + double{hi} * t
                                                : detail::weigh_ends(lo, hi, t));
    return drawn > lo && drawn < hi ? drawn : lo;
}

/// True with this probability: never at 0 or below, always at 1 or above. It always draws.
template <Generator G>
[[nodiscard]] constexpr bool chance(G& generator, double probability) {
    return unit<double>(generator) < probability;
}

} // namespace seedbed::random
