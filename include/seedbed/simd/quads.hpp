// Gathers and scatters four adjacent numbers per lane. Whole loads and a transpose are several
// times faster than four gathers.
#pragma once

#include <seedbed/core/config.hpp>
#include <seedbed/simd/lanes.hpp>
#include <seedbed/simd/operations.hpp>
#include <seedbed/simd/transpose.hpp>

#include <array>
#include <cstddef>

namespace seedbed::simd {

namespace detail {

/// The quads of lanes `first`, `first + 4`, ..., side by side.
template <class T, int N, class Address>
SEEDBED_INLINE Lanes<T, N> join_quads(int first, const Address& address) {
    if constexpr (N == 4) {
        return Lanes<T, 4>::load(address(first));
    } else {
        return shuffle_by<N>(join_quads<T, N / 2>(first, address),
                             join_quads<T, N / 2>(first + N / 2, address), [](int i) { return i; });
    }
}

} // namespace detail

/// Lane i of element k is `address(i)[k]`.
template <class T, int N, class Address>
SEEDBED_INLINE Quad<T, N> load_quads(const Address& address) {
    if constexpr (N == 1) {
        const T* from = address(0);
        return {from[0], from[1], from[2], from[3]};
    } else {
        Quad<T, N> quad = {
            detail::join_quads<T, N>(0, address), detail::join_quads<T, N>(1, address),
            detail::join_quads<T, N>(2, address), detail::join_quads<T, N>(3, address)};
        detail::transpose_fours(quad);
        return quad;
    }
}

/// The reverse of `load_quads`.
template <class T, int N, class Address>
SEEDBED_INLINE void store_quads(const Quad<T, N>& quad, const Address& address) {
    Quad<T, N> rows = quad;
    if constexpr (N > 1) {
        detail::transpose_fours(rows);
    }
    std::array<T, static_cast<std::size_t>(4 * N)> flat;
    SEEDBED_UNROLL
    for (int row = 0; row < 4; ++row) {
        rows[to_size(row)].store(flat.data() + row * N);
    }
    SEEDBED_UNROLL
    for (int i = 0; i < N; ++i) {
        Lanes<T, 4>::load(flat.data() + i % 4 * N + i / 4 * 4).store(address(i));
    }
}

} // namespace seedbed::simd
