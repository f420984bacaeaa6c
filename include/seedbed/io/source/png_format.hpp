// What the PNG reader and writer share: the signature and the row filters of ISO/IEC 15948.
#pragma once

#include <seedbed/core/config.hpp>
#include <seedbed/simd.hpp>

#include <cstdint>
#include <string_view>
#include <type_traits>

namespace seedbed::io::detail {

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";
/// A chunk's length, type and checksum.
inline constexpr std::size_t png_chunk_overhead = 12;

enum class Filter : std::uint8_t { none, sub, up, average, paeth };
inline constexpr std::size_t filter_count = 5;

template <int N>
using ByteLanes = simd::Lanes<std::uint8_t, N>;

template <int N>
SEEDBED_INLINE ByteLanes<N> gap(const ByteLanes<N>& a, const ByteLanes<N>& b) {
    return simd::larger(a, b) - simd::smaller(a, b);
}

/// What a filter expects a byte to be, from the same byte of three neighbouring pixels.
template <Filter F, int N>
SEEDBED_INLINE ByteLanes<N> predict(const ByteLanes<N>& left, const ByteLanes<N>& above,
                                    const ByteLanes<N>& corner) {
    if constexpr (F == Filter::none) {
        return ByteLanes<N>{};
    } else if constexpr (F == Filter::sub) {
        return left;
    } else if constexpr (F == Filter::up) {
        return above;
    } else if constexpr (F == Filter::average) {
        return (left & above) + ((left ^ above) >> 1);
    } else {
        // The neighbour nearest to left + above - corner, without leaving 8 bits. The corner can
        // win only if it lies between the other two, and then its miss is the gap of theirs.
        const ByteLanes<N> left_miss = gap(above, corner);
        const ByteLanes<N> above_miss = gap(left, corner);
        const ByteLanes<N> side = simd::select(left_miss <= above_miss, left, above);
        const auto between = (left <= corner) ^ (above <= corner);
        const auto side_holds = simd::smaller(left_miss, above_miss) <= gap(left_miss, above_miss);
        return simd::select(side_holds | ~between, side, corner);
    }
}

/// Calls `body`, a lambda of the form `[&]<Filter F>() { ... }`, with F equal to `filter`.
template <class Body>
SEEDBED_INLINE void with_filter(Filter filter, const Body& body) {
    switch (filter) {
    case Filter::none:
        return body.template operator()<Filter::none>();
    case Filter::sub:
        return body.template operator()<Filter::sub>();
    case Filter::up:
        return body.template operator()<Filter::up>();
    case Filter::average:
        return body.template operator()<Filter::average>();
    case Filter::paeth:
        return body.template operator()<Filter::paeth>();
    }
}

} // namespace seedbed::io::detail
