// Rotations of joints, as three axes. Written out in floats, because glm's products may be fused
// differently from one build to the next.
#pragma once

#include <seedbed/core/math.hpp>
#include <seedbed/core/vector.hpp>

SEEDBED_EXACT_BEGIN
namespace seedbed::creature {

/// Where a rotation takes the three axes.
struct Basis {
    Vec3 x = {1, 0, 0};
    Vec3 y = {0, 1, 0};
    Vec3 z = {0, 0, 1};

    [[nodiscard]] Vec3 apply(const Vec3& v) const {
        return {x.x * v.x + y.x * v.y + z.x * v.z, x.y * v.x + y.y * v.y + z.y * v.z,
                x.z * v.x + y.z * v.y + z.z * v.z};
    }

    [[nodiscard]] Vec3 undo(const Vec3& v) const {
        return {math::dot(x, v), math::dot(y, v), math::dot(z, v)};
    }

    /// This rotation after `first`.
    [[nodiscard]] Basis after(const Basis& first) const {
        return {apply(first.x), apply(first.y), apply(first.z)};
    }
};

namespace detail {

[[nodiscard]] inline float cos_turns(float turns) {
    return static_cast<float>(math::sin_cos_turns(turns).cos);
}

[[nodiscard]] inline float sin_turns(float turns) {
    return static_cast<float>(math::sin_cos_turns(turns).sin);
}

/// `from + step * times`.
[[nodiscard]] inline Vec3 advance(const Vec3& from, const Vec3& step, float times) {
    return {from.x + step.x * times, from.y + step.y * times, from.z + step.z * times};
}

/// Degrees about the fixed x axis, then y, then z.
[[nodiscard]] inline Basis basis_of(const Vec3& degrees) {
    Basis basis;
    for (int axis = 0; axis < 3; ++axis) {
        if (degrees[axis] != 0) {
            const math::SinCos angle = math::sin_cos_turns(degrees[axis] / 360.0);
            const auto s = static_cast<float>(angle.sin);
            const auto c = static_cast<float>(angle.cos);
            const Basis turn = axis == 0   ? Basis{{1, 0, 0}, {0, c, s}, {0, -s, c}}
                               : axis == 1 ? Basis{{c, 0, -s}, {0, 1, 0}, {s, 0, c}}
                                           : Basis{{c, s, 0}, {-s, c, 0}, {0, 0, 1}};
            basis = turn.after(basis);
        }
    }
    return basis;
}

[[nodiscard]] inline Vec3 reflect(const Vec3& v, const Vec3& normal) {
    return advance(v, normal, -2 * math::dot(v, normal));
}

/// `basis`, turned the shortest way that takes the direction of `from` to that of `to`.
[[nodiscard]] inline Basis swung(const Basis& basis, const Vec3& from, const Vec3& to) {
    const Vec3 start = math::normalize(from);
    const Vec3 half = math::normalize(start + math::normalize(to), start);
    return {reflect(reflect(basis.x, start), half), reflect(reflect(basis.y, start), half),
            reflect(reflect(basis.z, start), half)};
}

} // namespace detail
} // namespace seedbed::creature
SEEDBED_EXACT_END
