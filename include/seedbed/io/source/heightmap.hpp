// Reads and writes .r16 heightmaps.
#pragma once

#include <seedbed/io/heightmap.hpp>
#include <seedbed/io/image.hpp>
#include <seedbed/io/source/bytes.hpp>

#include <cmath>
#include <cstring>

// NOLINTBEGIN(misc-definitions-in-headers): one source file includes this
namespace seedbed::io {

Result<Grid2<std::uint16_t>> decode_r16(ByteSpan file, const Extent2& extent) {
    if (file.empty()) {
        return invalid_input("the file is empty");
    }
    const bool square = extent == Extent2{};
    const auto side =
        static_cast<int>(std::lround(std::sqrt(static_cast<double>(file.size()) / 2)));
    const Extent2 size = square ? Extent2{side, side} : extent;
    SEEDBED_TRY(detail::require_image_size(size[0], size[1]));
    if (const std::size_t needed = 2 * cell_count(size); file.size() != needed) {
        return square ? invalid_input("its ", file.size(),
                                      " bytes are not a square of 16-bit heights: it is cut off, "
                                      "or its size must be given")
                      : invalid_input("it has ", file.size(), " bytes, but ", size,
                                      " 16-bit heights take ", needed);
    }
    Grid2<std::uint16_t> heights(size);
    std::memcpy(heights.data(), file.data(), file.size());
    return heights;
}

Result<Grid2<std::uint16_t>> read_heights(const std::filesystem::path& path,
                                          const Extent2& r16_extent) {
    if (extension_of(path) != ".r16") {
        return read_image(path).transform(heights_of);
    }
    return read_file(path, 2 * image_pixel_limit).and_then([&](const Bytes& file) {
        return detail::naming(path, decode_r16(file, r16_extent));
    });
}

Result<> encode_r16(Bytes& out, View2<const std::uint16_t> heights) {
    SEEDBED_TRY(require_cells(heights, "the heightmap"));
    SEEDBED_TRY(detail::require_image_size(heights.width(), heights.height()));
    out.clear();
    out.reserve(2 * heights.size());
    for (int y = 0; y < heights.height(); ++y) {
        detail::append(out, {reinterpret_cast<const std::uint8_t*>(heights.row(y)),
                             2 * to_size(heights.width())});
    }
    return {};
}

} // namespace seedbed::io
// NOLINTEND(misc-definitions-in-headers)
