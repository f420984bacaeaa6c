// Alpha textures of known shapes, and every stage's output for them.
#pragma once

#include <seedbed/foliage.hpp>

#include <cmath>
#include <numbers>

namespace shapes {

using Field = seedbed::Grid2<float>;

/// Draws where `depth(x, y)` is positive, from `samples` squared points in each pixel.
template <class Depth>
Field draw(const seedbed::Extent2& extent, const Depth& depth, int samples = 16) {
    Field alpha(extent);
    for (int y = 0; y < extent[1]; ++y) {
        for (int x = 0; x < extent[0]; ++x) {
            const int n = std::abs(depth(x, y)) > 1 ? 1 : samples;
            int hits = 0;
            for (int j = 0; j < n; ++j) {
                for (int i = 0; i < n; ++i) {
                    hits += depth(x + (i + 0.5) / n - 0.5, y + (j + 0.5) / n - 0.5) > 0 ? 1 : 0;
                }
            }
            alpha(x, y) = static_cast<float>(hits) / static_cast<float>(n * n);
        }
    }
    return alpha;
}

/// An endless straight branch through a point.
struct Branch {
    double x;
    double y;
    double radius;
    double degrees;
    double across_x = -std::sin(degrees * std::numbers::pi / 180);
    double across_y = std::cos(degrees * std::numbers::pi / 180);

    [[nodiscard]] double from_axis(double px, double py) const {
        return (px - x) * across_x + (py - y) * across_y;
    }
    double operator()(double px, double py) const { return radius - std::abs(from_axis(px, py)); }
};

struct Stages {
    Field distance;
    Field radius;
    Field height;
    seedbed::Grid2<seedbed::Vec3> normals;

    template <class Texel>
    explicit Stages(const seedbed::Grid2<Texel>& alpha,
                    const seedbed::foliage::Options& options = {})
        : distance(alpha.extent()), radius(alpha.extent()), height(alpha.extent()),
          normals(alpha.extent()) {
        namespace foliage = seedbed::foliage;
        foliage::distance_map(distance.view(), alpha.view(), options).value();
        foliage::radius_map(radius.view(), distance.view(), options).value();
        foliage::height_map(height.view(), distance.view(), radius.view()).value();
        foliage::normal_map(normals.view(), height.view(), distance.view(), options).value();
    }
};

} // namespace shapes
