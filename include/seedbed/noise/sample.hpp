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
inline constexpr std::size_t points_per_batch = 256;

/// Copies `count` coordinates as doubles, and pads them to whole vectors. False if one is unusable.
template <class T>
bool gather_axis(int lanes, double* to, const Strided<const T>& column, std::size_t first,
                 std::size_t count) {
    const std::size_t padded = round_up(count, block_padding);
    const T* from = static_cast<const T*>(column.address(first));
    std::array<T, points_per_batch> packed;
    if (column.stride() != sizeof(T) || padded != count) {
        for (std::size_t i = 0; i < padded; ++i) {
            packed[i] = i < count ? column[first + i] : 0;
        }
        from = packed.data();
    }
    return simd::dispatch(lanes, [=]<int N>() SEEDBED_INLINE_LAMBDA {
        constexpr int half = Doubles<N>::count;
        using Whole = simd::Lanes<T, sizeof(T) == sizeof(float) ? N : half>;
        const T* const source = from;
        double* const target = to;
        typename Whole::Mask unusable = 0;
        for (std::size_t i = 0, end = padded; i < end; i += Whole::count) {
            unusable |= past_limit(Whole::load(source + i));
            SEEDBED_UNROLL
            for (std::size_t k = 0; k < Whole::count; k += half) {
                simd::convert<double>(simd::Lanes<T, half>::load(source + i + k))
                    .store(target + i + k);
            }
        }
        return !any(unusable);
    });
}

template <class T, std::size_t D>
Result<> name_unusable_point(const Columns<T, D>& points) {
    for (std::size_t i = 0; i < points[0].size(); ++i) {
        for (const Strided<const T>& column : points) {
            if (past_limit<1>(double{column[i]})[0] != 0) {
                return invalid_input("point ", i, " has the coordinate ", column[i],
                                     ", which is not a number within ", coordinate_limit, " of 0");
            }
        }
    }
    return {};
}

/// Checks the points, and calls `body(block, first, count)` for batches of them, maybe at once.
/// With `make_workspace`, as in `parallel_for`, the body also gets its workspace.
template <class T, std::size_t D, class Body, class... MakeWorkspace>
Result<> for_each_batch(const Columns<T, D>& points, std::size_t values, Context& ctx,
                        const Body& body, const MakeWorkspace&... make_workspace) {
    for (const Strided<const T>& column : points) {
        if (column.size() != values) {
            return invalid_input("there are ", column.size(), " points for ", values, " values");
        }
    }
    std::atomic<bool> usable = true;
    SEEDBED_TRY(parallel_for(
        ctx, "noise", ceil_div(values, points_per_task), make_workspace...,
        [&](std::size_t task, const auto&... workspace) {
            const int lanes = simd::width(ctx);
            const std::size_t end = smaller((task + 1) * points_per_task, values);
            alignas(64) std::array<std::array<double, points_per_batch>, D> batch;
            Points<D> block{};
            for (std::size_t first = task * points_per_task; first < end;
                 first += points_per_batch) {
                const std::size_t count = smaller(points_per_batch, end - first);
                for (std::size_t axis = 0; axis < D; ++axis) {
                    block[axis] = batch[axis].data();
                    if (!gather_axis(lanes, batch[axis].data(), points[axis], first, count)) {
                        usable = false;
                        return;
                    }
                }
                body(block, first, count, workspace...);
            }
        }));
    return usable ? Result<>() : name_unusable_point(points);
}

template <class Points>
concept PointList = FixedList<typename Points::value_type>;

template <PointList List>
auto columns_of(const List& points) {
    using Point = typename List::value_type;
    Columns<typename Point::value_type, seedbed::detail::fixed_length<Point>> columns;
    if (!points.empty()) {
        for_each_element(points[0], [&](const auto& coordinate, std::size_t axis) {
            columns[axis] = {&coordinate, points.size(), sizeof(Point)};
        });
    }
    return columns;
}

} // namespace seedbed::noise::detail
SEEDBED_EXACT_END

namespace seedbed::noise {

/// Writes the field at point i to `out[i]`, with the same bits as `field(x, y, ...)`.
template <LatticeField Field, class T, std::size_t D>
Result<> sample(std::span<float> out, const Field& field, const Columns<T, D>& points,
                Context& ctx = Context().self()) {
    SEEDBED_TRY(field.validate());
    const auto layers = field.layers();
    const int lanes = simd::width(ctx);
    return detail::for_each_batch(
        points, out.size(), ctx,
        [&](const detail::Points<D>& block, std::size_t first, std::size_t count) {
            detail::values_at(lanes, layers, block, count, out.data() + first);
        });
}

/// The same, for a contiguous range of glm vectors or std::arrays, of floats or doubles.
template <LatticeField Field, detail::PointList Points>
Result<> sample(std::span<float> out, const Field& field, const Points& points,
                Context& ctx = Context().self()) {
    return sample(out, field, detail::columns_of(points), ctx);
}

} // namespace seedbed::noise
