// A box of the endless world, and the points that are found in it.
#pragma once

#include <seedbed/core/vector.hpp>
#include <seedbed/random/hash.hpp>
#include <seedbed/random/seed.hpp>
#include <seedbed/random/uniform.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

namespace seedbed::scatter {

/// Rises whenever the same seed would give other points.
inline constexpr int output_version = 1;

/// glm::dvec2 or glm::dvec3.
template <std::size_t D>
using Position = glm::vec<static_cast<glm::length_t>(D), double, glm::packed_highp>;

/// From `origin + lo`, included, to `origin + hi`, excluded. Any origin keeps full precision.
template <std::size_t D>
struct Box {
    std::array<std::int64_t, D> origin{};
    std::array<double, D> lo{};
    std::array<double, D> hi{};
};

template <std::size_t D>
struct Point {
    /// From the box's origin, without rounding: `origin + position` is the same in every box.
    Position<D> position{};
    /// The point's identity in every box. Draw its variant, turn and size from it.
    Seed seed{};
    /// Its index in the list of kinds, or 0.
    std::uint32_t kind = 0;

    bool operator==(const Point&) const = default;
};

using Box2 = Box<2>;
using Box3 = Box<3>;
using Point2 = Point<2>;
using Point3 = Point<3>;

namespace detail {

enum class Choice : std::uint64_t { keep = 1, kind, appearance, jitter };

/// In [0, 1), and unrelated to what the caller draws from the point's seed.
inline double chance_of(std::uint64_t identity, Choice choice, std::size_t axis = 0) {
    return random::to_unit<double>(
        random::mix(identity - static_cast<std::uint64_t>(choice) - axis));
}

} // namespace detail
} // namespace seedbed::scatter
