// Detail, occlusion, bleeding, mipmaps and lighting, and how tiles and frames bear on each.
#include "distance/masks.hpp"
#include "shapes.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"

#include <seedbed/foliage.hpp>

#include <algorithm>
#include <cmath>

namespace {

namespace foliage = sb::foliage;

using Picture = sb::Grid2<sb::Rgba8>;

constexpr sb::Rgba8 leaf_green{40, 160, 30, 255};
constexpr sb::Rgba8 clear_black{0, 0, 0, 0};

template <class Texel>
Picture picture_of(const sb::Extent2& extent, const Texel& texel) {
    Picture picture(extent);
    for (int i = 0; i < extent[0] * extent[1]; ++i) {
        picture.data()[i] = texel(i % extent[0], i / extent[0]);
    }
    return picture;
}

Picture mottled_leaves(const sb::Extent2& extent, int seed) {
    const masks::Mask alpha =
        masks::shrink(masks::leaves({4 * extent[0], 4 * extent[1]}, 6, 2 * extent[1], seed));
    const masks::Mask grain = masks::noise(extent, 9, seed);
    return picture_of(extent, [&](int x, int y) {
        return sb::Rgba8{50, grain(x, y), 20, alpha(x, y)};
    });
}

/// The largest difference between `part` and the same cells of `whole`, from `corner` round.
template <class T, class Gap>
int worst_gap(const sb::Grid2<T>& part, const sb::Grid2<T>& whole, const sb::Extent2& corner,
              const Gap& gap) {
    int worst = 0;
    for (int y = 0; y < part.height(); ++y) {
        for (int x = 0; x < part.width(); ++x) {
            worst = std::max(worst, gap(part(x, y), whole((x + corner[0]) % whole.width(),
                                                          (y + corner[1]) % whole.height())));
        }
    }
    return worst;
}

int grey_gap(int a, int b) {
    return std::abs(a - b);
}

int normal_gap(sb::Rgb8 a, sb::Rgb8 b) {
    return std::max({grey_gap(a.r, b.r), grey_gap(a.g, b.g), grey_gap(a.b, b.b)});
}

int color_gap(sb::Rgba8 a, sb::Rgba8 b) {
    return a == b ? 0 : 1;
}

double cover_of(const Picture& picture, int edge = 127) {
    const auto passes = [&](sb::Rgba8 texel) { return texel.a > edge; };
    return static_cast<double>(std::count_if(picture.begin(), picture.end(), passes)) /
           static_cast<double>(picture.size());
}

foliage::Options everything(int seed) {
    return {.profile = seed % 2 == 0 ? foliage::Profile::spheres : foliage::Profile::poisson,
            .thickness = seed % 5 == 0 ? 6.0F : 0.0F,
            .detail = 2,
            .height_range = 65.535F,
            .occlusion = 1};
}

} // namespace

TEST_CASE("shifting a tiling texture shifts every map") {
    for (int seed = 0; seed < 18; ++seed) {
        INFO("seed " << seed);
        foliage::Options options = everything(seed);
        options.tile = static_cast<foliage::Tile>(1 + seed % 3);
        const sb::Extent2 shift{options.tile == foliage::Tile::y ? 0 : 5 + 3 * seed,
                                options.tile == foliage::Tile::x ? 0 : 41 - seed};
        const Picture texture = mottled_leaves({80 + seed, 64 - seed}, seed);
        const Picture shifted = picture_of(texture.extent(), [&](int x, int y) {
            return texture((x + shift[0]) % texture.width(), (y + shift[1]) % texture.height());
        });
        const foliage::Maps a = foliage::make_maps(shifted.view(), options).value();
        const foliage::Maps b = foliage::make_maps(texture.view(), options).value();
        CHECK(worst_gap(a.height, b.height, shift, grey_gap) <= 50);
        CHECK(worst_gap(a.normal, b.normal, shift, normal_gap) <= 3);
        CHECK(worst_gap(a.occlusion, b.occlusion, shift, grey_gap) <= 3);
        CHECK(worst_gap(foliage::make_mips(shifted.view(), options)->front(),
                        foliage::make_mips(texture.view(), options)->front(), shift,
                        color_gap) == 0);
    }
}

TEST_CASE("each frame of a sheet comes out as it would alone") {
    for (int seed = 0; seed < 6; ++seed) {
        INFO("seed " << seed);
        const std::array frames{mottled_leaves({40, 24}, seed), mottled_leaves({40, 24}, seed + 9),
                                Picture({40, 24}, clear_black),
                                mottled_leaves({40, 24}, seed + 20)};
        const Picture sheet = picture_of({80, 48}, [&](int x, int y) {
            return frames[sb::to_size(x / 40 + y / 24 * 2)](x % 40, y % 24);
        });
        foliage::Options alone = everything(seed);
        alone.tile = static_cast<foliage::Tile>(seed % 4);
        foliage::Options together = alone;
        together.frames = {2, 2};
        const foliage::Maps all = foliage::make_maps(sheet.view(), together).value();
        const auto levels = foliage::make_mips(sheet.view(), together).value();
        REQUIRE(levels.back().extent() == sb::Extent2{10, 6});
        for (int i = 0; i < 4; ++i) {
            const sb::Extent2 corner{i % 2 * 40, i / 2 * 24};
            const auto frame = frames[sb::to_size(i)].view();
            const auto own_levels = foliage::make_mips(frame, alone).value();
            for (std::size_t k = 0; k < levels.size(); ++k) {
                CHECK(worst_gap(own_levels[k], levels[k], {corner[0] >> k, corner[1] >> k},
                                color_gap) == 0);
            }
            const foliage::Maps own =
                i != 2 ? foliage::make_maps(frame, alone).value()
                       : foliage::Maps{sb::Grid2<std::uint16_t>({40, 24}),
                                       sb::Grid2<sb::Rgb8>({40, 24}, {128, 128, 255}), 0,
                                       sb::Grid2<std::uint8_t>({40, 24}, 255)};
            CHECK(worst_gap(own.height, all.height, corner, grey_gap) == 0);
            CHECK(worst_gap(own.normal, all.normal, corner, normal_gap) == 0);
            CHECK(worst_gap(own.occlusion, all.occlusion, corner, grey_gap) == 0);
        }
    }
}

TEST_CASE("sheets that cannot be shaped are refused") {
    const Picture half =
        picture_of({20, 10}, [](int x, int) { return x > 5 ? leaf_green : clear_black; });
    CHECK_ERROR("20x10 does not divide into 3x1",
                foliage::make_mips(half.view(), {.frames = {3, 1}}));
    CHECK_ERROR("frames[1] must be", foliage::make_maps(half.view(), {.frames = {1, 0}}));
    CHECK_ERROR("frame at pixel (10, 0) has no transparency",
                foliage::make_maps(half.view(), {.frames = {2, 1}}));
    CHECK_ERROR("needs Rgba8", foliage::make_maps(masks::disc({9, 9}).view(), {.detail = 1}));
}

TEST_CASE("a leaf keeps its cover and its green far away") {
    const auto blade = [](int x, int y) {
        return std::hypot((x - 30) / 29.0, (y - 33) / 13.5) < 1;
    };
    const auto needles = [](int x, int y) { return (x + 3 * y) % 10 < 3; };
    for (const bool solid : {true, false}) {
        const Picture leaf = picture_of({64, 64}, [&](int x, int y) {
            return (solid ? blade(x, y) : needles(x, y)) ? leaf_green : clear_black;
        });
        REQUIRE(cover_of(leaf) == Approx(0.3).margin(0.005));
        for (const float threshold : {0.1F, 0.5F, 0.9F}) {
            const auto levels = foliage::make_mips(leaf.view(), {.threshold = threshold}).value();
            REQUIRE(levels.size() == 7);
            REQUIRE(levels[3].extent() == sb::Extent2{8, 8});
            for (std::size_t i = 0; i <= 3; ++i) {
                CHECK(cover_of(levels[i], static_cast<int>(threshold * 255)) ==
                      Approx(0.3).margin(0.01));
                CHECK(std::all_of(levels[i].begin(), levels[i].end(), [](sb::Rgba8 texel) {
                    return sb::Rgba8{texel.r, texel.g, texel.b} == leaf_green;
                }));
            }
            CHECK(levels.back()(0, 0).a > threshold * 255);
        }
    }
}

TEST_CASE("bleeding takes the nearest solid colour, and leaves what can be seen") {
    Picture texture({30, 3}, clear_black);
    texture(2, 1) = leaf_green;
    texture(3, 1) = {255, 255, 255, 9};
    texture(25, 1) = {200, 0, 0, 130};
    REQUIRE_OK(foliage::bleed_color(texture.view()));
    CHECK((texture(3, 1) == sb::Rgba8{255, 255, 255, 9}));
    CHECK((texture(12, 0) == sb::Rgba8{40, 160, 30, 0}));
    CHECK((texture(15, 2) == sb::Rgba8{200, 0, 0, 0}));
}

TEST_CASE("a light vein is raised, and neither an even colour nor the background is") {
    const auto with_vein = [](std::uint8_t vein, float detail) {
        const Picture branch = picture_of({60, 60}, [&](int x, int y) {
            const std::uint8_t grey = x == 30 ? vein : 100;
            return y >= 10 && y < 50 ? sb::Rgba8{grey, grey, grey} : sb::Rgba8{255, 255, 255, 0};
        });
        return foliage::make_maps(branch.view(), {.detail = detail, .height_range = 65.535F})
            ->height;
    };
    const auto plain = with_vein(100, 0);
    CHECK(worst_gap(with_vein(100, 4), plain, {0, 0}, grey_gap) <= 1);
    CHECK(with_vein(227, 4)(30, 30) - plain(30, 30) == Approx(1600).margin(150));
    CHECK(with_vein(227, -4)(30, 30) - plain(30, 30) == Approx(-1600).margin(150));
    CHECK(with_vein(227, -1000)(30, 10) > 0);
}

TEST_CASE("a groove is occluded by the sine of its walls, and a round branch is not at all") {
    shapes::Field groove({61, 61});
    for (int i = 0; i < 61 * 61; ++i) {
        groove.data()[i] = static_cast<float>(1 + std::abs(i % 61 - 30));
    }
    sb::Grid2<std::uint8_t> open(groove.extent());
    REQUIRE_OK(foliage::occlusion_map(open.view(), groove.view()));
    const double hidden = (2 * std::sqrt(0.5) + 4 * std::sqrt(1 / 3.0)) / 8;
    CHECK(open(30, 30) == Approx(255 * (1 - hidden)).margin(1));
    CHECK(open(58, 30) == 255);
    groove(30, 30) = 0;
    REQUIRE_OK(foliage::occlusion_map(open.view(), groove.view()));
    CHECK(open(30, 30) < 128);
    const auto alpha = shapes::draw({61, 61}, shapes::Branch{30, 30, 14, 0});
    const auto branch = foliage::make_maps(alpha.view(), {.occlusion = 1})->occlusion;
    CHECK(*std::min_element(branch.begin(), branch.end()) >= 254);
}

TEST_CASE("light follows the cosine in linear light, whichever way green points") {
    const Picture white({1, 1}, {255, 255, 255, 77});
    const sb::Grid2<sb::Rgb8> tilted({1, 1}, {128, 204, 230});
    const auto lit = [&](const foliage::Light& light, std::uint8_t open = 255) {
        const sb::Grid2<std::uint8_t> occlusion({1, 1}, open);
        return foliage::make_lit(white.view(), tilted.view(), occlusion.view(), light)
            .value()(0, 0);
    };
    CHECK(sb::to_linear(lit({{0, 2, 0}, 1, 0.1F})).r == Approx(0.7).margin(0.01));
    CHECK(sb::to_linear(lit({{0, 2, 0}, 1, 0.1F, foliage::Green::down})).r ==
          Approx(0.1).margin(0.01));
    CHECK((lit({{0, 0, 1}, 0, 1}, 128) == sb::Rgba8{188, 188, 188, 77}));
    CHECK_ERROR("toward must not", foliage::make_lit(white.view(), tilted.view(), {}, {{0, 0, 0}}));
}

TEST_CASE("a warm context allocates nothing with any options") {
    Picture texture = mottled_leaves({80, 48}, 1);
    foliage::Options options = everything(1);
    options.tile = foliage::Tile::both;
    options.frames = {2, 1};
    foliage::Maps maps = foliage::make_maps(texture.view(), options).value();
    sb::Context ctx;
    CHECK(support::warm_allocations([&] {
              maps.height_range =
                  foliage::fill_maps(maps.height.view(), maps.normal.view(), maps.occlusion.view(),
                                     texture.view(), options, ctx)
                      .value();
              foliage::bleed_color(texture.view(), options, ctx).value();
          }) == 0);
}
