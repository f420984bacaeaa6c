// Random orders and subsets, both by the Fisher-Yates shuffle.
#pragma once

#include <seedbed/core/context.hpp>
#include <seedbed/core/result.hpp>
#include <seedbed/core/scalar.hpp>
#include <seedbed/core/scratch.hpp>
#include <seedbed/random/bits.hpp>
#include <seedbed/random/hash.hpp>
#include <seedbed/random/uniform.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <span>
#include <utility>

namespace seedbed::random {

/// Puts anything indexable into an order that is as likely as any other.
template <Generator G, class Items>
constexpr void shuffle(G& generator, Items&& items) {
    using std::swap;
    const std::size_t count = std::size(items);
    for (std::size_t i = 0; i + 1 < count; ++i) {
        swap(items[i], items[i + below(generator, count - i)]);
    }
}

/// One element of a collection that is not empty.
template <Generator G, class Items>
[[nodiscard]] constexpr decltype(auto) choose(G& generator, Items& items) {
    return items[below(generator, std::size(items))];
}

/// Fills a contiguous range with different integers below `population`: the start of a shuffle of
/// them all. Time and memory follow the size of `out`, however large the population is.
template <Generator G, class Indices>
Result<> sample(G& generator, std::uint64_t population, Indices&& out,
                Context& ctx = Context().self()) {
    const std::span picks(out);
    using Index = typename decltype(picks)::value_type;
    if (picks.size() > population) {
        return invalid_input("cannot pick ", picks.size(), " different items out of ", population);
    }
    if (population > 0 && !std::in_range<Index>(population - 1)) {
        return invalid_input("a population of ", population, " does not fit the output's type");
    }

    // Only the positions that a swap has touched are stored, in an open hash table.
    struct Moved {
        std::uint64_t position;
        std::uint64_t item;
    };
    constexpr std::uint64_t vacant = UINT64_MAX;
    Scratch scratch(ctx);
    const auto table = scratch.take<Moved>(std::bit_ceil(2 * picks.size() + 1));
    for (Moved& slot : table) {
        slot.position = vacant;
    }
    const auto find = [&](std::uint64_t position) -> Moved& {
        std::size_t slot = to_size(mix(position)) & (table.size() - 1);
        while (table[slot].position != position && table[slot].position != vacant) {
            slot = (slot + 1) & (table.size() - 1);
        }
        return table[slot];
    };
    for (std::size_t i = 0; i < picks.size(); ++i) {
        const std::uint64_t position = i + below(generator, population - i);
        const Moved& here = find(i);
        Moved& there = find(position);
        picks[i] = static_cast<Index>(there.position == vacant ? position : there.item);
        there = {position, here.position == vacant ? i : here.item};
    }
    return {};
}

} // namespace seedbed::random
