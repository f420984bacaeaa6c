// The options of every foliage stage. Each stage reads its own and validates all.
#pragma once

#include <seedbed/core/fields.hpp>

#include <array>
#include <string_view>

namespace seedbed::foliage {

inline constexpr int output_version = 1;

/// Where a normal map's green channel points: up for OpenGL, glTF, Godot and Unity, down for
/// Direct3D and Unreal.
enum class Green { up, down };

constexpr std::array<std::string_view, 2> names_of(Green /*choice*/) {
    return {"up", "down"};
}

struct Options {
    float threshold = 0.5F;
    float smoothing = 0.5F;
    float strength = 1;
    Green green = Green::up;
    bool bleed = true;
    float height_range = 0;

    static void describe(auto field) {
        field(&Options::threshold,
              {.name = "threshold",
               .lo = 0.001,
               .hi = 0.999,
               .help = "The alpha at the plant's edge; match the material's alpha test"});
        field(&Options::smoothing,
              {.name = "smoothing",
               .lo = 0,
               .hi = 1,
               .help = "How far creases between branches are rounded off; 0 keeps them sharp"});
        field(&Options::strength,
              {.name = "strength",
               .lo = 0,
               .hi = 100,
               .help = "Scales the slopes in the normal map; 1 is fully round"});
        field(&Options::green,
              {.name = "green", .help = "Up for OpenGL, glTF, Godot and Unity; down for Unreal"});
        field(&Options::bleed,
              {.name = "bleed",
               .help = "Repeats the rim's normals one pixel outward, for texture filtering"});
        field(&Options::height_range,
              {.name = "height_range",
               .lo = 0,
               .hi = 1e6,
               .unit = "pixels",
               .help = "The height that is white in a 16-bit map; 0 fits the tallest point"});
    }
};

} // namespace seedbed::foliage
