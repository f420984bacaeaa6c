// The steps from samples to a finished icon, by the rules of docs/raster.md. Each is a function
// from a pixel of an icon to its new value, which a fragment or a compute shader calls.
#pragma once

#include <string_view>

namespace seedbed::gl::detail {

inline constexpr std::string_view pass_arguments_glsl = R"(
uniform ivec4 arguments[4];
#define icon_size      arguments[0].xy
#define target_size    arguments[0].zw
#define part_corner    arguments[1].xy
#define part_size      arguments[1].zw
#define source_columns arguments[2].x
#define target_columns arguments[2].y
#define target_first   arguments[2].z
#define argument       arguments[3]

ivec2 corner_of(int cell, int columns) { return ivec2(cell % columns, cell / columns) * icon_size; }
)";

inline constexpr std::string_view pass_vertex_glsl = R"(
flat out ivec4 corners;
out float gl_ClipDistance[4];

void main() {
    corners = ivec4(corner_of(gl_InstanceID, source_columns),
                    corner_of(gl_InstanceID + target_first, target_columns));
    ivec2 p = corners.zw + part_corner + ivec2(gl_VertexID & 1, gl_VertexID >> 1) * part_size;
    gl_Position = vec4(vec2(2 * p - target_size) / vec2(target_size), 0, 1);
    gl_ClipDistance[0] = gl_ClipDistance[1] = gl_ClipDistance[2] = gl_ClipDistance[3] = 1.0;
}
)";

inline constexpr std::string_view pass_fragment_glsl = R"(
flat in ivec4 corners;
out VALUE result;

void main() {
    origin = corners.xy;
    result = value_at(ivec2(gl_FragCoord.xy) - corners.zw);
}
)";

inline constexpr std::string_view pass_compute_glsl = R"(
layout(local_size_x = GROUP, local_size_y = GROUP) in;
layout(binding = 0, FORMAT) writeonly uniform IMAGE target;

void main() {
    ivec3 id = ivec3(gl_GlobalInvocationID);
    if (any(greaterThanEqual(id.xy, part_size))) return;
    origin = corner_of(id.z, source_columns);
    ivec2 p = part_corner + id.xy;
    imageStore(target, corner_of(id.z + target_first, target_columns) + p, value_at(p));
}
)";

/// The body holds bytes: sRGB, then the alpha with the silhouette above it. The work texture holds
/// whatever the step before has written.
inline constexpr std::string_view pass_common_glsl = R"(
uniform SAMPLER unit0;
uniform SAMPLER unit1;
ivec2 origin;

bool inside(ivec2 p) { return all(lessThan(uvec2(p), uvec2(icon_size))); }
uvec4 body_at(ivec2 p) { return inside(p) ? uvec4(texelFetch(unit0, origin + p, 0)) : uvec4(0); }
int alpha_of(uvec4 body) { return int(body.a & 255u); }
int silhouette_of(uvec4 body) { return int(body.a >> 8); }
ivec2 work_at(ivec2 p) { return ivec2(texelFetch(unit1, origin + p, 0).xy); }

float unit_of(int byte) { return float(byte) / 255.0; }
uint byte_of(float unit) { return uint(clamp(unit, 0.0, 1.0) * 255.0 + 0.5); }

vec3 decode(vec3 c) {
    return mix(pow((c + 0.055) / 1.055, vec3(2.4)), c / 12.92, lessThan(c, vec3(0.04045)));
}

uvec3 encode(vec3 linear) {
    vec3 c = clamp(linear, 1e-9, 1.0);
    vec3 curve = 1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055;
    return uvec3(mix(curve, c * 12.92, lessThan(c, vec3(0.0031308))) * 255.0 + 0.5);
}

float weight_of(Tent tent, int i) {
    return max(tent.radius - abs(float(i) - tent.offset), 0.0) / tent.total;
}
)";

/// Averages the samples, which start at the part's corner. Clearing is slow on some GPUs, so only
/// their depth has been cleared, and an empty sample may have any colour.
inline constexpr std::string_view resolve_glsl = R"(
uvec4 value_at(ivec2 p) {
    ivec2 first = (origin + p - part_corner) * samples;
    vec4 sum = vec4(0);
    float outlined = 0.0;
    for (int y = 0; y < samples; ++y) {
        for (int x = 0; x < samples; ++x) {
            ivec2 at = first + ivec2(x, y);
            float depth = texelFetch(unit0, at, 0).r;
            if (depth < ghost_depth - 0.001) sum += vec4(texelFetch(unit1, at, 0).rgb, 1);
            if (depth < ghost_depth + 0.001) outlined += 1.0;
        }
    }
    float count = float(samples * samples);
    uvec3 color = sum.a > 0.0 ? encode(sum.rgb / sum.a) : uvec3(0);
    return uvec4(color, byte_of(sum.a / count) | byte_of(outlined / count) << 8);
}
)";

/// Finds the gap: how far left or right the silhouette is. Each round looks `argument.y` strides
/// of `argument.x` each way, and the round before has covered what lies between them.
inline constexpr std::string_view gaps_glsl = R"(
const int no_pixel = 30000;

int gap_at(ivec2 p) {
    if (argument.x == 1) return silhouette_of(body_at(p)) > 0 ? 0 : no_pixel;
    return inside(p) ? work_at(p).x : no_pixel;
}

uvec4 value_at(ivec2 p) {
    int gap = gap_at(p);
    for (int dx = argument.x; dx <= argument.x * argument.y && dx < gap; dx += argument.x) {
        gap = min(gap, min(gap_at(p - ivec2(dx, 0)), gap_at(p + ivec2(dx, 0))) + dx);
    }
    return uvec4(gap, gap, 0, 0);
}
)";

/// Adds to the first row of each band of `argument.x` rows the smallest gap in that band.
inline constexpr std::string_view bands_glsl = R"(
uvec4 value_at(ivec2 p) {
    ivec2 gaps = work_at(p);
    int end = p.y % argument.x == 0 ? min(p.y + argument.x, icon_size.y) : 0;
    for (int y = p.y + 1; y < end; ++y) {
        gaps.y = min(gaps.y, work_at(ivec2(p.x, y)).x);
    }
    return uvec4(gaps, 0, 0);
}
)";

/// Writes the dilated silhouette, and the alpha of body and outline together. Gaps settle most
/// pixels a band at a time; only those near the new edge look at a ring of neighbours.
inline constexpr std::string_view dilate_glsl = R"(
#define band argument.x

// What is added to the silhouette of a pixel so far away.
int gain(int dx, int dy) {
    return int(floor(255.0 * (outline_width - sqrt(float(dx * dx + dy * dy))) + 0.5));
}

int row_coverage(ivec2 p, int y, int most) {
    for (int dx = work_at(ivec2(p.x, y)).x; most < 255; ++dx) {
        int lift = gain(dx, y - p.y);
        if (lift + 255 <= most) break;
        int found = max(silhouette_of(body_at(ivec2(p.x - dx, y))),
                        silhouette_of(body_at(ivec2(p.x + dx, y))));
        most = max(most, found > 0 ? found + lift : 0);
    }
    return most;
}

int coverage(ivec2 p, int most) {
    int reach = int(ceil(outline_width));
    int first = max(p.y - reach, 0) / band * band;
    int last = min(p.y + reach, icon_size.y - 1);
    bool touched = false;
    for (int top = first; top <= last && most < 255; top += band) {
        int gap = work_at(ivec2(p.x, top)).y;
        int bottom = top + band - 1;
        most = gain(gap, max(p.y - top, bottom - p.y)) >= 254 ? 255 : most;
        touched = touched || gain(gap, p.y - clamp(p.y, top, bottom)) > -255;
    }
    for (int top = first; touched && top <= last && most < 255; top += band) {
        int bottom = min(top + band - 1, last);
        if (gain(work_at(ivec2(p.x, top)).y, p.y - clamp(p.y, top, bottom)) + 255 > most) {
            for (int y = top; y <= bottom; ++y) {
                most = row_coverage(p, y, most);
            }
        }
    }
    return min(most, 255);
}

uvec4 value_at(ivec2 p) {
    uvec4 body = body_at(p);
    int silhouette = silhouette_of(body);
    int dilated = outline_width > 0.0 ? coverage(p, silhouette) : silhouette;
    float ring = outline_share(layers, unit_of(dilated), unit_of(silhouette));
    return uvec4(dilated, byte_of(unit_of(alpha_of(body)) + ring), 0, 0);
}
)";

/// Filters that alpha along x, into 16 bits.
inline constexpr std::string_view blur_glsl = R"(
uvec4 value_at(ivec2 p) {
    float sum = 0.0;
    for (int i = max(across.first, p.x - icon_size.x + 1); i <= min(across.last, p.x); ++i) {
        sum += float(work_at(ivec2(p.x - i, p.y)).y) * weight_of(across, i);
    }
    return uvec4(work_at(p).x, sum * 256.0 + 0.5, 0, 0);
}
)";

/// Filters it along y, and adds up the layers.
inline constexpr std::string_view composite_glsl = R"(
float blurred_at(ivec2 p) {
    float sum = 0.0;
    for (int i = max(down.first, p.y - icon_size.y + 1); i <= min(down.last, p.y); ++i) {
        sum += float(work_at(ivec2(p.x, p.y - i)).y) * weight_of(down, i);
    }
    return sum / (255.0 * 256.0);
}

// The colour of the most opaque neighbour, for a bilinear filter to find beside the edge.
vec4 bled(ivec2 p) {
    uvec4 best = uvec4(0);
    for (int i = 0; i < 9; ++i) {
        uvec4 body = body_at(p + ivec2(i % 3, i / 3) - 1);
        best = alpha_of(body) > alpha_of(best) ? body : best;
    }
    return vec4(best.rgb, 0) / 255.0;
}

vec4 value_at(ivec2 p) {
    uvec4 body = body_at(p);
    vec4 own = vec4(body.rgb, alpha_of(body)) / 255.0;
    if (alpha_of(body) == 255) return own;

    float ring = outline_share(layers, unit_of(work_at(p).x), unit_of(silhouette_of(body)));
    float dark = layers.shadow_a > 0.0 ? shadow_share(layers, blurred_at(p), own.a + ring) : 0.0;
    float above = own.a + ring + dark;
    float back = background_share(layers, above);
    uint alpha = byte_of(above + back);
    if (above == 0.0 || alpha == 0u) {
        return outline_width > 0.0 || blank.a > 0.0 ? blank : bled(p);
    }
    vec3 sum = decode(own.rgb) * own.a +
               vec3(layers.outline_r, layers.outline_g, layers.outline_b) * ring +
               vec3(layers.shadow_r, layers.shadow_g, layers.shadow_b) * dark +
               vec3(layers.background_r, layers.background_g, layers.background_b) * back;
    return vec4(encode(sum / (above + back)), alpha) / 255.0;
}
)";

} // namespace seedbed::gl::detail
