// Tells image formats apart, and measures TGA and JPEG files before stb_image decodes them: it
// would allocate whatever a header claims, and invent the pixels of a file that is cut off.
#pragma once

#include <seedbed/core/result.hpp>
#include <seedbed/io/image.hpp>
#include <seedbed/io/source/bytes.hpp>
#include <seedbed/io/source/png_format.hpp>

#include <cstdint>
#include <numeric>
#include <string_view>

namespace seedbed::io::detail {

enum class ImageFormat { png, jpeg, bmp, tga };

inline constexpr std::size_t tga_header_size = 18;

inline Error cut_off(std::string_view format) {
    return invalid_input("the ", format, " file is cut off: it ends before its image does");
}

/// TGA has no signature, so this asks whether the header's fields make sense.
inline bool resembles_tga(ByteSpan file) {
    if (file.size() < 3) {
        return false;
    }
    const unsigned type = file[2] & ~8U; // Bit 3 means run-length coding.
    const bool known = file[1] == 1 ? type == 1 : file[1] == 0 && (type == 2 || type == 3);
    return known && (file.size() < tga_header_size || file[16] == 15 ||
                     (file[16] % 8 == 0 && file[16] >= 8 && file[16] <= 32));
}

inline Result<ImageFormat> image_format(ByteSpan file) {
    if (file.empty()) {
        return invalid_input("the file is empty");
    }
    const auto opens = [&](std::string_view signature) {
        return signature.starts_with(as_text(file).substr(0, signature.size()));
    };
    if (opens(png_signature.substr(0, 4))) {
        return ImageFormat::png;
    }
    if (opens("\xFF\xD8\xFF")) {
        return ImageFormat::jpeg;
    }
    if (opens("BM")) {
        return ImageFormat::bmp;
    }
    if (resembles_tga(file)) {
        return ImageFormat::tga;
    }
    return invalid_input("the file is not a PNG, TGA, JPEG or BMP image");
}

inline Result<> inspect_tga(ByteSpan file) {
    if (file.size() < tga_header_size) {
        return cut_off("TGA");
    }
    const auto word = [&](std::size_t at) { return load_little<std::uint16_t>(&file[at]); };
    SEEDBED_TRY(require_image_size(word(12), word(14)));
    const bool paletted = file[1] == 1;
    if ((file[17] & 0xD0U) != 0 || (paletted && word(3) != 0)) {
        return invalid_input("TGA files that are stored right to left, interleaved or with an "
                             "offset palette are not supported");
    }
    const std::size_t pixels = std::size_t{word(12)} * word(14);
    const auto pixel_size = ceil_div<std::size_t>(file[16], 8);
    const std::size_t palette_size = paletted ? word(5) * ceil_div<std::size_t>(file[7], 8) : 0;
    std::size_t end = tga_header_size + file[0] + palette_size;
    std::size_t covered = 0;
    if (file[2] < 8) {
        covered = pixels;
        end += pixels * pixel_size;
    }
    while (covered < pixels && end < file.size()) {
        const std::size_t count = (file[end] & 0x7FU) + 1U;
        end += 1 + (file[end] < 0x80 ? count : 1) * pixel_size;
        covered += count;
    }
    return covered < pixels || end > file.size() ? cut_off("TGA") : Result<>();
}

/// Older versions of stb_image write past the end of a table with more than 256 codes.
inline bool huffman_tables_fit(ByteSpan tables) {
    while (tables.size() >= 17) {
        const std::size_t codes = std::accumulate(&tables[1], &tables[1] + 16, std::size_t{0});
        if (codes > smaller<std::size_t>(256, tables.size() - 17)) {
            return false;
        }
        tables = tables.subspan(17 + codes);
    }
    return tables.empty();
}

/// Walks from marker to marker, up to the one that ends the image (ITU T.81, annex B).
inline Result<> inspect_jpeg(ByteSpan file) {
    std::size_t pixels = 0;
    std::size_t coded_size = file.size();
    for (std::size_t at = 2; at + 2 <= file.size();) {
        const unsigned marker = file[at + 1];
        if (file[at] != 0xFF || marker == 0xFF || marker <= 1 || (marker & 0xF8U) == 0xD0) {
            ++at;
            continue;
        }
        if (marker == 0xD9) {
            // Each block of 64 pixels takes at least one bit.
            return coded_size * 8 < pixels / 64 ? cut_off("JPEG") : Result<>();
        }
        if (at + 4 > file.size() || at + 2 + load_big16(&file[at + 2]) > file.size()) {
            break;
        }
        const auto size = larger<std::size_t>(load_big16(&file[at + 2]), 2);
        const ByteSpan body = file.subspan(at + 4, size - 2);
        if (marker == 0xC4 && !huffman_tables_fit(body)) {
            return invalid_input("the JPEG file is damaged: a Huffman table is not valid");
        }
        if (marker != 0xC4 && (marker & 0xF0U) == 0xC0 && body.size() >= 5) {
            if (marker > 0xC2 || body[0] != 8) {
                return invalid_input(
                    "lossless, arithmetic and 12-bit JPEG files are not supported");
            }
            SEEDBED_TRY(require_image_size(load_big16(&body[3]), load_big16(&body[1])));
            pixels = std::size_t{load_big16(&body[3])} * load_big16(&body[1]);
        }
        at += 2 + size;
        coded_size -= 2 + size;
    }
    return cut_off("JPEG");
}

} // namespace seedbed::io::detail
