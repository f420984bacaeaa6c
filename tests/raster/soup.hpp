// Random scenes and styles. They are made of whole numbers and exact steps, so that every build
// makes the same ones.
#pragma once

#include <seedbed/random.hpp>
#include <seedbed/raster.hpp>

#include <cstdint>
#include <numeric>

namespace soup {

namespace sb = seedbed;

class Dice {
public:
    explicit Dice(std::uint64_t seed) : rng_(sb::Seed{seed}) {}

    int roll(int lo, int hi) { return sb::random::integer(rng_, lo, hi); }

    /// A multiple of 1/1024.
    float real(int lo, int hi) { return static_cast<float>(roll(lo * 1024, hi * 1024)) / 1024; }

    sb::Vec3 vector(int reach) {
        return sb::Vec3{real(-reach, reach), real(-reach, reach), real(-reach, reach)};
    }

    /// A third are transparent, and a third opaque.
    std::uint8_t alpha() { return static_cast<std::uint8_t>(sb::clamp(roll(-255, 510), 0, 255)); }

    sb::Rgba8 pixel() {
        sb::Rgba8 color = sb::rgb(static_cast<std::uint32_t>(roll(0, 0xFFFFFF)));
        color.a = alpha();
        return color;
    }

    sb::Grid2<sb::Rgba8> image(const sb::Extent2& extent) {
        sb::Grid2<sb::Rgba8> out(extent);
        for (sb::Rgba8& cell : out) {
            cell = pixel();
        }
        return out;
    }

private:
    sb::random::Rng rng_;
};

/// Loose triangles within 2 of the origin. The bits of `features` give it normals (some zero, none
/// of length 1), vertex colours, textures, and materials of every opacity.
inline sb::Model model(Dice& dice, int triangles, int features) {
    sb::Model out;
    sb::Mesh& mesh = out.mesh;
    sb::Vec3 centre(0);
    for (int i = 0; i < 3 * triangles; ++i) {
        centre = i % 3 == 0 ? dice.vector(1) : centre;
        mesh.positions.push_back(centre + dice.vector(1));
        if ((features & 1) != 0) {
            mesh.normals.push_back(i % 11 == 0 ? sb::Vec3(0) : dice.vector(3));
        }
        if ((features & 2) != 0) {
            mesh.colors.push_back(sb::to_linear(dice.pixel()));
        }
        mesh.uvs.push_back(sb::Vec2{dice.real(-1, 2), dice.real(-1, 2)});
    }
    mesh.indices.resize(mesh.positions.size());
    std::iota(mesh.indices.begin(), mesh.indices.end(), 0U);
    for (int left = triangles; left > 0;) {
        const int count = dice.roll(0, sb::smaller(left, triangles / 3 + 1));
        left -= count;
        sb::Material& material = out.materials.emplace_back();
        material.triangle_count = sb::to_size(count);
        material.color = sb::to_linear(dice.pixel());
        material.color.a = sb::larger(material.color.a, 0.7F);
        if ((features & 4) != 0) {
            const int most = dice.roll(0, 1) == 0 ? 5 : 50;
            material.texture =
                sb::Texture::create(dice.image({dice.roll(1, most), dice.roll(1, most)})).value();
            material.wrap = {sb::Wrap{dice.roll(0, 2)}, sb::Wrap{dice.roll(0, 2)}};
            material.pixelated = dice.roll(0, 2) == 0;
        }
        material.opacity = sb::Opacity{(features & 8) != 0 ? dice.roll(0, 2) : 0};
    }
    return out;
}

/// Sees from 1/16 to 4 away, at a right angle.
inline sb::Matrix perspective() {
    sb::Matrix lens(1);
    lens[2] = {0, 0, -65.0 / 63, -1};
    lens[3] = {0, 0, -8.0 / 63, 0};
    return lens;
}

/// Two instances, one of them mirrored, stretched and recoloured. The near and far planes cut them.
inline sb::raster::Scene scene(Dice& dice, const sb::Model& of, bool in_perspective) {
    sb::raster::Scene out;
    out.instances = {{.model = &of},
                     {.model = &of, .transform = sb::math::scaling({-0.5, 1, 0.75})}};
    for (std::size_t i = 0; i < of.materials.size(); ++i) {
        out.instances[1].colors.push_back(sb::to_linear(dice.pixel()));
    }
    out.instances[1].transform[3] = {0.25, 0.5, 0.125, 1};
    out.view = sb::math::matrix_of(
        {.position = {0, 0, in_perspective ? -1.25F : 0}, .rotation = dice.vector(180)});
    out.projection = in_perspective ? perspective() : sb::math::scaling({0.5, 0.625, -0.875});
    return out;
}

inline sb::raster::Style style(Dice& dice, int samples) {
    sb::raster::Style out = {
        .shading = {.bands = dice.roll(0, 4),
                    .softness = dice.real(0, 1),
                    .light = dice.vector(2),
                    .shade = dice.pixel(),
                    .highlight = dice.real(0, 1),
                    .saturation = dice.real(0, 2),
                    .brightness = dice.real(1, 2)},
        .outline = {.width = sb::larger(dice.real(-2, 5), 0.0F), .color = dice.pixel()},
        .shadow = {.opacity = sb::larger(dice.real(-1, 1), 0.0F),
                   .offset = sb::Vec2{dice.real(-4, 4), dice.real(-4, 4)},
                   .blur = sb::larger(dice.real(-1, 3), 0.0F),
                   .color = dice.pixel()},
        .background = dice.pixel(),
        .samples = samples};
    out.background.a = dice.roll(0, 1) == 0 ? 0 : out.background.a;
    return out;
}

} // namespace soup
