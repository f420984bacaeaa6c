#include "io/fixtures.hpp"
#include "io/libpng.hpp"
#include "io/pictures.hpp"
#include "support/allocations.hpp"
#include "support/contexts.hpp"

#include <seedbed/io/source/checksum.hpp>
#include <seedbed/io/source/huffman.hpp>
#include <seedbed/io/source/png_format.hpp>

#include <algorithm>

namespace {

template <class Pixel>
io::Bytes png_of(sb::View2<Pixel> picture, sb::Context& ctx = sb::Context().self()) {
    io::Bytes file;
    REQUIRE_OK(io::encode_png(file, picture, ctx));
    return file;
}

template <class Pixel>
void check_round_trip(const sb::Grid2<Pixel>& picture) {
    const io::Bytes file = png_of(picture.view());
    const io::ByteSpan pixels(reinterpret_cast<const std::uint8_t*>(picture.data()),
                              picture.size() * sizeof(Pixel));
    for (const io::Image& image : {read_independently(file), *io::decode_image(file)}) {
        REQUIRE(image.extent == picture.extent());
        REQUIRE(image.bits == (sizeof(Pixel) == 2 ? 16 : 8));
        REQUIRE(
            std::equal(pixels.begin(), pixels.end(), image.samples.begin(), image.samples.end()));
    }
}

} // namespace

TEMPLATE_TEST_CASE("PNG files read back exactly", "", std::uint8_t, std::uint16_t, sb::Rgb8,
                   sb::Rgba8) {
    for (const pictures::Kind kind : pictures::kinds) {
        for (const sb::Extent2 extent : {sb::Extent2{1, 1},
                                         {1, 700},
                                         {701, 1},
                                         {16, 16},
                                         {63, 5},
                                         {65, 9},
                                         {257, 131},
                                         {801, 703},
                                         {140'000, 3}}) {
            CAPTURE(kind, extent);
            check_round_trip(pictures::make<TestType>(kind, extent));
        }
    }
}

TEST_CASE("runs and repeats of every length and distance read back") {
    std::mt19937 random(1);
    for (int round = 0; round < 40; ++round) {
        sb::Grid2<std::uint8_t> line({100'000, 1});
        for (std::size_t at = 0; at < line.size();) {
            const std::size_t distance = 1 + random() % (std::size_t{2} << random() % 16);
            const bool repeat = distance <= at && random() % 2 == 0;
            for (std::size_t left = random() % 600; left > 0 && at < line.size(); --left, ++at) {
                line.data()[at] = repeat ? line.data()[at - distance]
                                         : static_cast<std::uint8_t>(random() >> (24 + round % 8));
            }
        }
        check_round_trip(line);
    }
}

TEST_CASE("16-bit heights are not terraced") {
    const Folder folder;
    sb::Grid2<std::uint16_t> heights({2, 2});
    std::copy_n(std::array<std::uint16_t, 4>{0, 1, 256, 65535}.begin(), 4, heights.begin());
    REQUIRE_OK(io::write_png(folder / "h.png", heights.view()));
    REQUIRE_OK(io::write_r16(folder / "h.R16", heights.view()));
    CHECK(*io::read_heights(folder / "h.png") == heights);
    CHECK(*io::read_heights(folder / "h.R16") == heights);
    CHECK(content_of(folder / "h.R16") == std::string("\0\0\1\0\0\1\xFF\xFF", 8));
    check_round_trip(heights);
}

TEST_CASE("PNG bytes do not depend on lanes, threads or the view's pitch") {
    const auto whole = pictures::make<sb::Rgb8>(pictures::Kind::patches, {903, 701});
    const sb::View2<const sb::Rgb8> flipped(&whole(5, 700), {777, 690}, {-903});
    sb::Grid2<sb::Rgb8> packed(flipped.extent());
    for (int y = 0; y < packed.height(); ++y) {
        std::copy_n(flipped.row(y), packed.width(), packed.view().row(y));
    }
    const io::Bytes expected = png_of(packed.view());
    support::for_each_context([&](sb::Context& ctx) { CHECK((png_of(flipped, ctx) == expected)); });
}

TEST_CASE("PNG files of hard synthetic pictures are at most 3% larger than stb's") {
    for (const pictures::Kind kind : pictures::kinds) {
        const auto picture = pictures::make<sb::Rgb8>(kind, {400, 300});
        int size = 0;
        std::free(stbi_write_png_to_mem(&picture.data()->r, 0, 400, 300, 3, &size));
        CAPTURE(kind);
        CHECK(100 * png_of(picture.view()).size() <= 103 * sb::to_size(size));
    }
}

TEST_CASE("PNG encoding refuses bad views, can be cancelled, and allocates nothing when warm") {
    const auto picture = pictures::make<sb::Rgba8>(pictures::Kind::patches, {500, 500});
    io::Bytes file;
    sb::Context ctx;
    CHECK(support::warm_allocations([&] { io::encode_png(file, picture.view(), ctx).value(); }) ==
          0);
    CHECK_ERROR("no cells", io::encode_png(file, sb::Grid2<sb::Rgb8>({0, 4}).view()));
    CHECK_ERROR("16385x16385", io::encode_png(file, sb::View2<const sb::Rgba8>(
                                                        picture.data(), {500, 600'000}, {0})));

    const Folder folder;
    const std::atomic<bool> cancel = true;
    ctx.cancel = &cancel;
    CHECK(io::write_png(folder / "a.png", picture.view(), ctx).error().code ==
          sb::ErrorCode::cancelled);
    CHECK(folder.entries() == 0);
}

TEST_CASE("checksums match their published values and their definitions") {
    CHECK(sb::crc_of(io::as_bytes("123456789")) == 0xCBF4'3926U);
    CHECK(sb::crc_of(io::as_bytes("The quick brown fox jumps over the lazy dog")) == 0x414F'A339U);
    const io::Bytes bytes(1'000'003, 255);
    std::uint32_t low = 1;
    std::uint32_t high = 0;
    for (const std::uint8_t byte : bytes) {
        low = (low + byte) % 65521;
        high = (high + low) % 65521;
    }
    support::for_each_context([&](sb::Context& ctx) {
        CHECK(io::detail::adler_of(bytes, sb::simd::width(ctx)).value() == (high << 16U | low));
    });
}

TEST_CASE("the 8-bit Paeth predictor equals the standard's for every input") {
    using Lanes = io::detail::ByteLanes<16>;
    int wrong = 0;
    for (int left = 0; left < 256; ++left) {
        for (int above = 0; above < 256; ++above) {
            for (int first = 0; first < 256; first += 16) {
                const auto all = [](int byte) { return Lanes(static_cast<std::uint8_t>(byte)); };
                const Lanes got = io::detail::predict<io::detail::Filter::paeth>(
                    all(left), all(above), all(first) + Lanes::iota());
                for (int corner = first; corner < first + 16; ++corner) {
                    const auto miss = [&](int byte) {
                        return std::abs(left + above - corner - byte);
                    };
                    const int other = miss(above) <= miss(corner) ? above : corner;
                    wrong +=
                        got[corner - first] != (miss(left) <= miss(other) ? left : other) ? 1 : 0;
                }
            }
        }
    }
    CHECK(wrong == 0);
}

TEST_CASE("Huffman codes stay complete and within their limit on Fibonacci counts") {
    for (std::size_t used = 0; used <= 30; ++used) {
        std::array<std::uint32_t, 30> counts{};
        for (std::size_t i = 0; i < used; ++i) {
            counts[i] = i < 2 ? 1 : counts[i - 1] + counts[i - 2];
        }
        unsigned space = 0;
        for (const unsigned length : io::detail::HuffmanCode<30>(counts, 7).lengths) {
            REQUIRE(length <= 7);
            space += length > 0 ? 128U >> length : 0;
        }
        CHECK(space == 128);
    }
}
