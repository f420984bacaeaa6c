// Whole files, in and out. Every error starts with the file's name.
#pragma once

#include <seedbed/core/result.hpp>

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace seedbed::io {

/// Rises when an encoder gives other bytes for the same input.
inline constexpr int output_version = 1;

using Bytes = std::vector<std::uint8_t>;
using ByteSpan = std::span<const std::uint8_t>;

[[nodiscard]] inline ByteSpan as_bytes(std::string_view letters) {
    return {reinterpret_cast<const std::uint8_t*>(letters.data()), letters.size()};
}

[[nodiscard]] inline std::string_view as_text(ByteSpan bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// The path in UTF-8, for messages.
[[nodiscard]] std::string path_text(const std::filesystem::path& path);

/// In lower case, with the dot: ".png".
[[nodiscard]] std::string extension_of(const std::filesystem::path& path);

/// Reads a file or a pipe to its end, and refuses one of more than `limit` bytes.
Result<Bytes> read_file(const std::filesystem::path& path, std::uint64_t limit);

/// Writes the file whole or not at all. Outputs does the same for several files.
Result<> write_file(const std::filesystem::path& path, ByteSpan content);

namespace detail {

template <class T>
Result<T> naming(const std::filesystem::path& path, Result<T> outcome) {
    if (!outcome) {
        return outcome.error().within(path_text(path));
    }
    return outcome;
}

template <class Encode>
Result<> write_encoded(const std::filesystem::path& path, const Encode& encode) {
    Bytes content;
    SEEDBED_TRY(naming(path, encode(content)));
    return write_file(path, content);
}

} // namespace detail
} // namespace seedbed::io
