// Runs the parallax GLSL in a real context, and holds it to a ray march in tiny steps on the CPU.
#include "rig.hpp"
#include "support/canvas.hpp"

#include <seedbed/core/tangents.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

namespace {
namespace parallax {

using Heights = sb::Grid2<std::uint16_t>;
using Samples = sb::Grid2<sb::Vec4>;

constexpr int side = 32;
constexpr int map_width = 96;
constexpr int map_height = 64;
/// The span of the heights, in texels.
constexpr double range = 8;

constexpr std::string_view probe_glsl = R"(
uniform sampler2D heights;
uniform vec4 view, light, window, card_offset_depth_steps, bounds;
void main() {
    vec4 settings = card_offset_depth_steps;
    vec2 uv = window.xy + place * window.zw;
    vec2 scale = view.w / vec2(textureSize(heights, 0));
    ParallaxRelief relief = parallax_wall(uv, scale);
    if (settings.x > 0.0) {
        relief = parallax_card(uv, scale);
        relief.bounds = bounds.z > 0.0 ? bounds : relief.bounds;
    }
    relief.is_depth = settings.z > 0.0;
    relief.steps = settings.w > 0.0 ? int(settings.w) : relief.steps;
    ParallaxHit hit = parallax_offset(heights, relief, view.xyz);
    if (settings.y == 0.0) {
        hit = parallax_occlusion(heights, relief, view.xyz);
    }
    float lit = parallax_shadow(heights, relief, hit, light.xyz, light.w);
    result = vec4(hit.uv, hit.height, hit.inside ? lit : -1.0);
})";

headless::Canvas canvas_for(const headless::GlContext& context, std::string_view main,
                            std::string_view version = "330") {
    auto canvas = headless::Canvas::create(context.get_proc_address(), {side, side},
                                           sb::text(sb::gl::parallax_glsl, main), version);
    REQUIRE_OK(canvas);
    return std::move(*canvas);
}

Heights heights_of(double (*formula)(int x, int y)) {
    Heights map({map_width, map_height});
    for (int y = 0; y < map_height; ++y) {
        for (int x = 0; x < map_width; ++x) {
            map(x, y) = sb::quantize<std::uint16_t>(static_cast<float>(formula(x, y)));
        }
    }
    return map;
}

/// Waves that tile, a block with cliffs, and a round branch. No mirror maps it onto itself.
double landscape(int x, int y) {
    const double waves = std::sin(sb::math::tau * (3.0 * x / map_width + 1.0 * y / map_height));
    const double across = (0.8 * x - 0.6 * y - 40) / 7;
    const double block = x > 8 && x < 30 && y > 30 && y < 50 ? 1 : 0;
    return sb::larger(sb::larger(0.2 + 0.2 * waves, block),
                      0.85 * std::sqrt(sb::larger(1 - across * across, 0.0)));
}

sb::Vec3 direction(double degrees_from_normal, double turns) {
    const double tilt = degrees_from_normal * sb::math::pi / 180;
    return {std::sin(tilt) * std::cos(sb::math::tau * turns),
            std::sin(tilt) * std::sin(sb::math::tau * turns), std::cos(tilt)};
}

/// Works in texels, with y up as in tangent space: the texture's top edge is y = 0.
struct Oracle {
    const Heights& map;
    bool card;

    static sb::Point point(double u, double v, double height) {
        return {u * map_width, -v * map_height, height * range};
    }

    [[nodiscard]] bool off_card(double x, double y) const {
        return card && (x < 0 || x > map_width || y > 0 || y < -map_height);
    }

    [[nodiscard]] double ground(double x, double y) const {
        const double left = std::floor(x - 0.5);
        const double top = std::floor(-y - 0.5);
        const auto row = [&](int dy) {
            const std::uint16_t* texels =
                map.data() + (static_cast<int>(top) + dy + 8 * map_height) % map_height * map_width;
            const int column = static_cast<int>(left) + 8 * map_width;
            return sb::math::lerp<double>(texels[column % map_width],
                                          texels[(column + 1) % map_width], x - 0.5 - left);
        };
        return off_card(x, y) ? 0 : sb::math::lerp(row(0), row(1), -y - 0.5 - top) * range / 65535;
    }

    /// The first point under the ground, or the first over the top.
    [[nodiscard]] sb::Point march(sb::Point p, const sb::Vec3& along) const {
        const sb::Point step = sb::Point(along) / 50.0;
        while (p.z <= range && p.z > ground(p.x, p.y)) {
            p += step;
        }
        return p;
    }

    [[nodiscard]] sb::Point hit(double u, double v, const sb::Vec3& view) const {
        sb::Point start = point(u, v, 1);
        start += sb::Point(view.x, view.y, 0) * (card ? range / view.z : 0);
        return march(start, -view);
    }

    [[nodiscard]] bool lit(const sb::Point& p, const sb::Vec3& light) const {
        return march({p.x, p.y, sb::larger(p.z, ground(p.x, p.y)) + 0.02}, light).z > range;
    }
};

struct Errors {
    /// How far each hit is from the oracle's, in texels.
    std::vector<double> distances;
    double shadowed = 0;
    double wrong_shadows = 0;
    int wrong_sides = 0;

    void add(const Oracle& oracle, const Samples& drawn, const sb::Vec4& window,
             const sb::Vec3& view, const sb::Vec3& light) {
        for (int y = 1; y < side; y += 3) {
            for (int x = 0; x < side; x += 3) {
                const sb::Vec4 got = drawn(x, y);
                const sb::Point at = Oracle::point(got.x, got.y, got.z);
                const sb::Point wanted = oracle.hit(window.x + window.z * (x + 0.5) / side,
                                                    window.y + window.w * (y + 0.5) / side, view);
                distances.push_back(glm::length(at - wanted));
                wrong_sides += (got.w < 0) != oracle.off_card(at.x, at.y) ? 1 : 0;
                if (got.w >= 0) {
                    const bool lit = oracle.lit(wanted, light);
                    shadowed += lit ? 0 : 1;
                    wrong_shadows += lit != (got.w > 0.5F) ? 1 : 0;
                }
            }
        }
    }

    /// The tolerances that docs/parallax.md states.
    void check_tolerances() const {
        const auto count = static_cast<double>(distances.size());
        const auto close = std::count_if(distances.begin(), distances.end(),
                                         [](double distance) { return distance <= 0.1; });
        CHECK(static_cast<double>(close) / count >= 0.99);
        CHECK(wrong_shadows / count <= 0.01);
        CHECK(shadowed / count > 0.05);
        CHECK(wrong_sides == 0);
    }
};

/// The largest difference in any channel.
float difference(const Samples& a, const Samples& b) {
    float largest = 0;
    for (std::size_t i = 0; i < 4 * a.size(); ++i) {
        const auto channel = static_cast<int>(i % 4);
        const float off = std::abs(a.data()[i / 4][channel] - b.data()[i / 4][channel]);
        largest = sb::is_finite(off) ? sb::larger(largest, off) : 1e30F;
    }
    return largest;
}

TEST_CASE("parallax occlusion and its shadows agree with a brute-force march") {
    const auto context = rig::open_context();
    if (!context) {
        return;
    }
    const Heights map = heights_of(landscape);
    for (const char* version : {"330", "300 es"}) {
        headless::Canvas canvas = canvas_for(*context, probe_glsl, version);
        REQUIRE_OK(canvas.set("heights", map.view()));
        for (const bool card : {false, true}) {
            canvas.set("card_offset_depth_steps", {card ? 1 : 0, 0, 0, 0});
            Errors errors;
            for (int i = 0; i < 72; ++i) {
                const sb::Vec3 view = direction(10 * (i % 9), 0.618 * i);
                const sb::Vec3 light = direction(10 + 10 * (i % 8), 0.29 * i);
                // Pixels are smaller than texels, and the windows cross every border.
                const sb::Vec4 window(-0.2 + std::fmod(0.755 * i, 1.1),
                                      -0.2 + std::fmod(0.57 * i, 1.1), 0.3, 0.45);
                canvas.set("view", {view, range});
                canvas.set("light", {light, 0});
                canvas.set("window", window);
                errors.add({map, card}, canvas.draw(), window, view, light);
            }
            CAPTURE(version, card);
            errors.check_tolerances();
        }
    }
}

TEST_CASE("parallax follows the conventions, and holds at its limits") {
    const auto context = rig::open_context();
    if (!context) {
        return;
    }
    headless::Canvas canvas = canvas_for(*context, probe_glsl);
    const auto use = [&](double (*formula)(int, int)) {
        REQUIRE_OK(canvas.set("heights", heights_of(formula).view()));
    };
    const sb::Vec3 view = direction(35, 0.125);
    canvas.set("view", {view, range});
    canvas.set("light", {direction(70, 0.4), 0.5F});
    canvas.set("window", {0.1F, 0.4F, 0.3F, 0.45F});

    // Seen from the upper right, a sunken plateau shows what lies further left and down.
    use([](int, int) { return 0.25; });
    const Samples plateau = canvas.draw();
    const double shift = 0.75 * range * view.x / view.z;
    CHECK(plateau(0, 0).x == Approx(0.1 + 0.15 / side - shift / map_width).margin(1e-4));
    CHECK(plateau(0, 0).y == Approx(0.4 + 0.225 / side + shift / map_height).margin(1e-4));
    CHECK(plateau(0, 0).w == 1);
    canvas.set("card_offset_depth_steps", {0, 1, 0, 0});
    CHECK(difference(canvas.draw(), plateau) < 1e-4F);
    canvas.set("card_offset_depth_steps", sb::Vec4(0));

    // A pixel of 8 texels sees only the mean of a fine pattern.
    canvas.set("window", {0, 0, 8.0 * side / map_width, 8.0 * side / map_height});
    const Samples distant = canvas.draw();
    use([](int x, int y) { return (x / 2 + y / 2) % 2 * 0.5; });
    CHECK(difference(canvas.draw(), distant) < 2e-3F);

    // The depth form gives the same, and softness only ever lightens.
    canvas.set("window", {0.1F, 0.4F, 0.3F, 0.45F});
    use([](int x, int y) { return 1 - landscape(x, y); });
    canvas.set("card_offset_depth_steps", {0, 0, 1, 0});
    const Samples from_depth = canvas.draw();
    use(landscape);
    canvas.set("card_offset_depth_steps", sb::Vec4(0));
    const Samples soft = canvas.draw();
    CHECK(difference(from_depth, soft) < 0.02F);
    canvas.set("light", {direction(70, 0.4), 0});
    const Samples hard = canvas.draw();
    CHECK(std::equal(soft.begin(), soft.end(), hard.begin(),
                     [](const sb::Vec4& a, const sb::Vec4& b) { return a.w >= b.w; }));
    CHECK(difference(soft, hard) > 0.5F);

    // Edge on and from behind, the shift stays within ten ranges, and a light behind gives nothing.
    canvas.set("light", {direction(100, 0), 0});
    for (const double degrees : {89.9, 90.0, 120.0}) {
        canvas.set("view", {direction(degrees, 0), range});
        const Samples grazing = canvas.draw();
        CHECK(std::all_of(grazing.begin(), grazing.end(), [](const sb::Vec4& got) {
            return got.x > 0.1 - 10 * range / map_width && got.x < 0.4F && got.w == 0;
        }));
    }

    // The block lies outside this frame of a sheet, so it neither shows nor shades.
    canvas.set("view", {direction(70, 0.5), range});
    canvas.set("light", {direction(80, 0.5), 0});
    canvas.set("card_offset_depth_steps", {1, 0, 0, 16});
    canvas.set("bounds", {0.35F, 0, 1, 1});
    const Samples framed = canvas.draw();
    use([](int x, int y) { return x < 31 ? 0 : landscape(x, y); });
    CHECK(difference(canvas.draw(), framed) == 0);
}

TEST_CASE("both tangent frames point right and up in the texture") {
    const auto context = rig::open_context();
    if (!context) {
        return;
    }
    const headless::Canvas canvas = canvas_for(*context, R"(
        uniform vec4 across, down, normal, uv_axes, tangent, direction;
        void main() {
            vec3 position = across.xyz * place.x + down.xyz * place.y;
            mat3 derived = parallax_frame(normal.xyz, position, mat2(uv_axes) * place);
            mat3 given = parallax_frame(normal.xyz, tangent);
            result = vec4(direction.xyz * (place.x < 0.5 ? derived : given), 0.0);
        })");
    const sb::Vec3 normal = direction(50, 0.1);
    const sb::Vec3 right = sb::math::normalize(sb::math::cross({0, 1, 0}, normal));
    const sb::Vec3 up = sb::math::cross(normal, right);
    canvas.set("normal", {normal, 0});
    canvas.set("direction", {0.2F * right + 0.5F * up + 0.7F * normal, 0});
    struct Case {
        /// The uvs that a step right and a step down lead to.
        sb::Vec4 uv_axes;
        sb::Vec2 wanted;
    };
    for (const Case& c : {Case{{1, 0, 0, 1}, {0.2F, 0.5F}}, Case{{-3, 0, 0, 1}, {-0.2F, 0.5F}},
                          Case{{1, 0, 0, -2}, {0.2F, -0.5F}}, Case{{0, 1, -1, 0}, {0.5F, -0.2F}}}) {
        // A negative size turns the plane over on the screen, as a flipped framebuffer does.
        for (const float size : {1.0F, -1.0F, 1e-9F, 1e6F}) {
            const sb::Vec3 across = std::abs(size) * right;
            const sb::Vec3 down = -size * up;
            const sb::Vec2 u(c.uv_axes);
            const sb::Vec2 v = sb::Vec2(c.uv_axes.z, c.uv_axes.w) * (size < 0 ? -1.0F : 1.0F);
            sb::Mesh mesh;
            mesh.positions = {sb::Vec3(0), down, across};
            mesh.normals = {normal, normal, normal};
            mesh.uvs = {sb::Vec2(0), v, u};
            mesh.indices = {0, 1, 2};
            std::vector<sb::Vec4> tangents;
            REQUIRE_OK(sb::build_tangents(tangents, mesh));
            canvas.set("across", {across, 0});
            canvas.set("down", {down, 0});
            canvas.set("uv_axes", {u, v});
            canvas.set("tangent", tangents[0]);
            CHECK(difference(canvas.draw(), Samples({side, side}, {c.wanted, 0.7F, 0})) < 1e-3F);
        }
    }
    // With no uvs and no tangent to go by, the frame is still a rotation.
    canvas.set("uv_axes", sb::Vec4(0));
    canvas.set("tangent", sb::Vec4(0));
    const Samples lost = canvas.draw();
    CHECK(difference(lost, Samples({side, side}, lost(0, 0))) < 1e-5F);
    CHECK(glm::length(lost(0, 0)) == Approx(std::sqrt(0.78)).margin(1e-4));
}

} // namespace parallax
} // namespace
