// Uniform points on and in the unit circle and sphere, by rejection, so no trigonometry is needed.
// The sphere follows Marsaglia, "Choosing a Point from the Surface of a Sphere" (1972).
#pragma once

#include <seedbed/core/config.hpp>
#include <seedbed/core/vector.hpp>
#include <seedbed/random/bits.hpp>
#include <seedbed/random/uniform.hpp>

#include <array>
#include <cmath>
#include <cstddef>

SEEDBED_EXACT_BEGIN
namespace seedbed::random {
namespace detail {

template <std::size_t D>
struct BallPoint {
    /// Each is exact as a float.
    std::array<double, D> at;
    double squared_length;
};

template <std::size_t D, Generator G>
BallPoint<D> in_unit_ball(G& generator) {
    while (true) {
        BallPoint<D> point{};
        for (double& coordinate : point.at) {
            coordinate = 2 * double{unit<float>(generator)} - (1 - 0x1p-24);
            point.squared_length += coordinate * coordinate;
        }
        if (point.squared_length < 1) {
            return point;
        }
    }
}

template <class V, class... Coordinate>
V as_vector(Coordinate... coordinates) {
    return V{static_cast<float>(coordinates)...};
}

} // namespace detail

template <Vector2 V = Vec2, Generator G>
[[nodiscard]] V in_disc(G& generator) {
    const auto [x, y] = detail::in_unit_ball<2>(generator).at;
    return detail::as_vector<V>(x, y);
}

/// A direction in the plane.
template <Vector2 V = Vec2, Generator G>
[[nodiscard]] V on_circle(G& generator) {
    const auto [at, squared_length] = detail::in_unit_ball<2>(generator);
    const double length = std::sqrt(squared_length);
    return detail::as_vector<V>(at[0] / length, at[1] / length);
}

template <Vector3 V = Vec3, Generator G>
[[nodiscard]] V in_sphere(G& generator) {
    const auto [x, y, z] = detail::in_unit_ball<3>(generator).at;
    return detail::as_vector<V>(x, y, z);
}

/// A direction in space.
template <Vector3 V = Vec3, Generator G>
[[nodiscard]] V on_sphere(G& generator) {
    const auto [at, squared_length] = detail::in_unit_ball<2>(generator);
    const double stretch = 2 * std::sqrt(1 - squared_length);
    return detail::as_vector<V>(at[0] * stretch, at[1] * stretch, 1 - 2 * squared_length);
}

} // namespace seedbed::random
SEEDBED_EXACT_END
