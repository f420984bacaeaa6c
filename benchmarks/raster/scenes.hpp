// The scenes that the renderers are timed on.
#pragma once

#include <seedbed/raster.hpp>

#include <cstdint>
#include <memory>

namespace scenes {

namespace sb = seedbed;

/// A closed, ribbed gourd of 2 * `around` * `rings` triangles, with smooth normals and uvs. It fits
/// in a sphere of radius 1.
inline sb::Model gourd(int around, int rings) {
    const auto surface = [](double u, double v) {
        const auto [sin, cos] = sb::math::sin_cos_turns(u);
        const auto [girth, height] = sb::math::sin_cos_turns(v / 2);
        const double ribs = 0.94 + 0.06 * sb::math::sin_cos_turns(8 * u).cos;
        const double radius = girth * ribs * (0.85 - 0.15 * sb::math::sin_cos_turns(1.5 * v).cos);
        return sb::Point(radius * sin, 0.9 * height, radius * cos);
    };
    sb::Model model;
    sb::Mesh& mesh = model.mesh;
    for (int ring = 0; ring <= rings; ++ring) {
        for (int step = 0; step <= around; ++step) {
            const double u = static_cast<double>(step) / around;
            const double v = (ring + 0.01) / (rings + 0.02);
            const sb::Point here = surface(u, v);
            mesh.positions.emplace_back(here);
            mesh.normals.push_back(sb::math::normalize(sb::math::cross(
                sb::Vec3(surface(u, v + 1e-4) - here), sb::Vec3(surface(u + 1e-4, v) - here))));
            mesh.uvs.emplace_back(2 * u, v);
            if (ring > 0 && step > 0) {
                const auto last = static_cast<std::uint32_t>(mesh.positions.size() - 1);
                const std::uint32_t above = last - static_cast<std::uint32_t>(around) - 1;
                mesh.indices.insert(mesh.indices.end(),
                                    {above - 1, last - 1, last, above - 1, last, above});
            }
        }
    }
    model.materials = {
        {.triangle_count = mesh.triangle_count(), .color = sb::to_linear(sb::rgb(0xF08A2C))}};
    return model;
}

/// The model of the headline figure: 2,000 triangles.
inline sb::Model icon_model() {
    return gourd(40, 25);
}

/// A picture in which no two neighbours are alike.
inline sb::Grid2<sb::Rgba8> pattern(int side) {
    sb::Grid2<sb::Rgba8> image({side, side});
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            image(x, y) = {static_cast<std::uint8_t>(x * 3), static_cast<std::uint8_t>(y * 5),
                           static_cast<std::uint8_t>(x ^ y), 255};
        }
    }
    return image;
}

inline sb::Model textured(sb::Model model, int side = 512) {
    model.materials[0].texture = sb::Texture::create(pattern(side)).value();
    return model;
}

/// An orthographic three-quarter view, in which a gourd covers about half of the image.
inline sb::raster::Scene scene_of(const sb::Model& model) {
    return {.instances = {{.model = &model}},
            .view = sb::math::multiply(sb::math::rotation(0, 25), sb::math::rotation(1, -35)),
            .projection = sb::math::scaling({0.95, 0.95, -0.5})};
}

inline sb::raster::Style icon_style(int samples) {
    return {.outline = {.width = 4}, .samples = samples};
}

} // namespace scenes
