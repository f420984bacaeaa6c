// Bounds a field over a whole region without sampling it, so that a world can skip the sections
// that no surface crosses.
#pragma once

#include <seedbed/core/result.hpp>
#include <seedbed/core/view.hpp>
#include <seedbed/noise/blocks.hpp>
#include <seedbed/noise/fill.hpp>
#include <seedbed/noise/interval.hpp>
#include <seedbed/noise/layers.hpp>

#include <cstddef>
#include <type_traits>

namespace seedbed::noise {
namespace detail {

template <std::size_t D>
Result<> validate_box(const Box<D>& box) {
    for (std::size_t axis = 0; axis < D; ++axis) {
        const double lo = box.lo[axis];
        const double hi = box.hi[axis];
        if (any(past_limit<1>(lo) | past_limit<1>(hi)) || lo > hi) {
            return invalid_input("the box runs from ", lo, " to ", hi, " along axis ", axis,
                                 ", but must run upward within ", coordinate_limit, " of 0");
        }
    }
    return {};
}

} // namespace detail

/// The box from the first to the last sample that `fill` takes for a grid of this extent.
template <std::size_t D>
[[nodiscard]] Box<D> box_of(const Extent<D>& extent,
                            const std::type_identity_t<FillOptions<D>>& region = {}) {
    Box<D> box;
    for (std::size_t axis = 0; axis < D; ++axis) {
        const auto first = static_cast<double>(region.origin[axis]);
        box.lo[axis] = first * region.step;
        box.hi[axis] = (first + extent[axis] - 1) * region.step;
    }
    return box;
}

/// Holds every value that the field gives in the box, rounding included.
template <LatticeField Field, std::size_t D>
Result<Interval> bounds(const Field& field, const Box<D>& box) {
    SEEDBED_TRY(field.validate());
    SEEDBED_TRY(detail::validate_box(box));
    return detail::bounds_over(field.layers(), box);
}

} // namespace seedbed::noise
