// PNG writing and reading beside stb, libpng and libdeflate. The files' sizes follow the timings.
#include "samples.hpp"
#include "support/bench.hpp"

#include <seedbed/io.hpp>
#include <seedbed/simd.hpp>

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#include <stb_image.h>
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>
#ifdef SEEDBED_HAVE_LIBPNG
#include <png.h>
#endif
#ifdef SEEDBED_HAVE_LIBDEFLATE
#include <libdeflate.h>
#endif

#include <cstdio>
#include <map>
#include <memory>
#include <optional>

namespace {

namespace io = sb::io;

struct SizeTable {
    std::map<std::string, std::map<std::string, std::size_t>> jobs;

    ~SizeTable() {
        for (const auto& [job, sizes] : jobs) {
            std::printf("%-54s bytes:", job.c_str());
            for (const auto& [writer, size] : sizes) {
                std::printf("  %s %zu", writer.c_str(), size);
            }
            std::printf("\n");
        }
    }
} size_table;

/// Makes the picture when a job first needs it.
template <class Make>
auto lazily(Make make) {
    return [ make, made = std::make_shared<std::optional<decltype(make())>>() ]() -> const auto& {
        return *made ? **made : made->emplace(make());
    };
}

template <class Pixel>
const std::uint8_t* bytes_of(const sb::Grid2<Pixel>& picture) {
    return reinterpret_cast<const std::uint8_t*>(picture.data());
}

/// stb has no 16-bit output, so it gets the same bytes as two 8-bit channels.
template <class Pixel>
std::size_t write_with_stb(const sb::Grid2<Pixel>& picture, io::Bytes& /*out*/) {
    int size = 0;
    std::free(stbi_write_png_to_mem(bytes_of(picture), 0, picture.width(), picture.height(),
                                    sizeof(Pixel), &size));
    return sb::to_size(size);
}

#ifdef SEEDBED_HAVE_LIBPNG
template <class Pixel>
std::size_t write_with_libpng(const sb::Grid2<Pixel>& picture, io::Bytes& out) {
    constexpr std::array<png_uint_32, 5> formats = {0, PNG_FORMAT_GRAY, PNG_FORMAT_LINEAR_Y,
                                                    PNG_FORMAT_RGB, PNG_FORMAT_RGBA};
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = static_cast<png_uint_32>(picture.width());
    image.height = static_cast<png_uint_32>(picture.height());
    image.format = formats[sizeof(Pixel)];
    std::size_t size = out.size();
    png_image_write_to_memory(&image, out.data(), &size, 0, picture.data(), 0, nullptr);
    return size;
}
#endif

#ifdef SEEDBED_HAVE_LIBDEFLATE
/// The least that a PNG writer on libdeflate does: the cheapest useful filter, and level 1.
template <class Pixel>
std::size_t write_with_libdeflate(const sb::Grid2<Pixel>& picture, io::Bytes& out) {
    using Block = sb::simd::Lanes<std::uint8_t, 16>;
    static libdeflate_compressor* const compressor = libdeflate_alloc_compressor(1);
    const std::size_t size = picture.size() * sizeof(Pixel);
    const std::size_t pitch = sb::to_size(picture.width()) * sizeof(Pixel);
    const std::uint8_t* pixels = bytes_of(picture);
    std::uint8_t* filtered = out.data() + out.size() - size;
    std::memcpy(filtered, pixels, pitch);
    for (std::size_t at = pitch; at < size; at += 16) {
        (Block::load(pixels + at) - Block::load(pixels + at - pitch)).store(filtered + at);
    }
    const std::size_t packed =
        libdeflate_zlib_compress(compressor, filtered, size, out.data(), out.size() - size);
    benchmark::DoNotOptimize(libdeflate_crc32(0, out.data(), packed));
    return packed;
}
#endif

/// A job with a target is timed beside stb alone, as that is what the target refers to.
template <class Make>
void add_writing(const std::string& what, double target, Make make) {
    using Pixel = std::decay_t<decltype(*make().data())>;
    const std::string name = "io: write PNG, " + what;
    const auto picture = lazily(make);
    bench::Job job(name, target);
    job.ours([=](benchmark::State& state, sb::Context& ctx) {
        io::Bytes out;
        io::encode_png(out, picture().view(), ctx).value();
        for (auto _ : state) {
            io::encode_png(out, picture().view(), ctx).value();
        }
        size_table.jobs[name]["seedbed"] = out.size();
    });
    const auto add_peer = [&](const std::string& peer, auto write) {
        job.peer(peer, [=](benchmark::State& state) {
            io::Bytes out(3 * picture().size() * sizeof(Pixel));
            std::size_t& size = size_table.jobs[name][peer];
            for (auto _ : state) {
                size = write(picture(), out);
            }
        });
    };
    add_peer("stb", write_with_stb<Pixel>);
    if (target == 0) {
#ifdef SEEDBED_HAVE_LIBPNG
        add_peer("libpng", write_with_libpng<Pixel>);
#endif
#ifdef SEEDBED_HAVE_LIBDEFLATE
        add_peer("libdeflate", write_with_libdeflate<Pixel>);
#endif
    }
}

template <class Make>
void add_reading(const std::string& what, Make make) {
    const auto file = lazily([make] {
        io::Bytes out;
        io::encode_png(out, make().view()).value();
        return out;
    });
    bench::Job("io: read PNG, " + what)
        .ours([=](benchmark::State& state, sb::Context& /*ctx*/) {
            const io::Bytes& bytes = file();
            for (auto _ : state) {
                benchmark::DoNotOptimize(io::decode_image(bytes)->samples.data());
            }
        })
        .peer("stb", [=](benchmark::State& state) {
            const io::Bytes& bytes = file();
            for (auto _ : state) {
                std::array<int, 3> shape{};
                stbi_image_free(stbi_load_from_memory(bytes.data(), static_cast<int>(bytes.size()),
                                                      &shape[0], &shape[1], &shape[2], 0));
            }
        });
}

const bench::Suite png_suite([] {
    using namespace samples;
    using pictures::Kind;
    add_writing("2048x2048 normal map", 10, [] { return normal_map(hills(2048)); });
    add_writing("1024x1024 normal map", 0, [] { return normal_map(hills(1024)); });
    add_writing("1024x1024 sparse normal map", 0, [] { return normal_map(leaves(1024)); });
    add_writing("1024x1024 16-bit heights", 0, [] { return height_map(hills(1024)); });
    add_writing("128x128 icon", 0, [] { return icon(128); });
    add_writing("512x512 tiles", 0, [] {
        return pictures::make<sb::Rgba8>(Kind::tiles, {512, 512});
    });
    add_writing("512x512 flat", 0, [] {
        return pictures::make<sb::Rgba8>(Kind::flat, {512, 512});
    });
    add_reading("1024x1024 normal map", [] { return normal_map(hills(1024)); });
});

} // namespace
