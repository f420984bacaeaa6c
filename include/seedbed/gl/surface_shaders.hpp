// The shaders that draw triangles into samples. SURFACE is 0 for one opaque colour, 1 with a
// texture or vertex colours, and 2 for a material that may have holes or a model with two sides.
#pragma once

#include <string_view>

namespace seedbed::gl::detail {

/// VARYING is `out` or `in`.
inline constexpr std::string_view surface_common_glsl = R"(
uniform ivec4 arguments[3];
#define icon_size     vec2(arguments[0].xy)
#define target_size   vec2(arguments[0].zw)
#define tile_corner   vec2(arguments[1].xy)
#define textured      (arguments[2].x != 0)
#define premultiplied (arguments[2].y != 0)
#define blended       (arguments[2].z != 0)
#define cutoff        intBitsToFloat(arguments[2].w)

VARYING vec3 normal;
#if SURFACE == 0
flat VARYING vec3 color;
#else
VARYING vec4 color;
VARYING vec2 uv;
flat VARYING vec2 icon_corner;
flat VARYING float mirrored;
#endif
)";

inline constexpr std::string_view surface_vertex_glsl = R"(
// The spare row of `turn` holds the corner of the instance's cell, and 1 if it is mirrored.
struct Instance { mat4 to_clip; mat3x4 turn; vec4 color; };
layout(std140) uniform Instances { Instance instances[INSTANCES]; };

layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_color;
out float gl_ClipDistance[4];

void main() {
    mat3x4 turn = instances[gl_InstanceID].turn;
    vec3 turned = mat3(turn) * vertex_normal;
    normal = turned * inversesqrt(max(dot(turned, turned), 1e-37));
    vec2 corner = vec2(turn[0].w, turn[1].w) - tile_corner;
#if SURFACE == 0
    color = instances[gl_InstanceID].color.rgb;
#else
    color = instances[gl_InstanceID].color * vertex_color;
    uv = vertex_uv;
    icon_corner = corner;
    mirrored = turn[2].w;
#endif

    // The icon is clipped to its own frustum and moved to its cell, with its top in the first row.
    vec4 p = instances[gl_InstanceID].to_clip * vec4(vertex_position, 1);
    gl_ClipDistance[0] = p.w + p.x;
    gl_ClipDistance[1] = p.w - p.x;
    gl_ClipDistance[2] = p.w + p.y;
    gl_ClipDistance[3] = p.w - p.y;
    vec2 centre = 2.0 * corner + icon_size - target_size;
    gl_Position = vec4((vec2(p.x, -p.y) * icon_size + centre * p.w) / target_size, p.zw);
}
)";

inline constexpr std::string_view surface_fragment_glsl = R"(
uniform sampler2D unit0;
out vec4 result;

vec3 lit(vec3 base) {
    // Turning the picture upside down has swapped the faces.
    vec3 n = normal * inversesqrt(max(dot(normal, normal), 1e-37)) * (gl_FrontFacing ? -1.0 : 1.0);
    float tone = tone_of(lighting, n.x, n.y, n.z);
    float glint = glint_of(lighting, n.x, n.y, n.z);
    float grey = grey_of(base.r, base.g, base.b);
    return vec3(shaded(lighting, base.r, lighting.shade_r, grey, tone, glint),
                shaded(lighting, base.g, lighting.shade_g, grey, tone, glint),
                shaded(lighting, base.b, lighting.shade_b, grey, tone, glint));
}

#if SURFACE == 0
void main() { result = vec4(lit(color), 1); }
#else
// Drivers differ in how they choose a mipmap, so this takes raster's logarithm: a float's bits.
vec4 texel() {
    vec2 size = vec2(textureSize(unit0, 0));
    vec2 per_x = dFdx(uv) * size;
    vec2 per_y = dFdy(uv) * size;
    float squared = max(dot(per_x, per_x), dot(per_y, per_y));
    float detail = float(floatBitsToInt(squared)) / 16777216.0 - 63.5;
    vec4 found = textureLod(unit0, uv, detail);
    return premultiplied ? vec4(found.rgb / max(found.a, 1e-6), found.a) : vec4(found.rgb, 1);
}

void main() {
    vec4 base = textured ? color * texel() : color;
    result = vec4(lit(base.rgb), 1);
#if SURFACE == 2
    float depth = gl_FragCoord.z;
    float offset = back_offset(fwidth(depth));
    if (gl_FrontFacing == (mirrored == 0.0)) depth += offset;
    // Interpolation must not push an alpha below a limit that all three corners reach.
    float alpha = base.a + 1e-6;
    if (alpha < (blended ? faintest_alpha : cutoff)) discard;
    ivec2 cell = ivec2(gl_FragCoord.xy - icon_corner) % period;
    bool shown = !blended || alpha >= thresholds[cell.y][cell.x];
    gl_FragDepth = shown ? depth : ghost_depth;
#endif
}
#endif
)";

} // namespace seedbed::gl::detail
