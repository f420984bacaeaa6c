// Copies memory that nothing will read soon. An ordinary store first fetches the line that it
// overwrites, which makes copying icons out slower than drawing them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#endif

namespace seedbed::gl::detail {

/// memcpy, past the cache where the CPU can.
inline void stream_copy(void* to, const void* from, std::size_t bytes) {
    auto* out = static_cast<std::byte*>(to);
    const auto* in = static_cast<const std::byte*>(from);
    std::size_t done = 0;
#if defined(__SSE2__) || defined(_M_X64)
    // A short copy would spend more on the fence than it saves.
    if (bytes >= 4096) {
        constexpr std::size_t line = 64;
        done = (0 - reinterpret_cast<std::uintptr_t>(to)) % line;
        std::memcpy(out, in, done);
        for (; done + line <= bytes; done += line) {
            const auto* source = reinterpret_cast<const __m128i*>(in + done);
            auto* target = reinterpret_cast<__m128i*>(out + done);
            _mm_stream_si128(target, _mm_loadu_si128(source));
            _mm_stream_si128(target + 1, _mm_loadu_si128(source + 1));
            _mm_stream_si128(target + 2, _mm_loadu_si128(source + 2));
            _mm_stream_si128(target + 3, _mm_loadu_si128(source + 3));
        }
        _mm_sfence();
    }
#endif
    std::memcpy(out + done, in + done, bytes - done);
}

} // namespace seedbed::gl::detail
