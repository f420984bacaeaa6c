#include "scenes.hpp"
#include "support/bench.hpp"

#include <seedbed/raster.hpp>

#include <functional>
#include <string>

namespace {

void add_render(const std::string& name, const std::function<sb::Model()>& make, int side,
                const sb::raster::Style& style) {
    bench::Job(sb::text("render ", name, ", ", side, " px, ", style.samples, "x"))
        .ours([=](benchmark::State& state, sb::Context& ctx) {
            const sb::Model model = make();
            const sb::raster::Scene scene = scenes::scene_of(model);
            sb::Grid2<sb::Rgba8> out({side, side});
            sb::raster::render(out.view(), scene, style, ctx).value();
            for ([[maybe_unused]] auto iteration : state) {
                sb::raster::render(out.view(), scene, style, ctx).value();
            }
        });
}

sb::Model glass() {
    sb::Model model = scenes::icon_model();
    model.materials[0].opacity = sb::Opacity::blended;
    model.materials[0].color.a = 0.5F;
    return model;
}

const bench::Suite render_suite([] {
    const auto textured = [] { return scenes::textured(scenes::icon_model()); };
    for (const int samples : {1, 2, 4}) {
        const sb::raster::Style style = scenes::icon_style(samples);
        add_render("icon", scenes::icon_model, 128, style);
        add_render("textured", textured, 128, style);
        add_render(
            "20 triangles", [] { return scenes::gourd(5, 2); }, 128, style);
        for (const int side : {128, 1024}) {
            add_render(
                "500000 triangles", [] { return scenes::gourd(500, 500); }, side, style);
        }
    }
    sb::raster::Style style = scenes::icon_style(4);
    for (const int side : {32, 64, 256, 1024, 4096}) {
        add_render("icon", scenes::icon_model, side, style);
    }
    add_render("glass", glass, 128, style);
    style.shadow.opacity = 0.5F;
    add_render("shadowed", scenes::icon_model, 128, style);

    bench::Job("mipmaps 1024x1024").ours([](benchmark::State& state, sb::Context& /*ctx*/) {
        const sb::Grid2<sb::Rgba8> image = scenes::pattern(1024);
        for ([[maybe_unused]] auto iteration : state) {
            benchmark::DoNotOptimize(sb::Texture::create(image).value());
        }
    });
});

} // namespace
