// A tapered capsule: what a ball sweeps out as its place, radius and colour go from one end to the
// other. Also the options of drawing them. See docs/capsules.md.
#pragma once

#include <seedbed/core/color.hpp>
#include <seedbed/core/fields.hpp>
#include <seedbed/core/vector.hpp>
#include <seedbed/raster/style.hpp>

#include <array>
#include <string_view>

namespace seedbed::raster {

/// In pixels: x right, y down, z toward the viewer. The first pixel's centre is (0.5, 0.5).
struct Ball {
    Vec3 center = {0, 0, 0};
    float radius = 0;
    Color color{};
};

/// A belly and markings, for a shaded capsule. Directions are along the axes of a Ball.
struct Skin {
    /// The belly is where the dot product of this and the surface's normal is above `belly_from`.
    Vec3 down = {0, 0, 0};
    float belly_from = 1;
    Color belly{};
    /// Each wave is dot(xyz, p) + w, where p leads from the first end's centre to the surface. With
    /// f the distance of a wave from a whole number, marks lie where the sum of the three f² is
    /// under `mark_size`². One wave makes stripes, and three make spots.
    std::array<Vec4, 3> waves{};
    float mark_size = 0;
    Color mark{};
};

struct Capsule {
    Ball from{};
    Ball to{};
    /// The share of the radius over which the edge fades, from 0 to 1.
    float softness = 0;
    /// Adds its light to what is there, instead of covering it. For flat capsules only.
    bool additive = false;
    /// Keeps its own colour among shaded capsules, as an eye does.
    bool unlit = false;
    /// Borrowed; may be null.
    const Skin* skin = nullptr;
};

enum class CapsuleMode {
    flat,    ///< Unlit, each over those before it. z is ignored.
    shaded,  ///< Lit solids, of which the nearest shows.
    normals, ///< The same solids as a normal map, green up.
};

constexpr std::array<std::string_view, 3> names_of(CapsuleMode /*mode*/) {
    return {"flat", "shaded", "normals"};
}

struct CapsuleStyle {
    CapsuleMode mode = CapsuleMode::flat;
    bool crisp = false;
    int samples = 1;
    float squash = 1;
    Shading shading{};
    Outline contour = {.width = 0};

    static void describe(auto field) {
        field(&CapsuleStyle::mode, {.name = "mode", .help = "What is drawn of each capsule"});
        field(&CapsuleStyle::crisp,
              {.name = "crisp", .help = "Hard edges, and a step between the two ends' colours"});
        field(&CapsuleStyle::samples,
              {.name = "samples",
               .lo = 1,
               .hi = 4,
               .help = "Samples along each side of a pixel, which smooth bands and markings"});
        field(&CapsuleStyle::squash,
              {.name = "squash",
               .lo = 0.01,
               .hi = 1,
               .help = "Flattens the picture toward its top, as ground that is seen at a slant"});
        field(&CapsuleStyle::shading, {.name = "shading", .help = "Light and colour"});
        field(&CapsuleStyle::contour,
              {.name = "contour", .help = "A line where one shaded capsule passes before another"});
    }
};

} // namespace seedbed::raster
