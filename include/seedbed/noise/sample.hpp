// Evaluates a field at scattered points, a vector of points at a time.
#pragma once

#include <seedbed/core/context.hpp>
#include <seedbed/core/fields.hpp>
#include <seedbed/core/parallel.hpp>
#include <seedbed/core/result.hpp>
#include <seedbed/core/strided.hpp>
#include <seedbed/noise/blocks.hpp>
#include <seedbed/noise/layers.hpp>
#include <seedbed/simd.hpp>

#include <array>
#include <atomic>
#include <concepts>
#include <cstddef>
#include <span>

namespace seedbed::noise {

/// Points as one borrowed array per axis: separate arrays, or members of the host's structs.
template <std::floating_point T, std::size_t D>
using Columns = std::array<Strided<const T>, D>;

} // namespace seedbed::noise

SEEDBED_EXACT_BEGIN
namespace seedbed::noise::detail {

inline constexpr std::size_t points_per_task = 4096;
inline constexpr std::size_t points_per_batch = 128;

/// Copies `count` coordinates as doubles, and pads them to whole vectors. False if one is unusable.
template <int N, class T>
SEEDBED_INLINE bool gather_axis(double* to, const Strided<const T>& column, std::size_t first,
                                std::size_t count) {
    constexpr int half = N > 1 ? N / 2 : 1;
    using Doubles = simd::Lanes<double, half>;
    using Source = simd::Lanes<T, half>;
    const bool packed = column.stride() == sizeof(T);
    typename Doubles::Mask unusable = 0;
    for (std::size_t i = 0; i < round_up<std::size_t>(count, N); i += half) {
        const Source source =
            packed && i + half <= count
                ? Source::load(static_cast<const T*>(column.address(first + i)))
                : Source::from([&](int lane) SEEDBED_INLINE_LAMBDA {
                      return column[first + smaller(i + to_size(lane), count - 1)];
                  });
        const Doubles along = simd::convert<double>(source);
        unusable |= past_limit(along);
        along.store(to + i);
    }
    return !any(unusable);
}

/// The same, from outside a dispatch.
template <class T>
bool gather_axis(int lanes, double* to, const Strided<const T>& column, std::size_t first,
                 std::size_t count) {
    return simd::dispatch(lanes, [&]<int N>() SEEDBED_INLINE_LAMBDA {
        return gather_axis<N>(to, Strided<const T>(column), first, count);
    });
}

template <class T, std::size_t D, class Kernel>
bool sample_range(int lanes, std::span<float> out, const Layers<Kernel>& layers,
                  const Columns<T, D>& points, std::size_t first, std::size_t end) {
    std::array<std::array<double, points_per_batch>, D> batch;
    Points<D> block{};
    for (std::size_t start = first; start < end; start += points_per_batch) {
        const std::size_t count = smaller(points_per_batch, end - start);
        for (std::size_t axis = 0; axis < D; ++axis) {
            block[axis] = batch[axis].data();
            if (!gather_axis(lanes, batch[axis].data(), points[axis], start, count)) {
                return false;
            }
        }
        values_at(lanes, layers, block, count, out.data() + start);
    }
    return true;
}

template <class T, std::size_t D>
Result<> name_unusable_point(const Columns<T, D>& points) {
    for (std::size_t i = 0; i < points[0].size(); ++i) {
        for (const Strided<const T>& column : points) {
            if (past_limit<1>(column[i])[0] != 0) {
                return invalid_input("point ", i, " has the coordinate ", column[i],
                                     ", which is not a number within ", coordinate_limit, " of 0");
            }
        }
    }
    return {};
}

} // namespace seedbed::noise::detail
SEEDBED_EXACT_END

namespace seedbed::noise {

/// Writes the field at point i to `out[i]`, with the same bits as `field(x, y, ...)`.
template <LatticeField Field, class T, std::size_t D>
Result<> sample(std::span<float> out, const Field& field, const Columns<T, D>& points,
                Context& ctx = Context().self()) {
    SEEDBED_TRY(field.validate());
    for (const Strided<const T>& column : points) {
        if (column.size() != out.size()) {
            return invalid_input("there are ", column.size(), " points for ", out.size(),
                                 " values");
        }
    }
    std::atomic<bool> usable = true;
    const std::size_t tasks = ceil_div(out.size(), detail::points_per_task);
    SEEDBED_TRY(parallel_for(ctx, "noise", tasks, [&](std::size_t task) {
        const std::size_t first = task * detail::points_per_task;
        const std::size_t end = smaller(first + detail::points_per_task, out.size());
        if (!detail::sample_range(simd::width(ctx), out, field.layers(), points, first, end)) {
            usable = false;
        }
    }));
    return usable ? Result<>() : detail::name_unusable_point(points);
}

/// The same, for a contiguous range of glm vectors or std::arrays, of floats or doubles.
template <LatticeField Field, class Points>
requires FixedList<typename Points::value_type> Result<> sample(std::span<float> out,
                                                                const Field& field,
                                                                const Points& points,
                                                                Context& ctx = Context().self()) {
    using Point = typename Points::value_type;
    Columns<typename Point::value_type, seedbed::detail::fixed_length<Point>> columns;
    if (!points.empty()) {
        for_each_element(points[0], [&](const auto& coordinate, std::size_t axis) {
            columns[axis] = {&coordinate, points.size(), sizeof(Point)};
        });
    }
    return sample(out, field, columns, ctx);
}

} // namespace seedbed::noise
