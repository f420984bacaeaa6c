// A low-discrepancy sequence with random access: Sobol's (1967), with Owen's scrambling done by
// hashing, as in Burley, "Practical Hash-based Owen Scrambling" (2020).
#pragma once

#include <seedbed/core/scalar.hpp>
#include <seedbed/random/seed.hpp>
#include <seedbed/scatter/point.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

namespace seedbed::scatter {
namespace detail {

/// What each bit of an index flips along each axis. The first binary digit is the lowest bit.
inline constexpr auto sobol_directions = [] {
    std::array<std::array<std::uint32_t, 3>, 32> flips{{{1, 1, 1}, {2, 3, 3}}};
    for (std::size_t bit = 2; bit < flips.size(); ++bit) {
        const auto& last = flips[bit - 1];
        const auto& before = flips[bit - 2];
        flips[bit] = {last[0] << 1U, last[1] ^ (last[1] << 1U),
                      last[2] ^ before[2] ^ (before[2] << 2U)};
    }
    return flips;
}();

/// Each step changes a bit by the lower ones alone, which is what Owen's scrambling asks for.
constexpr std::uint32_t scramble(std::uint32_t digits, std::uint64_t key) {
    digits ^= digits * 0x3D20'ADEAU;
    digits += static_cast<std::uint32_t>(key);
    digits *= static_cast<std::uint32_t>(key >> 32U) | 1U;
    digits ^= digits * 0x0552'6C56U;
    return digits ^ (digits * 0x53A2'2864U);
}

constexpr std::uint32_t reversed(std::uint32_t bits) {
    bits = (bits & 0x5555'5555U) << 1U | (bits >> 1U & 0x5555'5555U);
    bits = (bits & 0x3333'3333U) << 2U | (bits >> 2U & 0x3333'3333U);
    bits = (bits & 0x0F0F'0F0FU) << 4U | (bits >> 4U & 0x0F0F'0F0FU);
    bits = (bits & 0x00FF'00FFU) << 8U | (bits >> 8U & 0x00FF'00FFU);
    return std::rotl(bits, 16);
}

} // namespace detail

/// 2^32 points in the unit square or cube, of which any first few are evenly spread. It suits a
/// count that is fixed or that grows; it promises no least distance.
template <std::size_t D>
class Sequence {
    static_assert(D == 2 || D == 3);

public:
    constexpr explicit Sequence(Seed seed = {}) {
        for (std::size_t axis = 0; axis < D; ++axis) {
            keys_[axis] = seed.child("sequence").at(axis).value();
        }
    }

    /// Each coordinate is a multiple of 2^-32 in [0, 1).
    [[nodiscard]] Position<D> operator[](std::uint32_t index) const {
        std::array<std::uint32_t, D> digits{};
        for (; index != 0; index &= index - 1) {
            SEEDBED_UNROLL
            for (std::size_t axis = 0; axis < D; ++axis) {
                digits[axis] ^= detail::sobol_directions[to_size(std::countr_zero(index))][axis];
            }
        }
        Position<D> point{};
        SEEDBED_UNROLL
        for (std::size_t axis = 0; axis < D; ++axis) {
            point[static_cast<glm::length_t>(axis)] =
                detail::reversed(detail::scramble(digits[axis], keys_[axis])) * 0x1p-32;
        }
        return point;
    }

private:
    std::array<std::uint64_t, D> keys_{};
};

} // namespace seedbed::scatter
