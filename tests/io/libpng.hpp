// Reads a PNG file with libpng, which is strict about checksums and Huffman codes.
#pragma once

#include "io/fixtures.hpp"

#ifdef SEEDBED_HAVE_LIBPNG
#include <png.h>

#include <cstring>
#include <stdexcept>
#include <vector>

inline io::Image read_independently(io::ByteSpan file) {
    const auto fail = [](png_structp /*png*/, const char* message) {
        throw std::runtime_error(message);
    };
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, fail,
                                             [](png_structp, const char*) {});
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &file, [](png_structp reader, png_bytep to, std::size_t size) {
        auto& rest = *static_cast<io::ByteSpan*>(png_get_io_ptr(reader));
        if (size > rest.size()) {
            png_error(reader, "cut off");
        }
        std::memcpy(to, rest.data(), size);
        rest = rest.subspan(size);
    });
    png_read_png(png, info, PNG_TRANSFORM_EXPAND | PNG_TRANSFORM_SWAP_ENDIAN, nullptr);
    io::Image image{{static_cast<int>(png_get_image_width(png, info)),
                     static_cast<int>(png_get_image_height(png, info))},
                    png_get_channels(png, info),
                    png_get_bit_depth(png, info)};
    for (int y = 0; y < image.extent[1]; ++y) {
        const std::uint8_t* row = png_get_rows(png, info)[y];
        image.samples.insert(image.samples.end(), row, row + png_get_rowbytes(png, info));
    }
    png_destroy_read_struct(&png, &info, nullptr);
    return image;
}

#else

/// Without libpng, stb_image's PNG decoder stands in.
inline io::Image read_independently(io::ByteSpan file) {
    io::Image image;
    const int size = static_cast<int>(file.size());
    auto& [width, height] = image.extent;
    image.bits = stbi_is_16_bit_from_memory(file.data(), size) != 0 ? 16 : 8;
    void* pixels =
        image.bits == 16
            ? static_cast<void*>(
                  stbi_load_16_from_memory(file.data(), size, &width, &height, &image.channels, 0))
            : stbi_load_from_memory(file.data(), size, &width, &height, &image.channels, 0);
    REQUIRE(pixels != nullptr);
    const auto* bytes = static_cast<const std::uint8_t*>(pixels);
    image.samples.assign(bytes, bytes + width * height * image.channels * image.bits / 8);
    stbi_image_free(pixels);
    return image;
}

#endif
