// Measures a BMP file before stb_image decodes it, and unpacks run-length coding, which stb_image
// lacks and which ImageMagick and GIMP use for pictures with a palette.
#pragma once

#include <seedbed/io/source/image_headers.hpp>
#include <seedbed/io/source/stb.hpp>

#include <cstddef>
#include <cstdint>
#include <cstdlib>

namespace seedbed::io::detail {

struct BmpLayout {
    static constexpr std::size_t bits_field = 28;
    static constexpr std::size_t coding_field = 30;

    std::size_t width;
    std::size_t height;
    std::size_t bits;
    /// Where the pixels start.
    std::size_t offset;
    bool has_runs;

    [[nodiscard]] std::size_t pitch(std::size_t pixel_bits) const {
        return ceil_div<std::size_t>(width * pixel_bits, 32) * 4;
    }
};

inline Result<BmpLayout> inspect_bmp(ByteSpan file) {
    const auto field = [&](std::size_t at) -> std::int64_t {
        return load_little<std::int32_t>(&file[at]);
    };
    if (file.size() >= 18 && (field(14) < 40 || field(14) > 124)) {
        return invalid_input("the file starts like a BMP image, but has no Windows BMP header");
    }
    if (file.size() < 54) {
        return cut_off("BMP");
    }
    const std::int64_t height = std::abs(field(22)); // Negative means top row first.
    SEEDBED_TRY(require_image_size(field(18), height));
    const std::size_t bits = load_little<std::uint16_t>(&file[BmpLayout::bits_field]);
    const std::int64_t coding = field(BmpLayout::coding_field);
    const BmpLayout bmp{to_size(field(18)), to_size(height), bits, to_size(field(10)),
                        (coding == 1 && bits == 8) || (coding == 2 && bits == 4)};
    if (field(10) < 14 + field(14) || bits == 0 || (bits > 16 && bits != 24 && bits != 32) ||
        (coding != 0 && coding != 3 && !bmp.has_runs)) {
        return invalid_input("the BMP file's header is damaged or of an unsupported kind");
    }
    // A run of two bytes covers at most 255 pixels.
    const std::size_t least =
        bmp.has_runs ? bmp.width * bmp.height / 128 : bmp.pitch(bits) * bmp.height;
    if (bmp.offset + least > file.size()) {
        return cut_off("BMP");
    }
    return bmp;
}

/// The same picture as a plain file of 8 bits per pixel.
inline Result<Bytes> unpack_bmp_runs(ByteSpan file, const BmpLayout& bmp) {
    Bytes plain(file.data(), file.data() + bmp.offset);
    plain.resize(bmp.offset + bmp.pitch(8) * bmp.height);
    plain[BmpLayout::bits_field] = 8;
    plain[BmpLayout::coding_field] = 0;
    std::size_t x = 0;
    std::size_t y = 0;
    // `step` is 0 to repeat one byte, which holds one pixel or two.
    const auto paint = [&](std::size_t count, const std::uint8_t* from, std::size_t step) {
        for (std::size_t i = 0; i < count && x < bmp.width && y < bmp.height; ++i, ++x) {
            const unsigned byte = from[i * bmp.bits / 8 * step];
            plain[bmp.offset + y * bmp.pitch(8) + x] = static_cast<std::uint8_t>(
                bmp.bits == 8 ? byte : byte >> (i % 2 == 0 ? 4U : 0U) & 15U);
        }
    };
    for (ByteSpan rest = file.subspan(bmp.offset); rest.size() >= 2;) {
        enum Escape { end_of_row, end_of_image, jump };
        const std::size_t code = rest[1];
        const std::size_t size =
            rest[0] > 0 || code < jump ? 2 : 2 + 2 * ceil_div<std::size_t>(code * bmp.bits, 16);
        if (size > rest.size()) {
            break;
        }
        if (rest[0] > 0) {
            paint(rest[0], &rest[1], 0);
        } else if (code == end_of_row) {
            x = 0;
            ++y;
        } else if (code == end_of_image) {
            return plain;
        } else if (code == jump) {
            x += rest[2];
            y += rest[3];
        } else {
            paint(code, &rest[2], 1);
        }
        rest = rest.subspan(size);
    }
    return cut_off("BMP");
}

static Result<Image> decode_bmp(ByteSpan file) {
    const Result<BmpLayout> bmp = inspect_bmp(file);
    SEEDBED_TRY(bmp);
    const auto decode = [](ByteSpan plain) { return stb_decode(plain, "BMP"); };
    return bmp->has_runs ? unpack_bmp_runs(file, *bmp).and_then(decode) : decode(file);
}

} // namespace seedbed::io::detail
