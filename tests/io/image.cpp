#include "io/fixtures.hpp"
#include "io/libpng.hpp"
#include "io/pictures.hpp"
#include "support/allocations.hpp"
#include "support/data.hpp"

#include <seedbed/io/source/checksum.hpp>

#include <map>

namespace {

/// The picture in each format, as stb_image_write saves it.
std::map<std::string, io::Bytes> saved_by_stb(const sb::Grid2<sb::Rgba8>& picture) {
    const auto append = [](void* file, void* bytes, int size) {
        io::detail::append(*static_cast<io::Bytes*>(file),
                           {static_cast<std::uint8_t*>(bytes), sb::to_size(size)});
    };
    const auto [width, height] = picture.extent();
    std::map<std::string, io::Bytes> files;
    stbi_write_png_to_func(append, &files["PNG"], width, height, 4, picture.data(), 0);
    stbi_write_bmp_to_func(append, &files["BMP"], width, height, 4, picture.data());
    stbi_write_jpg_to_func(append, &files["JPEG"], width, height, 4, picture.data(), 100);
    stbi_write_tga_with_rle = 0;
    stbi_write_tga_to_func(append, &files["TGA"], width, height, 4, picture.data());
    stbi_write_tga_with_rle = 1;
    stbi_write_tga_to_func(append, &files["TGA with runs"], width, height, 4, picture.data());
    return files;
}

sb::Grid2<sb::Rgba8> small_picture() {
    return pictures::make<sb::Rgba8>(pictures::Kind::tiles, {19, 11});
}

/// Mends the checksum of each chunk, so that an edit gets past them.
io::Bytes with_valid_crcs(io::Bytes png) {
    for (std::size_t at = 8; at + 12 <= png.size();) {
        const std::size_t size = io::detail::load_big32(&png[at]);
        if (size > png.size() - at - 12) {
            break;
        }
        io::detail::store_big32(&png[at + 8 + size], sb::crc_of({&png[at + 4], size + 4}));
        at += 12 + size;
    }
    return png;
}

io::Bytes with_png_size(io::Bytes png, std::uint32_t width, std::uint32_t height) {
    io::detail::store_big32(io::detail::store_big32(&png[16], width), height);
    return with_valid_crcs(png);
}

} // namespace

TEST_CASE("real PNG files load as an independent reader loads them") {
    for (const char* folder : {"pngsuite", "foliage"}) {
        for (const fs::path& path : support::data_files(folder, ".png")) {
            CAPTURE(path);
            const auto image = io::read_image(path);
            REQUIRE_OK(image);
            const io::Image expected = read_independently(io::as_bytes(content_of(path)));
            CHECK(image->extent == expected.extent);
            CHECK(image->channels == expected.channels);
            CHECK(image->bits == expected.bits);
            CHECK((image->samples == expected.samples));
        }
    }
}

TEST_CASE("every format loads top row first, whatever the host's stb is set to") {
    const auto picture = small_picture();
    stbi_set_flip_vertically_on_load(1);
    for (const auto& [format, file] : saved_by_stb(picture)) {
        CAPTURE(format);
        const auto colors = io::decode_image(file).transform(io::colors_of);
        REQUIRE_OK(colors);
        REQUIRE(colors->extent() == picture.extent());
        CHECK((format == "JPEG" || *colors == picture));
        CHECK(std::equal(picture.begin(), picture.end(), colors->begin(),
                         [](auto a, auto b) { return std::abs(a.g - b.g) <= 4; }));
    }
    stbi_set_flip_vertically_on_load(0);
}

TEST_CASE("run-length coded BMP files load, unless they are cut off") {
    // A run, loose pixels, the end of the row, a jump, a run that overshoots, and the end.
    const std::map<std::uint32_t, io::Bytes> streams = {
        {8, {2, 1, 0, 3, 2, 3, 1, 0, 0, 0, 0, 2, 2, 0, 6, 3, 0, 1}},
        {4, {2, 0x11, 0, 3, 0x23, 0x10, 0, 0, 0, 2, 2, 0, 6, 0x33, 0, 1}}};
    for (const auto& [bits, stream] : streams) {
        const std::array<std::uint32_t, 17> header_and_palette = {
            0, 0, 70, 40, 5, 2, bits << 16U | 1U, 8 / bits, 0, 0, 0, 4, 0, 0, 10, 20, 30};
        io::Bytes file = {'B', 'M'};
        io::detail::append(file,
                           {reinterpret_cast<const std::uint8_t*>(header_and_palette.data()), 68});
        io::detail::append(file, stream);
        std::vector<int> blues;
        for (const sb::Rgba8 color : io::colors_of(*io::decode_image(file))) {
            blues.push_back(color.b);
        }
        CHECK(blues == std::vector{0, 0, 30, 30, 30, 10, 10, 20, 30, 10});
        for (file.pop_back(); !file.empty(); file.pop_back()) {
            CHECK_ERROR("cut off", io::decode_image(file));
        }
    }
}

TEST_CASE("conversions use the whole range at either depth") {
    const io::Image narrow{{2, 1}, 2, 8, {255, 1, 128, 255}};
    CHECK(io::heights_of(narrow)(0, 0) == 65535);
    CHECK(io::alpha_of(narrow)(0, 0) == 257);
    CHECK(io::colors_of(narrow)(1, 0) == sb::Rgba8{128, 128, 128, 255});
    const io::Image wide{{1, 1}, 4, 16, {0xFF, 0xFF, 0, 0, 129, 0, 0x34, 0x12}};
    CHECK(io::alpha_of(wide)(0, 0) == 0x1234);
    CHECK(io::colors_of(wide)(0, 0) == sb::Rgba8{255, 0, 1, 0x12});
    CHECK(io::heights_of(wide)(0, 0) == 19610);
    CHECK(io::alpha_of({{1, 1}, 3, 8, {1, 2, 3}})(0, 0) == 65535);
}

TEST_CASE("a file that is cut off at any length is refused") {
    for (const auto& [format, file] : saved_by_stb(small_picture())) {
        for (std::size_t size = 3; size < file.size(); ++size) {
            CAPTURE(format, size);
            CHECK_ERROR("cut off", io::decode_image(io::Bytes(file.data(), file.data() + size)));
        }
    }
}

TEST_CASE("damage to any byte of a PNG file is found") {
    const io::Bytes png = saved_by_stb(small_picture()).at("PNG");
    for (std::size_t at = 0; at < png.size(); ++at) {
        io::Bytes damaged = png;
        damaged[at] ^= 0x10U;
        CAPTURE(at);
        CHECK_FALSE(io::decode_image(damaged));
    }
    io::Bytes wrong_sum = png;
    wrong_sum[png.size() - 17] ^= 1U;
    CHECK_ERROR("pixel data fails its checksum", io::decode_image(with_valid_crcs(wrong_sum)));
}

TEST_CASE("random damage gives an error or a whole image") {
    std::mt19937 random(7);
    for (const auto& [format, file] : saved_by_stb(small_picture())) {
        for (int round = 0; round < 1000; ++round) {
            io::Bytes damaged = file;
            for (int edit = 0; edit <= round % 3; ++edit) {
                damaged[random() % (round % 2 == 0 ? 40 : file.size())] =
                    static_cast<std::uint8_t>(random());
            }
            if (const auto image =
                    io::decode_image(format == "PNG" ? with_valid_crcs(damaged) : damaged)) {
                REQUIRE(image->samples.size() ==
                        sb::cell_count(image->extent) *
                            sb::to_size(image->channels * image->bits / 8));
            }
        }
    }
}

TEST_CASE("a small file cannot claim much memory") {
    auto files = saved_by_stb(small_picture());
    io::Bytes flat;
    REQUIRE_OK(io::encode_png(flat, sb::Grid2<std::uint8_t>({4000, 4000}).view()));
    const support::AllocationMeter meter;
    CHECK_ERROR("16385x16385", io::decode_image(with_png_size(files["PNG"], 16386, 16385)));
    CHECK_ERROR("4294967295x4294967295",
                io::decode_image(with_png_size(files["PNG"], UINT32_MAX, UINT32_MAX)));
    CHECK_ERROR("no pixels", io::decode_image(with_png_size(files["PNG"], 0, 5)));
    CHECK_ERROR("too little data", io::decode_image(with_png_size(files["PNG"], 16384, 16384)));
    CHECK_ERROR("too little data", io::decode_image(with_png_size(files["PNG"], 19, 12)));
    CHECK_ERROR("more pixel data", io::decode_image(with_png_size(flat, 8, 8)));
    CHECK(meter.peak_bytes() < 1'000'000);

    const std::size_t frame = io::as_text(files["JPEG"]).find("\xFF\xC0");
    // The high bytes of the width and the height.
    const std::map<std::string, std::array<std::size_t, 2>> places = {
        {"BMP", {19, 23}},
        {"TGA", {13, 15}},
        {"TGA with runs", {13, 15}},
        {"JPEG", {frame + 5, frame + 7}}};
    for (const auto& [format, at] : places) {
        io::Bytes& file = files[format];
        file[at[0]] = file[at[1]] = 60;
        CHECK_ERROR("cut off", io::decode_image(file));
        file[at[0]] = file[at[1]] = 200;
        CHECK(io::decode_image(file).error().code == sb::ErrorCode::limit_exceeded);
    }
}

TEST_CASE("files that hold no image are named, with the reason") {
    const Folder folder;
    CHECK_ERROR("gone.png: cannot read: No such file", io::read_colors(folder / "gone.png"));
    CHECK_ERROR("cannot read", io::read_alpha(folder / ""));
    CHECK_ERROR("empty.png: the file is empty", io::read_image(folder.add("empty.png", "")));
    CHECK_ERROR("page.png: the file is not a PNG",
                io::read_image(folder.add("page.png", "<html>")));
    CHECK_ERROR("no Windows BMP header",
                io::decode_image(io::as_bytes("BMX bikes, and other things to buy")));
}

TEST_CASE("an .r16 file is square unless its size is given") {
    const Folder folder;
    const auto heights = pictures::make<std::uint16_t>(pictures::Kind::noise, {5, 3});
    const fs::path path = folder / "h.r16";
    REQUIRE_OK(io::write_r16(path, heights.view()));
    CHECK(*io::read_heights(path, {5, 3}) == heights);
    CHECK_ERROR("h.r16: its 30 bytes are not a square", io::read_heights(path));
    CHECK_ERROR("5x4 16-bit heights take 40", io::read_heights(path, {5, 4}));
    CHECK_ERROR("no pixels", io::read_heights(path, {-5, -3}));
    CHECK_ERROR("empty", io::read_heights(folder.add("e.r16", "")));
    CHECK_ERROR("not a square", io::read_heights(folder.add("odd.r16", "123456789")));
}
