// Which way the turtle faces, and the turns that depend on a fixed direction: rolling level, and
// tropism ("The Algorithmic Beauty of Plants", chapter 2).
#pragma once

#include <seedbed/core/math.hpp>
#include <seedbed/lsystem/drawing.hpp>

#include <cmath>

SEEDBED_EXACT_BEGIN
namespace seedbed::lsystem::detail {

/// In doubles, so that millions of turns leave the frame square.
struct Axis {
    double x;
    double y;
    double z;

    [[nodiscard]] Vec3 rounded() const {
        return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
    }
};

/// p a + q b
inline Axis blend(double p, const Axis& a, double q, const Axis& b) {
    return {p * a.x + q * b.x, p * a.y + q * b.y, p * a.z + q * b.z};
}

inline double dot(const Axis& a, const Axis& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/// Turns `a` toward `b`, and `b` with it.
inline void rotate(Axis& a, Axis& b, double sin, double cos) {
    const Axis turned = blend(cos, a, sin, b);
    b = blend(cos, b, -sin, a);
    a = turned;
}

struct Attitude {
    Axis heading = {0, 1, 0};
    Axis left = {-1, 0, 0};
    Axis up = {0, 0, 1};

    [[nodiscard]] Frame frame() const { return {heading.rounded(), left.rounded(), up.rounded()}; }

    /// Rolls until left is horizontal and up points upward. A vertical turtle stays as it is.
    void level() { roll_toward({0, 1, 0}); }

    /// Turns the heading H toward `pull` by `susceptibility` times |H x pull|, without a twist.
    void bend(const Vec3& pull, double susceptibility) {
        const Lean lean = roll_toward({pull.x, pull.y, pull.z});
        const math::SinCos by = math::sin_cos_turns(susceptibility * lean.size / math::tau);
        rotate(heading, up, by.sin, by.cos);
        rotate(up, left, -lean.roll.sin, lean.roll.cos);
    }

private:
    /// The part of a direction that is square to the heading, and the roll that points up along it.
    struct Lean {
        double size;
        math::SinCos roll;
    };

    Lean roll_toward(const Axis& goal) {
        const double leftward = dot(goal, left);
        const double upward = dot(goal, up);
        const double size = std::sqrt(leftward * leftward + upward * upward);
        const auto roll =
            size > 1e-9 ? math::SinCos{leftward / size, upward / size} : math::SinCos{};
        rotate(up, left, roll.sin, roll.cos);
        return {size, roll};
    }
};

} // namespace seedbed::lsystem::detail
SEEDBED_EXACT_END
