// Fields that the tests and the benchmarks of marching cubes share.
#pragma once

#include <seedbed/core/grid.hpp>
#include <seedbed/core/math.hpp>
#include <seedbed/random/rng.hpp>

#include <cmath>
#include <cstdint>
#include <vector>

namespace fields {

template <class T = float, class Value>
seedbed::Grid3<T> sampled(const seedbed::Extent3& extent, Value&& value) {
    seedbed::Grid3<T> grid(extent);
    T* out = grid.data();
    for (int z = 0; z < extent[2]; ++z) {
        for (int y = 0; y < extent[1]; ++y) {
            for (int x = 0; x < extent[0]; ++x) {
                *out++ = static_cast<T>(value(x, y, z));
            }
        }
    }
    return grid;
}

inline seedbed::Grid3<float> sphere(int side, double radius) {
    const double centre = (side - 1) / 2.0;
    return sampled({side, side, side}, [&](double x, double y, double z) {
        return std::hypot(x - centre, y - centre, z - centre) - radius;
    });
}

inline seedbed::Grid3<float> gyroid(const seedbed::Extent3& extent, int period) {
    std::vector<seedbed::math::SinCos> waves(seedbed::to_size(period));
    for (int i = 0; i < period; ++i) {
        waves[seedbed::to_size(i)] = seedbed::math::sin_cos_turns((i + 0.3) / period);
    }
    const auto wave = [&](int i) { return waves[seedbed::to_size(i % period)]; };
    return sampled(extent, [&](int x, int y, int z) {
        return wave(x).sin * wave(y).cos + wave(y).sin * wave(z).cos + wave(z).sin * wave(x).cos;
    });
}

/// Independent whole numbers from `-reach` to `reach`. A small reach gives many ties with 0.
template <class T = float>
seedbed::Grid3<T> white_noise(const seedbed::Extent3& extent, std::uint64_t seed, int reach) {
    seedbed::random::Rng rng(seedbed::Seed{seed});
    return sampled<T>(extent, [&](int, int, int) {
        return static_cast<int>(rng() % seedbed::to_size(2 * reach + 1)) - reach;
    });
}

} // namespace fields
