// Density: how much of a full scatter stays at each place, from a map or from the caller's code.
#pragma once

#include <seedbed/core/config.hpp>
#include <seedbed/core/result.hpp>
#include <seedbed/core/scalar.hpp>
#include <seedbed/core/vector.hpp>
#include <seedbed/core/view.hpp>
#include <seedbed/scatter/point.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

SEEDBED_EXACT_BEGIN
namespace seedbed::scatter {
namespace detail {

struct Ramp {
    double from = 0;
    double to = 1;
};

} // namespace detail

/// Borrows its source for the length of one call. 0 or less keeps no point, 1 or more keeps all.
template <std::size_t D>
class Density {
public:
    /// Full everywhere.
    Density() = default;

    /// `field(point)` is called on the calling thread, once for each point of the full scatter.
    template <std::invocable<const Point<D>&> Field>
    requires std::is_object_v<Field> Density(const Field& field)
        : source_(&field), read_([](const void* source, const Point<D>& point, const Box<D>&) {
              return static_cast<double>((*static_cast<const Field*>(source))(point));
          }) {}

    /// The map is stretched over the box, with its first cell at `lo`, and blended between the
    /// centres of cells. The highest value of an unsigned type counts as 1.
    template <class T>
    requires std::floating_point<T> || std::unsigned_integral<T> Density(const View<T, D>& map)
        : source_(&map), read_(&read_map<T>), usable_(require_cells(map, "the density map")) {}

    [[nodiscard]] bool full() const { return read_ == nullptr; }
    [[nodiscard]] const Result<>& usable() const { return usable_; }

    /// Appends `point` to `out` if the density keeps it. Its threshold is a chance along `ramp`.
    Result<> admit(std::vector<Point<D>>& out, const Point<D>& point, const Box<D>& box,
                   const detail::Ramp& ramp = {}) const {
        if (full()) {
            out.push_back(point);
            return {};
        }
        const double here = read_(source_, point, box);
        if (!is_finite(here)) {
            return invalid_input("the density is not finite at ", point.position.x, ", ",
                                 point.position.y, D == 2 ? "" : text(", ", point.position[D - 1]));
        }
        const double chance = detail::chance_of(point.seed.value(), detail::Choice::appearance);
        if (here >= 1 || here > math::lerp(ramp.from, ramp.to, chance)) {
            out.push_back(point);
        }
        return {};
    }

private:
    template <class T>
    static double read_map(const void* source, const Point<D>& point, const Box<D>& box) {
        const auto& map = *static_cast<const View<T, D>*>(source);
        std::array<double, D> at{};
        for (std::size_t axis = 0; axis < D; ++axis) {
            const double along = point.position[static_cast<glm::length_t>(axis)] - box.lo[axis];
            const double side = map.extent()[axis];
            at[axis] = clamp(along / (box.hi[axis] - box.lo[axis]) * side - 0.5, 0.0, side - 1);
        }
        const double value = blend<D>(map, at, {});
        if constexpr (std::floating_point<T>) {
            return value;
        } else {
            return value / static_cast<double>(static_cast<T>(-1));
        }
    }

    /// Blends along the first `Axes` axes; `cell` fixes the others.
    template <std::size_t Axes, class T>
    static double blend(const View<T, D>& map, const std::array<double, D>& at, Extent<D> cell) {
        if constexpr (Axes == 0) {
            return static_cast<double>(map[cell]);
        } else {
            int& index = cell[Axes - 1];
            index = static_cast<int>(at[Axes - 1]);
            const double weight = at[Axes - 1] - index;
            const double first = blend<Axes - 1>(map, at, cell);
            index += weight > 0 ? 1 : 0;
            return math::lerp(first, blend<Axes - 1>(map, at, cell), weight);
        }
    }

    const void* source_ = nullptr;
    double (*read_)(const void* source, const Point<D>& point, const Box<D>& box) = nullptr;
    Result<> usable_;
};

} // namespace seedbed::scatter
SEEDBED_EXACT_END
