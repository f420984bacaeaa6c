// Finds long repeats in filtered image rows: flat areas and tiles. Short ones are left alone, as
// the small differences between pixels take fewer bits as Huffman codes, and far less time.
#pragma once

#include <seedbed/core/scalar.hpp>
#include <seedbed/io/source/bytes.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

namespace seedbed::io::detail {

/// `literals` bytes as they are, then `length` bytes that repeat those `distance` bytes earlier.
struct Match {
    std::uint32_t literals;
    std::uint32_t length;
    std::uint32_t distance;
};

inline constexpr std::size_t shortest_match = 12;
inline constexpr std::size_t farthest_match = 32768;
inline constexpr std::size_t match_table_size = 1 << 13;

constexpr std::size_t most_matches(std::size_t size) {
    return size / shortest_match + 1;
}

/// How many bytes from `at` on, up to `end`, equal those from `earlier` on.
SEEDBED_INLINE std::size_t common_length(const std::uint8_t* earlier, const std::uint8_t* at,
                                         const std::uint8_t* end) {
    const auto room = to_size(end - at);
    std::size_t length = 0;
    for (; length + 8 <= room; length += 8) {
        const std::uint64_t difference =
            load_little<std::uint64_t>(earlier + length) ^ load_little<std::uint64_t>(at + length);
        if (difference != 0) {
            return length + to_size(std::countr_zero(difference)) / 8;
        }
    }
    while (length < room && earlier[length] == at[length]) {
        ++length;
    }
    return length;
}

/// Covers `input` with matches, of which the last has only literals. `table` is working memory.
inline std::span<const Match> find_matches(std::span<Match> matches, ByteSpan input,
                                           std::span<std::uint32_t> table) {
    const std::uint8_t* const bytes = input.data();
    const std::uint8_t* const end = bytes + input.size();
    const std::size_t slots = smaller(table.size(), std::bit_ceil(input.size() / 8 + 2));
    const int shift = 64 - std::countr_zero(slots);
    std::fill_n(table.data(), slots, 0U);
    Match* next = matches.data();
    std::size_t covered = 0;
    std::size_t misses = 0;
    for (std::size_t at = 1; at + shortest_match <= input.size();) {
        const auto head = load_little<std::uint64_t>(bytes + at);
        const auto tail = load_little<std::uint64_t>(bytes + at + shortest_match - 8);
        const auto repeats = [&](std::size_t from) {
            return ((load_little<std::uint64_t>(bytes + from) ^ head) |
                    (load_little<std::uint64_t>(bytes + from + shortest_match - 8) ^ tail)) == 0;
        };
        std::uint32_t& slot =
            table[(head * 0x9E37'79B9'7F4A'7C15U + tail * 0xC2B2'AE3D'27D4'EB4FU) >> shift];
        const std::size_t seen = slot;
        slot = static_cast<std::uint32_t>(at);
        if (!repeats(seen) || at - seen > farthest_match) {
            // The longer nothing is found, the less often it looks.
            at += 1 + smaller<std::size_t>(misses++ / 16, 30);
            continue;
        }
        std::size_t distance = at - seen;
        std::size_t length = common_length(bytes + seen, bytes + at, end);
        // A run is the cheapest distance to code.
        if (const std::size_t run = common_length(bytes + at - 1, bytes + at, end); run >= length) {
            distance = 1;
            length = run;
        }
        for (; at > covered && at > distance && bytes[at - 1] == bytes[at - 1 - distance]; --at) {
            ++length;
        }
        *next++ = {static_cast<std::uint32_t>(at - covered), static_cast<std::uint32_t>(length),
                   static_cast<std::uint32_t>(distance)};
        covered = at += length;
        misses = 0;
    }
    *next++ = {static_cast<std::uint32_t>(input.size() - covered), 0, 0};
    return {matches.data(), next};
}

} // namespace seedbed::io::detail
