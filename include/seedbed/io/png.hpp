// Writes PNG images: 8-bit grey, RGB and RGBA, and 16-bit grey. The bytes depend on the pixels
// alone, not on the machine, the SIMD width or the number of threads.
#pragma once

#include <seedbed/core/color.hpp>
#include <seedbed/core/context.hpp>
#include <seedbed/core/result.hpp>
#include <seedbed/core/view.hpp>
#include <seedbed/io/file.hpp>

#include <cstdint>
#include <filesystem>

namespace seedbed::io {

/// Replaces the content of `out`, and keeps its capacity.
Result<> encode_png(Bytes& out, View2<const std::uint8_t> image, Context& ctx = Context().self());
Result<> encode_png(Bytes& out, View2<const std::uint16_t> image, Context& ctx = Context().self());
Result<> encode_png(Bytes& out, View2<const Rgb8> image, Context& ctx = Context().self());
Result<> encode_png(Bytes& out, View2<const Rgba8> image, Context& ctx = Context().self());

template <class Pixel>
Result<> write_png(const std::filesystem::path& path, View2<Pixel> image,
                   Context& ctx = Context().self()) {
    return detail::write_encoded(path, [&](Bytes& out) { return encode_png(out, image, ctx); });
}

} // namespace seedbed::io
