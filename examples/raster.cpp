// Draws a gem with an outline and a drop shadow, and writes it to gem.png.
#include <seedbed/io.hpp>
#include <seedbed/raster.hpp>

#include <cstdint>
#include <cstdio>

namespace sb = seedbed;

int main() {
    // A table and a tip, joined by two rings of eight corners. Without normals, faces are flat.
    sb::Model gem;
    gem.mesh.positions = {{0, 0.55F, 0}, {0, -0.85F, 0}};
    for (std::uint32_t i = 0; i < 8; ++i) {
        const auto [sin, cos] = sb::math::sin_cos_turns(i / 8.0);
        gem.mesh.positions.emplace_back(0.5 * sin, 0.55, 0.5 * cos);
        gem.mesh.positions.emplace_back(0.85 * sin, 0.2, 0.85 * cos);
        const std::uint32_t a = 2 + 2 * i;
        const std::uint32_t b = 2 + 2 * ((i + 1) % 8);
        gem.mesh.indices.insert(gem.mesh.indices.end(),
                                {0, a, b, a, a + 1, b, b, a + 1, b + 1, a + 1, 1, b + 1});
    }

    const sb::raster::Scene scene = {
        .instances = {{.model = &gem, .colors = {sb::to_linear(sb::rgb(0x3FC5E8))}}},
        .view = sb::math::matrix_of({.rotation = {20, 0, -12}}),
        .projection = sb::math::scaling({1, 1, -1})};
    const sb::raster::Style style = {.outline = {.width = 4}, .shadow = {.opacity = 0.4F}};
    const auto saved = sb::raster::make_image({128, 128}, scene, style).and_then([](auto& image) {
        return sb::io::write_png("gem.png", image.view());
    });
    if (!saved) {
        std::puts(saved.error().message.c_str());
        return 1;
    }
}
