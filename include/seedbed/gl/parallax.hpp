// Parallax mapping for a host's own shaders: Kaneko et al. 2001, "Detailed shape representation
// with parallax mapping", and Tatarchuk 2006, "Dynamic parallax occlusion mapping with approximate
// soft shadows". The text between the two delimiters can be pasted as it is. See docs/parallax.md.
#pragma once

#include <string_view>

namespace seedbed::gl {

/// Functions for a fragment shader in GLSL 3.30 or ES 3.00. They go after its `#version` line, and
/// in ES after `precision highp float;`. They declare no uniforms, inputs or macros.
inline constexpr std::string_view parallax_glsl = R"glsl(
// Parallax mapping, from seedbed (MIT licence).
//
// uv (0, 0) is the top left of a texture. In tangent space, x is the texture's right, y is its up
// and z points out of the surface. `direction * frame` takes a direction into that space, and
// `frame * normal` takes a green-up normal out. `view` and `light` are unit vectors in tangent
// space that point away from the surface. Heights run from 0 to 1, in the red channel.

struct ParallaxRelief {
    vec2 uv;
    // Derivatives of the unshifted uv. Sample with textureGrad(map, hit.uv, dx, dy).
    vec2 dx;
    vec2 dy;
    // The span from height 0 to 1, as a share of the texture's width and of its height.
    vec2 scale;
    // The height at which the polygon lies.
    float level;
    // The least and the greatest uv. The height is 0 beyond them.
    vec4 bounds;
    // Whether the map holds depths, so that white is lowest.
    bool is_depth;
    // The most samples in a march. It takes one for each texel that it crosses, up to this.
    int steps;
};

struct ParallaxHit {
    vec2 uv;
    float height;
    // False beyond the bounds, where a card should discard the fragment.
    bool inside;
};

// A tiling relief that is sunk behind its polygon. Takes derivatives: call it before any branch.
ParallaxRelief parallax_wall(vec2 uv, vec2 scale) {
    return ParallaxRelief(uv, dFdx(uv), dFdy(uv), scale, 1.0, vec4(-1e30, -1e30, 1e30, 1e30),
                          false, 64);
}

// A cut-out that stands on its polygon, so that its outline stays put. Takes derivatives too.
ParallaxRelief parallax_card(vec2 uv, vec2 scale) {
    ParallaxRelief relief = parallax_wall(uv, scale);
    relief.level = 0.0;
    relief.bounds = vec4(0.0, 0.0, 1.0, 1.0);
    return relief;
}

// Divides by the largest part first, because the square of a tiny derivative would be 0.
vec3 parallax_unit(vec3 v, vec3 fallback) {
    float largest = max(max(abs(v.x), abs(v.y)), abs(v.z));
    return largest > 0.0 ? normalize(v / largest) : fallback;
}

// The frame from a vertex's normal and glTF tangent.
mat3 parallax_frame(vec3 normal, vec4 tangent) {
    vec3 n = normalize(normal);
    vec3 other = abs(n.x) < 0.5 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 1.0, 0.0);
    vec3 up = parallax_unit(cross(n, tangent.xyz), normalize(cross(n, other)));
    return mat3(cross(up, n), tangent.w < 0.0 ? -up : up, n);
}

// The frame from screen derivatives, for a mesh without tangents. Call it before any branch. Its
// x and y follow the gradients of u and -v, which is right for mirrored and sheared uvs too.
mat3 parallax_frame(vec3 normal, vec3 position, vec2 uv) {
    mat3 any_frame = parallax_frame(normal, vec4(0.0));
    vec3 n = any_frame[2];
    vec3 px = dFdx(position);
    vec3 py = dFdy(position);
    vec2 dx = dFdx(uv);
    vec2 dy = dFdy(uv);
    // The sign undoes a flipped framebuffer.
    float side = dot(n, cross(px, py)) < 0.0 ? -1.0 : 1.0;
    vec3 across = side * cross(py, n);
    vec3 along = side * cross(n, px);
    return mat3(parallax_unit(across * dx.x + along * dy.x, any_frame[0]),
                parallax_unit(-across * dx.y - along * dy.y, any_frame[1]), n);
}

bool parallax_inside(ParallaxRelief relief, vec2 uv) {
    return clamp(uv, relief.bounds.xy, relief.bounds.zw) == uv;
}

// One mip level serves a whole march, since derivatives mean nothing inside a loop. It follows the
// pixel's short side as 4x anisotropic filtering does, or a slanted relief would blur flat.
float parallax_lod(highp sampler2D map, ParallaxRelief relief) {
    vec2 size = vec2(textureSize(map, 0));
    float x = length(relief.dx * size);
    float y = length(relief.dy * size);
    return log2(max(max(min(x, y), 0.25 * max(x, y)), 1.0));
}

float parallax_height(highp sampler2D map, ParallaxRelief relief, vec2 uv, float lod) {
    float value = textureLod(map, uv, lod).r;
    return parallax_inside(relief, uv) ? (relief.is_depth ? 1.0 - value : value) : 0.0;
}

// How far uv moves as a ray climbs from height 0 to 1. A floor under z keeps that finite.
vec2 parallax_run(ParallaxRelief relief, vec3 direction, float least_z) {
    return vec2(direction.x, -direction.y) * relief.scale / max(direction.z, least_z);
}

int parallax_steps(highp sampler2D map, ParallaxRelief relief, vec2 run, float lod) {
    float texels = length(run * vec2(textureSize(map, 0))) * exp2(-lod);
    return max(int(min(texels + 2.0, float(relief.steps))), 1);
}

ParallaxHit parallax_hit(ParallaxRelief relief, vec2 run, float height) {
    vec2 uv = relief.uv + run * (height - relief.level);
    return ParallaxHit(uv, height, parallax_inside(relief, uv));
}

// The plain offset: one sample, taken for a plateau. The shift stops growing at about 45 degrees.
ParallaxHit parallax_offset(highp sampler2D map, ParallaxRelief relief, vec3 view) {
    float height = parallax_height(map, relief, relief.uv, parallax_lod(map, relief));
    return parallax_hit(relief, parallax_run(relief, view, 0.7), height);
}

// Parallax occlusion: the first point of the relief that the eye's ray meets.
ParallaxHit parallax_occlusion(highp sampler2D map, ParallaxRelief relief, vec3 view) {
    float lod = parallax_lod(map, relief);
    vec2 run = parallax_run(relief, view, 0.1);
    vec2 foot = relief.uv - run * relief.level;
    int steps = parallax_steps(map, relief, run, lod);

    // Two points of the ray, each as its height and its clearance over the relief.
    vec2 above = vec2(1.0, 1.0 - parallax_height(map, relief, foot + run, lod));
    vec2 below = above;
    for (int i = steps - 1; i >= 0 && below.y > 0.0; --i) {
        float height = float(i) / float(steps);
        above = below;
        below = vec2(height, height - parallax_height(map, relief, foot + run * height, lod));
    }
    // Halving first keeps cliffs from showing the steps as layers.
    for (int i = 0; i < 3; ++i) {
        float height = 0.5 * (above.x + below.x);
        vec2 middle = vec2(height, height - parallax_height(map, relief, foot + run * height, lod));
        if (middle.y > 0.0) {
            above = middle;
        } else {
            below = middle;
        }
    }
    float share = clamp(above.y / max(above.y - below.y, 1e-9), 0.0, 1.0);
    return parallax_hit(relief, run, mix(above.x, below.x, share));
}

// The share of a light that reaches `hit`. It is 1 if the ray is clear, and falls to 0 where the
// horizon is 1 + softness times as steep as the ray. A softness of 0 gives hard shadows.
float parallax_shadow(highp sampler2D map, ParallaxRelief relief, ParallaxHit hit, vec3 light,
                      float softness) {
    if (light.z <= 0.0) {
        return 0.0;
    }
    float lod = parallax_lod(map, relief);
    // Starting one 8-bit level up keeps a surface from shading itself.
    float start = max(hit.height, parallax_height(map, relief, hit.uv, lod)) + 1.0 / 255.0;
    float climb = max(1.0 - start, 1e-6);
    vec2 run = parallax_run(relief, light, 0.1);
    int steps = parallax_steps(map, relief, run * climb, lod);
    float dark = 1.0 + max(softness, 1e-4);
    float horizon = 0.0;
    for (int i = 1; i <= steps && horizon < dark; ++i) {
        float rise = climb * float(i) / float(steps);
        float height = parallax_height(map, relief, hit.uv + run * rise, lod);
        horizon = max(horizon, (height - start) / rise);
    }
    return 1.0 - smoothstep(1.0, dark, horizon);
}
)glsl";

} // namespace seedbed::gl
