// Canonical Huffman codes of limited length (RFC 1951, 3.2.2), built with the two queues of van
// Leeuwen (1976), and the writer that packs them into bytes.
#pragma once

#include <seedbed/core/scalar.hpp>
#include <seedbed/io/source/bytes.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace seedbed::io::detail {

/// Low bits first. It may write 8 bytes past its position.
struct BitWriter {
    std::uint8_t* next;
    std::uint64_t pending = 0;
    std::uint64_t count = 0;

    /// At most 56 bits may be added between flushes.
    SEEDBED_INLINE void add(std::uint64_t bits, std::uint64_t length) {
        pending |= bits << count;
        count += length;
    }

    SEEDBED_INLINE void flush() {
        store_little(next, pending);
        next += count / 8;
        pending >>= count & 56U;
        count &= 7U;
    }

    SEEDBED_INLINE void put(std::uint64_t bits, std::uint64_t length) {
        add(bits, length);
        flush();
    }

    void pad_to_byte() { put(0, (8 - count) % 8); }
};

template <std::size_t Symbols>
struct HuffmanCode {
    using Counts = std::array<std::uint32_t, Symbols>;

    /// Reversed, as BitWriter sends the low bit first.
    std::array<std::uint16_t, Symbols> bits{};
    std::array<std::uint8_t, Symbols> lengths{};

    HuffmanCode(const Counts& counts, unsigned length_limit) {
        // The symbol in the low half makes each key unique, so every sort gives the same order.
        std::array<std::uint64_t, Symbols> keys;
        std::size_t used = 0;
        for (std::size_t symbol = 0; symbol < Symbols; ++symbol) {
            keys[used] = std::uint64_t{counts[symbol]} << 32U | symbol;
            used += counts[symbol] != 0 ? 1U : 0U;
        }
        // Decoders want a complete code, which takes two symbols.
        for (std::size_t symbol = 0; used < 2; ++symbol) {
            if (counts[symbol] == 0) {
                keys[used++] = symbol;
            }
        }
        const std::span leaves(keys.data(), used);
        std::sort(leaves.begin(), leaves.end());
        // Counting rare symbols as commoner flattens the tree.
        for (std::uint64_t least = 1 + (leaves.back() >> (33 + length_limit));
             assign_lengths(leaves, least) > length_limit; least *= 2) {
        }
        assign_bits();
    }

    SEEDBED_INLINE void add_to(BitWriter& writer, std::size_t symbol) const {
        writer.add(bits[symbol], lengths[symbol]);
    }

    [[nodiscard]] std::uint64_t total_bits(const Counts& counts) const {
        std::uint64_t total = 0;
        for (std::size_t symbol = 0; symbol < Symbols; ++symbol) {
            total += std::uint64_t{counts[symbol]} * lengths[symbol];
        }
        return total;
    }

private:
    /// Returns the greatest length.
    unsigned assign_lengths(std::span<const std::uint64_t> leaves, std::uint64_t least) {
        std::array<std::uint64_t, 2 * Symbols> weights;
        std::array<std::size_t, 2 * Symbols> parents;
        const std::size_t used = leaves.size();
        const std::size_t root = 2 * used - 2;
        for (std::size_t i = 0; i < used; ++i) {
            weights[i] = larger(leaves[i] >> 32U, least);
        }
        for (std::size_t leaf = 0, branch = used, made = used; made <= root; ++made) {
            weights[made] = 0;
            for (int child = 0; child < 2; ++child) {
                const bool take_leaf =
                    leaf < used && (branch == made || weights[leaf] <= weights[branch]);
                const std::size_t lightest = take_leaf ? leaf++ : branch++;
                weights[made] += weights[lightest];
                parents[lightest] = made;
            }
        }
        std::array<std::uint8_t, 2 * Symbols> depths{};
        for (std::size_t node = root; node-- > 0;) {
            depths[node] = static_cast<std::uint8_t>(depths[parents[node]] + 1);
        }
        for (std::size_t i = 0; i < used; ++i) {
            lengths[static_cast<std::uint32_t>(leaves[i])] = depths[i];
        }
        return depths[0];
    }

    void assign_bits() {
        std::array<unsigned, 16> of_length{};
        for (const std::uint8_t length : lengths) {
            ++of_length[length];
        }
        std::array<unsigned, 16> next{};
        for (std::size_t length = 2; length < next.size(); ++length) {
            next[length] = (next[length - 1] + of_length[length - 1]) * 2;
        }
        for (std::size_t symbol = 0; symbol < Symbols; ++symbol) {
            if (const unsigned length = lengths[symbol]; length != 0) {
                bits[symbol] =
                    static_cast<std::uint16_t>(reverse16(next[length]++) >> (16 - length));
            }
        }
    }

    static unsigned reverse16(unsigned x) {
        x = (x & 0x5555U) << 1U | (x >> 1U & 0x5555U);
        x = (x & 0x3333U) << 2U | (x >> 2U & 0x3333U);
        x = (x & 0x0F0FU) << 4U | (x >> 4U & 0x0F0FU);
        return (x & 0xFFU) << 8U | x >> 8U;
    }
};

} // namespace seedbed::io::detail
