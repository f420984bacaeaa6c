// A dry stone wall that tiles, so that the parallax example needs no texture file.
#pragma once

#include <seedbed/core.hpp>
#include <seedbed/random/hash.hpp>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <cmath>
#include <cstdint>

namespace stones {

class Wall {
public:
    static constexpr int side = 512;

    /// In pixels.
    seedbed::Grid2<float> height{{side, side}};
    seedbed::Grid2<seedbed::Rgba8> color{{side, side}};

    Wall() {
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x) {
                paint(x, y);
            }
        }
    }

private:
    using Vec2 = seedbed::Vec2;
    static constexpr int columns = 4;
    static constexpr int rows = 6;

    /// From 0 to 1, and the same a period further on.
    static float chance(int x, int y, int period_x, int period_y, unsigned salt) {
        const auto bits =
            seedbed::random::hash(static_cast<unsigned>((x + period_x) % period_x),
                                  static_cast<unsigned>((y + period_y) % period_y), salt);
        return static_cast<float>(bits % 4096) / 4096;
    }

    /// Value noise from -0.5 to 0.5, with `cells` to a tile.
    static float grain(Vec2 uv, int cells) {
        const Vec2 p = uv * static_cast<float>(cells);
        const Vec2 t = glm::smoothstep(Vec2(0), Vec2(1), glm::fract(p));
        const auto at = [&](int dx, int dy) {
            return chance(static_cast<int>(p.x) + dx, static_cast<int>(p.y) + dy, cells, cells, 9);
        };
        return glm::mix(glm::mix(at(0, 0), at(1, 0), t.x), glm::mix(at(0, 1), at(1, 1), t.x), t.y) -
               0.5F;
    }

    /// Stones are the Voronoi cells of staggered, jittered rows.
    static Vec2 centre(int x, int y) {
        return Vec2(x, y) + Vec2((y & 1) != 0 ? 0.5F : 0, 0.25F) +
               Vec2(0.6F * chance(x, y, columns, rows, 1) - 0.3F,
                    0.5F * chance(x, y, columns, rows, 2));
    }

    void paint(int x, int y) {
        const Vec2 uv = Vec2(x, y) / static_cast<float>(side);
        const Vec2 p = uv * Vec2(columns, rows) + 0.07F * Vec2(grain(uv, 11), grain(uv, 13));
        const auto nearby = [&](int i) {
            return glm::ivec2(x * columns / side + i % 5 - 2, y * rows / side + i / 5 - 1);
        };
        glm::ivec2 own = nearby(0);
        for (int i = 1; i < 15; ++i) {
            const glm::ivec2 cell = nearby(i);
            if (glm::distance(p, centre(cell.x, cell.y)) < glm::distance(p, centre(own.x, own.y))) {
                own = cell;
            }
        }
        // A soft minimum of the distances to the cell's sides rounds its corners.
        const Vec2 middle = centre(own.x, own.y);
        float nearness = 0;
        for (int i = 0; i < 15; ++i) {
            if (const glm::ivec2 cell = nearby(i); cell != own) {
                const Vec2 other = centre(cell.x, cell.y);
                nearness += std::exp(
                    -18 * glm::dot((middle + other) / 2.0F - p, glm::normalize(other - middle)));
            }
        }
        const float inset = seedbed::clamp((-std::log(nearness) / 18 - 0.02F) / 0.22F, 0.0F, 1.0F);
        const float bulge = std::sqrt(inset * (2 - inset));
        const auto trait = [&](unsigned salt) { return chance(own.x, own.y, columns, rows, salt); };
        const float tilt = glm::dot(p - middle, Vec2(trait(3), trait(4)) - 0.5F);
        const float rough =
            grain(uv, 19) + grain(uv, 47) / 2 + grain(uv, 109) / 4 + grain(uv, 233) / 6;
        height(x, y) = 3 + bulge * (18 + 14 * trait(5) + 14 * tilt) + 2.6F * rough;

        const auto linear = [](std::uint32_t hex) { return to_linear(seedbed::rgb(hex)); };
        const seedbed::Color stone = mix(linear(0x8C9096), linear(0xC9AE88), trait(6));
        color(x, y) = to_srgb(mix(linear(0x4A4438), stone,
                                  seedbed::clamp(bulge * (0.75F + 0.35F * rough), 0.0F, 1.0F)));
    }
};

} // namespace stones
