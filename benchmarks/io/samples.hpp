// Pictures like those that seedbed's generators write.
#pragma once

#include "io/pictures.hpp"

#include <seedbed/core.hpp>
#include <seedbed/random/hash.hpp>

#include <cmath>

namespace samples {

namespace sb = seedbed;

inline float unit_hash(int key, int x, int y) {
    return static_cast<float>(sb::random::hash(1, key, x, y) >> 40U) / (1 << 24);
}

/// Seven octaves of value noise, from 0 to 1.
inline sb::Grid2<float> hills(int side) {
    sb::Grid2<float> heights({side, side});
    for (int period = 512; period >= 8; period /= 2) {
        const auto size = static_cast<float>(period);
        const auto fade = [&](int at) {
            return sb::math::smoothstep(0.0F, size, static_cast<float>(at % period));
        };
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x) {
                const auto along = [&](int row) {
                    return sb::math::lerp(unit_hash(period, x / period, row),
                                          unit_hash(period, x / period + 1, row), fade(x));
                };
                heights(x, y) +=
                    sb::math::lerp(along(y / period), along(y / period + 1), fade(y)) * size / 1024;
            }
        }
    }
    return heights;
}

/// Rounded shapes on flat ground, as in a plant's height map.
inline sb::Grid2<float> leaves(int side) {
    sb::Grid2<float> heights = hills(side);
    for (float& height : heights) {
        height = 0.3F * std::sqrt(sb::larger(0.006F - (height - 0.4F) * (height - 0.4F), 0.0F));
    }
    return heights;
}

inline sb::Grid2<sb::Rgb8> normal_map(const sb::Grid2<float>& heights) {
    sb::Grid2<sb::Rgb8> map(heights.extent());
    const auto byte = [](float part) { return sb::quantize<std::uint8_t>(0.5F + 0.5F * part); };
    for (int y = 0; y < map.height(); ++y) {
        for (int x = 0; x < map.width(); ++x) {
            const sb::Vec3 normal =
                sb::math::normalize({heights(sb::larger(x - 1, 0), y) - heights(x, y),
                                     heights(x, y) - heights(x, sb::larger(y - 1, 0)), 0.004F});
            map(x, y) = {byte(normal.x), byte(normal.y), byte(normal.z)};
        }
    }
    return map;
}

inline sb::Grid2<std::uint16_t> height_map(const sb::Grid2<float>& heights) {
    sb::Grid2<std::uint16_t> map(heights.extent());
    for (std::size_t i = 0; i < map.size(); ++i) {
        map.data()[i] = sb::quantize<std::uint16_t>(heights.data()[i]);
    }
    return map;
}

/// A lit ball with a soft edge.
inline sb::Grid2<sb::Rgba8> icon(int side) {
    sb::Grid2<sb::Rgba8> image({side, side}, {0, 0, 0, 0});
    const float radius = 0.42F * static_cast<float>(side);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const float u = static_cast<float>(2 * x - side) / 2 / radius;
            const float v = static_cast<float>(2 * y - side) / 2 / radius;
            if (const float inside = 1 - u * u - v * v; inside > 0) {
                const float light = 0.35F + 0.4F * std::sqrt(inside) - 0.2F * (u + v);
                image(x, y) = sb::to_srgb({light, 0.4F * light, 0.1F * light, inside * radius / 2});
            }
        }
    }
    return image;
}

} // namespace samples
