// Integers in the byte orders that file formats use.
#pragma once

#include <seedbed/core/config.hpp>
#include <seedbed/io/file.hpp>

#include <bit>
#include <cstdint>
#include <cstring>

namespace seedbed::io::detail {

static_assert(std::endian::native == std::endian::little, "seedbed::io needs a little-endian CPU");

template <class T>
SEEDBED_INLINE T load_little(const std::uint8_t* from) {
    T value;
    std::memcpy(&value, from, sizeof(T));
    return value;
}

/// Returns the end of what it wrote.
template <class T>
SEEDBED_INLINE std::uint8_t* store_little(std::uint8_t* to, const T& value) {
    std::memcpy(to, &value, sizeof(T));
    return to + sizeof(T);
}

inline std::uint16_t load_big16(const std::uint8_t* from) {
    return static_cast<std::uint16_t>(from[0] << 8U | from[1]);
}

inline std::uint32_t load_big32(const std::uint8_t* from) {
    return std::uint32_t{load_big16(from)} << 16U | load_big16(from + 2);
}

inline std::uint8_t* store_big32(std::uint8_t* to, std::uint32_t value) {
    for (const unsigned shift : {24U, 16U, 8U, 0U}) {
        *to++ = static_cast<std::uint8_t>(value >> shift);
    }
    return to;
}

inline std::uint8_t* store_bytes(std::uint8_t* to, ByteSpan bytes) {
    std::memcpy(to, bytes.data(), bytes.size());
    return to + bytes.size();
}

inline void append(Bytes& out, ByteSpan bytes) {
    out.insert(out.end(), bytes.begin(), bytes.end());
}

} // namespace seedbed::io::detail
