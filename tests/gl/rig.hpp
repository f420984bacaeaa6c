// A context to test in, and a measure of how far a picture is from the CPU renderer's.
#pragma once

#include "raster/scenes.hpp"
#include "support/catch.hpp"
#include "support/headless_gl.hpp"

#include <seedbed/gl.hpp>
#include <seedbed/raster.hpp>

#include <array>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <optional>

namespace rig {

using Picture = sb::Grid2<sb::Rgba8>;

/// Null where there is no OpenGL, which is a failure if SEEDBED_REQUIRE_GL is set.
inline std::unique_ptr<headless::GlContext> open_context(const headless::Wish& wish = {}) {
    auto context = headless::GlContext::create(wish);
    if (std::getenv("SEEDBED_REQUIRE_GL") != nullptr) {
        REQUIRE_OK(context);
    }
    if (!context) {
        WARN("skipped: " << context.error().message);
        return nullptr;
    }
    return std::move(*context);
}

/// Shaders are slow to compile, so tests share these.
struct Shared {
    std::unique_ptr<headless::GlContext> context;
    /// With compute shaders where there are any, and without.
    std::array<sb::gl::Renderer, 2> renderers = {make({}), make({.compute = false})};

    [[nodiscard]] sb::gl::Renderer make(const sb::gl::Options& options) const {
        auto renderer = sb::gl::Renderer::create(context->get_proc_address(), options);
        REQUIRE_OK(renderer);
        return std::move(*renderer);
    }
};

/// Makes its context current. Null if the test must be skipped.
inline Shared* shared() {
    // Never freed: drivers may be gone by the time that static objects are destroyed.
    static Shared* kept = nullptr;
    if (kept != nullptr) {
        kept->context->make_current();
    } else if (auto context = open_context()) {
        kept = new Shared{std::move(context)};
    }
    return kept;
}

/// In steps of a byte, over alpha and over the colour channels times alpha.
struct Difference {
    double mean = 0;
    double largest = 0;
    /// The share of pixels in which a channel is off by more than 4.
    double outliers = 0;

    Difference(sb::View2<const sb::Rgba8> a, sb::View2<const sb::Rgba8> b) {
        REQUIRE(a.extent() == b.extent());
        const auto channels = [](sb::Rgba8 p) {
            return std::array{p.r * p.a / 255.0, p.g * p.a / 255.0, p.b * p.a / 255.0, p.a * 1.0};
        };
        const double share = 1 / static_cast<double>(a.size());
        for (int y = 0; y < a.height(); ++y) {
            for (int x = 0; x < a.width(); ++x) {
                double worst = 0;
                for (std::size_t i = 0; i < 4; ++i) {
                    const double off = std::abs(channels(a(x, y))[i] - channels(b(x, y))[i]);
                    mean += off * share / 4;
                    worst = sb::larger(worst, off);
                }
                largest = sb::larger(largest, worst);
                outliers += worst > 4 ? share : 0;
            }
        }
    }
};

/// Checks the tolerance that docs/gl.md states.
inline void check_close(sb::View2<const sb::Rgba8> drawn, sb::View2<const sb::Rgba8> wanted) {
    const Difference difference(drawn, wanted);
    CHECK(difference.mean <= 0.25);
    CHECK(difference.outliers <= 0.01);
}

inline void check_agrees(sb::View2<const sb::Rgba8> drawn, const sb::raster::Scene& scene,
                         const sb::raster::Style& style) {
    CAPTURE(style.samples);
    check_close(drawn, sb::raster::make_image(drawn.extent(), scene, style)->view());
}

/// The same for both renderers. The scene must show something.
inline void check_agrees(Shared& gl, const sb::raster::Scene& scene, const sb::raster::Style& style,
                         const sb::Extent2& extent = {96, 80}) {
    for (sb::gl::Renderer& renderer : gl.renderers) {
        const sb::Result<Picture> drawn = renderer.make_image(extent, scene, style);
        REQUIRE_OK(drawn);
        CHECK(*drawn != Picture(extent, (*drawn)(0, 0)));
        check_agrees(drawn->view(), scene, style);
    }
}

/// A rectangle that faces the camera, with uvs from 0 to 1.
inline sb::Model card(sb::Vec2 lo, sb::Vec2 hi, sb::Color color = {1, 1, 1, 1}, float z = 0) {
    return {.mesh = {.positions = {{lo, z}, {hi.x, lo.y, z}, {hi, z}, {lo.x, hi.y, z}},
                     .normals = {},
                     .colors = {},
                     .uvs = {{0, 1}, {1, 1}, {1, 0}, {0, 0}},
                     .indices = {0, 1, 2, 0, 2, 3}},
            .materials = {{.triangle_count = 2, .color = color}}};
}

/// Shows colours as they are, and adds nothing.
inline sb::raster::Style bare_style() {
    return {.shading = {.bands = 1, .saturation = 1, .brightness = 1}, .outline = {.width = 0}};
}

/// Opaque, clear and half-clear patches, whose clear texels have a colour that must not show.
inline std::shared_ptr<const sb::Texture> patches() {
    Picture image({24, 16});
    for (int y = 0; y < 16; ++y) {
        for (int x = 0; x < 24; ++x) {
            constexpr std::array<sb::Rgba8, 3> kinds = {
                {{40, 200, 60, 255}, {255, 0, 255, 0}, {250, 220, 30, 150}}};
            image(x, y) = kinds[sb::to_size(x / 4 + y / 4) % 3];
        }
    }
    return sb::Texture::create(image).value();
}

} // namespace rig
