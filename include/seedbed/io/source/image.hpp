// Hands an image file to the decoder of its format, and converts the result to grids.
#pragma once

#include <seedbed/io/image.hpp>
#include <seedbed/io/source/bmp_reader.hpp>
#include <seedbed/io/source/file.hpp>
#include <seedbed/io/source/image_headers.hpp>
#include <seedbed/io/source/png_reader.hpp>
#include <seedbed/io/source/stb.hpp>

#include <array>

// NOLINTBEGIN(misc-definitions-in-headers): one source file includes this
namespace seedbed::io {
namespace detail {

/// Room for the largest image in 16-bit RGBA, not compressed.
inline constexpr std::uint64_t image_byte_limit = 2'500'000'000;

/// Red, green, blue and alpha, each from 0 to 65535.
using WidePixel = std::array<std::uint32_t, 4>;

template <class Sample, std::size_t Channels, class T, class Convert>
void convert_pixels(Grid2<T>& grid, const std::uint8_t* from, const Convert& convert) {
    for (T& cell : grid) {
        const auto sample = [&](std::size_t channel) -> std::uint32_t {
            return load_little<Sample>(from + channel * sizeof(Sample)) *
                   (sizeof(Sample) == 1 ? 257U : 1U);
        };
        constexpr std::size_t next = Channels >= 3 ? 1 : 0;
        cell = convert(WidePixel{sample(0), sample(next), sample(2 * next),
                                 Channels % 2 == 0 ? sample(Channels - 1) : 65535});
        from += Channels * sizeof(Sample);
    }
}

template <class T, class Convert>
Grid2<T> convert_image(const Image& image, const Convert& convert) {
    Grid2<T> grid(image.extent);
    SEEDBED_ASSERT(image.samples.size() == grid.size() * to_size(image.channels * image.bits / 8));
    const auto convert_as = [&]<class Sample>(Sample /*tag*/) {
        const std::uint8_t* samples = image.samples.data();
        switch (image.channels) {
        case 1:
            return convert_pixels<Sample, 1>(grid, samples, convert);
        case 2:
            return convert_pixels<Sample, 2>(grid, samples, convert);
        case 3:
            return convert_pixels<Sample, 3>(grid, samples, convert);
        default:
            return convert_pixels<Sample, 4>(grid, samples, convert);
        }
    };
    image.bits == 16 ? convert_as(std::uint16_t{}) : convert_as(std::uint8_t{});
    return grid;
}

} // namespace detail

Result<Image> decode_image(ByteSpan file) {
    const Result<detail::ImageFormat> format = detail::image_format(file);
    SEEDBED_TRY(format);
    switch (*format) {
    case detail::ImageFormat::jpeg:
        SEEDBED_TRY(detail::inspect_jpeg(file));
        return detail::stb_decode(file, "JPEG");
    case detail::ImageFormat::bmp:
        return detail::decode_bmp(file);
    case detail::ImageFormat::tga:
        SEEDBED_TRY(detail::inspect_tga(file));
        return detail::stb_decode(file, "TGA");
    default:
        return detail::decode_png(file);
    }
}

Result<Image> read_image(const std::filesystem::path& path) {
    return detail::read_accepted(path, detail::image_byte_limit, detail::image_format)
        .and_then([&](const Bytes& file) { return detail::naming(path, decode_image(file)); });
}

Grid2<Rgba8> colors_of(const Image& image) {
    return detail::convert_image<Rgba8>(image, [](const detail::WidePixel& pixel) {
        const auto byte = [&](std::size_t i) {
            return static_cast<std::uint8_t>((pixel[i] + 128) / 257);
        };
        return Rgba8{byte(0), byte(1), byte(2), byte(3)};
    });
}

Grid2<std::uint16_t> heights_of(const Image& image) {
    return detail::convert_image<std::uint16_t>(image, [](const detail::WidePixel& pixel) {
        return static_cast<std::uint16_t>((299 * pixel[0] + 587 * pixel[1] + 114 * pixel[2] + 500) /
                                          1000);
    });
}

Grid2<std::uint16_t> alpha_of(const Image& image) {
    return detail::convert_image<std::uint16_t>(
        image, [](const detail::WidePixel& pixel) { return static_cast<std::uint16_t>(pixel[3]); });
}

} // namespace seedbed::io
// NOLINTEND(misc-definitions-in-headers)
