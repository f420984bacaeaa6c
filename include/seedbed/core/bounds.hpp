// An axis-aligned box around points.
#pragma once

#include <seedbed/core/scalar.hpp>
#include <seedbed/core/strided.hpp>
#include <seedbed/core/vector.hpp>

#include <cfloat>
#include <cstddef>

namespace seedbed {

/// Starts empty. Both corners are inside the box.
struct Bounds {
    Vec3 lo = Vec3(FLT_MAX);
    Vec3 hi = Vec3(-FLT_MAX);

    [[nodiscard]] bool empty() const { return lo.x > hi.x; }

    void add(const Vec3& point) {
        lo = {smaller(point.x, lo.x), smaller(point.y, lo.y), smaller(point.z, lo.z)};
        hi = {larger(point.x, hi.x), larger(point.y, hi.y), larger(point.z, hi.z)};
    }
};

[[nodiscard]] inline Bounds bounds_of(Strided<const Vec3> points) {
    Bounds bounds;
    for (std::size_t i = 0; i < points.size(); ++i) {
        bounds.add(points[i]);
    }
    return bounds;
}

} // namespace seedbed
