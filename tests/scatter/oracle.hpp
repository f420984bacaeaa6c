// Plain checks of a set of points, by brute force in doubles.
#pragma once

#include <seedbed/scatter.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <tuple>
#include <vector>

namespace oracle {

namespace sc = seedbed::scatter;

template <std::size_t D>
using Points = std::vector<sc::Point<D>>;

template <class Vector>
double squared_distance(const Vector& a, const Vector& b) {
    double sum = 0;
    for (int axis = 0; axis < a.length(); ++axis) {
        sum += (double{a[axis]} - b[axis]) * (double{a[axis]} - b[axis]);
    }
    return sum;
}

/// The pairs that are closer than `apart(a, b)`.
template <class Point, class Apart>
int crowded_pairs(const std::vector<Point>& points, const Apart& apart) {
    int count = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const double least = apart(points[i], points[j]);
            count +=
                squared_distance(points[i].position, points[j].position) < least * least ? 1 : 0;
        }
    }
    return count;
}

template <class Point>
int closer_than(const std::vector<Point>& points, double radius) {
    return crowded_pairs(points, [&](const Point&, const Point&) { return radius; });
}

template <std::size_t D>
int crowded(const Points<D>& points, const sc::PoissonOptions& options) {
    return crowded_pairs(points, [&](const sc::Point<D>& a, const sc::Point<D>& b) {
        return options.kinds.empty()
                   ? options.radius
                   : options.kinds[a.kind].footprint + options.kinds[b.kind].footprint;
    });
}

template <std::size_t D>
Points<D> by_identity(Points<D> points) {
    std::sort(points.begin(), points.end(),
              [](const auto& a, const auto& b) { return a.seed.value() < b.seed.value(); });
    return points;
}

/// The points of a box whose `lo` is zero, from columns of side `chunk` that each have their own
/// origin. `find(out, box)` gives those of one.
template <std::size_t D, class Find>
Points<D> in_chunks(const sc::Box<D>& whole, std::int64_t chunk, const Find& find) {
    Points<D> all;
    Points<D> some;
    for (std::int64_t y = 0; static_cast<double>(y) < whole.hi[1]; y += chunk) {
        for (std::int64_t x = 0; static_cast<double>(x) < whole.hi[0]; x += chunk) {
            const std::array shift = {static_cast<double>(x), static_cast<double>(y)};
            sc::Box<D> box = whole;
            box.origin[0] += x;
            box.origin[1] += y;
            for (std::size_t axis = 0; axis < 2; ++axis) {
                box.hi[axis] = std::min(static_cast<double>(chunk), whole.hi[axis] - shift[axis]);
            }
            find(some, box).value();
            for (sc::Point<D> point : some) {
                point.position.x += shift[0];
                point.position.y += shift[1];
                all.push_back(point);
            }
        }
    }
    return by_identity(all);
}

} // namespace oracle
