// Splits a PNG file into its chunks, checks each against its CRC, and keeps those that make pixels.
#pragma once

#include <seedbed/io/image.hpp>
#include <seedbed/io/source/checksum.hpp>
#include <seedbed/io/source/image_headers.hpp>
#include <seedbed/io/source/png_format.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <string_view>

namespace seedbed::io::detail {

struct PngChunks {
    Extent2 extent{};
    /// Per sample: 1, 2, 4, 8 or 16.
    std::size_t bits = 0;
    /// As stored: a palette index is one channel.
    std::size_t channels = 0;
    bool paletted = false;
    bool interlaced = false;
    ByteSpan palette{};
    /// The alpha of each palette entry, or the one colour that is transparent.
    ByteSpan transparency{};
    /// The zlib stream, joined from all IDAT chunks.
    Bytes stream{};
};

template <class... Parts>
Error damaged_png(const Parts&... parts) {
    return invalid_input("the PNG file is damaged: ", parts...);
}

inline Result<> read_png_header(PngChunks& png, ByteSpan header) {
    SEEDBED_TRY(require_image_size(load_big32(&header[0]), load_big32(&header[4])));
    png.extent = {static_cast<int>(load_big32(&header[0])),
                  static_cast<int>(load_big32(&header[4]))};
    constexpr std::array<std::size_t, 7> channels_of_type = {1, 0, 3, 1, 2, 0, 4};
    png.bits = header[8];
    png.channels = header[9] < channels_of_type.size() ? channels_of_type[header[9]] : 0;
    png.paletted = header[9] == 3;
    png.interlaced = header[12] == 1;
    const bool bits_allowed = std::has_single_bit(png.bits) &&
                              png.bits <= (png.paletted ? 8 : 16) &&
                              (png.bits >= 8 || png.channels == 1);
    if (png.channels == 0 || !bits_allowed || header[10] != 0 || header[11] != 0 ||
        header[12] > 1) {
        return damaged_png("its header is not valid");
    }
    return {};
}

inline Result<PngChunks> read_png_chunks(ByteSpan file) {
    if (!png_signature.starts_with(as_text(file).substr(0, png_signature.size()))) {
        return damaged_png("its signature is changed, as by a transfer in text mode");
    }
    PngChunks png;
    for (std::size_t at = png_signature.size(); at + png_chunk_overhead <= file.size();) {
        const std::size_t size = load_big32(&file[at]);
        if (size > file.size() - at - png_chunk_overhead) {
            break;
        }
        const std::string_view type = as_text(file.subspan(at + 4, 4));
        const ByteSpan body = file.subspan(at + 8, size);
        if (crc_of(file.subspan(at + 4, 4 + size)) != load_big32(&file[at + 8 + size])) {
            return damaged_png("the chunk at byte ", at, " fails its checksum");
        }
        if (at == png_signature.size()) {
            if (type != "IHDR" || size != 13) {
                return damaged_png("it does not start with a header");
            }
            SEEDBED_TRY(read_png_header(png, body));
        } else if (type == "PLTE") {
            png.palette = body;
        } else if (type == "tRNS") {
            png.transparency = body;
        } else if (type == "IDAT") {
            png.stream.reserve(file.size());
            append(png.stream, body);
        } else if (type == "IEND") {
            return png;
        } else if (type[0] >= 'A' && type[0] <= 'Z') { // A capital marks a chunk that must be read.
            return damaged_png("the chunk at byte ", at, " is of an unexpected kind");
        }
        at += png_chunk_overhead + size;
    }
    return cut_off("PNG");
}

} // namespace seedbed::io::detail
