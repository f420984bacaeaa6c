// Asks for scattered memory ahead of its use. It is only a hint, and changes no result.
#pragma once

#include <seedbed/core/config.hpp>

#include <cstdint>

namespace seedbed::simd {

/// Starts to bring `base[offsets[i]]` to the second-level cache, for each i below N.
template <int N, class T>
SEEDBED_INLINE void prefetch([[maybe_unused]] const T* base,
                             [[maybe_unused]] const std::int32_t* offsets) {
#if defined(__GNUC__) || defined(__clang__)
    SEEDBED_UNROLL
    for (int i = 0; i < N; ++i) {
        __builtin_prefetch(base + offsets[i], 0, 2);
    }
#endif
}

} // namespace seedbed::simd
