// Particles the plain way: each is stepped through its life, and drawn as stamped circles.
#pragma once

#include <seedbed/particles.hpp>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

namespace plain {

namespace sb = seedbed;
using sb::particles::Effect;
using sb::particles::Emitter;
using sb::particles::Particle;

/// The value at `life` of a list of even steps.
template <class List, class Value>
float along(const List& list, double life, const Value& value) {
    double sum = 0;
    for (std::size_t i = 0; i < list.size(); ++i) {
        const double away = std::abs(life * double(list.size() - 1) - double(i));
        sum += std::max(1 - away, 0.0) * value(list[i]);
    }
    return static_cast<float>(sum);
}

inline Particle fly(const Emitter& e, sb::random::Rng& rng, double born, double age,
                    double lifetime, double sway_rate, double step) {
    const double life = age / lifetime;
    const float size = 1 - e.radius_spread * sb::random::unit(rng);
    const double lag = e.sway_spread * sb::random::unit(rng);
    const glm::dvec3 aim = sb::random::in_sphere(rng);
    const glm::dvec3 offset = sb::particles::detail::point_of(e.shape, rng) * e.extent;
    const auto drift = [&](double t) {
        const double swing = std::sin(sb::math::tau * (sway_rate * (born - t) + lag));
        return offset * (1 - e.gather * t / lifetime) +
               glm::dvec3(e.sway * swing * t / lifetime, 0, 0);
    };
    const auto pull = [&](const glm::dvec3& v) {
        return glm::dvec3(e.gravity) - double{e.drag} * v;
    };
    glm::dvec3 position = e.center;
    glm::dvec3 velocity = glm::dvec3(e.velocity) + aim * glm::dvec3(e.scatter);
    const int steps = static_cast<int>(age / step) + 1;
    const double dt = age / steps;
    for (int i = 0; i < steps; ++i) {
        const glm::dvec3 halfway = velocity + pull(velocity) * (dt / 2);
        position += halfway * dt;
        velocity += pull(halfway) * dt;
    }
    const auto channel = [&](float sb::Color::*member) {
        return along(e.colors, life, [&](sb::Rgba8 c) { return sb::to_linear(c).*member; });
    };
    return {.position = position + drift(age),
            .velocity = velocity + (drift(age + 1e-6) - drift(age - 1e-6)) / 2e-6,
            .radius = size * along(e.radii, life, [](float radius) { return radius; }),
            .color = {channel(&sb::Color::r), channel(&sb::Color::g), channel(&sb::Color::b),
                      channel(&sb::Color::a)},
            .age = static_cast<float>(age),
            .life = static_cast<float>(life)};
}

/// Goes through every birth of every loop that could still have a living particle.
inline std::vector<Particle> particles(const Effect& effect, double time, double step) {
    const auto per_loop = [&](double rate) {
        return rate > 0 ? std::max(std::round(rate * effect.loop), 1.0) : 0;
    };
    std::vector<Particle> alive;
    sb::Seed seed = effect.seed.child("particles").at(0);
    for (std::uint32_t i = 0; i < effect.emitters.size(); ++i) {
        const Emitter& e = effect.emitters[i];
        seed = e.follows ? seed : effect.seed.child("particles").at(i);
        const double births = per_loop(e.rate);
        for (auto loop = std::llround(std::floor((time - e.lifetime) / effect.loop));
             double(loop) * effect.loop <= time; ++loop) {
            for (int n = 0; n < births; ++n) {
                sb::random::Rng rng(seed.at(n));
                const double born =
                    (double(loop) + (n + double{sb::random::unit(rng)}) / births) * effect.loop;
                const double lifetime =
                    e.lifetime * (1 - e.lifetime_spread * sb::random::unit(rng));
                if (born <= time && time < born + lifetime) {
                    alive.push_back(fly(e, rng, born, time - born, lifetime,
                                        per_loop(e.sway_rate) / effect.loop, step));
                    alive.back().emitter = i;
                }
            }
        }
    }
    return alive;
}

/// Raises `cover` to that of circles from a particle's head to its tail, a pixel apart at most,
/// and gives the corners of the pixels that it looked at.
inline std::pair<glm::ivec2, glm::ivec2> stamp(sb::Grid2<float>& cover, sb::Vec2 head,
                                               sb::Vec2 tail, float radius, float softness) {
    const glm::ivec2 size = {cover.width(), cover.height()};
    std::pair<glm::ivec2, glm::ivec2> box = {size, {0, 0}};
    const int stamps = static_cast<int>(std::hypot(tail.x - head.x, tail.y - head.y)) + 1;
    for (int i = 0; i < stamps; ++i) {
        const float t = float(i) / float(stamps);
        const sb::Vec2 at = head + (tail - head) * t;
        const float r = radius * (1 - t);
        for (int y = std::max(int(at.y - r - 1), 0); y < std::min(int(at.y + r + 2), size.y); ++y) {
            for (int x = std::max(int(at.x - r - 1), 0); x < std::min(int(at.x + r + 2), size.x);
                 ++x) {
                const float inside = r - std::hypot(float(x) + 0.5F - at.x, float(y) + 0.5F - at.y);
                const float s = std::clamp((inside + 0.5F) / (r * softness + 1), 0.0F, 1.0F);
                const float share = softness > 0 ? s * s * (3 - 2 * s) : s;
                cover(x, y) = std::max(cover(x, y), std::min(share, 2 * r));
                box = {{std::min(box.first.x, x), std::min(box.first.y, y)},
                       {std::max(box.second.x, x + 1), std::max(box.second.y, y + 1)}};
            }
        }
    }
    return box;
}

inline sb::Grid2<sb::Rgba8> picture(const sb::Extent2& size, const Effect& effect, double time,
                                    const sb::particles::Placement& at) {
    sb::Grid2<sb::Vec4> light(size, sb::Vec4(0));
    sb::Grid2<float> cover(size);
    for (const Particle& p : particles(effect, time, 1.0 / 60)) {
        const Emitter& e = effect.emitters[p.emitter];
        const auto pixel = [&](const sb::Vec3& v) {
            return at.origin + sb::Vec2(v.x, -v.y) * at.scale;
        };
        const sb::Vec3 tail = p.position - p.velocity * std::min(e.streak * p.radius, p.age);
        const auto [lo, hi] =
            stamp(cover, pixel(p.position), pixel(tail), p.radius * at.scale, e.softness);
        for (int y = lo.y; y < hi.y; ++y) {
            for (int x = lo.x; x < hi.x; ++x) {
                const float alpha = std::exchange(cover(x, y), 0) * p.color.a;
                light(x, y) = light(x, y) * (e.additive ? 1 : 1 - alpha) +
                              sb::Vec4(p.color.r, p.color.g, p.color.b, 1) * alpha;
            }
        }
    }
    sb::Grid2<sb::Rgba8> image(size);
    std::transform(light.begin(), light.end(), image.begin(), [](const sb::Vec4& sum) {
        const float a = std::clamp(sum.w, 1e-6F, 1.0F);
        return sb::to_srgb({sum.x / a, sum.y / a, sum.z / a, a});
    });
    return image;
}

} // namespace plain
