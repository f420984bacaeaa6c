// A private copy of tinyobjloader, in a namespace of its own, so that a host may link any other.
#pragma once

#include <seedbed/core/config.hpp>

#include <climits>
#include <cstddef>
#include <cstdint>

#ifdef TINY_OBJ_LOADER_H_
#error "include <seedbed/io/implementation.hpp> in a source file that does not use tinyobjloader"
#endif

// tinyobjloader calls these three by their bare names, and so finds them before the C library's.
// That atoi takes "2x" and 4294967298 for 2, and the other two are slow on words this short.
namespace seedbed_tinyobj {

inline constexpr int bad_index = INT_MIN;

/// Gives 0 where there is no index, and `bad_index` for anything but an index.
inline int atoi(const char* letters) {
    const bool negative = *letters == '-';
    letters += negative || *letters == '+' ? 1 : 0;
    std::int64_t value = 0;
    for (; *letters >= '0' && *letters <= '9' && value <= INT_MAX; ++letters) {
        value = value * 10 + (*letters - '0');
    }
    const bool ended = *letters == '/' || *letters == ' ' || *letters == '\t' || *letters == '\0';
    return ended && value <= INT_MAX ? static_cast<int>(negative ? -value : value) : bad_index;
}

/// How many letters in a row are in `set`, or are not.
template <bool Wanted, std::size_t N>
inline std::size_t run_length(const char* letters, const char (&set)[N]) {
    for (std::size_t length = 0;; ++length) {
        bool found = false;
        SEEDBED_UNROLL
        for (std::size_t i = 0; i + 1 < N; ++i) {
            found = found || letters[length] == set[i];
        }
        if (found != Wanted || letters[length] == '\0') {
            return length;
        }
    }
}

template <std::size_t N>
inline std::size_t strspn(const char* letters, const char (&set)[N]) {
    return run_length<true>(letters, set);
}

template <std::size_t N>
inline std::size_t strcspn(const char* letters, const char (&set)[N]) {
    return run_length<false>(letters, set);
}

} // namespace seedbed_tinyobj

#define TINYOBJLOADER_IMPLEMENTATION
#define tinyobj seedbed_tinyobj
#include <tiny_obj_loader.h>
#undef tinyobj
#undef TINYOBJLOADER_IMPLEMENTATION
