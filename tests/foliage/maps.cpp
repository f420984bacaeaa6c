// Options, texel types, errors, memory, and what holds for any input.
#include "distance/masks.hpp"
#include "shapes.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/contexts.hpp"

#include <seedbed/foliage.hpp>

#include <algorithm>
#include <cmath>

namespace {

namespace foliage = sb::foliage;

constexpr sb::Rgb8 flat{128, 128, 255};

bool within_one(const sb::Rgb8& a, const sb::Rgb8& b) {
    return std::abs(a.r - b.r) <= 1 && std::abs(a.g - b.g) <= 1 && std::abs(a.b - b.b) <= 1;
}

bool same(const foliage::Maps& a, const foliage::Maps& b) {
    return a.height == b.height && a.normal == b.normal && a.height_range == b.height_range;
}

/// Whether every texel of a slope's normal map is `expected`.
bool slope_gives(float per_x, float per_y, const foliage::Options& options,
                 const sb::Rgb8& expected) {
    shapes::Field height({37, 5});
    for (int y = 0; y < 5; ++y) {
        for (int x = 0; x < 37; ++x) {
            height(x, y) = per_x * static_cast<float>(x) + per_y * static_cast<float>(y);
        }
    }
    sb::Grid2<sb::Rgb8> normals(height.extent());
    REQUIRE_OK(foliage::normal_map(normals.view(), height.view(), options));
    return std::all_of(normals.begin(), normals.end(),
                       [&](const sb::Rgb8& texel) { return within_one(texel, expected); });
}

template <class Texel, class Convert>
foliage::Maps maps_from(const masks::Mask& alpha, const Convert& convert) {
    sb::Grid2<Texel> texels(alpha.extent());
    std::transform(alpha.begin(), alpha.end(), texels.begin(), convert);
    return foliage::make_maps(texels.view()).value();
}

/// Noise or leaves of any small size, with at least one pixel of each kind.
masks::Mask odd_texture(int seed) {
    sb::random::Rng rng(sb::Seed{seed});
    sb::Extent2 extent{2 + masks::below(rng, 70), 1 + masks::below(rng, seed % 3 == 0 ? 4 : 70)};
    if (seed % 5 == 0) {
        std::swap(extent[0], extent[1]);
    }
    masks::Mask alpha = seed % 2 == 0 ? masks::noise(extent, 2 + seed % 9, seed)
                                      : masks::leaves(extent, 1 + seed % 7, 60, seed);
    const int hole = masks::below(rng, extent[0] * extent[1]);
    alpha.data()[hole] = 0;
    alpha.data()[(hole + 1) % (extent[0] * extent[1])] = 255;
    return alpha;
}

} // namespace

TEST_CASE("green points the way it is asked to, and red to the right") {
    CHECK(slope_gives(0, 0.75F, {}, {128, 204, 230}));
    CHECK(slope_gives(0, 0.75F, {.green = foliage::Green::down}, {128, 51, 230}));
    CHECK(slope_gives(-0.75F, 0, {}, {204, 128, 230}));

    const auto alpha = shapes::draw({20, 40}, shapes::Branch{0, 20, 10, 0});
    CHECK(within_one(foliage::make_maps(alpha.view())->normal(9, 14), {128, 204, 230}));
    const auto down = foliage::make_maps(alpha.view(), {.green = foliage::Green::down});
    CHECK(within_one(down->normal(9, 14), {128, 51, 230}));
}

TEST_CASE("strength scales slopes and leaves heights alone") {
    CHECK(slope_gives(0, 0.25F, {.strength = 3}, {128, 204, 230}));
    const masks::Mask alpha = masks::leaves({60, 50}, 4, 30);
    const foliage::Maps level = foliage::make_maps(alpha.view(), {.strength = 0}).value();
    CHECK((level.normal == sb::Grid2<sb::Rgb8>(alpha.extent(), flat)));
    CHECK((level.height == foliage::make_maps(alpha.view())->height));
}

TEST_CASE("the rim's normals bleed one pixel outward, unless told not to") {
    const auto alpha = shapes::draw({20, 40}, shapes::Branch{0, 20, 9.5, 0});
    const foliage::Maps maps = foliage::make_maps(alpha.view()).value();
    CHECK(maps.normal(9, 11).g > 240);
    CHECK((maps.normal(9, 10) == maps.normal(9, 11)));
    CHECK((maps.normal(9, 9) == flat));
    CHECK((foliage::make_maps(alpha.view(), {.bleed = false})->normal(9, 10) == flat));
}

TEST_CASE("heights fill 16 bits, or share the range that is given") {
    const auto alpha = shapes::draw({20, 40}, shapes::Branch{0, 20, 10, 0});
    const foliage::Maps fitted = foliage::make_maps(alpha.view()).value();
    CHECK(fitted.height_range == Approx(10).margin(0.01));
    CHECK(fitted.height(9, 20) > 65500);
    const foliage::Maps shared = foliage::make_maps(alpha.view(), {.height_range = 40}).value();
    CHECK(shared.height_range == 40);
    CHECK(shared.height(9, 14) == Approx(65535 * 8 / 40).margin(20));
    CHECK(foliage::make_maps(alpha.view(), {.height_range = 5})->height(9, 14) == 65535);
}

TEST_CASE("every kind of texel gives the same maps") {
    const masks::Mask alpha = masks::noise({45, 31}, 5);
    const foliage::Maps expected = foliage::make_maps(alpha.view()).value();
    using Byte = std::uint8_t;
    CHECK(same(expected, maps_from<std::uint16_t>(
                             alpha, [](Byte a) { return static_cast<std::uint16_t>(a * 257); })));
    CHECK(same(expected, maps_from<float>(alpha, [](float a) { return a / 255; })));
    CHECK(same(expected, maps_from<sb::Rgba8>(alpha, [](Byte a) {
                   return sb::Rgba8{9, 8, 7, a};
               })));
}

TEST_CASE("any texture gives sound stages, and the same maps however it is run") {
    for (int seed = 0; seed < 150; ++seed) {
        INFO("seed " << seed);
        const masks::Mask alpha = odd_texture(seed);
        const shapes::Stages got(alpha);
        int faults = 0;
        for (std::size_t i = 0; i < alpha.size(); ++i) {
            const bool inside = alpha.data()[i] > 127;
            const float height = got.height.data()[i];
            const sb::Vec3 normal = got.normals.data()[i];
            faults += (got.distance.data()[i] > 0) != inside ||
                      (inside ? height <= 0 : height != 0) || height > 200 || normal.z < 0 ||
                      !(std::abs(sb::math::length(normal) - 1) < 1e-5);
        }
        REQUIRE(faults == 0);
        const foliage::Maps expected = foliage::make_maps(alpha.view()).value();
        support::for_each_context([&](sb::Context& ctx) {
            REQUIRE(same(*foliage::make_maps(alpha.view(), {}, ctx), expected));
        });
    }
}

TEST_CASE("views may be parts of an atlas, and nothing outside them is touched") {
    const masks::Mask atlas = masks::leaves({400, 300}, 30, 70);
    const auto part = atlas.view().part({7, 5}, {333, 270});
    const foliage::Maps alone = foliage::make_maps(part).value();
    foliage::Maps expected{sb::Grid2<std::uint16_t>({400, 300}, 7),
                           sb::Grid2<sb::Rgb8>({400, 300})};
    const foliage::Maps blank = expected;
    for (int y = 0; y < 270; ++y) {
        std::copy_n(alone.height.view().row(y), 333, &expected.height(7, y + 5));
        std::copy_n(alone.normal.view().row(y), 333, &expected.normal(7, y + 5));
    }
    support::for_each_context([&](sb::Context& ctx) {
        foliage::Maps got = blank;
        REQUIRE_OK(foliage::fill_maps(got.height.view().part({7, 5}, part.extent()),
                                      got.normal.view().part({7, 5}, part.extent()), part, {},
                                      ctx));
        CHECK(same(got, expected));
    });
}

TEST_CASE("bad textures and options are refused by name") {
    CHECK_ERROR("no transparency", foliage::make_maps(masks::Mask({19, 8}, 255).view()));
    CHECK_ERROR("threshold of 0.5", foliage::make_maps(masks::Mask({19, 8}, 200).view()));
    CHECK_ERROR("wholly transparent", foliage::make_maps(masks::Mask({19, 8}, 0).view()));
    CHECK_ERROR("alpha has no cells", foliage::make_maps(masks::Mask({0, 8}).view()));

    shapes::Field alpha = shapes::draw({20, 40}, shapes::Branch{0, 20, 10, 0});
    CHECK_ERROR("threshold must be a finite", foliage::make_maps(alpha.view(), {.threshold = NAN}));
    CHECK_ERROR("smoothing must be a finite", foliage::make_maps(alpha.view(), {.smoothing = NAN}));
    CHECK_ERROR("strength must be a finite", foliage::make_maps(alpha.view(), {.strength = NAN}));
    CHECK_ERROR("height_range must", foliage::make_maps(alpha.view(), {.height_range = NAN}));
    CHECK_ERROR("strength must be from 0", foliage::make_maps(alpha.view(), {.strength = -1}));

    const std::atomic<bool> cancel = true;
    sb::Context ctx;
    ctx.cancel = &cancel;
    CHECK_ERROR("cancelled", foliage::make_maps(alpha.view(), {}, ctx));

    alpha(17, 3) = NAN;
    CHECK_ERROR("alpha is not a finite number at pixel (17, 3)", foliage::make_maps(alpha.view()));
}

TEST_CASE("each stage checks what it is given") {
    shapes::Field good({9, 6}, 1);
    shapes::Field bad = good;
    shapes::Field out = good;
    sb::Grid2<sb::Rgb8> normals({9, 6});
    sb::Grid2<std::uint16_t> small({9, 5});
    bad(8, 5) = FLT_MAX;
    CHECK_ERROR("distance is beyond 2^32 at pixel (8, 5)",
                foliage::radius_map(out.view(), bad.view()));
    bad(2, 1) = INFINITY;
    CHECK_ERROR("radius is not a finite", foliage::height_map(out.view(), good.view(), bad.view()));
    CHECK_ERROR("height is not a finite", foliage::normal_map(normals.view(), bad.view()));
    CHECK_ERROR("share its memory", foliage::radius_map(out.view(), out.view()));
    CHECK_ERROR("must be 9x5", foliage::encode_height(small.view(), good.view()));
    CHECK_ERROR("height is 9x5", foliage::fill_maps(small.view(), normals.view(), good.view()));
}

TEST_CASE("maps peak under 32 bytes a pixel") {
    for (const sb::Extent2& extent : {sb::Extent2{64, 64}, {512, 512}, {3000, 16}, {16, 3000}}) {
        const masks::Mask alpha = masks::leaves(extent, 9, 40);
        support::for_each_context([&](sb::Context& ctx) {
            const support::AllocationMeter meter;
            REQUIRE_OK(foliage::make_maps(alpha.view(), {}, ctx));
            INFO(sb::text(extent));
            CHECK(meter.peak_bytes() < alpha.size() * (extent[0] == 512 ? 19 : 32));
        });
    }
}

TEST_CASE("a warm context allocates nothing but what make_maps returns") {
    const masks::Mask alpha = masks::leaves({300, 250}, 9, 80);
    foliage::Maps maps = foliage::make_maps(alpha.view()).value();
    support::for_each_context([&](sb::Context& ctx) {
        CHECK(support::warm_allocations([&] {
                  maps.height_range = *foliage::fill_maps(maps.height.view(), maps.normal.view(),
                                                          alpha.view(), {}, ctx);
              }) == 0);
        CHECK(support::warm_allocations(
                  [&] { maps = *foliage::make_maps(alpha.view(), {}, ctx); }) == 2);
    });
}
