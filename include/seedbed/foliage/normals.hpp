// The last stage: from height to tangent-space normals, as vectors or as a normal map's texels.
#pragma once

#include <seedbed/core/color.hpp>
#include <seedbed/core/vector.hpp>
#include <seedbed/foliage/frames.hpp>
#include <seedbed/foliage/options.hpp>
#include <seedbed/foliage/rows.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <type_traits>

SEEDBED_EXACT_BEGIN
namespace seedbed::foliage {

/// Rgb8 holds (normal + 1) / 2. Any vector type holds the unit normal itself.
template <class T>
concept NormalTexel = std::same_as<T, Rgb8> || Vector3<T>;

namespace detail {

/// Normals of any length, with x to the right, y toward the image's bottom and z to the viewer.
template <int N>
struct Facing {
    simd::Floats<N> x;
    simd::Floats<N> y;
    simd::Floats<N> z;
};

/// N pixels of a row and their neighbours. At the border, a pixel stands in for its missing one.
template <int N>
struct Cross {
    using Floats = simd::Floats<N>;

    Floats middle;
    Floats left;
    Floats right;
    Floats up;
    Floats down;
    /// One over the distance from `left` to `right`, and from `up` to `down`.
    Floats per_x = 0.5F;
    Floats per_y;

    SEEDBED_INLINE Cross(const View2<const float>& image, int x, int y)
        : per_y(y > 0 && y + 1 < image.height() ? 0.5F : 1.0F) {
        const int used = image.width() - x;
        const float* const row = image.row(y) + x;
        middle = Floats::load(row, used);
        up = Floats::load(image.row(larger(y - 1, 0)) + x, used);
        down = Floats::load(image.row(smaller(y + 1, image.height() - 1)) + x, used);
        if (x > 0 && used > N) {
            left = Floats::load(row - 1);
            right = Floats::load(row + 1);
            return;
        }
        left = Floats::from([&](int i)
                                SEEDBED_INLINE_LAMBDA { return row[clamp(i - 1, -x, used - 1)]; });
        right = Floats::from([&](int i)
                                 SEEDBED_INLINE_LAMBDA { return row[smaller(i + 1, used - 1)]; });
        const auto lane = simd::Ints<N>::iota();
        per_x = simd::select((lane == -x) | (lane == used - 1), Floats(1.0F), 0.5F);
    }

    /// Minus the gradient, with a z of 1.
    [[nodiscard]] SEEDBED_INLINE Facing<N> downhill() const {
        return {(left - right) * per_x, (up - down) * per_y, 1.0F};
    }
};

/// Slopes become infinite at the rim, but those of h² / 2 stay linear, so differences of it are
/// exact on a round branch. A pixel that touches the outside takes its circle's normal instead.
template <int N>
SEEDBED_INLINE Facing<N> round_facing(const Cross<N>& h, const Cross<N>& d) {
    const Facing<N> slope = h.downhill();
    Facing<N> inner{slope.x * (h.left + h.right) * 0.5F, slope.y * (h.up + h.down) * 0.5F,
                    simd::larger(h.middle, 0.0F)};
    const auto inside = d.middle > 0.0F;
    const auto deep = inside & (simd::smaller(simd::smaller(d.left, d.right),
                                              simd::smaller(d.up, d.down)) > 0.0F);
    if (simd::all(deep)) {
        return inner;
    }
    // The visible part of a pixel on the edge is about half a pixel deep.
    const auto seen = simd::larger(d.middle, 0.5F);
    const auto depth = simd::select(inside, d.middle, 1.0F);
    const auto radius = simd::larger((h.middle * h.middle / depth + depth) * 0.5F, seen);
    const auto lean = simd::select(inside, radius - seen, 0.0F);
    const Facing<N> outward = d.downhill();
    return {simd::select(deep, inner.x, outward.x * lean),
            simd::select(deep, inner.y, outward.y * lean),
            simd::select(deep, inner.z, simd::sqrt(seen * (radius + radius - seen)))};
}

/// Writes the normals at length 1, or flat where they have no direction.
template <int N, class Texel>
SEEDBED_INLINE void store_normals(const Facing<N>& facing, Texel* to, int used) {
    const auto length = simd::sqrt(facing.x * facing.x + facing.y * facing.y + facing.z * facing.z);
    const auto sound = (length > 0.0F) & simd::is_finite(length);
    const auto divisor = simd::select(sound, length, 1.0F);
    const auto channel = [&](const simd::Floats<N>& part, float flat) SEEDBED_INLINE_LAMBDA {
        // Adding zero turns -0 into 0, so that flat pixels equal those that are skipped.
        const auto unit = simd::select(sound, part / divisor + 0.0F, flat);
        std::array<std::conditional_t<std::same_as<Texel, Rgb8>, std::int32_t, float>, to_size(N)>
            values;
        if constexpr (std::same_as<Texel, Rgb8>) {
            round_to(UINT8_MAX, unit * 0.5F + 0.5F).store(values.data());
        } else {
            unit.store(values.data());
        }
        return values;
    };
    using Part = std::conditional_t<std::same_as<Texel, Rgb8>, std::uint8_t, float>;
    const auto x = channel(facing.x, 0);
    const auto y = channel(facing.y, 0);
    const auto z = channel(facing.z, 1);
    for (std::size_t i = 0; i < to_size(smaller(used, N)); ++i) {
        to[i] = Texel{static_cast<Part>(x[i]), static_cast<Part>(y[i]), static_cast<Part>(z[i])};
    }
}

/// An empty `distance` means a plain height map.
template <class Texel>
Result<> write_normals(View2<Texel> out, View2<const float> height, View2<const float> distance,
                       const Options& options, Context& ctx) {
    const auto write_row = [&]<int N>(int y) SEEDBED_INLINE_LAMBDA {
        const float red = options.strength;
        const float green = options.green == Green::up ? -red : red;
        // Bytes may alias anything, so the views are copied here.
        const View2<const float> heights = height;
        const View2<const float> distances = distance;
        const bool plant = distances.data() != nullptr;
        Texel* const row = out.row(y);
        store_normals<1>({0.0F, 0.0F, 1.0F}, row, 1);
        const Texel flat = *row;
        for (int x = 0, left = out.width(); left > 0; x += N, left -= N) {
            if (plant && !simd::any(simd::Floats<N>::load(distances.row(y) + x, left) > 0.0F)) {
                std::fill_n(row + x, smaller(left, N), flat);
                continue;
            }
            const Cross<N> around(heights, x, y);
            const Facing<N> facing =
                plant ? round_facing<N>(around, {distances, x, y}) : around.downhill();
            store_normals<N>({facing.x * red, facing.y * green, facing.z}, row + x, left);
        }
    };
    return for_each_row_in_lanes(ctx, "foliage: normals", out.extent(), write_row);
}

/// Gives each pixel that touches the plant the texel of its deepest neighbour. It writes only
/// outside the plant and reads only inside, so rows can run at the same time.
template <class Texel>
Result<> bleed(View2<Texel> texels, View2<const float> distance, Context& ctx) {
    const auto bleed_row = [&]<int N>(int y) SEEDBED_INLINE_LAMBDA {
        const float* const row = distance.row(y);
        const auto just_outside = [&](int x, int left) SEEDBED_INLINE_LAMBDA {
            const auto d = simd::Floats<N>::load(row + x, left);
            return (d > -2.0F) & (d <= 0.0F);
        };
        for_each_match<N>(0, distance.width(), just_outside, [&](int x) SEEDBED_INLINE_LAMBDA {
            if (const Extent2 source = deepest_around(distance, x, y); distance[source] > 0) {
                texels(x, y) = texels[source];
            }
        });
    };
    return for_each_row_in_lanes(ctx, "foliage: bleeding", texels.extent(), bleed_row);
}

template <class Texel>
Result<> frame_normals(View2<Texel> out, View2<const float> height, View2<const float> distance,
                       const Options& options, Context& ctx) {
    const auto write = [&](View2<Texel> to, View2<const float> h,
                           View2<const float> d) -> Result<> {
        SEEDBED_TRY(write_normals(to, h, d, options, ctx));
        return options.bleed && !d.empty() ? bleed(to, d, ctx) : Result<>();
    };
    SEEDBED_TRY(survey(height, "height", out.extent(), ctx));
    return for_each_frame(out.extent(), options, ctx, [&](const Frame& frame) -> Result<> {
        if (options.tile == Tile::none) {
            return write(frame.of(out), frame.of(height), frame.of(distance));
        }
        Scratch scratch(ctx);
        const Frame middle = with_margins(frame.extent, options.tile, 2);
        const View2<Texel> wide = scratch.grid<Texel>(middle.padded());
        SEEDBED_TRY(write(wide, pad(scratch, frame.of(height), middle, options.tile),
                          pad(scratch, frame.of(distance), middle, options.tile)));
        copy(frame.of(out), middle.of(wide));
        return {};
    });
}

} // namespace detail

/// Writes the normals of any height map, whose heights are in pixels. Red points right.
template <NormalTexel Texel>
Result<> normal_map(View2<Texel> out, View2<const float> height, const Options& options = {},
                    Context& ctx = Context().self()) {
    SEEDBED_TRY(require_cells(out, "normals"));
    return detail::frame_normals(out, height, {}, options, ctx);
}

/// The same for a plant, whose height falls to 0 where `distance` does. Normals are right up to
/// the rim, and flat outside it.
template <NormalTexel Texel>
Result<> normal_map(View2<Texel> out, View2<const float> height, View2<const float> distance,
                    const Options& options = {}, Context& ctx = Context().self()) {
    SEEDBED_TRY(require_cells(out, "normals"));
    SEEDBED_TRY(detail::survey(distance, "distance", out.extent(), ctx));
    return detail::frame_normals(out, height, distance, options, ctx);
}

} // namespace seedbed::foliage
SEEDBED_EXACT_END
