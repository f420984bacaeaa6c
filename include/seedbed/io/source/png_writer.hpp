// Encodes a PNG file in bands of rows that fit the cache. Each band is filtered and compressed on
// its own, into a chunk of its own.
#pragma once

#include <seedbed/core/parallel.hpp>
#include <seedbed/io/image.hpp>
#include <seedbed/io/png.hpp>
#include <seedbed/io/source/checksum.hpp>
#include <seedbed/io/source/deflate.hpp>
#include <seedbed/io/source/png_filter.hpp>

#include <array>
#include <span>

// NOLINTBEGIN(misc-definitions-in-headers): one source file includes this
namespace seedbed::io {
namespace detail {

inline constexpr std::size_t png_band_size = 256 << 10;

struct PngWorkspace {
    std::span<std::uint8_t> rows;
    std::span<std::uint8_t> filtered;
    std::span<Match> matches;
    std::span<std::uint32_t> match_table;
};

/// A chunk's type and data, and their CRC.
struct PngChunk {
    std::span<std::uint8_t> content;
    std::uint32_t crc;
};

struct PngBand {
    PngChunk chunk;
    Adler adler;
};

inline void append_chunk(Bytes& out, const PngChunk& chunk) {
    std::array<std::uint8_t, 4> word{};
    store_big32(word.data(), static_cast<std::uint32_t>(chunk.content.size() - 4));
    append(out, word);
    append(out, chunk.content);
    store_big32(word.data(), chunk.crc);
    append(out, word);
}

inline PngBand encode_band(std::uint8_t* out, const PixelRows& image, std::size_t first_row,
                           std::size_t count, const PngWorkspace& workspace, int lanes) {
    simd::dispatch(lanes, [&]<int N>() SEEDBED_INLINE_LAMBDA {
        filter_rows<4 * N>(workspace.filtered.data(), image, first_row, count,
                           workspace.rows.data());
    });
    const ByteSpan filtered = workspace.filtered.first(count * (1 + image.row_size()));
    std::uint8_t* end = store_bytes(out, as_bytes("IDAT"));
    if (first_row == 0) {
        end = store_bytes(end, as_bytes("\x78\x01")); // The zlib header.
    }
    end = deflate_band(end, filtered,
                       find_matches(workspace.matches, filtered, workspace.match_table),
                       first_row + count == to_size(image.extent[1]), lanes);
    return {{{out, end}, crc_of({out, end})}, adler_of(filtered, lanes)};
}

inline void join_bands(Bytes& out, const PixelRows& image, std::span<PngBand> bands) {
    Adler adler;
    std::size_t size = 64; // The signature, the header, the Adler sum and the end.
    for (const PngBand& band : bands) {
        adler.append(band.adler);
        size += band.chunk.content.size() + 8;
    }
    PngChunk& last = bands.back().chunk;
    last.content = {last.content.data(),
                    store_big32(last.content.data() + last.content.size(), adler.value())};
    last.crc = crc_of(last.content.last(4), last.crc);

    constexpr std::array<std::uint8_t, 5> color_type_of_size = {0, 0, 0, 2, 6};
    std::array<std::uint8_t, 17> header = {'I', 'H', 'D', 'R'};
    store_big32(&header[4], static_cast<std::uint32_t>(image.extent[0]));
    store_big32(&header[8], static_cast<std::uint32_t>(image.extent[1]));
    header[12] = image.pixel_size == 2 ? 16 : 8;
    header[13] = color_type_of_size[image.pixel_size];
    std::array<std::uint8_t, 4> end = {'I', 'E', 'N', 'D'};

    out.clear();
    out.reserve(size);
    append(out, as_bytes(png_signature));
    append_chunk(out, {header, crc_of(header)});
    for (const PngBand& band : bands) {
        append_chunk(out, band.chunk);
    }
    append_chunk(out, {end, crc_of(end)});
}

inline Result<> encode_rows(Bytes& out, const PixelRows& image, Context& ctx) {
    const std::size_t height = to_size(image.extent[1]);
    const std::size_t line = 1 + image.row_size();
    const std::size_t band_rows =
        ceil_div(height, larger<std::size_t>(height * line / png_band_size, 1));
    const std::size_t band_size = band_rows * line;
    const std::size_t room = deflate_bound(band_size) + png_chunk_overhead;

    Scratch scratch(ctx);
    const auto bands = scratch.take<PngBand>(ceil_div(height, band_rows));
    const auto chunks = scratch.take<std::uint8_t>(bands.size() * room);
    const auto make_workspace = [&](Scratch& memory) {
        return PngWorkspace{memory.take<std::uint8_t>(2 * image.padded_size()),
                            memory.take<std::uint8_t>(band_size + filter_block),
                            memory.take<Match>(most_matches(band_size)),
                            memory.take<std::uint32_t>(match_table_size)};
    };
    SEEDBED_TRY(parallel_for(ctx, "encoding PNG", bands.size(), make_workspace,
                             [&](std::size_t band, const PngWorkspace& workspace) {
                                 const std::size_t first_row = band * band_rows;
                                 bands[band] = encode_band(&chunks[band * room], image, first_row,
                                                           smaller(band_rows, height - first_row),
                                                           workspace, simd::width(ctx));
                             }));
    join_bands(out, image, bands);
    return {};
}

template <class Pixel>
Result<> encode_view(Bytes& out, View2<const Pixel> image, Context& ctx) {
    SEEDBED_TRY(require_cells(image, "the image"));
    SEEDBED_TRY(require_image_size(image.width(), image.height()));
    const std::ptrdiff_t pitch = image.pitches()[1] * std::ptrdiff_t{sizeof(Pixel)};
    return encode_rows(
        out,
        {reinterpret_cast<const std::uint8_t*>(image.data()), pitch, image.extent(), sizeof(Pixel)},
        ctx);
}

} // namespace detail

Result<> encode_png(Bytes& out, View2<const std::uint8_t> image, Context& ctx) {
    return detail::encode_view(out, image, ctx);
}

Result<> encode_png(Bytes& out, View2<const std::uint16_t> image, Context& ctx) {
    return detail::encode_view(out, image, ctx);
}

Result<> encode_png(Bytes& out, View2<const Rgb8> image, Context& ctx) {
    return detail::encode_view(out, image, ctx);
}

Result<> encode_png(Bytes& out, View2<const Rgba8> image, Context& ctx) {
    return detail::encode_view(out, image, ctx);
}

} // namespace seedbed::io
// NOLINTEND(misc-definitions-in-headers)
