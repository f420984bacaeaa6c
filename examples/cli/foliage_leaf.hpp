// A broad, lobed leaf with veins, so that the gallery needs no texture file.
#pragma once

#include <seedbed/core.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace cli {

inline seedbed::Grid2<seedbed::Rgba8> draw_leaf() {
    struct Lobe {
        double turns;
        double length;
    };
    constexpr std::array<Lobe, 7> lobes{{{0, 330},
                                         {0.115, 290},
                                         {-0.115, 290},
                                         {0.235, 215},
                                         {-0.235, 215},
                                         {0.35, 115},
                                         {-0.35, 115}}};
    const auto unit = [](double value) { return static_cast<float>(std::clamp(value, 0.0, 1.0)); };
    seedbed::Grid2<seedbed::Rgba8> leaf({512, 512});
    for (int y = 0; y < leaf.height(); ++y) {
        for (int x = 0; x < leaf.width(); ++x) {
            const double right = x - 256.0;
            const double up = 355.0 - y;
            const double stalk = std::min({5 - std::abs(right - up * up / 900), 4 - up, up + 140});
            double depth = stalk;
            double vein = stalk;
            double nearest = 1e9;
            double rib = 0;
            for (const Lobe& lobe : lobes) {
                const auto [sin, cos] = seedbed::math::sin_cos_turns(lobe.turns);
                const double along = right * sin + up * cos;
                const double aside = std::abs(right * cos - up * sin);
                const double t = along / lobe.length;
                if (t <= 0 || t >= 1) {
                    continue;
                }
                depth = std::max(depth, 0.8 * lobe.length * t * (1 - t) - aside);
                vein = std::max(vein, 3.2 * (1 - t) - aside);
                if (aside < nearest) {
                    nearest = aside;
                    rib = 0.6 - 34 * std::abs(std::remainder((along - aside) / 34, 1.0)) * 0.7;
                }
            }
            const seedbed::Color blade =
                mix(to_linear(seedbed::rgb(0xC9962C)), to_linear(seedbed::rgb(0xC2452A)),
                    unit(std::sqrt(right * right + up * up) / 260));
            seedbed::Color color = mix(blade, to_linear(seedbed::rgb(0xE6C36A)),
                                       unit(std::max(vein / 2 + 0.4, rib / 4 + 0.25)));
            color.a = unit(depth + 0.5);
            leaf(x, y) = to_srgb(color);
        }
    }
    return leaf;
}

} // namespace cli
