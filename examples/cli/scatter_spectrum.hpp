// The averaged periodogram of point sets, by a plain Fourier sum. White noise gives 1 everywhere;
// blue noise leaves the middle empty; a lattice shows as bright dots.
#pragma once

#include <seedbed/core.hpp>
#include <seedbed/scatter/point.hpp>

#include <array>
#include <vector>

namespace cli {

class Spectrum {
public:
    /// The highest frequency, in cycles across the square.
    static constexpr int highest = 80;

    /// `points` fill the square from 0 to `side`.
    void add(const std::vector<seedbed::scatter::Point2>& points, double side) {
        std::vector<Waves> sums(highest + 1);
        for (const auto& point : points) {
            const Waves across = waves(point.position.x / side);
            const Waves down = waves(point.position.y / side);
            for (std::size_t v = 0; v < sums.size(); ++v) {
                const float cos = down.cos[highest + v];
                const float sin = down.sin[highest + v];
                for (std::size_t u = 0; u < row; ++u) {
                    sums[v].cos[u] += across.cos[u] * cos - across.sin[u] * sin;
                    sums[v].sin[u] += across.sin[u] * cos + across.cos[u] * sin;
                }
            }
        }
        for (std::size_t i = 0; i < power_.size(); ++i) {
            const double cos = sums[i / row].cos[i % row];
            const double sin = sums[i / row].sin[i % row];
            power_[i] += cos * cos + sin * sin;
        }
        count_ += static_cast<double>(points.size());
    }

    /// Each of `u` and `v` is from -highest to highest.
    [[nodiscard]] double operator()(int u, int v) const {
        const int flip = v < 0 ? -1 : 1;
        return power_[seedbed::to_size(flip * v) * row + seedbed::to_size(flip * u + highest)] /
               count_;
    }

private:
    /// Rounded up, so that the compiler uses whole vectors.
    static constexpr std::size_t row = seedbed::round_up(2 * highest + 1, 4);

    struct Waves {
        std::array<float, row> cos{};
        std::array<float, row> sin{};
    };

    static Waves waves(double along) {
        const auto step = seedbed::math::sin_cos_turns(along);
        auto wave = seedbed::math::sin_cos_turns(-highest * along);
        Waves all;
        for (std::size_t u = 0; u < row; ++u) {
            all.cos[u] = static_cast<float>(wave.cos);
            all.sin[u] = static_cast<float>(wave.sin);
            wave = {wave.sin * step.cos + wave.cos * step.sin,
                    wave.cos * step.cos - wave.sin * step.sin};
        }
        return all;
    }

    std::vector<double> power_ = std::vector<double>((highest + 1) * row);
    double count_ = 0;
};

} // namespace cli
