// Draws a stone wall and a fern, each on one flat polygon, and writes them to parallax.png. From
// left to right: normal mapping alone, the plain offset, and parallax occlusion with shadows.
#include "cli/fern.hpp"
#include "support/canvas.hpp"
#include "support/headless_gl.hpp"
#include "support/stone_wall.hpp"

#include <seedbed/foliage.hpp>
#include <seedbed/gl.hpp>
#include <seedbed/io.hpp>

#include <cstdio>
#include <string>

namespace sb = seedbed;

namespace {

constexpr int panel = 512;

constexpr std::string_view material = R"(
uniform sampler2D colors, normals, heights;
uniform vec4 settings;
#define height_range settings.x
#define is_card (settings.y > 0.0)
#define method int(settings.z)

vec4 shade(vec3 position, vec3 normal, vec2 uv, vec3 eye, vec3 sun) {
    mat3 frame = parallax_frame(normal, position, uv);
    vec3 view = normalize(eye - position) * frame;
    vec3 light = sun * frame;
    vec2 scale = height_range / vec2(textureSize(heights, 0));
    ParallaxRelief relief = is_card ? parallax_card(uv, scale) : parallax_wall(uv, scale);

    ParallaxHit hit = ParallaxHit(uv, relief.level, parallax_inside(relief, uv));
    float lit = 1.0;
    if (method == 1) {
        // One sample tears a deep relief, so it gets half the depth, centred on the polygon.
        relief.scale *= 0.5;
        relief.level = 0.5;
        hit = parallax_offset(heights, relief, view);
    } else if (method == 2) {
        hit = parallax_occlusion(heights, relief, view);
        lit = parallax_shadow(heights, relief, hit, light, 0.4);
    }
    vec4 color = textureGrad(colors, hit.uv, relief.dx, relief.dy);
    vec3 n = normalize(textureGrad(normals, hit.uv, relief.dx, relief.dy).xyz * 2.0 - 1.0);
    vec3 sunlight = vec3(1.6, 1.45, 1.2) * lit * max(dot(n, light), 0.0);
    vec3 skylight = vec3(0.2, 0.24, 0.32) * (0.8 + 0.4 * n.y);
    return vec4(color.rgb * (sunlight + skylight), hit.inside ? smoothstep(0.1, 0.4, color.a) : 0.0);
}

// A game's vertex shader would supply the position and uv. Here a ray meets the plane z = 0.
void main() {
    vec3 eye = is_card ? vec3(-1.3, 0.1, 0.8) : vec3(-0.95, 0.2, 0.6);
    vec3 forward = normalize(-eye);
    vec3 right = normalize(cross(forward, vec3(0.0, 1.0, 0.0)));
    vec2 aside = (place - 0.5) * (is_card ? 0.3 : 0.6);
    vec3 ray = forward + right * aside.x + cross(forward, right) * aside.y;
    vec3 position = eye - ray * eye.z / ray.z;
    vec2 uv = vec2(0.44 + position.x, 0.55 - position.y);
    vec4 color = shade(position, vec3(0.0, 0.0, 1.0), uv, eye, normalize(vec3(-0.35, 0.8, 0.42)));
    result = vec4(mix(vec3(0.02, 0.025, 0.035), color.rgb, color.a), 1.0);
}
)";

/// Fills `row` with a panel for each method.
sb::Result<> draw_row(sb::View2<sb::Rgba8> row, headless::Canvas& canvas,
                      const sb::Grid2<sb::Rgba8>& colors, const sb::foliage::Maps& maps,
                      bool is_card) {
    SEEDBED_TRY(canvas.set("colors", colors.view()));
    SEEDBED_TRY(canvas.set("normals", maps.normal.view()));
    SEEDBED_TRY(canvas.set("heights", maps.height.view()));
    for (int method = 0; method < 3; ++method) {
        canvas.set("settings", {maps.height_range, is_card ? 1 : 0, method, 0});
        const sb::Grid2<sb::Vec4> drawn = canvas.draw();
        for (int y = 0; y < panel; ++y) {
            for (int x = 0; x < panel; ++x) {
                const sb::Vec4 c = drawn(x, y);
                row(method * panel + x, y) = sb::to_srgb({c.r, c.g, c.b, c.a});
            }
        }
    }
    return {};
}

sb::Result<> draw_comparison() {
    const auto context = headless::GlContext::create();
    SEEDBED_TRY(context);
    const std::string fragment = sb::text(sb::gl::parallax_glsl, material);
    auto canvas =
        headless::Canvas::create((*context)->get_proc_address(), {panel, panel}, fragment);
    SEEDBED_TRY(canvas);
    sb::Grid2<sb::Rgba8> picture({3 * panel, 2 * panel});
    const auto row = [&](int i) { return picture.view().part({0, i * panel}, {3 * panel, panel}); };

    const stones::Wall wall;
    sb::foliage::Maps maps{sb::Grid2<std::uint16_t>(wall.height.extent()),
                           sb::Grid2<sb::Rgb8>(wall.height.extent())};
    SEEDBED_TRY(sb::foliage::normal_map(maps.normal.view(), wall.height.view()));
    const auto range = sb::foliage::encode_height(maps.height.view(), wall.height.view());
    SEEDBED_TRY(range);
    maps.height_range = *range;
    SEEDBED_TRY(draw_row(row(0), *canvas, wall.color, maps, false));

    const cli::Fern fern;
    const auto fern_maps = sb::foliage::make_maps(fern.texture.view());
    SEEDBED_TRY(fern_maps);
    SEEDBED_TRY(draw_row(row(1), *canvas, fern.texture, *fern_maps, true));
    return sb::io::write_png("parallax.png", picture.view());
}

} // namespace

int main() {
    const sb::Result<> drawn = draw_comparison();
    std::puts(drawn ? "wrote parallax.png" : drawn.error().message.c_str());
    return drawn ? 0 : 1;
}
