// Draws tapered capsules, in bands of rows that stay in the cache. Only the columns that a band's
// capsules touch are cleared, drawn and encoded.
#pragma once

#include <seedbed/core/context.hpp>
#include <seedbed/core/parallel.hpp>
#include <seedbed/core/scratch.hpp>
#include <seedbed/raster/capsule.hpp>
#include <seedbed/raster/capsule_paint.hpp>
#include <seedbed/raster/capsule_shape.hpp>
#include <seedbed/raster/resolve.hpp>
#include <seedbed/simd/dispatch.hpp>

#include <cstring>
#include <initializer_list>
#include <new>
#include <span>

SEEDBED_EXACT_BEGIN
namespace seedbed::raster {

/// The longest side of a picture of capsules, in pixels.
inline constexpr int capsule_side_limit = 32768;

namespace detail {

[[nodiscard]] inline bool all_within(std::initializer_list<float> values, float lo, float hi) {
    bool good = true;
    for (const float value : values) {
        good = good && is_finite(value) && value >= lo && value <= hi;
    }
    return good;
}

/// What is wrong with a capsule, or null.
[[nodiscard]] inline const char* flaw_of(const Capsule& capsule) {
    for (const Ball* ball : {&capsule.from, &capsule.to}) {
        const Color& color = ball->color;
        if (!all_within({ball->center.x, ball->center.y, ball->center.z}, -1e6F, 1e6F)) {
            return "a centre must be from -1000000 to 1000000";
        }
        if (!all_within({ball->radius}, 0, 1e6F)) {
            return "a radius must be from 0 to 1000000";
        }
        if (!all_within({color.r, color.g, color.b, color.a}, 0, 1)) {
            return "a colour's channels must be from 0 to 1";
        }
    }
    if (const Skin* skin = capsule.skin; skin != nullptr) {
        bool good = all_within({skin->down.x, skin->down.y, skin->down.z, skin->belly_from,
                                skin->belly.r, skin->belly.g, skin->belly.b, skin->mark_size,
                                skin->mark.r, skin->mark.g, skin->mark.b},
                               -1e6F, 1e6F);
        for (const Vec4& wave : skin->waves) {
            good = good && all_within({wave.x, wave.y, wave.z, wave.w}, -1e6F, 1e6F);
        }
        if (!good) {
            return "a skin's numbers must be from -1000000 to 1000000";
        }
    }
    return all_within({capsule.softness}, 0, 1) ? nullptr : "softness must be from 0 to 1";
}

struct CapsuleCanvas {
    static constexpr int band_pixels = 8;

    View2<Rgba8> out;
    std::span<const Capsule> capsules;
    const CapsuleShape* shapes;
    CapsulePaint paint;
    int samples;
    float squash;
    int lanes;

    /// A vector may start at a row's last sample.
    [[nodiscard]] SEEDBED_INLINE int pitch() const {
        return round_up(out.width(), 16) * samples + 32;
    }
    [[nodiscard]] SEEDBED_INLINE int stride() const { return pitch() * band_pixels * samples + 16; }

    [[nodiscard]] SEEDBED_INLINE Stretch rows_of(const CapsuleShape& shape, Stretch band) const {
        const Stretch rows =
            CapsuleShape::between(shape.top * squash, shape.bottom * squash, band.last);
        return {larger(rows.first, band.first), rows.last};
    }

    /// Calls `visit(planes, capsule, shape, u, v, rim)` for each vector that a capsule may touch.
    template <int N, class Visit>
    SEEDBED_INLINE void sweep(float* memory, Stretch band, const Visit& visit) const {
        const int width = out.width() * samples;
        const std::ptrdiff_t row_step = pitch();
        const std::ptrdiff_t plane_step = stride();
        const float unsquash = 1 / squash;
        for (std::size_t i = 0; i < capsules.size(); ++i) {
            const Stretch rows = rows_of(shapes[i], band);
            if (rows.first >= rows.last) {
                continue;
            }
            const CapsuleShape shape = shapes[i];
            const Capsule capsule = capsules[i];
            for (int y = rows.first; y < rows.last; ++y) {
                const float v = (static_cast<float>(y) + 0.5F) * unsquash - shape.y;
                const Stretch columns = shape.columns_at(v, width);
                float* row = memory + (y - band.first) * row_step;
                Floats<N> at = Floats<N>::iota() + (static_cast<float>(columns.first) + 0.5F);
                for (int x = columns.first; x < columns.last; x += N, at += N) {
                    const Floats<N> u = at - shape.x;
                    visit(CapsulePlanes{row + x, plane_step}, capsule, shape, u, v,
                          shape.rim(u, v));
                }
            }
        }
    }

    template <int N>
    SEEDBED_INLINE void paint_band(float* memory, Stretch band, Stretch columns) const {
        const CapsulePaint k = paint;
        const bool flat = k.mode == CapsuleMode::flat;
        const std::ptrdiff_t row_step = pitch();
        const std::ptrdiff_t plane_step = stride();
        const auto each = [&](int last, const auto& visit) SEEDBED_INLINE_LAMBDA {
            for (int y = 0; y < band.last - band.first; ++y) {
                for (int x = columns.first; x < last; x += N) {
                    visit(CapsulePlanes{memory + y * row_step + x, plane_step});
                }
            }
        };
        each(columns.last + N - 1, [&](const CapsulePlanes& planes) SEEDBED_INLINE_LAMBDA {
            SEEDBED_UNROLL
            for (int channel = 0; channel < 4; ++channel) {
                Floats<N>(0).store(planes.plane(channel));
            }
            if (!flat) {
                Floats<N>(-1e20F).store(planes.plane(4));
                Floats<N>(0).store(planes.plane(5));
            }
        });
        using Rim = CapsuleShape::Rim<N>;
        if (flat) {
            sweep<N>(memory, band,
                     [&](const CapsulePlanes& planes, const Capsule& capsule, const CapsuleShape&,
                         const Floats<N>&, float, const Rim& rim)
                         SEEDBED_INLINE_LAMBDA { paint_flat<N>(planes, k, capsule, rim); });
            return;
        }
        sweep<N>(memory, band,
                 [&](const CapsulePlanes& planes, const Capsule& capsule, const CapsuleShape& shape,
                     const Floats<N>& u, float v, const Rim& rim) SEEDBED_INLINE_LAMBDA {
                     paint_solid<N>(planes, k, capsule, shape, u, v, rim);
                 });
        if (k.contour > 0) {
            sweep<N>(memory, band,
                     [&](const CapsulePlanes& planes, const Capsule&, const CapsuleShape& shape,
                         const Floats<N>&, float, const Rim& rim)
                         SEEDBED_INLINE_LAMBDA { mark_contour<N>(planes, k, shape, rim); });
            each(columns.last, [&](const CapsulePlanes& planes)
                                   SEEDBED_INLINE_LAMBDA { apply_contour<N>(planes, k); });
        }
    }

    void draw_band(int index, float* memory) const {
        const int top = index * band_pixels;
        const int height = smaller(band_pixels, out.height() - top);
        const Stretch band = {top * samples, (top + height) * samples};
        float left = 1e9F;
        float right = -1e9F;
        for (std::size_t i = 0; i < capsules.size(); ++i) {
            if (const Stretch rows = rows_of(shapes[i], band); rows.first < rows.last) {
                left = smaller(left, shapes[i].left);
                right = larger(right, shapes[i].right);
            }
        }
        for (int y = top; y < top + height; ++y) {
            std::memset(static_cast<void*>(out.row(y)), 0, to_size(out.width()) * sizeof(Rgba8));
        }
        const Stretch touched = CapsuleShape::between(left, right, out.width() * samples);
        if (touched.first >= touched.last) {
            return;
        }
        const int first = touched.first / samples / lanes * lanes;
        const int last = round_up(ceil_div(touched.last, samples), lanes);
        simd::dispatch(lanes, [&]<int N>() SEEDBED_INLINE_LAMBDA {
            paint_band<N>(memory, band, {first * samples, last * samples});
        });
        const CapsulePlanes planes = {memory + first * samples, stride()};
        resolve(out.part({first, top}, {smaller(last, out.width()) - first, height}), {},
                {.color = {planes.plane(0), planes.plane(1), planes.plane(2), planes.plane(3)},
                 .pitch = pitch(),
                 .side = samples},
                lanes);
    }
};

} // namespace detail

/// Replaces every pixel of `out`, with straight-alpha sRGB. Bad input leaves it untouched.
/// `finish` adds an outline afterwards.
inline Result<> draw_capsules(View2<Rgba8> out, std::span<const Capsule> capsules,
                              const CapsuleStyle& style = {}, Context& ctx = Context().self()) {
    SEEDBED_TRY(require_cells(out, "the image"));
    SEEDBED_TRY(validate(style));
    if (larger(out.width(), out.height()) > capsule_side_limit) {
        return limit_exceeded("the image is too large at ", out.extent(), ": the limit is ",
                              capsule_side_limit, " pixels a side");
    }
    Scratch scratch(ctx);
    const detail::CapsulePaint paint(style);
    const auto shapes = scratch.take<detail::CapsuleShape>(capsules.size());
    for (std::size_t i = 0; i < capsules.size(); ++i) {
        if (const char* flaw = detail::flaw_of(capsules[i]); flaw != nullptr) {
            return invalid_input("capsule ", i, ": ", flaw);
        }
        // Beyond the half sample of anti-aliasing, the margin allows for rounding.
        ::new (static_cast<void*>(&shapes[i])) detail::CapsuleShape(
            capsules[i].from, capsules[i].to, paint.scale, paint.contour + 0.75F);
    }
    const detail::CapsuleCanvas canvas = {out,           capsules,     shapes.data(),   paint,
                                          style.samples, style.squash, simd::width(ctx)};
    return parallel_for(
        ctx, "drawing", to_size(ceil_div(out.height(), detail::CapsuleCanvas::band_pixels)),
        [&](Scratch& own) { return own.take<float>(6 * to_size(canvas.stride())).data(); },
        [&](std::size_t band, float* memory) { canvas.draw_band(static_cast<int>(band), memory); });
}

} // namespace seedbed::raster
SEEDBED_EXACT_END
