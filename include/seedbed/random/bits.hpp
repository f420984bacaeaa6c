// Whole words of random bits from any uniform random bit generator, whatever its range.
#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <type_traits>

namespace seedbed::random {

/// A standard uniform random bit generator, such as Rng, std::mt19937 or a host's own.
template <class G>
concept Generator = std::unsigned_integral<std::invoke_result_t<G&>> &&((G::min)() < (G::max)());

/// 32 or 64 uniform bits. Only the generator's range matters, not the type that it returns.
template <std::unsigned_integral Word, Generator G>
[[nodiscard]] constexpr Word bits(G& generator) {
    constexpr int wanted = 8 * sizeof(Word);
    constexpr std::uint64_t lowest = (G::min)();
    constexpr std::uint64_t span = (G::max)() - lowest;
    constexpr int per_draw = span == UINT64_MAX ? 64 : 63 - std::countl_zero(span + 1);
    const auto draw = [&] {
        // A range that is no power of two is cut down to one, by rejection.
        std::uint64_t drawn = generator() - lowest;
        while (drawn > UINT64_MAX >> (64 - per_draw)) {
            drawn = generator() - lowest;
        }
        return drawn;
    };
    if constexpr (per_draw >= wanted) {
        return static_cast<Word>(draw() >> (per_draw - wanted));
    } else {
        std::uint64_t word = 0;
        for (int have = 0; have < wanted; have += per_draw) {
            word = word << per_draw | draw();
        }
        return static_cast<Word>(word);
    }
}

} // namespace seedbed::random
