#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/contexts.hpp"

#include <seedbed/random.hpp>
#include <seedbed/raster.hpp>

#include <cmath>
#include <vector>

namespace capsule_tests {

using sb::raster::Ball;
using sb::raster::Capsule;
using sb::raster::CapsuleMode;
using Picture = sb::Grid2<sb::Rgba8>;

Picture drawn(const std::vector<Capsule>& capsules, const sb::raster::CapsuleStyle& style = {},
              sb::Context& ctx = sb::Context().self()) {
    Picture out({45, 37}, {1, 2, 3, 4});
    REQUIRE_OK(sb::raster::draw_capsules(out.view(), capsules, style, ctx));
    return out;
}

/// The oracle: what many stamped balls leave at a pixel's centre.
struct Stamped {
    double inside = -1e9;
    double rim_t = 0;
    double depth = -1e9;
    sb::Vec3 normal{};

    Stamped(const Capsule& capsule, int x, int y) {
        for (int stamp = 0; stamp <= 400; ++stamp) {
            const float t = static_cast<float>(stamp) / 400;
            const sb::Vec3 center = capsule.from.center * (1 - t) + capsule.to.center * t;
            const double radius = capsule.from.radius * (1 - t) + capsule.to.radius * t;
            const double u = x + 0.5 - center.x;
            const double v = y + 0.5 - center.y;
            const double square = u * u + v * v;
            if (radius - std::sqrt(square) > inside) {
                inside = radius - std::sqrt(square);
                rim_t = t;
            }
            if (square < radius * radius) {
                const double w = std::sqrt(radius * radius - square);
                if (center.z + w > depth) {
                    depth = center.z + w;
                    normal = sb::Vec3(u / radius, -v / radius, w / radius);
                }
            }
        }
    }
};

/// Some are points, some point at the viewer, and in some one end swallows the other.
Capsule any_capsule(sb::random::Rng& rng) {
    const auto between = [&](float lo, float hi) { return sb::random::uniform(rng, lo, hi); };
    const Ball from = {
        {between(-5, 50), between(-5, 40), between(-9, 9)}, between(1, 12), {1, 0, 0}};
    const float spread = std::array{0.0F, 4.0F, 10.0F, 30.0F}[sb::random::below(rng, 4U)];
    const sb::Vec3 step = {between(-spread, spread), between(-spread, spread),
                           sb::random::chance(rng, 0.2) ? 0 : between(-20, 20)};
    return {from, {from.center + step, between(1, 12), {0, 0, 1}}};
}

TEST_CASE("a flat capsule has the edge and the colours of stamped circles") {
    sb::random::Rng rng(sb::Seed{1});
    for (int trial = 0; trial < 60; ++trial) {
        const Capsule capsule = any_capsule(rng);
        const Picture out = drawn({capsule});
        double worst_alpha = 0;
        double worst_color = 0;
        for (int y = 0; y < out.height(); ++y) {
            for (int x = 0; x < out.width(); ++x) {
                const Stamped oracle(capsule, x, y);
                const sb::Color got = sb::to_linear(out(x, y));
                const double cover = std::clamp(oracle.inside + 0.5, 0.0, 1.0);
                worst_alpha = std::max(worst_alpha, std::abs(got.a - cover));
                worst_color = std::max(worst_color, got.a > 0 ? std::abs(got.b - oracle.rim_t) : 0);
            }
        }
        INFO("trial " << trial);
        CHECK(worst_alpha < 0.02);
        CHECK(worst_color < 0.02);
    }
}

TEST_CASE("solid capsules show the nearest of their stamped balls, in any order") {
    sb::random::Rng rng(sb::Seed{2});
    int compared = 0;
    for (int trial = 0; trial < 60; ++trial) {
        const std::vector<Capsule> pair = {any_capsule(rng), any_capsule(rng)};
        const Picture out = drawn(pair, {.mode = CapsuleMode::normals, .crisp = true});
        double worst = 0;
        for (int y = 0; y < out.height(); ++y) {
            for (int x = 0; x < out.width(); ++x) {
                const Stamped a(pair[0], x, y);
                const Stamped b(pair[1], x, y);
                const Stamped& top = a.depth > b.depth ? a : b;
                if (top.inside > 0.3 && std::abs(a.depth - b.depth) > 0.1 &&
                    std::min(std::abs(a.inside), std::abs(b.inside)) > 0.05) {
                    const sb::Rgba8 got = out(x, y);
                    const sb::Vec3 normal = sb::Vec3(got.r, got.g, got.b) / 127.5F - 1.0F;
                    worst = std::max<double>(worst, sb::math::length(normal - top.normal));
                    ++compared;
                }
            }
        }
        INFO("trial " << trial);
        CHECK(worst < 0.06);
    }
    CHECK(compared > 10000);
}

TEST_CASE("flat capsules blend in order, add, and fade") {
    const Ball red = {{20.5F, 20.5F, 9}, 10, {1, 0, 0, 1}};
    const Ball green = {{20.5F, 20.5F, 0}, 10, {0, 1, 0, 0.5F}};
    CHECK(drawn({{red, red}, {green, green}})(20, 20) == sb::Rgba8{188, 188, 0, 255});
    CHECK(drawn({{green, green}, {red, red}})(20, 20) == sb::Rgba8{255, 0, 0, 255});
    CHECK(drawn({{red, red}, {.from = green, .to = green, .additive = true}})(20, 20) ==
          sb::Rgba8{255, 188, 0, 255});
    CHECK(drawn({{red, red}})(30, 20) == sb::Rgba8{255, 0, 0, 128});
    CHECK(drawn({{.from = red, .to = red, .softness = 1}})(25, 20) == sb::Rgba8{255, 0, 0, 128});
    CHECK(drawn({{red, red}}, {.squash = 0.5F})(20, 13).a == 255);
    CHECK(drawn({{red, red}}, {.squash = 0.5F})(20, 16).a == 0);
    const Ball nothing = {{20.5F, 20.5F, 0}, 0, {1, 1, 1}};
    CHECK(drawn({{nothing, nothing}}) == Picture({45, 37}, {0, 0, 0, 0}));
}

TEST_CASE("a contour parts capsules at different depths, and not those that join") {
    const sb::raster::CapsuleStyle style = {
        .mode = CapsuleMode::shaded, .shading = {.bands = 1}, .contour = {2, sb::rgb(0)}};
    const Ball back = {{20.5F, 20.5F, 0}, 16, {1, 1, 1}};
    Ball front = {{20.5F, 20.5F, 40}, 5, {1, 1, 1}};
    CHECK(drawn({{back, back}, {front, front}}, style)(26, 20) == sb::rgb(0));
    CHECK(drawn({{back, back}, {front, front}}, style)(29, 20) == sb::rgb(0xFFFFFF));
    front.center.z = 15;
    CHECK(drawn({{back, back}, {front, front}}, style)(26, 20) == sb::rgb(0xFFFFFF));
}

TEST_CASE("capsules give the same bits at every width, and allocate nothing when warm") {
    sb::random::Rng rng(sb::Seed{3});
    const sb::raster::Skin skin = {
        .down = {0, 1, 0}, .belly_from = 0.4F, .waves = {{{0.2F, 0, 0.1F, 0}}}, .mark_size = 0.2F};
    std::vector<Capsule> capsules;
    for (int i = 0; i < 9; ++i) {
        capsules.push_back(any_capsule(rng));
        capsules.back().skin = i % 2 == 0 ? &skin : nullptr;
    }
    for (int kind = 0; kind < 12; ++kind) {
        const sb::raster::CapsuleStyle style = {.mode = static_cast<CapsuleMode>(kind % 3),
                                                .samples = kind / 3 + 1,
                                                .contour = {.width = 1}};
        Picture out = drawn(capsules, style);
        support::for_each_context(
            [&](sb::Context& ctx) { CHECK(drawn(capsules, style, ctx) == out); });
        sb::Context ctx;
        CHECK(support::warm_allocations([&] {
                  sb::raster::draw_capsules(out.view(), capsules, style, ctx).value();
              }) == 0);
    }
}

TEST_CASE("capsules at the limits are drawn, and bad ones are named") {
    const Ball huge = {{-1e6F, 1e6F, -1e6F}, 1e6F, {1, 1, 1}};
    const Ball other = {{1e6F, -1e6F, 1e6F}, 1e6F, {1, 1, 1}};
    CHECK(drawn({{huge, other}}, {.mode = CapsuleMode::shaded, .samples = 4})(9, 9).a == 255);

    Picture out({4, 4}, {1, 2, 3, 4});
    const auto attempt = [&](const Ball& ball) {
        return sb::raster::draw_capsules(out.view(), std::vector<Capsule>{{}, {{}, ball}});
    };
    CHECK_ERROR("capsule 1: a radius", attempt({.radius = -1}));
    CHECK_ERROR("capsule 1: a radius", attempt({.radius = NAN}));
    CHECK_ERROR("capsule 1: a centre", attempt({.center = {0, INFINITY, 0}}));
    CHECK_ERROR("capsule 1: a colour", attempt({.color = {2, 0, 0}}));
    CHECK_ERROR("samples must be", sb::raster::draw_capsules(out.view(), {}, {.samples = 0}));
    CHECK(out == Picture({4, 4}, {1, 2, 3, 4}));
}

} // namespace capsule_tests
