// The last stage: from height to tangent-space normals, as vectors or as a normal map's texels.
#pragma once

#include <seedbed/core/color.hpp>
#include <seedbed/core/vector.hpp>
#include <seedbed/foliage/options.hpp>
#include <seedbed/foliage/rows.hpp>

#include <cmath>
#include <concepts>
#include <cstdint>

SEEDBED_EXACT_BEGIN
namespace seedbed::foliage {

/// Rgb8 holds (normal + 1) / 2. Any vector type holds the unit normal itself.
template <class T>
concept NormalTexel = std::same_as<T, Rgb8> || Vector3<T>;

namespace detail {

/// A normal of any length, with x to the right, y toward the image's bottom and z to the viewer.
struct Facing {
    float x = 0;
    float y = 0;
    float z = 1;
};

/// The pixels around one. At the image's border, the pixel itself stands in for a missing one.
struct Cross {
    int x;
    int y;
    int left;
    int right;
    int up;
    int down;

    SEEDBED_INLINE Cross(const Extent2& extent, const Extent2& pixel)
        : x(pixel[0]), y(pixel[1]), left(larger(x - 1, 0)), right(smaller(x + 1, extent[0] - 1)),
          up(larger(y - 1, 0)), down(smaller(y + 1, extent[1] - 1)) {}

    /// Minus the gradient of `value(x, y)`, with a z of 1.
    template <class Value>
    [[nodiscard]] SEEDBED_INLINE Facing downhill(const Value& value) const {
        return {(value(left, y) - value(right, y)) * (right - left == 2 ? 0.5F : 1.0F),
                (value(x, up) - value(x, down)) * (down - up == 2 ? 0.5F : 1.0F), 1};
    }
};

/// Slopes become infinite at the rim, but those of h² / 2 stay linear, so differences of it are
/// exact on a round branch. A pixel that touches the outside takes its circle's normal instead.
[[nodiscard]] SEEDBED_INLINE Facing round_facing(const View2<const float>& height,
                                                 const View2<const float>& distance,
                                                 const Extent2& pixel) {
    const Cross at(height.extent(), pixel);
    if (smaller(smaller(distance(at.left, at.y), distance(at.right, at.y)),
                smaller(distance(at.x, at.up), distance(at.x, at.down))) > 0) {
        const Facing slope = at.downhill(
            [&](int x, int y) SEEDBED_INLINE_LAMBDA { return height(x, y) * height(x, y) / 2; });
        return {slope.x, slope.y, larger(height[pixel], 0.0F)};
    }
    const float d = distance[pixel];
    // The visible part of a pixel on the edge is about half a pixel deep.
    const float seen = larger(d, 0.5F);
    const float radius = larger((height[pixel] * height[pixel] / d + d) / 2, seen);
    const Facing outward = at.downhill(distance);
    return {outward.x * (radius - seen), outward.y * (radius - seen),
            std::sqrt(seen * (2 * radius - seen))};
}

template <class Texel>
[[nodiscard]] SEEDBED_INLINE Texel to_texel(const Vec3& normal) {
    if constexpr (std::same_as<Texel, Rgb8>) {
        return {quantize<std::uint8_t>(normal.x / 2 + 0.5F),
                quantize<std::uint8_t>(normal.y / 2 + 0.5F),
                quantize<std::uint8_t>(normal.z / 2 + 0.5F)};
    } else {
        return Texel{normal.x, normal.y, normal.z};
    }
}

template <class Texel, class Face>
Result<> write_normals(View2<Texel> out, View2<const float> height, const Options& options,
                       Context& ctx, const Face& face) {
    SEEDBED_TRY(survey(height, "height", out.extent(), ctx));
    SEEDBED_TRY(validate(options));
    return for_each_row(ctx, "foliage: normals", out.extent(), [&](int y) {
        const float red = options.strength;
        const float green = options.green == Green::up ? -red : red;
        const Vec3 flat(0, 0, 1);
        const auto flat_texel = to_texel<Texel>(flat);
        Texel* const row = out.row(y);
        // Bytes may alias anything, so the views that `face` reads are copied here.
        const Face own_face = face;
        for (int x = 0, width = out.width(); x < width; ++x) {
            const Facing facing = own_face(x, y);
            row[x] = facing.x == 0 && facing.y == 0
                         ? flat_texel
                         : to_texel<Texel>(
                               math::normalize({facing.x * red, facing.y * green, facing.z}, flat));
        }
    });
}

} // namespace detail

/// Writes the normals of any height map, whose heights are in pixels. Red points right.
template <NormalTexel Texel>
Result<> normal_map(View2<Texel> out, View2<const float> height, const Options& options = {},
                    Context& ctx = Context().self()) {
    SEEDBED_TRY(require_cells(out, "normals"));
    return detail::write_normals(out, height, options, ctx,
                                 [height](int x, int y) SEEDBED_INLINE_LAMBDA {
                                     return detail::Cross(height.extent(), {x, y}).downhill(height);
                                 });
}

/// The same for a plant, whose height falls to 0 where `distance` does. Normals are right up to
/// the rim, and flat outside it.
template <NormalTexel Texel>
Result<> normal_map(View2<Texel> out, View2<const float> height, View2<const float> distance,
                    const Options& options = {}, Context& ctx = Context().self()) {
    SEEDBED_TRY(require_cells(out, "normals"));
    SEEDBED_TRY(detail::survey(distance, "distance", out.extent(), ctx));
    const float outermost = options.bleed ? -2.0F : 0.0F;
    const auto face = [height, distance, outermost](int x, int y) SEEDBED_INLINE_LAMBDA {
        const float d = distance(x, y);
        if (d <= outermost) {
            return detail::Facing{};
        }
        const Extent2 pixel = d > 0 ? Extent2{x, y} : detail::deepest_around(distance, x, y);
        return distance[pixel] > 0 ? detail::round_facing(height, distance, pixel)
                                   : detail::Facing{};
    };
    return detail::write_normals(out, height, options, ctx, face);
}

} // namespace seedbed::foliage
SEEDBED_EXACT_END
