// The geometry of a tapered capsule, in lanes of samples: the distance to its silhouette, and the
// surface that faces the viewer. Both come from finding which of its balls matters to a sample.
#pragma once

#include <seedbed/core/scalar.hpp>
#include <seedbed/raster/capsule.hpp>
#include <seedbed/raster/pixels.hpp>

#include <cmath>

SEEDBED_EXACT_BEGIN
namespace seedbed::raster::detail {

/// Samples from `first` up to, but without, `last`.
struct Stretch {
    int first = 0;
    int last = 0;
};

/// Ball t, from 0 to 1, is centred on (x, y, z) + t (dx, dy, dz), with a radius of r + t dr. The
/// unit is a sample. Functions take a sample's place (u, v) relative to (x, y).
struct CapsuleShape {
    float x, y, z, r;
    float dx, dy, dz, dr;
    /// The ball whose rim is nearest has t = along + |across| `lean` + `t_base`.
    float along_u = 0, along_v = 0, lean = 0, t_base = 0;
    /// With m = u dx + v dy + r dr, the ball that bulges most toward the viewer has
    /// t = m `front_m` + sqrt(m² - `flat` (u² + v² - r²)) `front_root` + `front_base`.
    float flat = 0, front_m = 0, front_root = 0, front_base = 0;
    /// Nothing is drawn further than `reach` to either side of the axis, which runs `slant` samples
    /// across for each one down, nor outside the box.
    float slant = 0, reach = 4e8F;
    float left, right, top, bottom;
    /// A bound on the rounding of depths.
    float slack;

    /// `margin` is how far from the silhouette a caller may draw.
    CapsuleShape(const Ball& from, const Ball& to, float scale, float margin)
        : x(from.center.x * scale), y(from.center.y * scale), z(from.center.z * scale),
          r(from.radius * scale), dx(to.center.x * scale - x), dy(to.center.y * scale - y),
          dz(to.center.z * scale - z), dr(to.radius * scale - r),
          left(x - r + smaller(dx - dr, 0.0F) - margin),
          right(x + r + larger(dx + dr, 0.0F) + margin),
          top(y - r + smaller(dy - dr, 0.0F) - margin),
          bottom(y + r + larger(dy + dr, 0.0F) + margin),
          slack((std::abs(z) + std::abs(dz) + r + std::abs(dr) + 1) * 0x1p-10F) {
        const float square = dx * dx + dy * dy;
        const float tiny = (square + dr * dr) * 0x1p-12F + 0x1p-20F;
        const float larger_end = dr > 0 ? 1 : 0;
        flat = square - dr * dr;
        const bool swallowed = flat < tiny;
        if (swallowed) {
            t_base = larger_end;
            flat = smaller(flat, -tiny);
        } else {
            lean = dr / std::sqrt(flat);
            along_u = dx / square;
            along_v = dy / square;
        }
        // An end that is swallowed in the picture still shows if it sticks out toward the viewer.
        const float deep = flat + dz * dz;
        if (swallowed && (deep < tiny || dz * (dr > 0 ? 1.0F : -1.0F) > 0)) {
            front_base = dr + dz > 0 ? 1 : 0;
        } else {
            front_m = 1 / flat;
            front_root = dz / (std::sqrt(deep) * flat);
        }
        if (std::abs(dy) > 1 && std::abs(dx) < 64 * std::abs(dy)) {
            slant = dx / dy;
            reach =
                smaller((r + larger(dr, 0.0F) + margin) * std::sqrt(square) / std::abs(dy), 4e8F);
        }
    }

    [[nodiscard]] SEEDBED_INLINE static Stretch between(float lo, float hi, int count) {
        const auto top = static_cast<float>(count);
        return {static_cast<int>(clamp(lo + 0.5F, 0.0F, top)),
                static_cast<int>(clamp(hi + 0.5F, 0.0F, top))};
    }

    template <int N>
    struct Rim {
        Floats<N> t, radius;
        /// How far inside the silhouette; negative outside.
        Floats<N> inside;
    };

    template <int N>
    SEEDBED_INLINE Rim<N> rim(const Floats<N>& u, const Floats<N>& v) const {
        const Floats<N> across = abs(u * along_v - v * along_u) * lean;
        const Floats<N> t = clamp(u * along_u + (v * along_v + t_base) + across, 0, 1);
        const Floats<N> off_u = u - t * dx;
        const Floats<N> off_v = v - t * dy;
        const Floats<N> radius = t * dr + r;
        return {t, radius, radius - sqrt(off_u * off_u + off_v * off_v)};
    }

    template <int N>
    struct Front {
        Floats<N> t, radius;
        /// Toward the viewer, from z.
        Floats<N> w;
        /// From the centre of ball t to the surface.
        Floats<N> out_u, out_v, out_w;
    };

    /// Just outside the silhouette, it is the surface at the silhouette.
    template <int N>
    SEEDBED_INLINE Front<N> front(const Floats<N>& u, const Floats<N>& v) const {
        const Floats<N> m = u * dx + (v * dy + r * dr);
        const Floats<N> root = sqrt(larger(m * m - (u * u + (v * v - r * r)) * flat, 0));
        const Floats<N> t = clamp(m * front_m + root * front_root + front_base, 0, 1);
        const Floats<N> off_u = u - t * dx;
        const Floats<N> off_v = v - t * dy;
        const Floats<N> radius = t * dr + r;
        const Floats<N> bulge = sqrt(larger(radius * radius - off_u * off_u - off_v * off_v, 0));
        return {t, radius, t * dz + bulge, off_u, off_v, bulge};
    }
};

} // namespace seedbed::raster::detail
SEEDBED_EXACT_END
